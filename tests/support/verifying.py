"""Short ways to write facts, and a text that cites them as [1], [2]."""

import re

from pressroom_agents.checks.verification.states import Grounds, Verification
from specs.fact import Cell, Fact
from specs.text import Formula, Text


def passage(words, **fields):
    return Fact(**{"id": "", "source": "notes.md", "place": "line 1", "text": words} | fields)


def row(label, **cells):
    """Each cell is a number, or a number and its unit."""
    made = [Cell(row=label, column="name", text=label)]
    for column, cell in cells.items():
        value, unit = cell if isinstance(cell, tuple) else (cell, "")
        made.append(Cell(row=label, column=column, text=str(value), value=value, unit=unit))
    words = "; ".join(f"{cell.column}: {cell.text} {cell.unit}".strip() for cell in made)
    return Fact(id="", kind="row", source="table.csv", place="row 2", text=words, cells=made)


def verification(markdown, *facts, formulas=None, **grounds):
    """The facts that it does not cite were only given to its writer."""
    facts = [passage(fact) if isinstance(fact, str) else fact for fact in facts]
    facts = [fact.model_copy(update={"id": f"f{n}"}) for n, fact in enumerate(facts, 1)]
    markdown = re.sub(r"\[(\d)\]", r"[^f\1]", markdown)
    declared = [Formula(figure=figure, expression=expression) for figure, expression in (formulas or {}).items()]
    text = Text(markdown=markdown, facts=[f for f in facts if f"[^{f.id}]" in markdown], formulas=declared)
    return Verification(text, Grounds(given=facts, **grounds))


def states(markdown, *facts, **options):
    """Of the figures that are not confirmed."""
    supports = verification(markdown, *facts, **options).supports
    assert supports, "It has no figure."
    return {support.quote: support.state for support in supports if support.state != "confirmed"}
