"""Recomputes a figure that a sentence derives from the values it cites.

Among enough values some pair gives almost any result, so an operation is tried only where the words beside the
figure name it.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Literal

from pressroom_agents.checks.agreement import agrees
from pressroom_agents.checks.quantities.attachment import overlap, period_of
from pressroom_agents.checks.quantities.claims import Claims
from pressroom_agents.checks.quantities.cues import cues_of
from pressroom_agents.checks.quantities.evidence import Stated
from pressroom_agents.checks.quantities.operands import Group
from pressroom_agents.checks.quantities.reading import Mention
from pressroom_agents.checks.quantities.roles import EARLIER, is_step
from pressroom_agents.language.numbers.quantity import Quantity
from pressroom_agents.language.numbers.units import convert
from specs.fact import Calculation, Cell

_FEW = 4  # results
_GAP = re.compile(r"\b(?:gap|difference|lead|spread)\b|差[距額]")  # which itself moves from one figure to another
_SO_FAR = re.compile(r"(?i)\b(?:by|as of|through|to date|cumulative)\b|截至|累計|為止")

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
    claim: Mention,
    claims: Claims,
    groups: Iterable[Group],
    stated: list[Stated],
    named: list[Stated],
    *,
    contested: bool,
    alone: bool,
) -> Derived | None:
    """The calculation that gives the claim's value. `named` are the stated numbers that the sentence repeats.

    A claim is `contested` where a source has another number in much the same words; one result among many is then
    more likely chance than arithmetic. It is `alone` where the sources have no other number that it could be.
    """
    quantity, cues = claim.quantity, cues_of(claim, claims)
    results = [*_of_named(quantity, cues, stated, named), *_of_step(quantity, cues, stated, claims.text)]
    for group in groups:
        results += _of_group(claim, cues, group, claims, alone)
        for one, other in combinations(group.paired, 2):
            alike = len({one.quantity.noun, other.quantity.noun} - {""}) < 2
            alike |= quantity.unit == "%" and (one in named or other in named)
            left_out = len(group.pointed) == 1 and one.cell and group.pointed[0] not in (one, other)
            if claim.digits > 2 and quantity.unit != "%" and {one, other} <= {*named} and not quantity.role:
                results += _of_pair(quantity, cues | {"change"}, one, other)
            elif alike and not left_out and (not quantity.role or quantity.unit == "×" or _GAP.search(claims.text)):
                results += _of_pair(quantity, cues, one, other)
    results.sort(key=lambda derived: derived.direction * quantity.direction < 0)
    size = replace(quantity, value=abs(quantity.value))
    for derived in results if len(results) <= _FEW or not contested or claim.digits > 2 else ():
        unlabelled = not derived.unit and quantity.unit != "%" and derived.operands[0].cell is not None
        if derived.value and agrees(size, Quantity((0, 0), (0, 0), derived.value, derived.unit), unlabelled=unlabelled):
            return derived
    return None


def compared_backwards(claim: Mention, derived: Derived) -> str:
    """Why "Leeds had 18 mm less than York" has the two the wrong way round, or ""."""
    if claim.quantity.comparative and derived.operation == "change" and len(derived.operands) == 2:
        for subject, base in permutations(derived.operands):
            ours, theirs = subject.labels - base.labels, base.labels - subject.labels
            plain = ours & claim.beside and not theirs & claim.beside
            gap = subject.quantity.value - base.quantity.value
            if plain and theirs & claim.near.keys() and gap * claim.quantity.direction < 0:
                return f"{subject.written} is {'more' if gap > 0 else 'less'} than {base.written}."
    return ""


def _of_pair(claim: Quantity, cues: set[str], one: Stated, other: Stated) -> Iterator[Derived]:
    low, high = sorted((one, other), key=lambda stated: stated.quantity.value)
    small, large, unit = low.quantity.value, high.quantity.value, low.quantity.unit
    went = _went(low, high)
    pair = (high, low) if went < 0 else (low, high)
    if claim.unit == "×" and small > 0:
        yield Derived("ratio", (high, low), large / small, "×")
        if claim.direction > 0:  # 增加兩倍 is three times as much
            yield Derived("percent_change", pair, large / small - 1, "×", went)
    elif claim.unit == "%" and small > 0:
        way = claim.direction or (-1 if claim.value < 0 else went)
        moved = "change" in cues and (unit != "%" or claim.direction)
        if moved and way >= 0:
            yield Derived("percent_change", (low, high), (large - small) / small * 100, "%", went)
        if moved and way <= 0:
            yield Derived("percent_change", (high, low), (large - small) / large * 100, "%", went)
        if "share" in cues and not claim.direction and unit != "%":
            yield Derived("share", (low, high), small / large * 100, "%")
    elif "change" in cues and claim.unit != "%":
        yield Derived("change", pair, large - small, "pp" if unit == "%" else unit, went)
    if claim.per and low.when and high.when and low.when != high.when and not low.quantity.per:
        periods = abs(high.when[0] - low.when[0]) * {"decade": 0.1, "month": 12}.get(claim.per, 1)
        yield Derived("mean", pair, (large - small) / (periods or 1), unit, went)


def _of_group(mention: Mention, cues: set[str], group: Group, claims: Claims, alone: bool) -> Iterator[Derived]:
    claim, when = mention.quantity, mention.when
    members = [one for one in group.members if not one.fact.calculation]
    pointed = [one for one in group.pointed if not one.fact.calculation]
    unit, years = group.members[0].quantity.unit, [p for other in claims.firm if (p := period_of(other.quantity))]
    between = [one for one in members if years and one.when and min(years)[0] <= one.when[0] <= max(years)[1]]
    if len({one.quantity.noun for one in members} - {""}) > 1:  # robots and sites don't add up
        members = [one for one in members if one.quantity.noun in ("", claim.noun)]
    within = [one for one in members if one.when and when and overlap(one.when, when)]
    if len(within) > 1 and len(years) == 1 and not _SO_FAR.search(claims.text):
        members, pointed, between = within, [one for one in pointed if one in within], []
    for part in (part for part in (members, pointed, between, group.items) if len(part) > 1):
        total = sum(one.quantity.value for one in part)
        if cues & {"sum", "total"} or (part is pointed and alone and not claim.direction):
            yield Derived("sum", tuple(part), total, unit)
        if "mean" in cues:
            yield Derived("mean", tuple(part), total / len(part), unit)
    some = members if len(pointed) < 2 else pointed
    if "sum" in cues and len(some) <= 5 and len(group.items) < 2:
        yield from (Derived("sum", (a, b), a.quantity.value + b.quantity.value, unit) for a, b in combinations(some, 2))
    total = sum(one.quantity.value for one in members)
    if claim.unit == "%" and "share" in cues and not claim.direction and unit != "%" and total > 0:
        for one in pointed or group.paired:
            rest = (other for other in members if other is not one)
            yield Derived("share", (one, *rest), one.quantity.value / total * 100, "%")


def _of_named(claim: Quantity, cues: set[str], stated: list[Stated], named: list[Stated]) -> Iterator[Derived]:
    """A monthly rate over a year, the rest or the size of a share, and an amount times or per a count."""
    if "year" in cues and claim.per in ("", "year"):
        monthly = [one for one in stated if one.quantity.per == "month" and one.quantity.unit == claim.unit]
        yield from (Derived("sum", (one,) * 12, one.quantity.value * 12, claim.unit) for one in monthly[:_FEW])
    shares = [one for one in stated if one.quantity.unit == "%" and 0 < one.quantity.value < 100]
    shares = [one for one in shares if one.quantity.role != "from" and not is_step(one.quantity)]
    for share in [one for one in shares if "rest" in cues or (claim.spelled and one in named)][:_FEW]:
        yield Derived("change", (share,), 100 - share.quantity.value, "%")
    for share in (one for one in shares if one in named and claim.unit != "%" and claim.hedge):
        for whole in (one for one in stated if one.quantity.kind == "amount" and one.quantity.unit == claim.unit):
            if not whole.cell and not whole.implied and not is_step(whole.quantity):
                yield Derived("share", (share, whole), share.quantity.value / 100 * whole.quantity.value, claim.unit)
    amounts = [one for one in named if one.quantity.kind == "amount" and one.quantity.value > 0 and not claim.spelled]
    for one, other in permutations(amounts[:_FEW], 2):
        size, count = one.quantity.value, other.quantity.value
        if "mean" in cues and not other.quantity.unit:
            yield Derived("ratio", (one, other), size / count, one.quantity.unit)
        if "sum" in cues and other.quantity.unit in ("", "×") and count in range(2, 13):
            yield Derived("sum", (one,) * int(count), size * count, one.quantity.unit)


def _of_step(claim: Quantity, cues: set[str], stated: list[Stated], sentence: str) -> Iterator[Derived]:
    """From "fell by 14 to 96" follow the 110 that it was, and the fall as a percentage."""
    for step in (one for one in stated if is_step(one.quantity) and not one.tabular):
        unit, went = "%" if step.quantity.unit == "pp" else step.quantity.unit, step.quantity.direction
        if step.quantity.unit == "%":
            factor = 1 + went * step.quantity.value / 100
            ends = [one for one in stated if one.fact is step.fact and one.quantity.role == "to" and factor > 0]
            for end in ends if claim.role == "from" and claim.hedge else ():
                yield Derived("ratio", (end, step), end.quantity.value / factor, end.quantity.unit)
            continue
        for level in (one for one in stated if one.fact is step.fact and convert(1, one.quantity.unit, unit) == 1):
            was = level.quantity.value - went * step.quantity.value
            if level.quantity.kind != "amount" or is_step(level.quantity) or level.quantity.role == "from" or was <= 0:
                continue
            if claim.unit == "%" != unit and "change" in cues:
                yield Derived("percent_change", (level, step), step.quantity.value / was * 100, "%", went)
            elif not is_step(claim) and claim.role != "to" and EARLIER.search(sentence):
                yield Derived("change" if went > 0 else "sum", (level, step), was, level.quantity.unit)


def _went(low: Stated, high: Stated) -> int:
    """1 if the higher value is the later one, -1 if the earlier, and 0 where the sources don't say."""
    if low.fact is high.fact and "from" in (low.quantity.role, high.quantity.role):
        return 1 if low.quantity.role == "from" else -1
    return (high.when > low.when) - (high.when < low.when) if low.when and high.when else 0


def _as_cell(stated: Stated) -> Cell:
    amount = stated.quantity
    return Cell(row=stated.fact.place, column=amount.noun, text=stated.written, value=amount.value, unit=amount.unit)
