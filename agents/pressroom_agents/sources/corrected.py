"""Whether a library still holds facts that were taken from an earlier version of its sources."""

from collections import Counter
from collections.abc import Sequence

from pressroom_agents.sources.library import Library
from pressroom_agents.sources.look_up import Sources
from specs.fact import Fact, Query


def facts_of(library: Library) -> dict[str, Fact]:
    """Everything that can be cited, by id."""
    from_tables = [fact for table in library.tables for fact in library.rows(table)]
    return {fact.id: fact for fact in (*library.facts, *from_tables)}


def gone_from(library: Library, facts: Sequence[Fact]) -> list[Fact]:
    if not facts:
        return []
    held, sources = facts_of(library), {document.name for document in library.documents}
    cells = {(fact.source, cell.row, cell.column, cell.text) for fact in held.values() for cell in fact.cells}

    asked = Sources(library)

    def holds(fact: Fact) -> bool:
        if fact.query:
            return any(fact.id == now.id for now in asked.rerun(fact.query))
        used = fact.calculation.cells if fact.calculation else fact.cells
        return fact.id in held or (bool(used) and all((fact.source, c.row, c.column, c.text) in cells for c in used))

    return [fact for fact in facts if (fact.query or fact.source in sources) and not holds(fact)]


def rows_gained(before: Sources, after: Sources, query: Query) -> list[Fact]:
    """The rows that a query gives now and did not give. One whose name stays is the same row, whatever its values."""
    had = Counter(fact.cells[0].row for fact in before.rerun(query) if fact.cells)
    gained = []
    for fact in after.rerun(query):
        if fact.cells:
            had[fact.cells[0].row] -= 1
            if had[fact.cells[0].row] < 0:
                gained.append(fact)
    return gained
