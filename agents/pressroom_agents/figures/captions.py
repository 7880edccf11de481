"""Captions and alt text. Code writes them from what is drawn, so their numbers are the plotted ones."""

import re

from pressroom_agents.figures.charts.table_shape import are_periods
from pressroom_agents.figures.diagram import chain_of, leaves_of
from pressroom_agents.figures.values import in_words, number
from pressroom_agents.language.figure_words import as_sentences, listed, say
from specs.figure import Chart, Diagram, Point
from specs.names import Language

LISTED = 16  # values that alt text gives one by one


def landmarks(points: list[Point]) -> list[Point]:
    """The first, the last, the highest and the lowest."""
    return [points[0], points[-1], max(points, key=lambda p: p.value), min(points, key=lambda p: p.value)]


def chart_caption(chart: Chart, language: Language) -> str:
    chart = chart.translated()
    findings = _findings(chart, chart.points, language) if len(chart.series) == 1 < len(chart.points) else []
    return as_sentences([chart.title, *findings[:2], chart.note], language)


def chart_alt(chart: Chart, language: Language) -> str:
    chart = chart.translated()
    parts = [say(language, chart.mark, chart.title)]
    for name, points in chart.series.items():
        few = len(chart.points) <= LISTED or len(points) <= 2
        said = [_value(point, chart, language) for point in points] if few else _findings(chart, points, language)
        joined = say(language, "semicolon").join(said)
        parts.append(say(language, "of", name, joined) if len(chart.series) > 1 and said else joined)
    return as_sentences(parts, language)


def _value(point: Point, chart: Chart, language: Language) -> str:
    label = point.label
    phrase = "in year" if label.isdecimal() else "on" if re.fullmatch(r"\d+-\d+-\d+", label) else "in"
    amount = in_words(point.value, point.unit, language)
    # One caption does not give 1.48M beside 1,495,000.
    if any(number(each.value, language)[-1].isdigit() for each in landmarks(chart.points)):
        amount = amount.replace(number(abs(point.value), language), number(abs(point.value), language, scale_of=1))
    return say(language, phrase if are_periods([label]) else "aside", label, amount)


def _findings(chart: Chart, points: list[Point], language: Language) -> list[str]:
    """Along time, its ends and any extreme between them. Otherwise the highest and the lowest. Ties are not named."""
    first, last, highest, lowest = landmarks(points)
    values, extremes = [point.value for point in points], {"highest": highest, "lowest": lowest}
    found = []
    if are_periods([first.label, last.label]):
        found.append(say(language, "from", _value(first, chart, language), _value(last, chart, language)))
        extremes = {phrase: point for phrase, point in extremes.items() if point not in (first, last)}
    elif chart.note:  # a row that is not shown may be lower
        del extremes["lowest"]
    return found + [
        say(language, key, _value(p, chart, language)) for key, p in extremes.items() if values.count(p.value) == 1
    ]


def diagram_alt(diagram: Diagram, title: str, language: Language) -> str:
    semicolon = say(language, "semicolon")
    if steps := chain_of(diagram):
        said = say(language, "in order", semicolon.join(steps))
    elif leaves := leaves_of(diagram):
        said = say(language, "of", diagram.nodes[0], semicolon.join(leaves))
    else:
        ends: dict[str, list[str]] = {}
        for edge in diagram.edges:
            end = say(language, "aside", edge.end, edge.label) if edge.label else edge.end
            ends.setdefault(edge.start, []).append(end)
        said = semicolon.join(say(language, "leads", start, listed(names, language)) for start, names in ends.items())
    return as_sentences([say(language, "diagram", title), said], language)
