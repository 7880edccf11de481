"""A query's syntax: the tables and columns that it reads, and the numbers that it brings in itself."""

from collections.abc import Mapping
from itertools import combinations

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

from pressroom_agents.sources.queries.database import QueryError
from pressroom_agents.sources.queries.schema import Field, Relation
from specs import limits

DIALECT = "duckdb"
# These make data out of nothing, in amounts that the engine's limit on memory does not see.
_GENERATORS = {"repeat", "range", "generate_series", "lpad", "rpad", "pad", "list_resize", "array_resize", "bitstring"}
_GENERATORS |= {"printf", "format", "bar"}
_CHOOSERS = (exp.Where, exp.Having, exp.Qualify, exp.Order, exp.Limit, exp.Offset, exp.Group, exp.WindowSpec)
_CHOOSERS_OF_LETTERS = (exp.Substring, exp.Left, exp.Right, exp.SplitPart)


class Statement:
    def __init__(self, sql: str, relations: Mapping[str, Relation]) -> None:
        self._tree = _parsed(sql)
        own = {cte.alias.lower() for cte in self._tree.find_all(exp.CTE)}
        named = dict.fromkeys(table.name.lower() for table in self._tree.find_all(exp.Table))
        if any(name not in relations and name not in own for name in named) or not named.keys() & relations.keys():
            raise QueryError(f"A query reads the job's own tables and nothing else: {', '.join(relations) or 'none'}.")
        self.relations = {name: relations[name] for name in named if name in relations}

    def scope(self) -> Scope:
        """A fresh copy in which each column names its table."""
        schema = {name: {f.name: f.type for f in relation.fields} for name, relation in self.relations.items()}
        try:
            tree = qualify(self._tree.copy(), schema=dict(schema), dialect=DIALECT, validate_qualify_columns=False)
            scope = build_scope(tree)
        except SqlglotError as error:
            raise QueryError(f"Its columns cannot be traced to the tables ({error}). Use plainer SQL.") from None
        assert scope
        return scope

    def field(self, table: exp.Table, name: str) -> Field | None:
        fields = self.relations[table.name].fields if table.name in self.relations else []
        return next((field for field in fields if field.name.lower() == name.lower()), None)

    def columns(self) -> set[str]:
        """The names of those that it uses, in lower case."""
        return {column.name.lower() for column in self.scope().expression.find_all(exp.Column)}

    def literals(self) -> list[str]:
        """The numbers that enter its results, as against those that only choose rows or round.

        The span between two that choose rows, such as the years over which a rate compounds, is not brought in.
        """
        numbers = [literal for literal in self._tree.find_all(exp.Literal) if literal.is_number]
        choosing = {float(literal.name) for literal in numbers if literal.find_ancestor(exp.Predicate)}
        spans = {abs(one - other) for one, other in combinations(choosing, 2)}
        entering = (literal.name for literal in numbers if _enters_result(literal))
        return [number for number in dict.fromkeys(entering) if float(number) not in spans]


def _parsed(sql: str) -> exp.Query:
    if len(sql) > limits.QUERY_CHARACTERS:
        raise QueryError(f"It is longer than {limits.QUERY_CHARACTERS:,} characters. Split it.")
    try:
        trees = [tree for tree in sqlglot.parse(sql, dialect=DIALECT) if tree]
    except (SqlglotError, RecursionError) as error:
        raise QueryError(f"It is not valid SQL: {str(error).splitlines()[0]}") from None
    if len(trees) != 1 or not isinstance(trees[0], exp.Query):
        raise QueryError("Send one SELECT statement. Nothing can be changed.")
    for function in trees[0].find_all(exp.Func):
        name = function.name if isinstance(function, exp.Anonymous) else function.sql_name()
        if name.lower() in _GENERATORS:
            raise QueryError(f"{name}() is not available. Return plain values from the tables.")
    return trees[0]


def _enters_result(literal: exp.Literal) -> bool:
    node: exp.Expr = literal
    while node.parent and not isinstance(node.parent, exp.Select):
        rounds = isinstance(node.parent, exp.Round) and node.arg_key == "decimals"
        if (
            rounds
            or node.arg_key == "offset"
            or isinstance(node.parent, (exp.Predicate, exp.DataType, *_CHOOSERS, *_CHOOSERS_OF_LETTERS))
        ):
            return False
        node = node.parent
    return True
