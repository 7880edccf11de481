"""The cells that a choice keeps: a range of years, and the names to focus on or to drop."""

import re
from collections.abc import Sequence

from pressroom_agents.language.calendars import ROC_EPOCH
from pressroom_agents.language.words import fold, terms
from pressroom_agents.quote.charts.choice import Choice, Years
from pressroom_agents.quote.charts.table_cells import Cell

_KIND_OF_NAME = re.compile(
    r"(?i)\b(?:rows?|columns?|series|lines?|bars?|panels?|values?|figures?)$|[那這]一?[欄列項條]$|欄位$"
)


class NothingToPlot(ValueError):
    """The choice leaves no value. The message says why, for a person or a model."""


def year_of(label: str) -> int | None:
    found = re.search(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|(?<!\d)1[01]\d(?=年)", label)
    return None if not found else int(found[0]) + ROC_EPOCH * (len(found[0]) == 3)


def in_years(cells: list[Cell], years: Years) -> list[Cell]:
    return (
        [cell for cell in cells if within(years, cell.label if year_of(cell.label) else cell.series)]
        if any(years)
        else cells
    )


def within(years: Years, label: str) -> bool:
    return (years[0] or 0) <= (year_of(label) or 0) <= (years[1] or 9999) and bool(year_of(label) or not any(years))


def matching(topic: str, names: Sequence[str]) -> set[str]:
    """The name that is the topic, or else all that contain it."""
    words = set(terms(_KIND_OF_NAME.sub("", topic)))
    exact = {name for name in names if fold(name) == fold(topic)}
    return exact or {name for name in names if words and words <= set(terms(name))}


def selected(cells: list[Cell], choice: Choice) -> list[Cell]:
    if not (cells := in_years(cells, choice.years)):
        raise NothingToPlot("The table has no rows in those years." if any(choice.years) else "It has no numbers.")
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
