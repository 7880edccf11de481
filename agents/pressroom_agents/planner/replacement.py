"""What a corrected source changes: which facts went, which took their places, and which work still stands."""

import asyncio
from collections.abc import Callable

from blackboard.files import Files
from pressroom_agents.language.words import terms
from pressroom_agents.runtime.reading import handling_of, library_from
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.corrected import facts_of, rows_gained
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.look_up import Sources
from specs.fact import Fact, Table
from specs.section import ChartSpec, FigureSpec, Plan, SectionSpec
from specs.text import Text

ALIKE = 0.5  # the share of its words that a corrected passage keeps
MOST_ADDED = 20  # new facts that one section takes from beside its own


async def replacement_since(work: Work, plan: Plan | None, library: Library) -> "Replacement | None":
    sources = (await work.brief()).sources
    if not plan or plan.sources == sources:
        return None
    handling = handling_of(await work.brief(), plan.contract)
    before = await library_from(Files(work.board), [*plan.sources, *plan.fetched], handling=handling)
    return await asyncio.to_thread(Replacement, before, library, {f.name for f in {*sources} ^ {*plan.sources}})


class Replacement:
    def __init__(self, before: Library, after: Library, replaced: set[str]) -> None:
        self._tables = after.tables
        self._before, self._sources = Sources(before), Sources(after)
        known = {document.name for document in before.documents}
        self.added = [document.name for document in after.documents if document.name not in known]
        self._now = facts_of(after)
        was = facts_of(before)
        self._replaced = replaced
        self._gone = {id: fact for id, fact in was.items() if id not in self._now}
        self._fresh = [fact for id, fact in self._now.items() if id not in was]

    def refreshed(self, spec: SectionSpec) -> SectionSpec:
        figures = [self._chart(figure) if isinstance(figure, ChartSpec) else figure for figure in spec.figures]
        look_ups = [self._sources.again(found) for found in spec.look_ups]
        return spec.model_copy(update={"facts": self._facts(spec.facts), "look_ups": look_ups, "figures": figures})

    def heirs_of(self, ids: list[str]) -> list[str]:
        """The same passages as they now read."""
        heirs = (self._heir(self._gone[id]) if id in self._gone else self._now.get(id) for id in ids)
        return [heir.id for heir in heirs if heir]

    def is_orphaned(self, spec: SectionSpec) -> bool:
        """Most of its facts went and nothing took their place, so it needs planning afresh."""
        return len(self._facts(spec.facts)) < len(spec.facts) / 2

    def text_stands(self, old: SectionSpec, new: SectionSpec, text: Text) -> bool:
        if (old.heading, old.goal, old.words) != (new.heading, new.goal, new.words):
            return False
        if any(self._sources.again(found) != found for found in text.look_ups):
            return False
        planned = {(fact.id, fact.text, fact.superseded_by) for fact in new.facts}
        if not all((f.id, f.text, f.superseded_by) in planned or self._stands(f) for f in text.facts):
            return False
        known = {fact.id for fact in old.facts} | {heir.id for fact in old.facts if (heir := self._heir(fact))}
        return all(fact.id in known for fact in new.facts)

    def figure_stands(self, old: FigureSpec, new: FigureSpec) -> bool:
        if not (isinstance(old, ChartSpec) and isinstance(new, ChartSpec)):
            return old == new
        return (old.goal, _content(old)) == (new.goal, _content(new))

    def _stands(self, fact: Fact) -> bool:
        if fact.query:
            is_given = any(fact.id == now.id for now in self._sources.rerun(fact.query))
            return is_given and not rows_gained(self._before, self._sources, fact.query)
        if now := self._now.get(fact.id):
            return now.superseded_by == fact.superseded_by
        # One that an engine worked out for itself is not in either library, and goes with its source.
        return fact.id not in self._gone and fact.source not in self._replaced

    def _facts(self, facts: list[Fact]) -> list[Fact]:
        found = {now.id: now for fact in facts for now in self._successors(fact)}
        near = {_neighbourhood(fact) for fact in found.values() if not fact.query}
        # Something added to a paragraph or table that the section rests on is the section's business too.
        added = [f for f in self._fresh if _neighbourhood(f) in near and f.id not in found]
        gone = list(self._gone.values())
        return [*found.values(), *(fact for fact in added[-MOST_ADDED:] if not _likest(fact, gone))]

    def _successors(self, fact: Fact) -> list[Fact]:
        """Where a query no longer gives a row, or gives others beside it, the whole of its new result."""
        if fact.query:
            result = self._sources.rerun(fact.query)
            return [now for now in result if now.id == fact.id] if self._stands(fact) else result
        now = self._now.get(fact.id) or (fact if self._stands(fact) else self._heir(fact))
        return [now] if now else []

    def _heir(self, fact: Fact) -> Fact | None:
        return None if fact.id in self._now else _likest(fact, self._fresh)

    def _chart(self, chart: ChartSpec) -> ChartSpec:
        table = chart.table
        if table and table.query:
            table = self._sources.table_again(table)
        elif table and table.source in self._replaced:
            table = max((t for t in self._tables if t.source == table.source), key=_kinship(table), default=None)
        return chart.model_copy(update={"table": table, "facts": self._facts(chart.facts)})


def _neighbourhood(fact: Fact) -> tuple[str, str, int]:
    return fact.source, fact.context, fact.paragraph


def _likest(fact: Fact, candidates: list[Fact]) -> Fact | None:
    """The same statement with other values: the same row, or mostly the same words."""
    peers = [other for other in candidates if (other.source, other.kind) == (fact.source, fact.kind)]
    if fact.kind == "row":
        return next((o for o in peers if o.context == fact.context and o.cells[0].row == fact.cells[0].row), None)
    words = set(terms(fact.text))

    def likeness(other: Fact) -> float:
        theirs = set(terms(other.text))
        return len(words & theirs) / max(len(words), len(theirs), 1)

    best = max(peers, key=likeness, default=None)
    return best if best and likeness(best) >= ALIKE else None


def _kinship(old: Table) -> Callable[[Table], tuple[int, bool]]:
    names = {column.name for column in old.columns}
    return lambda new: (len(names & {column.name for column in new.columns}), new.title == old.title)


def _content(chart: ChartSpec) -> object:
    table = chart.table
    return table and (table.columns, [row.cells for row in table.rows]), [fact.id for fact in chart.facts]
