"""The embedded engine. It only reads, reaches no file or address, and is bounded in time and memory."""

import json
import threading
from collections.abc import Iterable
from typing import Any

import duckdb

from pressroom_agents.sources.queries.schema import Relation, quoted
from specs import limits

_SETTINGS: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "memory_limit": f"{limits.QUERY_BYTES}B",
    "temp_directory": "",
    "threads": 1,  # sums and unordered rows then come out the same each time, which a replay needs
    "lock_configuration": True,
}
_ERROR_CHARACTERS = 400


class QueryError(ValueError):
    """In words that the model who wrote the query can act on."""


class Database:
    """Threads may share one. A table is loaded by the first query that names it."""

    def __init__(self) -> None:
        self._connection = duckdb.connect(config=_SETTINGS)
        self._loaded: set[str] = set()
        self._loading = threading.Lock()

    def load(self, relations: Iterable[Relation]) -> None:
        with self._loading:
            for relation in relations:
                if relation.name not in self._loaded:
                    self._load(relation)
                    self._loaded.add(relation.name)

    def rows(self, sql: str, most: int) -> tuple[list[str], list[tuple[Any, ...]]]:
        """The result's column names, and its first `most` rows."""
        with self._connection.cursor() as cursor:
            timer = threading.Timer(limits.QUERY_SECONDS, cursor.interrupt)
            timer.start()
            try:
                statements = cursor.extract_statements(sql)
                if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                    raise QueryError("Send one SELECT statement. Nothing can be changed.")
                result = cursor.sql(sql).limit(most)
                return result.columns, result.fetchall()
            except duckdb.InterruptException:
                raise QueryError(f"It ran for over {limits.QUERY_SECONDS} seconds. Filter before you join.") from None
            except duckdb.OutOfMemoryException:
                raise QueryError("It needs too much memory. Filter before you join.") from None
            except duckdb.Error as error:
                raise QueryError(" ".join(str(error).split())[:_ERROR_CHARACTERS]) from None
            finally:
                timer.cancel()

    def _load(self, relation: Relation) -> None:
        # A column crosses as one JSON text, which is far quicker than a parameter for each value.
        columns = [f"unnest(from_json(?, '[\"{field.type}\"]')) AS {quoted(field.name)}" for field in relation.fields]
        values = [json.dumps(relation.values(index)) for index in range(len(columns))]
        with self._connection.cursor() as cursor:
            cursor.execute(f"CREATE TABLE {quoted(relation.name)} AS SELECT {', '.join(columns)}", values)
