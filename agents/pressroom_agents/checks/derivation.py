"""Recomputes a figure that a sentence derives from the values it cites.

Among enough values some pair gives almost any result, so an operation is tried only where the wording names it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from pressroom_agents.checks.agreement import agrees
from pressroom_agents.checks.evidence import Stated
from pressroom_agents.checks.reading import Mention
from pressroom_agents.sources.qualifiers import direction_of
from pressroom_agents.sources.quantity import Quantity
from pressroom_agents.sources.units import convert
from specs.fact import Calculation, Cell

_FEW = 4
_OPERANDS = 12  # of one kind; past this, pairs come only from the first and last and those that the sentence names
_CUES = {
    name: re.compile(words, re.IGNORECASE)
    for name, words in {
        "change": r"\b(?:differ|gap|chang|more|less|fewer|extra|add|than|margin|ahead|behind|apart|sav|short|further"
        r"|another|improv|beat|above|below|exceed|premium|colder|spread|longer|remain|by [$€£]?\d)|[差多少高低增減快慢省比較剩]",
        "share": r"\b(?:of|share|account|represent|ma[dk]es? up|proportion)|[佔占比]|之[一二三]|成|半",
        "sum": r"\b(?:total|adds? up|combined|together|in all|altogether|sum|overall|between them|across|both|plus)|[共總合計]",
        "mean": r"\b(?:averag|mean|per|a year|each year|annual)|平均|[每年]均|每",
        "rest": r"\b(?:rest|remain|other)|其[餘他]|剩",
    }.items()
}

Operation = Literal["change", "percent_change", "ratio", "share", "sum", "mean"]


@dataclass(frozen=True)
class Derived:
    operation: Operation
    operands: tuple[Stated, ...]
    value: float
    unit: str
    direction: int = 0  # where the operands are in the order of time

    @property
    def calculation(self) -> Calculation:
        cells = [one.cell or _as_cell(one) for one in self.operands]
        value = self.value * (self.direction or 1)
        return Calculation(operation=self.operation, cells=cells, value=value, unit=self.unit)


def derive(
    claim: Mention, sentence: str, stated: list[Stated], named: list[Stated], *, contested: bool
) -> Derived | None:
    """The calculation that gives the claim's value. `named` are the stated numbers that the sentence repeats.

    A claim is `contested` where a source states another number in much the same words. One result among many is then
    more likely chance than arithmetic.
    """
    quantity = claim.quantity
    if quantity.kind != "amount" or quantity.role:
        return None
    cues = {name for name, pattern in _CUES.items() if pattern.search(sentence)}
    cues |= {"change"} if direction_of(sentence) else set()
    candidates = list(_candidates(quantity, cues, stated, named))
    for derived in candidates if len(candidates) <= _FEW or not contested else ():
        result = Quantity((0, 0), (0, 0), derived.value, derived.unit)
        unlabelled = not derived.unit and quantity.unit != "%" and derived.operands[0].cell is not None
        if derived.value and agrees(replace(quantity, value=abs(quantity.value)), result, unlabelled=unlabelled):
            return derived
    return None


def speaks_of_change(claim: Mention, sentence: str) -> bool:
    return bool(claim.quantity.direction or direction_of(sentence) or _CUES["change"].search(sentence))


def _candidates(claim: Quantity, cues: set[str], stated: list[Stated], named: list[Stated]) -> Iterator[Derived]:
    for group in _groups(stated):
        few = group if len(group) <= _OPERANDS else [group[0], *[o for o in group[1:-1] if o in named][:10], group[-1]]
        for one, other in combinations(few, 2):
            nouns = {one.quantity.noun, other.quantity.noun} - {""}
            if len(nouns) < 2 or (claim.unit == "%" and (one in named or other in named)):
                yield from _of_pair(claim, cues, one, other)
        yield from _of_group(claim, cues, group, [one for one in group if one in named])
    if claim.unit in ("year", "decade", "century", "month"):
        yield from _elapsed(claim, stated)
    if "rest" in cues:
        shares = [one for one in stated if one.quantity.unit == "%" and 0 < one.quantity.value < 100]
        yield from (Derived("change", (one,), 100 - one.quantity.value, "%") for one in shares)
    if "mean" in cues and not claim.spelled:
        counts = [one for one in named if one.quantity.kind == "amount" and one.quantity.value > 0][:_OPERANDS]
        for one, other in ((a, b) for a in counts for b in counts if a is not b and not b.quantity.unit):
            yield Derived("ratio", (one, other), one.quantity.value / other.quantity.value, one.quantity.unit)


def _groups(stated: list[Stated]) -> list[list[Stated]]:
    """Values of one kind: a column, a row's cells of one unit, or the amounts of one unit."""
    groups: dict[tuple[str, ...], dict[object, Stated]] = defaultdict(dict)
    for one in stated:
        quantity = one.quantity
        if quantity.kind != "amount" or quantity.loose or one.implied or one.is_change:
            continue
        if one.cell:
            groups["column", one.fact.source, one.cell.column, quantity.unit].setdefault(one.cell.row, one)
            groups["row", one.fact.id, one.cell.row, quantity.unit].setdefault(one.cell.column, one)
        if not one.cell or quantity.unit in ("$", "USD", "元", "TWD", "EUR", "GBP"):
            groups["prose", quantity.unit].setdefault((one.fact.id, quantity.span, quantity.value), one)
    return [list(group.values()) for group in groups.values() if len(group) > 1]


