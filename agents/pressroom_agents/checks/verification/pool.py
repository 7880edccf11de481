"""Values in order of preference, indexed so that a figure is compared only with those that could give it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from math import log10

from pressroom_agents.checks.verification.values import Value
from pressroom_agents.checks.verification.written import digits_of
from pressroom_agents.language.numbers.quantity import Quantity
from pressroom_agents.language.numbers.units import convert, dimension

_WIDEST = 0.5  # the most, as a share of a figure, that rounding or a hedge may move it


class Pool:
    """Scale and percentages move only the decimal point, so the index is of leading digits."""

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = list(values)
        self.years = {value.quantity.value for value in self.values if value.quantity.kind == "year"}
        self._by_unit: dict[str, list[int]] = defaultdict(list)
        for place, value in enumerate(self.values):
            self._by_unit[value.quantity.unit].append(place)
        self._index = sorted((_leading(value.quantity.value), place) for place, value in enumerate(self.values))

    def around(self, number: float, share: float) -> list[Value]:
        """Those within that share of the number, wherever their decimal point is."""
        return [self.values[place] for place in sorted(self._places(number, share))]

    def for_claim(self, claim: Quantity) -> list[Value]:
        """Those with like digits, and all in another unit, which may convert to it."""
        if claim.kind != "amount" or claim.also == 100 - claim.value or claim.scale == 12 or not claim.value:
            return self.values  # a decade, a discount or a dozen has other digits than its value
        is_exact = not claim.hedge and not claim.spelled
        places = self._places(claim.value, min(10.0 ** (1 - digits_of(claim)), _WIDEST) if is_exact else _WIDEST)
        others = [unit for unit in self._by_unit if unit and claim.unit and _differ(unit, claim.unit)]
        places.update(place for unit in others for place in self._by_unit[unit])
        return [self.values[place] for place in sorted(places)]

    def _places(self, number: float, share: float) -> set[int]:
        centre, reach = _leading(number), -log10(1 - share) + 1e-9
        places: set[int] = set()
        for turn in (-1, 0, 1):
            start = bisect_left(self._index, (centre + turn - reach, 0))
            end = bisect_right(self._index, (centre + turn + reach, len(self.values)))
            places.update(place for _, place in self._index[start:end])
        return places


def _leading(number: float) -> float:
    return log10(abs(number)) % 1 if number else 0


def _differ(unit: str, other: str) -> bool:
    """Whether converting one to the other changes the digits."""
    factor = convert(1, unit, other) if unit != other else None
    return factor is not None and (dimension(unit) == "temperature" or 1e-6 < _leading(factor) < 1 - 1e-6)
