"""The figures that a writer would work out from a table, worked out in code."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from pressroom_agents.sources.derived import Wording
from pressroom_agents.sources.series import Series, series_of
from specs.fact import Fact, Table

_MOST_SERIES = 24
_MOST_SHARES = 12
_MOST_PERIODS = 30
# Counts and money add up. Prices, rates, scores and levels do not, and a name that says neither is left alone.
_ADDS_UP = re.compile(
    r"(?i)count|number|total|sales|revenue|spend|expens|budget|amount|units|quantity|qty|volume|population|votes|orders"
    r"|visit|users|customers|employees|staff|emissions|output|production|exports|imports|sold|downloads|cases|trips"
    r"|數|量|人口|人次|營收|收入|支出|金額|預算|產值|銷售"
)
_NEVER_ADDS_UP = re.compile(
    r"(?i)%|/|\bper\b|rate|ratio|price|mean|average|avg|median|index|score|cumulative|share|率|價|平均|每|指數|分數|累[計積]|密度|中位"
)


def summary(table: Table) -> list[Fact]:
    words = Wording(table)
    facts = [fact for series in islice(series_of(table), _MOST_SERIES) for fact in _figures(series, words)]
    return list({fact.id: fact for fact in facts}.values())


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
    elif _adds_up(series):
        yield words.sum(series)
        total = math.fsum(point.value for point in points)
        largest = sorted(points, key=lambda point: -point.value)[:_MOST_SHARES]
        yield from (words.share(series, point, total) for point in largest)


def _adds_up(series: Series) -> bool:
    if min(point.value for point in series.points) < 0 or series.partial:
        return False
    if series.total is not None:
        return math.isclose(math.fsum(point.value for point in series.points), series.total, rel_tol=0.005)
    about = f"{series.name} {series.unit}"
    return bool(_ADDS_UP.search(about) and not _NEVER_ADDS_UP.search(about))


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