def _of_pair(claim: Quantity, cues: set[str], one: Stated, other: Stated) -> Iterator[Derived]:
    low, high = sorted((one, other), key=lambda stated: stated.quantity.value)
    small, large, unit = low.quantity.value, high.quantity.value, low.quantity.unit
    went = _went(low, high)
    pair = (high, low) if went < 0 else (low, high)
    moved = claim.direction or "change" in cues
    if claim.unit == "×" and small > 0:
        yield Derived("ratio", (high, low), large / small, "×")
        if claim.direction > 0:  # 增加兩倍 is three times as much
            yield Derived("percent_change", pair, large / small - 1, "×", went)
    elif claim.unit == "%" and small > 0:
        way = claim.direction or (-1 if claim.value < 0 else went)
        if moved and way >= 0:
            yield Derived("percent_change", (low, high), (large - small) / small * 100, "%", went)
        if moved and way <= 0:
            yield Derived("percent_change", (high, low), (large - small) / large * 100, "%", went)
        if "share" in cues and not claim.direction and unit != "%":
            yield Derived("share", (low, high), small / large * 100, "%")
    elif moved and claim.unit != "%":
        unit = "pp" if unit == "%" else "" if unit in ("°C", "°F") and claim.unit in ("", "°") else unit
        yield Derived("change", pair, large - small, "°" if claim.unit == "°" else unit, went)
    if "mean" in cues and (years := abs(_year(high) - _year(low))) and _year(high) and _year(low):
        per = {"decade": 10, "month": 1 / 12}.get(claim.per, 1)
        yield Derived("mean", pair, (large - small) / years * per, low.quantity.unit, went)


def _of_group(claim: Quantity, cues: set[str], group: list[Stated], named: list[Stated]) -> Iterator[Derived]:
    unit = group[0].quantity.unit
    parts = [group, named] if len(named) > 1 else [group]
    if "sum" in cues and len(group) <= 6:
        parts += [list(pair) for pair in combinations(group, 2)]
    for part in parts:
        total = sum(one.quantity.value for one in part)
        # Parts that the sentence lists in full need no word to say that they add up.
        if "sum" in cues or (part is named and not claim.direction):
            yield Derived("sum", tuple(part), total, unit)
        if "mean" in cues and (part is group or part is named):
            yield Derived("mean", tuple(part), total / len(part), unit)
    total = sum(one.quantity.value for one in group)
    if claim.unit == "%" and "share" in cues and not claim.direction and unit != "%" and total > 0:
        for one in named or group[:_OPERANDS]:
            operands = (one, *(other for other in group if other is not one))
            yield Derived("share", operands, one.quantity.value / total * 100, "%")


def _elapsed(claim: Quantity, stated: list[Stated]) -> Iterator[Derived]:
    years = sorted({one.quantity.value: one for one in stated if one.quantity.kind == "year"}.items())
    for (first, start), (last, end) in combinations(years if len(years) <= 4 else (years[0], years[-1]), 2):
        if convert(1, "year", claim.unit) is not None:
            yield Derived("change", (start, end), last - first, "year")
            if claim.value % 1 == 0.5:  # the years alone cannot tell the months
                yield from (Derived("change", (start, end), last - first + half, "year") for half in (-0.5, 0.5))
            if last - first > 5:  # a long record is as often counted with both its ends
                yield Derived("change", (start, end), last - first + 1, "year")


def _year(stated: Stated) -> int:
    return stated.when[0] if stated.when else 0


def _went(low: Stated, high: Stated) -> int:
    """1 if the higher value is the later one, -1 if the earlier, and 0 where the sources don't say."""
    if low.fact is high.fact and "from" in (low.quantity.role, high.quantity.role):
        return 1 if low.quantity.role == "from" else -1
    first, second = _year(low), _year(high)
    return (second > first) - (second < first) if first and second else 0


def _as_cell(stated: Stated) -> Cell:
    quantity = stated.quantity
    return Cell(
        row=stated.fact.place, column=quantity.noun, text=stated.written, value=quantity.value, unit=quantity.unit
    )
