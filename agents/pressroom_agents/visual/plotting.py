"""A choice of cells becomes a chart. Every value is read from the table here, whichever engine chose."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pressroom_agents.render.chart import MOST_BARS, MOST_SERIES
from pressroom_agents.render.chart_axes import position, scaled
from pressroom_agents.sources.periods import ROC_EPOCH
from pressroom_agents.sources.words import fold, terms
from pressroom_agents.visual import table_shape, titles
from pressroom_agents.visual.choice import Choice
from pressroom_agents.visual.wishes import Years
from specs.fact import Table
from specs.figure import Chart, Point
from specs.limits import CHART_ROWS
from specs.names import Language

_MOST_PANELS = 12
_CHANGE = re.compile(r"(?i)increase|change|growth|增[加幅量減]|變[化動]|成長")
_KIND_OF_NAME = re.compile(
    r"(?i)\b(?:rows?|columns?|series|lines?|bars?|panels?|values?|figures?)$|[那這]一?[欄列項條]$|欄位$"
)


class NothingToPlot(ValueError):
    """The choice leaves no value. The message says why, for a person or a model."""


class _Cell(NamedTuple):
    series: str
    label: str
    value: float | None
    unit: str
    row: int
    column: int


@dataclass(frozen=True)
class _Layout:
    cells: list[_Cell]
    x_title: str
    in_time: bool
    comparison: bool = False


def plot(table: Table, choice: Choice, language: Language) -> Chart:
    layout = _layout(table, choice)
    cells = _selected(_in_range(layout, choice.years), choice)
    if layout.in_time and not layout.x_title and not layout.comparison and len({c.series for c in cells}) > MOST_SERIES:
        # Too many rows for a line each: compare them in the latest period.
        return plot(table, replace(choice, columns=[_ordered(cells, True)[-1].column]), language)
    cells = _ordered(_like_units(cells, layout.comparison), layout.in_time)
    shown = _within_room(cells, layout)
    points = [Point(**cell._asdict()) for cell in shown if cell.value is not None]
    if not points:
        raise NothingToPlot("Those rows and columns hold no numbers.")
    plotted, rows = {(p.row, p.column) for p in points}, [cell.row for cell in shown if cell.value is not None]
    missing = [c for c in layout.cells if c.value is not None and (c.row, c.column) not in plotted]
    first, last, columns = min(rows), max(rows), {point.column for point in points}
    chart = Chart(
        mark="bar",
        title="",
        x_title=layout.x_title,
        y_title="",
        points=points,
        labels=list(dict.fromkeys(cell.label for cell in shown)),
        left_out=sorted({cell.row for cell in missing if first <= cell.row <= last and cell.column in columns}),
    )
    absent = [
        c.series if c.series not in chart.series else c.label
        for c in _in_range(replace(layout, cells=missing), choice.years, needed=False)[:50]
    ]
    largest = len(shown) < len(cells) and not layout.in_time and not layout.comparison
    chart = chart.model_copy(
        update={
            "mark": _mark(chart, layout.in_time, choice.mark),
            "panels": len(chart.series) > 1 and (layout.comparison or _unlike(chart)),
            "note": titles.omission(list(dict.fromkeys(absent)), largest, language) if absent or chart.left_out else "",
        }
    )
    return titles.with_titles(chart, table, choice.title, layout.in_time, language)


def _layout(table: Table, choice: Choice) -> _Layout:
    """Every cell of the chosen columns, with the series and the label that it would be drawn under."""
    x, columns, names = choice.x, choice.columns, [column.name for column in table.columns]
    rows = [(n, row) for n, row in table_shape.data_rows(table) or enumerate(table.rows) if row.cells[x]]
    comparison, across = table_shape.is_comparison(table, x, columns), table_shape.runs_across(table, x, columns)
    alone = len(rows) == 1 and len({table_shape.unit_at(table, rows[0][1], n) for n in columns}) == 1 < len(columns)
    key, in_time = table_shape.second_key(table, x, columns), table_shape.is_time(table, x)
    turned = comparison or across or alone
    grouped = key is not None and not turned and not table_shape.is_part_of_year(table, key)
    grouped = grouped and key is not None and (in_time or len({row.cells[key] for _, row in rows}) <= MOST_SERIES)
    keyed = [row.cells[x] if key is None or grouped else _joined(row.cells[x], row.cells[key]) for _, row in rows]
    repeats, cells = Counter(keyed), []
    for (index, row), name in zip(rows, keyed, strict=True):
        name = name if grouped or repeats[name] == 1 else f"{name} #{row.number}"
        for n in columns[:1] if grouped else columns:
            heading = names[n] if names.count(names[n]) == 1 else f"{names[n]} #{n + 1}"
            series, label = (
                (name, heading) if turned else (row.cells[key] if grouped and key is not None else heading, name)
            )
            cells.append(_Cell(series, label, row.values[n], table_shape.unit_at(table, row, n), index, n))
    if turned:
        return _Layout(cells, "", across, comparison)
    return _Layout(cells, names[x] or " ", in_time or (table.columns[x].kind == "number" and bool(scaled(keyed))))


def _joined(label: str, part: str) -> str:
    return f"{label}-{part:0>2}" if label.isdecimal() and part.isdecimal() else f"{label} {part}"


def year_of(label: str) -> int | None:
    found = re.search(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|(?<!\d)1[01]\d(?=年)", label)
    return None if not found else int(found[0]) + ROC_EPOCH * (len(found[0]) == 3)


def _in_range(layout: _Layout, years: Years, needed: bool = True) -> list[_Cell]:
    if not any(years):
        return layout.cells
    first, last = years[0] or 0, years[1] or 9999
    cells = [cell for cell in layout.cells if first <= (year_of(cell.label) or year_of(cell.series) or -1) <= last]
    if needed and not cells:
        raise NothingToPlot("The table has no rows in those years.")
    return cells


def matching(topic: str, names: Sequence[str]) -> set[str]:
    """The name that is the topic, or else all that contain it."""
    words = set(terms(_KIND_OF_NAME.sub("", topic)))
    exact = {name for name in names if fold(name) == fold(topic)}
    return exact or {name for name in names if words and words <= set(terms(name))}


def _selected(cells: list[_Cell], choice: Choice) -> list[_Cell]:
    names = list({name for cell in cells for name in (cell.series, cell.label)})
    kept = set().union(*(matching(topic, names) for topic in choice.keep))
    dropped = set().union(*(matching(topic, names) for topic in choice.drop))
    if choice.keep and not kept:
        raise NothingToPlot(f"No row or column is called “{choice.keep[0]}”.")
    series, labels = kept & {cell.series for cell in cells}, kept & {cell.label for cell in cells}
    return [
        cell
        for cell in cells
        if (cell.series in series or not series)
        and (cell.label in labels or not labels)
        and not dropped & {cell.series, cell.label}
    ]


def _like_units(cells: list[_Cell], comparison: bool) -> list[_Cell]:
    """A series keeps the values in its commonest unit. A row of a comparison needs two of them."""
    counts = Counter((cell.series, cell.unit) for cell in cells if cell.value is not None)
    units = {series: unit for (series, unit), _ in reversed(counts.most_common())}
    fewest = min(2, len({cell.label for cell in cells})) if comparison else 1
    return [
        cell if cell.unit == units[cell.series] else cell._replace(value=None)
        for cell in cells
        if counts[cell.series, units.get(cell.series, "")] >= fewest
    ]


def _ordered(cells: list[_Cell], in_time: bool) -> list[_Cell]:
    """Time runs forwards, with no gap at either end. Many categories go from the largest, unless they have an order."""
    labels = list(dict.fromkeys(cell.label for cell in cells))
    if not in_time:
        filled = {cell.label for cell in cells if cell.value is not None}
        cells = [cell for cell in cells if cell.label in filled or len(labels) <= 30]
        ranked = (
            len(labels) > 7
            and len({cell.series for cell in cells}) == 1
            and not all(re.match(r"[<>≤≥]?\d", label) for label in labels)
        )
        return sorted(cells, key=lambda cell: (cell.value is None, -(cell.value or 0))) if ranked else cells
    places = {label: position(label) for label in labels}
    if None not in places.values():
        cells = sorted(cells, key=lambda cell: places[cell.label] or 0)
    elif labels and (year_of(labels[0]) or 0) > (year_of(labels[-1]) or 0):
        order = {label: -n for n, label in enumerate(labels)}
        cells = sorted(cells, key=lambda cell: order[cell.label])
    order = {label: n for n, label in enumerate(dict.fromkeys(cell.label for cell in cells))}
    known = [order[cell.label] for cell in cells if cell.value is not None]
    first, last = min(known, default=0), max(known, default=-1)
    return [cell for cell in cells if first <= order[cell.label] <= last]


def _within_room(cells: list[_Cell], layout: _Layout) -> list[_Cell]:
    """The largest series, and the latest periods or the largest categories, where there are too many to read."""
    series = list(dict.fromkeys(cell.series for cell in cells))
    series = series[:_MOST_PANELS] if layout.comparison else _largest([(c.series, c.value) for c in cells], MOST_SERIES)
    cells = [cell for cell in cells if cell.series in series]
    labels = list(dict.fromkeys(cell.label for cell in cells))
    if layout.in_time:
        labels = labels[-CHART_ROWS:]
    elif len(labels) * len(series) > MOST_BARS and not layout.comparison:
        labels = _largest([(cell.label, cell.value) for cell in cells], min(30, MOST_BARS // len(series)))
    kept = set(labels)
    return [cell for cell in cells if cell.label in kept]


def _largest(values: list[tuple[str, float | None]], count: int) -> list[str]:
    sizes: dict[str, float] = {}
    for name, value in values:
        sizes[name] = max(sizes.get(name, 0), abs(value or 0))
    return sorted(sizes, key=lambda name: -sizes[name])[:count]


def _mark(chart: Chart, in_time: bool, asked: Literal["line", "bar"] | None) -> Literal["line", "bar"]:
    count, series = len(chart.labels), list(chart.series)
    if count == 1:
        return "bar"
    changes = len(series) == 1 and count <= 80 and _CHANGE.search(series[0])
    return asked or ("line" if in_time and not changes and count > 3 and count * len(series) > 12 else "bar")


def _unlike(chart: Chart) -> bool:
    """Series share an axis only if they share a unit, or with none are columns of about the same size."""
    units, sizes = (
        {point.unit for point in chart.points},
        [max(abs(p.value) for p in each) for each in chart.series.values()],
    )
    by_column = len({each[0].column for each in chart.series.values()}) > 1
    return len(units) > 1 or (by_column and max(sizes) > min(sizes) * (8 if units == {""} else 50))
