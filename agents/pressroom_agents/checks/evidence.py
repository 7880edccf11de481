"""Every number that a fact states, with what it is a value of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from pressroom_agents.checks.reading import Mention, label_terms, mentions
from pressroom_agents.sources.qualifiers import direction_of
from pressroom_agents.sources.quantity import Quantity
from pressroom_agents.sources.units import read_unit
from specs.fact import Cell, Fact

_HEADING_WEIGHT = 0.3
_ROW_WEIGHT = 0.6  # of the words in a row's other cells
_EXCERPT = 240  # characters

_read = lru_cache(maxsize=2048)(mentions)
_labels = lru_cache(maxsize=2048)(label_terms)


@dataclass(frozen=True, slots=True, eq=False)
class Stated:
    quantity: Quantity
    written: str
    near: dict[str, float]
    fact: Fact
    cell: Cell | None = None
    labels: frozenset[str] = frozenset()  # the terms of a cell's row and column
    implied: bool = False  # only a heading, a label or the file's name states it

    @property
    def says(self) -> str:
        """What a problem shows of the source."""
        text, centre = self.fact.text, 0 if self.cell or self.implied else self.quantity.span[0]
        start = max(0, min(centre - _EXCERPT // 2, len(text) - _EXCERPT))
        excerpt = "…" * (start > 0) + text[start : start + _EXCERPT] + "…" * (start + _EXCERPT < len(text))
        return f"“{' '.join(excerpt.split())}” ({', '.join(filter(None, [self.fact.source, self.fact.place]))})"


def evidence(facts: Iterable[Fact]) -> list[Stated]:
    return [stated for fact in facts for stated in _stated_in(fact)]


def in_column(quantity: Quantity, heading: str) -> Quantity:
    """A bare number takes the unit and scale of the heading above it."""
    unit, scale = read_unit(heading)
    if quantity.kind != "amount":
        return quantity
    if scale != 1 and quantity.step <= 1:
        quantity = replace(quantity, value=quantity.value * scale, step=quantity.step * scale, also=quantity.value)
    return replace(quantity, unit=quantity.unit or unit)


def _stated_in(fact: Fact) -> Iterator[Stated]:
    above = dict.fromkeys(_labels(fact.context), _HEADING_WEIGHT)
    cells = fact.cells or (fact.calculation.cells if fact.calculation else [])
    if fact.kind != "row" or not cells:
        for mention in _read(fact.text):
            yield Stated(_calculated(mention.quantity, fact), mention.written, above | mention.near, fact)
    if fact.kind == "row":
        words = [cell.text for cell in cells if cell.value is None]
        above |= {term: _ROW_WEIGHT for text in words for term in _labels(text)}
    # A long calculation, such as a mean of sixty rows, bears out only its ends.
    for cell in cells if fact.kind == "row" or len(cells) <= 2 else (cells[0], cells[-1]):
        labels = _labels(cell.row) | _labels(cell.column)
        for mention in _cell_mentions(cell):
            near = above | dict.fromkeys(labels, 1.0) | mention.near
            yield Stated(mention.quantity, mention.written, near, fact, cell, labels)
    headings = [fact.context, re.sub(r"[_/]", " ", fact.source), *(c.row for c in cells), *(c.column for c in cells)]
    for heading in dict.fromkeys(headings):
        for mention in _read(heading):
            if heading != headings[1] or mention.quantity.kind == "year":
                yield Stated(mention.quantity, mention.written, above | mention.near, fact, implied=True)


def _calculated(quantity: Quantity, fact: Fact) -> Quantity:
    """A derived fact's text rounds its result, and need not say in words which way it went."""
    done = fact.calculation
    if not done or quantity.kind != "amount" or abs(abs(quantity.value) - abs(done.value)) > quantity.step / 2:
        return quantity
    if done.operation in ("change", "percent_change"):
        return replace(quantity, value=abs(done.value), direction=(done.value > 0) - (done.value < 0), role="")
    return replace(quantity, value=done.value, direction=0, role="")


def _cell_mentions(cell: Cell) -> list[Mention]:
    found = _read(cell.text)
    heading = cell.unit or " ".join(re.findall(r"[(（](.{1,30}?)[)）]", cell.column))
    if cell.value is None:
        return [replace(mention, quantity=in_column(mention.quantity, heading)) for mention in found]
    quantity = found[0].quantity if len(found) == 1 else Quantity((0, 0), (0, 0), cell.value)
    is_year = quantity.kind == "year" and not cell.unit
    if not is_year and quantity.step <= 1:
        # The table's reader knows the file's decimal commas and bracketed negatives.
        decimals = len(f"{cell.value:.6f}".rstrip("0").partition(".")[2])
        step = min(quantity.step, 10.0**-decimals)
        quantity = replace(quantity, kind="amount", value=cell.value, step=step, loose=False)
    quantity = in_column(quantity, heading)
    if not quantity.direction and quantity.value > 0:
        quantity = replace(quantity, direction=direction_of(cell.column))
    return [Mention(quantity, f"{cell.text} {cell.unit}".strip() if cell.unit not in cell.text else cell.text, {})]
