"""Charts of prose with a model: it sees each quantity numbered, and answers with those numbers."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from pressroom_agents.figures.chart import MOST_BARS, MOST_SERIES
from pressroom_agents.figures.charts.titles import axis_name
from pressroom_agents.figures.values import titled
from pressroom_agents.language.numbers.quantities import find_quantities
from pressroom_agents.language.numbers.quantity import Quantity
from pressroom_agents.sources.tabular.enumerations import shared_unit
from specs.fact import Fact
from specs.figure import Chart, Mark, Point
from specs.names import Language


class Pointer(BaseModel):
    quantity: int
    label: str
    series: str


def _amounts(facts: Sequence[Fact]) -> list[tuple[Fact, Quantity]]:
    return [
        (fact, q) for fact in facts if fact.kind != "code" for q in find_quantities(fact.text) if q.kind == "amount"
    ]


def numbered(facts: Sequence[Fact]) -> list[str]:
    """The facts that state an amount, with {1}, {2}… after each."""
    texts: dict[str, str] = {}
    for number, (fact, quantity) in reversed(list(enumerate(_amounts(facts), 1))):
        text, end = texts.get(fact.id, fact.text), quantity.span[1]
        texts[fact.id] = f"{text[:end]}{{{number}}}{text[end:]}"
    return list(reversed(texts.values()))


def chart_of(pointers: Sequence[Pointer], facts: Sequence[Fact], mark: Mark, title: str, language: Language) -> Chart:
    amounts = dict(enumerate(_amounts(facts), 1))
    if not 0 < len(pointers) <= MOST_BARS or any(each.quantity not in amounts for each in pointers):
        raise ValueError(
            f"Give 1 to {MOST_BARS} points, each with a `quantity` from 1 to {len(amounts)}: the number in braces."
        )
    units = {}
    for name in dict.fromkeys(each.series for each in pointers):
        if (unit := shared_unit([amounts[each.quantity][1] for each in pointers if each.series == name])) is None:
            raise ValueError(
                f"The quantities of “{name}” are in different units. Give each measure a series of its own."
            )
        units[name] = unit
    if len(units) > MOST_SERIES:
        raise ValueError(f"Use at most {MOST_SERIES} series.")
    points = [
        Point(
            series=each.series or title, label=each.label, value=quantity.value, unit=units[each.series], fact=fact.id
        )
        for each in pointers
        for fact, quantity in [amounts[each.quantity]]
    ]
    labels, panels = [point.label for point in points], len(set(units.values())) > 1
    y_title = title if panels else titled(points[0].series if len(units) == 1 else title, points[0].unit, language)
    x_title = axis_name(labels, language)
    return Chart(mark=mark, title=title, x_title=x_title, y_title=y_title, points=points, panels=panels)


def in_translation(chart: Chart, names: Mapping[str, str], y_title: str, language: Language) -> Chart:
    """Points keep the source's names, which is what they are checked by."""
    shown = {*chart.series, *chart.axis}
    if not y_title and len(chart.series) == 1 and chart.points[0].series in names:
        y_title = names[chart.points[0].series]
    return chart.model_copy(
        update={
            "translations": {name: text for name, text in names.items() if name in shown and text.strip()},
            "x_title": names.get(chart.x_title) or chart.x_title,
            "y_title": titled(y_title, "" if chart.panels else chart.points[0].unit, language)
            if y_title
            else chart.y_title,
        }
    )
