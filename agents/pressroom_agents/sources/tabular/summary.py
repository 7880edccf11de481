"""The figures that a writer would work out from a table, worked out in code."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from pressroom_agents.sources.tabular.derived import Wording
from pressroom_agents.sources.tabular.series import Series, series_of
from specs.fact import Fact, Table

_MOST_SERIES = 24
_MOST_SHARES = 12
_MOST_PERIODS = 30
# Counts and money add up. Prices, rates, scores and levels do not, and a name that says neither is left alone.
# Only flows add up over time too: twelve months' sales make a year's, and twelve months' staff make nothing.
_FLOW = re.compile(
    r"(?i)sales|revenue|spend|expens|amount|units|quantity|qty|volume|orders|visit|emissions|output|production|exports"
    r"|imports|sold|downloads|trips|generat|passengers|rainfall|人次|營收|收入|支出|金額|產值|銷售|營業額|[產銷運雨電]量|[件杯客]數"
)
_ADDS_UP = re.compile(
    rf"{_FLOW.pattern}|count|number|total|budget|population|votes|users|customers|employees|staff|cases|數|量|人口|預算"
)
_NEVER_ADDS_UP = re.compile(
    r"(?i)%|/|\b(?:per|rates?|ratios?)\b|price|mean|average|avg|median|index|score|cumulative|share"
    r"|率|價|平均|每|指數|分數|累[計積]|密度|中位"
)


def summary(table: Table) -> list[Fact]:
    words = Wording(table)
    facts = [fact for series in islice(series_of(table), _MOST_SERIES) for fact in _figures(series, words)]
    return list({fact.id: fact for fact in facts}.values())


def adds_up(measure: str, *, over_time: bool = False) -> bool:
    """Whether a sum of values with this name and unit means anything."""
    measure = measure.replace("_", " ")
    return bool((_FLOW if over_time else _ADDS_UP).search(measure) and not _NEVER_ADDS_UP.search(measure))


def _figures(series: Series, words: Wording) -> Iterator[Fact]:
    points = series.points
    if series.kind != "categories":
        yield words.change(series)
        # A percentage of a temperature or of a percentage means little, and one of a loss is misleading.
        if points[0].value > 0 and points[-1].value >= 0 and not re.search("[%°℃]", series.unit):
            yield words.percent_change(series)
    if series.kind == "versions" or len({point.value for point in points}) == 1:
        return
    if len(points) > 2 or series.kind == "categories":
        yield words.extreme(series, "max")
        yield words.extreme(series, "min")
    if len(points) > 2:
        yield words.mean(series)
    if series.kind == "time":
        yield from (words.mean(part, period) for period, part in _periods(series))
    elif _has_total(series):
        yield words.sum(series)
        total = math.fsum(point.value for point in points)
        largest = sorted(points, key=lambda point: -point.value)[:_MOST_SHARES]
        yield from (words.share(series, point, total) for point in largest)


def _has_total(series: Series) -> bool:
    if min(point.value for point in series.points) < 0 or series.partial:
        return False
    if series.total is not None:
        return math.isclose(math.fsum(point.value for point in series.points), series.total, rel_tol=0.005)
    return adds_up(f"{series.name} {series.unit}")


def _periods(series: Series) -> Iterator[tuple[str, Series]]:
    """The series by decade if it is long, and by year if it has several values a year."""
    years = [int(point.when[:4]) for point in series.points]
    lengths = [10] * (years[-1] - years[0] >= 15) + [1] * (1 < len(set(years)) < len(years))
    for length in lengths:
        groups = defaultdict(list)
        for year, point in zip(years, series.points, strict=True):
            groups[year - year % length].append(point)
        fullest = max(map(len, groups.values()))
        for start in list(groups)[-(_MOST_PERIODS if length == lengths[0] else 5) :]:
            points = groups[start]
            ends = (int(points[0].when[:4]), int(points[-1].when[:4]))
            whole = len(points) >= 0.95 * fullest and ends == (start, start + length - 1)
            if len(points) > 1:
                yield (f"{start}{'s' * (length == 10)}" if whole else ""), series._replace(points=points)
