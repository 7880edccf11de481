"""Figures that put the facts another way: a span of time, a ratio in small numbers, a share of a derived figure."""

from collections.abc import Iterable
from itertools import combinations, permutations
from math import isclose

from pressroom_agents.checks.agreement import agrees
from pressroom_agents.checks.quantities.attachment import period_of
from pressroom_agents.checks.quantities.claims import Claims
from pressroom_agents.checks.quantities.cues import cues_of
from pressroom_agents.checks.quantities.derivation import Derived
from pressroom_agents.checks.quantities.evidence import Stated
from pressroom_agents.checks.quantities.operands import Group
from pressroom_agents.checks.quantities.reading import Mention
from pressroom_agents.language.numbers.quantity import Quantity

_FEW = 4  # dates; of more, only the first and the last are paired


def elapsed(claim: Quantity, stated: list[Stated]) -> Derived | None:
    """A span of time between the dates of the facts."""
    kind = {"year": "year", "decade": "year", "century": "year", "month": "month"}.get(claim.unit)
    dated = (one for one in stated if one.quantity.kind == kind)
    dates = sorted({(period_of(one.quantity) or (one.quantity.value,))[0]: one for one in dated}.items())
    for (first, start), (last, end) in combinations(dates if len(dates) <= _FEW else (dates[0], dates[-1]), 2):
        # Years alone cannot tell the months, and a long record is as often counted with both its ends.
        extras = (-0.5, 0.5) if claim.value % 1 == 0.5 else (0, 1) if last - first > 2 or start.tabular else (0,)
        for length in (last - first + extra for extra in extras):
            if agrees(claim, Quantity((0, 0), (0, 0), length, start.quantity.kind)):
                return Derived("change", (start, end), length, start.quantity.kind)
    return None


def proportion(claim: Mention, claims: Claims, groups: Iterable[Group]) -> Derived | None:
    """Two small numbers in words that picture a ratio: "what took three years now takes one"."""
    small = [one.quantity for one in claims.mentions if one.quantity.spelled and one.quantity.value in range(1, 11)]
    if len(small) != 2 or claim.quantity not in small or small[0].value == small[1].value:
        return None
    if (small[1].unit or small[1].noun) not in ("", small[0].unit or small[0].noun):
        return None
    ratio = max(one.value for one in small) / min(one.value for one in small)
    for group in groups:
        for pair in combinations(group.paired, 2):
            low, high = sorted(pair, key=lambda stated: stated.quantity.value)
            if low.quantity.value > 0 and isclose(high.quantity.value / low.quantity.value, ratio, rel_tol=0.03):
                return Derived("ratio", (high, low), high.quantity.value / low.quantity.value, "×")
    return None


def second_step(claim: Mention, claims: Claims, worked: list[Stated], wholes: list[Stated]) -> Derived | None:
    """A share whose part or whole is a figure that the same sentence has `worked` out."""
    for part, whole in permutations([*worked, *wholes], 2) if "share" in cues_of(claim, claims) else ():
        small, large = part.quantity, whole.quantity
        if (part in worked or whole in worked) and small.unit == large.unit != "%" and 0 < small.value < large.value:
            share = small.value / large.value * 100
            if claim.quantity.unit == "%" and agrees(claim.quantity, Quantity((0, 0), (0, 0), share, "%")):
                return Derived("share", (part, whole), share, "%")
    return None
