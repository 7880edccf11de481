"""Which chart to draw from a table. A choice names cells and never holds a value."""

from collections.abc import Sequence
from dataclasses import dataclass

from specs.figure import Mark

Years = tuple[int | None, int | None]


@dataclass(frozen=True)
class Choice:
    x: int
    columns: Sequence[int]
    mark: Mark | None = None  # None leaves it to the data
    title: str = ""
    years: Years = (None, None)
    keep: Sequence[str] = ()  # words for the rows or series to show alone
    drop: Sequence[str] = ()
