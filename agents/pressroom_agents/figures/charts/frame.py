"""A chart as a PNG: its title, what its values are, and one plot or a panel for each series."""

from importlib import import_module
from typing import get_args

from pressroom_agents.figures.canvas import CENTRE, GREY, INNER, MARGIN, SIZE, WIDTH, Canvas, wrap
from pressroom_agents.figures.charts.axes import is_time, scaled
from pressroom_agents.figures.charts.plot import Kind, Plot, Series
from pressroom_agents.figures.values import SIGNS, titled
from pressroom_agents.language.figure_words import say
from specs.figure import Chart, Mark
from specs.names import Language

KINDS: dict[Mark, Kind] = {mark: import_module(f"{__package__}.{mark}").KIND for mark in get_args(Mark)}
_TITLE_SIZE = 20


def _subtitle(chart: Chart, language: Language) -> str:
    """What is measured, or only its unit where the title says the rest."""
    unit, title = chart.points[0].unit, chart.title.casefold()
    if chart.y_title.casefold() in title:
        return ""
    measure = chart.y_title.removesuffix(titled("", unit, language)) if unit else chart.y_title
    return say(language, "unit", unit) if measure.casefold() in title and unit not in SIGNS else chart.y_title


def draw_chart(chart: Chart, language: Language) -> bytes:
    chart, canvas, kind = chart.translated(), Canvas(language), KINDS[chart.mark]
    labels = chart.axis
    series = []
    for name, points in chart.series.items():
        values = {point.label: point.value for point in points}
        series.append(Series(name, points[0].unit, [values.get(label) for label in labels]))

    def plot(together: list[Series], top: float) -> float:
        return kind.draw(canvas, Plot(labels, together, chart.emphasis, language, MARGIN, top, INNER, chart.panels))

    y = canvas.block(MARGIN, MARGIN, wrap(chart.title, _TITLE_SIZE, INNER), _TITLE_SIZE, bold=True) + 3
    if subtitle := _subtitle(chart, language):
        y = canvas.block(MARGIN, y, wrap(subtitle, SIZE, INNER), SIZE, GREY)
    if chart.panels:
        for one in series:
            heading = wrap(titled(one.name, one.unit, language), SIZE, INNER)
            y = plot([one], canvas.block(MARGIN, y + 12, heading, SIZE, bold=True) + 2)
    else:
        y = plot(series, y + 12)
    if scaled(labels) and not all(map(is_time, labels)) and not kind.own_axes:  # other labels speak for themselves
        y = canvas.block(WIDTH / 2, y + 3, wrap(chart.x_title, SIZE, INNER), SIZE, GREY, CENTRE)
    return canvas.png(y + MARGIN)
