"""A chart as a PNG: its title, what its values are, a key, and one plot or a panel for each series."""

import re
from collections.abc import Callable

from pressroom_agents.figures import chart_marks
from pressroom_agents.figures.canvas import CENTRE, GREY, INK, MARGIN, PALETTE, WIDTH, Canvas, measure, wrap
from pressroom_agents.figures.chart_axes import scaled
from pressroom_agents.figures.chart_marks import SIZE, Plot
from pressroom_agents.figures.values import titled
from specs.figure import Chart, Point
from specs.names import Language

MOST_SERIES = len(PALETTE)
MOST_BARS = 60
_INNER = WIDTH - 2 * MARGIN
_GUTTER = 32


def warm() -> None:
    """Load the painter and the font, so that the first chart does not wait for them."""
    canvas = Canvas()
    canvas.block(0, 0, wrap("圖 1", SIZE, 40), SIZE)
    canvas.png(20, 40)


def draw_chart(chart: Chart, language: Language) -> bytes:
    chart, canvas = chart.translated(), Canvas()
    labels, series, mark = chart.axis, chart.series, _mark(chart)

    def plot(groups: list[list[Point]], left: float, top: float, width: float) -> float:
        by_label = [{point.label: point.value for point in points} for points in groups]
        values = [[found.get(label) for label in labels] for found in by_label]
        return mark(canvas, Plot(labels, values, groups[0][0].unit, language, left, top, width, chart.panels))

    y = canvas.block(MARGIN, MARGIN, wrap(chart.title, 19, _INNER), 19, bold=True) + 2
    if chart.panels:
        across = 2 if mark is chart_marks.bars and len(series) > 1 else 1
        width, bottom = (_INNER - _GUTTER * (across - 1)) / across, y
        for n, (name, points) in enumerate(series.items()):
            y = y if n % across else bottom + 14
            left = MARGIN + n % across * (width + _GUTTER)
            heading = wrap(titled(name, points[0].unit, language), 14, width, 2)
            bottom = max(bottom, plot([points], left, canvas.block(left, y, heading, 14, bold=True) + 4, width))
    else:
        if subtitle := _subtitle(chart, language):
            y = canvas.block(MARGIN, y, wrap(subtitle, 14, _INNER, 2), 14, GREY)
        if len(series) > 1:
            y = _key(canvas, list(series), y + 6)
        bottom = plot(list(series.values()), MARGIN, y + 12, _INNER)
    if mark is not chart_marks.bars and chart.x_title:
        bottom = canvas.block(WIDTH / 2, bottom + 3, wrap(chart.x_title, SIZE, _INNER, 1), SIZE, GREY, CENTRE)
    return canvas.png(bottom + MARGIN)


def _subtitle(chart: Chart, language: Language) -> str:
    """The title of the value axis, or only its unit where the chart's own title says the rest."""
    unit = chart.points[0].unit
    if chart.y_title.removesuffix(titled("", unit, language)).lower() not in chart.title.lower():
        return chart.y_title
    if unit in ("", *chart_marks.SIGNS):
        return ""
    return f"In {unit}" if language == "en" else f"單位：{unit}"


def _mark(chart: Chart) -> Callable[[Canvas, Plot], float]:
    """Bars stand up along time, or where a few short labels fit under them. Otherwise they lie down."""
    labels = chart.axis
    if chart.mark == "line":
        return chart_marks.lines
    if len(labels) > MOST_BARS or (len(labels) > 12 and scaled(labels)):
        return chart_marks.columns
    fits = max(measure(label, SIZE) for label in labels) <= min(110, (_INNER - 60) / len(labels) - 16)
    timely = all(re.search(r"(?<![A-Za-z]-)(?<!\d)\d", label) for label in labels)
    upright = len(labels) > 3 and timely if chart.panels else len(labels) >= (2 if timely else 5)
    return chart_marks.columns if fits and upright else chart_marks.bars


def _key(canvas: Canvas, names: list[str], top: float) -> float:
    x = float(MARGIN)
    for name, colour in zip(names, PALETTE[: len(names)], strict=True):
        [text] = wrap(name, SIZE, _INNER - 20, 1)
        width = 17 + measure(text, SIZE)
        if x + width > WIDTH - MARGIN:
            x, top = MARGIN, top + 20
        canvas.box(x, top + 4, 12, 12, colour, 2)
        canvas.text(x + 17, top + 10, text, SIZE, INK)
        x += width + 18
    return top + 20
