"""Captions and alt text. Code writes them from what is drawn, so their numbers are the plotted ones."""

from pressroom_agents.render.diagram import chain_of, leaves_of
from pressroom_agents.render.values import number, with_unit
from pressroom_agents.visual.table_shape import are_periods
from pressroom_agents.visual.titles import listed
from specs.figure import Chart, Diagram, Point
from specs.names import Language

_WORDS = {
    "en": {
        "line": "Line chart: {}", "bar": "Bar chart: {}", "diagram": "Diagram: {}", "of": "{}: {}", "stop": ". ", "semi": "; ",
        "at": "{value} in {label}", "for": "{label}, {value}", "run": "from {} to {}", "peak": "highest, {}", "low": "lowest, {}",
        "most": "highest: {}", "least": "lowest: {}", "order": "in order: {}", "arrow": "{} leads to {}", "note": "{} ({})",
    },
    "zh-TW": {
        "line": "折線圖：{}", "bar": "長條圖：{}", "diagram": "示意圖：{}", "of": "{}：{}", "stop": "。", "semi": "；",
        "at": "{label}為 {value}", "for": "{label} {value}", "run": "{}，{}", "peak": "最高點在{}", "low": "最低點在{}",
        "most": "最高為{}", "least": "最低為{}", "order": "依序為：{}", "arrow": "{}指向{}", "note": "{}（{}）",
    },
}  # fmt: skip
_OPENINGS = ("from", "highest", "lowest", "in")
_LISTED = 16  # values that alt text gives one by one


def sentences(parts: list[str], language: Language) -> str:
    stop = _WORDS[language]["stop"]
    parts = [
        part[0].upper() + part[1:] if part.partition(" ")[0].strip(":,") in _OPENINGS else part
        for part in parts
        if part
    ]
    return "".join(
        part + ("" if part.endswith(("?", "？", "。", ".")) else stop[0]) + stop[1:] for part in parts
    ).strip()


def landmarks(points: list[Point]) -> list[Point]:
    """The first, the last, the highest and the lowest."""
    return [
        points[0],
        points[-1],
        max(points, key=lambda point: point.value),
        min(points, key=lambda point: point.value),
    ]


def chart_caption(chart: Chart, language: Language) -> str:
    chart = chart.translated()
    finding = _finding(chart, chart.points, language) if len(chart.series) == 1 and len(chart.points) > 1 else ""
    return sentences([chart.title, finding, chart.note], language)


def chart_alt(chart: Chart, language: Language) -> str:
    chart, words = chart.translated(), _WORDS[language]
    parts = [words[chart.mark].format(chart.title)]
    for name, points in chart.series.items():
        each = words["semi"].join(_value(point, language) for point in points[:_LISTED])
        said = each if len(chart.points) <= _LISTED or len(points) <= 3 else _finding(chart, points, language)
        parts.append(words["of"].format(name, said) if len(chart.series) > 1 else said)
    return sentences(parts, language)


def _value(point: Point, language: Language) -> str:
    dated = are_periods([point.label])
    label = point.label + " 年" * (language == "zh-TW" and dated and point.label.isdecimal())
    value = with_unit(number(point.value, language), point.unit, language)
    return _WORDS[language]["at" if dated else "for"].format(label=label, value=value)


def _finding(chart: Chart, points: list[Point], language: Language) -> str:
    """Along time, its ends and any extreme between them. Otherwise the highest and the lowest, where each is alone."""
    words, values = _WORDS[language], [point.value for point in points]
    first, last, highest, lowest = landmarks(points)
    if are_periods([first.label, last.label]):
        parts = [words["run"].format(_value(first, language), _value(last, language))]
        extremes = [(key, point) for key, point in (("peak", highest), ("low", lowest)) if point not in (first, last)]
    else:
        parts, extremes = [], [("most", highest), ("least", lowest)][: 1 if chart.note else 2]
    parts += [words[key].format(_value(point, language)) for key, point in extremes if values.count(point.value) == 1]
    return words["semi"].join(parts)


def diagram_alt(diagram: Diagram, caption: str, language: Language) -> str:
    words = _WORDS[language]
    if steps := chain_of(diagram):
        said = words["order"].format(words["semi"].join(steps))
    elif leaves := leaves_of(diagram):
        said = words["of"].format(diagram.nodes[0], words["semi"].join(leaves))
    else:
        ends: dict[str, list[str]] = {}
        for edge in diagram.edges:
            ends.setdefault(edge.start, []).append(
                words["note"].format(edge.end, edge.label) if edge.label else edge.end
            )
        said = words["semi"].join(
            words["arrow"].format(start, listed(names, language)) for start, names in ends.items()
        )
    return sentences([words["diagram"].format(caption), said], language)
