"""Search, read and query: the three ways to ask something of a job's sources."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pressroom_agents.sources.document import Document
from pressroom_agents.sources.ids import TABLE_LENGTH, fact_id
from pressroom_agents.sources.library import Library
from specs import limits
from specs.fact import Fact, Query, Table
from specs.look_up import Found, LookUp

if TYPE_CHECKING:
    from pressroom_agents.sources.queries.results import Result

HITS = 10  # of one search
NEIGHBOURS = 2  # sentences on each side of a hit, without which "it" and "that year" mean nothing
READ_CHARACTERS = 12_000
FILES_NAMED = 30


class Sources:
    """Each method raises ValueError in words that a model can act on."""

    def __init__(self, library: Library, request: str = "") -> None:
        self.library = library
        self._request = request
        self._results: dict[str, Result | None] = {}

    def facts_for(self, asked: LookUp) -> list[Fact]:
        if [bool(asked.search), bool(asked.read), bool(asked.sql)].count(True) != 1:
            raise ValueError("Give exactly one of `search`, `read` and `sql`.")
        if asked.sql:
            return self.query(asked.sql).facts
        return self.search(asked.search) if asked.search else self.read(asked.read, asked.near)

    def query(self, sql: str, most: int = limits.QUERY_ROWS) -> "Result":
        return self.library.queries.run(sql, most, self._is_given)

    def again(self, found: Found) -> Found:
        """The same look-up on these sources. One that failed told its asker nothing, and stays as it was."""
        if found.error:
            return found
        try:
            return Found(asked=found.asked, facts=[fact.id for fact in self.facts_for(found.asked)])
        except ValueError as error:
            return Found(asked=found.asked, error=str(error))

    def rerun(self, query: Query) -> list[Fact]:
        result = self._result_of(query.sql)
        return result.facts if result else []

    def table_again(self, old: Table) -> Table | None:
        """A query's result as it is now; or, if only some of its rows were taken, those of the same names."""
        assert old.query
        if not (result := self._result_of(old.query.sql)):
            return None
        if len(old.rows) == old.query.count:
            return result.table
        names = {row.cells[old.label] for row in old.rows}
        return result.table.model_copy(update={"rows": [r for r in result.table.rows if r.cells[old.label] in names]})

    def search(self, words: str) -> list[Fact]:
        """The last fact is the search itself, which a text cites to say that the sources are silent."""
        hits = self.library.search(words, HITS)
        found = {fact.id: fact for hit in hits for fact in self._around(hit)}
        outcome = "found only the passages given with it" if hits else "found nothing"
        text = f"A search of all the sources for “{words}” {outcome}."
        if large := ", ".join(table.source for table in self.library.tables if table.large):
            text += f" It did not cover the rows of {large}, which only `sql` can read."
        search = Fact(id=fact_id(text, length=TABLE_LENGTH), kind="search", source="search", place="", text=text)
        return [*found.values(), search]

    def read(self, name: str, near: str = "") -> list[Fact]:
        facts = list(self._facts_of(self._document(name)))
        wanted = near.casefold()
        places = (n for n, fact in enumerate(facts) if wanted in f"{fact.place} {fact.context} {fact.text}".casefold())
        start = next(places, None)
        if start is None:
            raise ValueError(f"{name} does not hold the words “{near}”. Give a heading's or a passage's own words.")
        return list(within(facts[max(start - NEIGHBOURS, 0) :], READ_CHARACTERS, lambda fact: len(fact.text)))

    def _result_of(self, sql: str) -> "Result | None":
        """None if the query no longer runs."""
        if sql not in self._results:
            try:
                self._results[sql] = self.query(sql, limits.CHART_ROWS)
            except ValueError:
                self._results[sql] = None
        return self._results[sql]

    def _around(self, hit: Fact) -> list[Fact]:
        paragraph = self.library.paragraph(hit)
        at = next((n for n, fact in enumerate(paragraph) if fact.id == hit.id), 0)
        reach = 0 if hit.kind == "code" else NEIGHBOURS
        return paragraph[max(at - reach, 0) : at + reach + 1]

    def _document(self, name: str) -> Document:
        documents = self.library.documents
        named = [d for d in documents if d.name == name] or [d for d in documents if d.name.endswith(f"/{name}")]
        if len(named) != 1:
            known = ", ".join(document.name for document in (named or documents)[:FILES_NAMED])
            raise ValueError(f"Name one source exactly: {known}.")
        return named[0]

    def _facts_of(self, document: Document) -> Iterator[Fact]:
        yield from document.facts
        for table in document.tables:
            if len(table.rows) <= limits.CHART_ROWS:
                yield from self.library.rows(table)

    def _is_given(self, number: float) -> bool:
        return number in self._stated

    @cached_property
    def _stated(self) -> set[float]:
        texts = [self._request, *(fact.text for fact in self.library.facts)]
        return {float(n.replace(",", "")) for text in texts for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text)}


def within(facts: Iterable[Fact], budget: int, cost: Callable[[Fact], int]) -> Iterator[Fact]:
    """The first facts, and always at least one."""
    for fact in facts:
        yield fact
        budget -= cost(fact)
        if budget <= 0:
            return
