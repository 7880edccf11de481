"""Charts of prose with a model: it sees each quantity numbered, and answers with those numbers."""

from collections.abc import Sequence

from pydantic import BaseModel

from pressroom_agents.language.numbers.quantities import find_quantities
from pressroom_agents.language.numbers.quantity import Quantity
from pressroom_agents.sources.tabular.enumerations import shared_unit
from specs.fact import Fact
from specs.figure import Point


class Pointer(BaseModel):
    quantity: int
    label: str
    series: str


def _amounts(facts: Sequence[Fact]) -> list[tuple[Fact, Quantity]]:
    readable = [fact for fact in facts if fact.kind not in ("code", "search") and not fact.internal]
    return [(fact, found) for fact in readable for found in find_quantities(fact.text) if found.kind == "amount"]


def numbered(facts: Sequence[Fact]) -> list[str]:
    """The facts that state an amount, with {1}, {2}… after each."""
    texts: dict[str, str] = {}
    for number, (fact, quantity) in reversed(list(enumerate(_amounts(facts), 1))):
        text, end = texts.get(fact.id, fact.text), quantity.span[1]
        texts[fact.id] = f"{text[:end]}{{{number}}}{text[end:]}"
    return list(reversed(texts.values()))


def points_of(pointers: Sequence[Pointer], facts: Sequence[Fact]) -> list[Point]:
    amounts = dict(enumerate(_amounts(facts), 1))
    if not pointers or any(each.quantity not in amounts or not each.series for each in pointers):
        raise ValueError(
            f"Give each point a `series`, and a `quantity` from 1 to {len(amounts)}: the number in braces."
        )
    units = {}
    for name in dict.fromkeys(each.series for each in pointers):
        unit = shared_unit([amounts[each.quantity][1] for each in pointers if each.series == name])
        if unit is None:
            raise ValueError(f"The quantities of “{name}” are in different units. Give each a series of its own.")
        units[name] = unit
    points = []
    for each in pointers:
        fact, quantity = amounts[each.quantity]
        unit = units[each.series]
        points.append(Point(series=each.series, label=each.label, value=quantity.value, unit=unit, fact=fact.id))
    return points
