"""A choice of cells becomes a chart. Every value is read from the table, whichever engine chose."""

import re
from collections import Counter
from dataclasses import replace

from pressroom_agents.figures.captions import omission
from pressroom_agents.figures.charts.axes import position
from pressroom_agents.figures.charts.bands import MOST_LYING
from pressroom_agents.quote.charts import titles
from pressroom_agents.quote.charts.choice import Choice
from pressroom_agents.quote.charts.selection import NothingToPlot, in_years, selected, year_of
from pressroom_agents.quote.charts.table_cells import MOST_SERIES, Cell, Layout, lay_out
from specs.fact import Table
from specs.figure import Chart, Mark, Point
from specs.limits import CHART_ROWS
from specs.names import Language

_MOST_PANELS = 12
_CHANGE = re.compile(r"(?i)increase|change|growth|增[加幅量減]|變[化動]|成長")


def plot(table: Table, choice: Choice, language: Language) -> Chart:
    layout = lay_out(table, choice.x, choice.columns)
    cells = _in_order(_like_units(selected(layout.cells, choice), layout.comparison), layout.ordered)
    if layout.turned and not layout.comparison and len({cell.series for cell in cells}) > MOST_SERIES:
        # Too many rows for a line each: compare them in the latest period.
        return plot(table, replace(choice, columns=[cells[-1].column]), language)
    shown = _within_room(cells, layout)
    if not (points := [Point(**cell._asdict()) for cell in shown if cell.value is not None]):
        raise NothingToPlot("Those rows and columns hold no numbers.")
    labels = list(dict.fromkeys(cell.label for cell in shown))
    chart = Chart(mark="bar", title="", x_title=layout.x_title, y_title="", points=points, labels=labels)
    left_out, absent = _omitted(layout, shown, choice)
    largest = len(shown) < len(cells) and not layout.ordered and not layout.comparison
    settled = {
        "mark": _mark(chart, layout.ordered, choice.mark),
        "panels": len(chart.series) > 1 and (layout.comparison or _unlike(chart)),
        "left_out": left_out,
        "note": omission(absent, largest, language) if absent or left_out else "",
    }
    return titles.with_titles(chart.model_copy(update=settled), table, choice.title, language)


def _omitted(layout: Layout, shown: list[Cell], choice: Choice) -> tuple[list[int], list[str]]:
    """The rows skipped between those shown, and the names that a reader would miss within the chosen years."""
    drawn = {cell for cell in shown if cell.value is not None}
    missing = [cell for cell in layout.cells if cell.value is not None and cell not in drawn]
    rows, columns, series = {c.row for c in drawn}, {c.column for c in drawn}, {c.series for c in drawn}
    between = range(min(rows), max(rows) + 1)
    names = (cell.label if cell.series in series else cell.series for cell in in_years(missing, choice.years))
    return sorted({c.row for c in missing if c.row in between and c.column in columns}), list(dict.fromkeys(names))


def _like_units(cells: list[Cell], comparison: bool) -> list[Cell]:
    """A series keeps the values in its commonest unit. A row of a comparison needs two of them."""
    counts = Counter((cell.series, cell.unit) for cell in cells if cell.value is not None)
    units = {series: unit for (series, unit), _ in reversed(counts.most_common())}
    fewest = min(2, len({cell.label for cell in cells})) if comparison else 1
    return [
        cell if cell.unit == units[cell.series] else cell._replace(value=None)
        for cell in cells
        if counts[cell.series, units.get(cell.series, "")] >= fewest
    ]


def _in_order(cells: list[Cell], ordered: bool) -> list[Cell]:
    """Time runs forwards, with no gap at either end. Many categories go from the largest, unless they have an order."""
    labels = list(dict.fromkeys(cell.label for cell in cells))
    if not ordered:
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


def _within_room(cells: list[Cell], layout: Layout) -> list[Cell]:
    """The largest series, and the latest periods or the largest categories, where there are too many to read."""
    series = list(dict.fromkeys(cell.series for cell in cells))
    series = series[:_MOST_PANELS] if layout.comparison else _largest([(c.series, c.value) for c in cells], MOST_SERIES)
    cells = [cell for cell in cells if cell.series in series]
    labels = list(dict.fromkeys(cell.label for cell in cells))
    if layout.ordered:
        labels = labels[-CHART_ROWS:]
    elif len(labels) * len(series) > MOST_LYING and not layout.comparison:
        labels = _largest([(cell.label, cell.value) for cell in cells], min(30, MOST_LYING // len(series)))
    kept = set(labels)
    return [cell for cell in cells if cell.label in kept]


def _largest(values: list[tuple[str, float | None]], count: int) -> list[str]:
    sizes: dict[str, float] = {}
    for name, value in values:
        sizes[name] = max(sizes.get(name, 0), abs(value or 0))
    return sorted(sizes, key=lambda name: -sizes[name])[:count]


def _mark(chart: Chart, ordered: bool, asked: Mark | None) -> Mark:
    count, series = len(chart.labels), list(chart.series)
    if count == 1:
        return "bar"
    changes = len(series) == 1 and count <= 80 and _CHANGE.search(series[0])
    return asked or ("line" if ordered and not changes and count > 3 and count * len(series) > 12 else "bar")


def _unlike(chart: Chart) -> bool:
    """Series share an axis only if they share a unit, or with none are columns of about the same size."""
    units, sizes = (
        {point.unit for point in chart.points},
        [max(abs(p.value) for p in each) for each in chart.series.values()],
    )
    by_column = len({each[0].column for each in chart.series.values()}) > 1
    return len(units) > 1 or (by_column and max(sizes) > min(sizes) * (8 if units == {""} else 50))
