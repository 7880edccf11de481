"""The sources as the planning model sees them: numbered passages and tables, all of them if they fit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from pressroom_agents.models.tokens import estimate_tokens
from pressroom_agents.runtime.numbering import Line, numbered, origin_of
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.tabular.tables import row_text, subject
from specs import limits
from specs.fact import Fact, Table
from specs.section import ChartSpec

PASSAGE_TOKENS = 120
WHOLE_TABLE_ROWS = 24  # a writer gets every row of a table this short, and otherwise its summary and a sample
TABLES_SHOWN = 12


@dataclass(frozen=True)
class Offered:
    origin: str
    text: str
    facts: Sequence[Fact] = ()
    table: Table | None = None


class Material:
    def __init__(self, library: Library, queries: Sequence[str], tokens: int) -> None:
        self._library = library
        current = (fact for fact in library.facts if fact.superseded_by is None)
        tables = [table for table in library.tables if table.rows]
        self._items, self.complete = _within(chain(map(self._table, tables), _passages(current)), tokens)
        if not self.complete:
            self._items, _ = _within(self._sample(queries, tables), tokens)

    @property
    def lines(self) -> list[Line]:
        return numbered([(item.origin, item.text) for item in self._items])

    @property
    def everything(self) -> list[int]:
        return list(range(1, len(self._items) + 1))

    def facts(self, use: Sequence[int], query: str, words: int) -> list[Fact]:
        """What the model chose, and what a search finds in whatever it was not shown."""
        found = self._library.search(query, max(8, words // 20))
        chosen = [f for i in self._chosen(use) for f in (self._of_table(i.table, found) if i.table else i.facts)]
        if not self.complete or not chosen:
            chosen += found
        else:
            # Earlier figures stay out of the planner's sight, but a section may ask for them by their period.
            chosen += [fact for fact in found if fact.superseded_by is not None]
        facts = list({fact.id: fact for fact in chosen}.values())
        rivals = [fact for pair in self._library.disagreements(facts) for fact in pair]
        return list({fact.id: fact for fact in (*facts, *rivals)}.values())

    def chart(self, data: Sequence[int], goal: str) -> ChartSpec:
        """Raises ValueError, for the model to read, if there is nothing there to plot."""
        items = self._chosen(data)
        if table := next((item.table for item in items if item.table), None):
            if len(table.rows) > limits.CHART_ROWS:
                raise ValueError(
                    f"That table has over {limits.CHART_ROWS} rows, too many to chart. Say so in `missing`."
                )
            return ChartSpec(goal=goal, table=table)
        if not self.has(data):
            raise ValueError(
                f"The chart “{goal}” has no `data`: give the number of a table, or of passages with figures."
            )
        return ChartSpec(goal=goal, facts=[fact for item in items for fact in item.facts])

    def has(self, data: Sequence[int]) -> bool:
        """Whether there are figures there."""
        return any(item.table or re.search(r"[\d一二兩三四五六七八九十]", item.text) for item in self._chosen(data))

    def _chosen(self, numbers: Sequence[int]) -> list[Offered]:
        return [self._items[n - 1] for n in dict.fromkeys(numbers) if 1 <= n <= len(self._items)]

    def _of_table(self, table: Table, found: list[Fact]) -> list[Fact]:
        rows, summary = self._library.rows(table), self._library.summary(table)
        if len(rows) <= WHOLE_TABLE_ROWS:
            return [*rows, *summary]
        ids = {fact.id for fact in found}
        picked = {0, *range(len(rows) - 3, len(rows)), *range(0, len(rows), len(rows) // 6)}
        return [*(row for n, row in enumerate(rows) if n in picked or row.id in ids), *summary]

    def _table(self, table: Table) -> Offered:
        ends = table.rows if len(table.rows) <= 6 else [table.rows[0], table.rows[-1]]
        shown = (" | " if len(table.rows) <= 6 else " … ").join(row_text(table, row)[:300] for row in ends)
        outdated = " (SUPERSEDED)" if self._library.is_outdated(table.source) else ""
        return Offered(
            f"{table.source}{outdated}", f"TABLE {subject(table)}, {len(table.rows)} rows: {shown}", table=table
        )

    def _sample(self, queries: Sequence[str], tables: list[Table]) -> Iterator[Offered]:
        """The best of each query in turn, so that none crowds out another; then how each document begins."""
        library, seen = self._library, set[str]()
        wanted = [table for query in queries for table in library.find_tables(query)]
        yield from map(self._table, list({id(table): table for table in [*wanted, *tables]}.values())[:TABLES_SHOWN])
        hits = chain.from_iterable(zip_longest(*(library.search(query, 20) for query in queries)))
        openings = (fact for document in library.documents for fact in document.facts[:1])
        for hit in chain(hits, openings):
            if hit and hit.kind != "row" and hit.id not in seen:
                around = next((p for p in _passages(library.paragraph(hit)) if hit.id in {f.id for f in p.facts}), None)
                if around:
                    seen.update(fact.id for fact in around.facts)
                    yield around


def _passages(facts: Iterable[Fact]) -> Iterator[Offered]:
    """Runs of facts under one heading, cut at paragraphs once they are long enough to choose by."""
    run: list[Fact] = []
    size = 0
    for fact in facts:
        if run:
            limit = PASSAGE_TOKENS if fact.paragraph == run[-1].paragraph else PASSAGE_TOKENS // 2
            if size > limit or origin_of(fact) != origin_of(run[-1]):
                yield _passage(run)
                run, size = [], 0
        run.append(fact)
        size += estimate_tokens(fact.text)
    if run:
        yield _passage(run)


def _passage(facts: list[Fact]) -> Offered:
    return Offered(origin_of(facts[0]), " ".join(" ".join(fact.text[:600] for fact in facts).split()), facts)


def _within(items: Iterable[Offered], tokens: int) -> tuple[list[Offered], bool]:
    """As many as fit, and whether that was all."""
    kept: list[Offered] = []
    for item in items:
        tokens -= estimate_tokens(item.text) + 8
        if tokens < 0:
            return kept, False
        kept.append(item)
    return kept, True
