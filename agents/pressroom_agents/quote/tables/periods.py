"""A run of values over time, gathered by decade if it is long and otherwise by year."""

import math
from collections import defaultdict
from typing import Literal, NamedTuple

from pressroom_agents.quote.tables.phrasing import label_of
from pressroom_agents.quote.tables.views import View
from pressroom_agents.quote.wording import say
from pressroom_agents.sources.tabular.series import Point
from specs.names import Language

_WHOLE_YEARS = (("01", "12"), ("1", "4"))  # the first and last month, or quarter


class Period(NamedTuple):
    label: str
    at: str  # as it stands in a sentence: "in the 1960s"
    length: int  # in years
    whole: bool
    points: list[Point]
    operation: Literal["sum", "mean"]
    value: float

    @property
    def places(self) -> int:
        return int(self.operation == "mean" and self.value < 100)


def periods_of(view: View, language: Language) -> list[Period]:
    assert view.series
    years = [int(point.when[:4]) for point in view.series.points]
    length = 10 if years[-1] - years[0] >= 20 else 1
    groups = defaultdict(list)
    for year, point in zip(years, view.series.points, strict=True):
        groups[year - year % length].append(point)
    fullest, periods = max(map(len, groups.values())), []
    for start, points in ((start, points) for start, points in groups.items() if len(points) > 1):
        ends = (points[0].when[:4], points[-1].when[:4])
        if length == 10:
            whole = ends == (str(start), str(start + 9))
            label = say(language, "decade", start) if whole else "–".join(dict.fromkeys(ends))
        else:
            within = (points[0].when[5:7], points[-1].when[5:7])
            whole = within in _WHOLE_YEARS and len(points) >= 0.98 * fullest
            span = " – ".join(label_of(point, language) for point in (points[0], points[-1]))
            label = say(language, "year", start) if whole else span
        at = say(language, "in decade" if whole and length == 10 else "in", label)
        total = math.fsum(point.value for point in points)
        summed = length == 1 and view.adds_up
        value = total if summed else total / len(points)
        periods.append(Period(label, at, length, whole, points, "sum" if summed else "mean", value))
    return periods
