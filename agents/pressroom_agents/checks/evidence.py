"""Every number that a fact states, with what it is a value of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from pressroom_agents.checks.attachment import Period, period_of
from pressroom_agents.checks.reading import Mention, key, label_terms, mentions
from pressroom_agents.sources.qualifiers import direction_of, rate_of
from pressroom_agents.sources.quantity import Quantity
from pressroom_agents.sources.units import read_unit
from specs.fact import Calculation, Cell, Fact

_HEADING_WEIGHT = 0.3
_ROW_WEIGHT = 0.6  # of the words in a row's other cells
_EXCERPT = 240  # characters

_read = lru_cache(maxsize=2048)(mentions)


@dataclass(frozen=True, slots=True, eq=False)
class Stated:
    quantity: Quantity
    written: str
    near: dict[str, float]
    fact: Fact
    cell: Cell | None = None
    labels: frozenset[str] = frozenset()  # the terms of a cell's row and column, or of a passage's clause
    when: Period | None = None
    listed: bool = False
    is_change: bool = False  # a calculated difference, not a level
    implied: bool = False  # only a heading, a label or the file's name states it

    @property
    def tabular(self) -> bool:
        return bool(self.fact.cells or self.fact.calculation)

    @property
    def says(self) -> str:
        """What a problem shows of the source."""
        text, centre = self.fact.text, 0 if self.cell or self.implied else self.quantity.span[0]
        start = max(0, min(centre - _EXCERPT // 2, len(text) - _EXCERPT))
        excerpt = "…" * (start > 0) + text[start : start + _EXCERPT] + "…" * (start + _EXCERPT < len(text))
        return f"“{' '.join(excerpt.split())}” ({', '.join(filter(None, [self.fact.source, self.fact.place]))})"


def evidence(facts: Iterable[Fact]) -> list[Stated]:
    return [stated for fact in facts for stated in _remembered(fact.model_dump_json())]


@lru_cache(maxsize=1024)
def _remembered(fact: str) -> list[Stated]:
    """Sections, sentences and rounds of review share facts. A fact cannot be hashed, so its JSON is the key."""
    return list(_stated_in(Fact.model_validate_json(fact)))


def in_column(quantity: Quantity, heading: str) -> Quantity:
    """A bare number takes the unit and scale of the heading above it."""
    unit, scale = read_unit(heading)
    if quantity.kind != "amount":
        return quantity
    if scale != 1 and quantity.step <= 1:
        quantity = replace(quantity, value=quantity.value * scale, step=quantity.step * scale, also=quantity.value)
    return replace(quantity, unit=quantity.unit or unit, per=quantity.per or rate_of(heading))


def _stated_in(fact: Fact) -> Iterator[Stated]:
    above = dict.fromkeys(label_terms(fact.context), _HEADING_WEIGHT)
    cells = fact.cells or (fact.calculation.cells if fact.calculation else [])
    headings = [fact.context, *(cell.row for cell in cells), *(cell.column for cell in cells)]
    if fact.calculation and cells:
        yield _result(fact, fact.calculation, above)
        headings.append(fact.text)
        # A mean or a sum states its result, not the many values behind it.
        cells = cells if len(cells) <= 2 else []
    elif cells:
        above |= {term: _ROW_WEIGHT for cell in cells if cell.value is None for term in label_terms(cell.text)}
    else:
        for mention in _read(fact.text):
            yield Stated(
                mention.quantity,
                mention.written,
                above | mention.near,
                fact,
                None,
                mention.clause,
                mention.when,
                mention.listed,
            )
    row_period = period_in(" ".join(cell.text for cell in cells if cell.value is None and len(cell.text) < 20))
    for cell in cells:
        labels = label_terms(cell.row) | label_terms(cell.column)
        when = period_in(f"{cell.row}, {cell.column}") or (row_period if cell.value is not None else None)
        for mention in _cell_mentions(cell):
            near = above | dict.fromkeys(labels, 1.0) | mention.near
            yield Stated(mention.quantity, mention.written, near, fact, cell, labels, when)
    named = [mention for mention in _read(re.sub(r"[_/]", " ", fact.source)) if mention.quantity.kind == "year"]
    implied = [*named, *(mention for heading in dict.fromkeys(headings) for mention in _read(heading))]
    if fact.calculation:
        implied = list({(mention.quantity.kind, mention.quantity.value): mention for mention in implied}.values())
    for mention in implied:
        if mention.quantity.kind != "amount" or not fact.calculation:
            yield Stated(mention.quantity, mention.written, above | mention.near, fact, implied=True)


def _result(fact: Fact, done: Calculation, above: dict[str, float]) -> Stated:
    """A derived fact's result, as one more cell of the column that it was worked out from."""
    moves = done.operation in ("change", "percent_change")
    single = done.operation in ("min", "max", "share")
    first, last = (period_in(cell.row) for cell in (done.cells[0], done.cells[-1]))
    when = first if single else (first[0], last[1]) if first and last and not moves else None
    row = done.cells[0].row if single else f"{done.operation} {done.cells[0].row}–{done.cells[-1].row}"
    cell = Cell(row=row, column=done.cells[0].column, text=f"{done.value:,.6g}", value=done.value, unit=done.unit)
    quantity = in_column(Quantity((0, 0), (0, 0), done.value), done.unit)
    if moves:
        unit = "pp" if done.operation == "change" and quantity.unit == "%" else quantity.unit
        quantity = replace(quantity, value=abs(quantity.value), unit=unit, direction=1 if done.value > 0 else -1)
    elif done.value > 0:
        quantity = replace(quantity, direction=direction_of(cell.column))
    labels = label_terms(cell.column) | (label_terms(row) if single else frozenset())
    words = label_terms(fact.text) - {key(quantity)}
    near = above | dict.fromkeys(words, _ROW_WEIGHT) | dict.fromkeys(labels, 1.0)
    return Stated(quantity, f"{cell.text} {done.unit}".strip(), near, fact, cell, labels, when, is_change=moves)


def period_in(label: str) -> Period | None:
    found = {period for mention in _read(label) if (period := period_of(mention.quantity))}
    return found.pop() if len(found) == 1 else None


def _cell_mentions(cell: Cell) -> list[Mention]:
    found = _read(cell.text)
    heading = cell.unit or " ".join(re.findall(r"[(（](.{1,30}?)[)）]", cell.column))
    if cell.value is None:
        return [replace(mention, quantity=in_column(mention.quantity, heading)) for mention in found]
    quantity = (
        found[0].quantity if len(found) == 1 or _leads(found, cell.value) else Quantity((0, 0), (0, 0), cell.value)
    )
    is_year = quantity.kind == "year" and not cell.unit
    if not is_year and quantity.step <= 1:
        # The table's reader knows the file's decimal commas and bracketed negatives.
        decimals = len(f"{cell.value:.6f}".rstrip("0").partition(".")[2])
        step = min(quantity.step, 10.0**-decimals)
        quantity = replace(quantity, kind="amount", value=cell.value, step=step, loose=False)
    quantity = in_column(quantity, heading)
    if not quantity.direction and quantity.value > 0:
        quantity = replace(quantity, direction=direction_of(cell.column))
    return [
        Mention(quantity, f"{cell.text} {cell.unit}".strip() if cell.unit not in cell.text else cell.text, {}),
        *found[1:] * _leads(found, cell.value),
    ]


def _leads(found: list[Mention], value: float) -> bool:
    """Whether the cell's value is the first of several in it, as in "11h (80% in 18 min)"."""
    return bool(found) and found[0].quantity.value == value
