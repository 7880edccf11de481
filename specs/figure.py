"""The visual agent's work."""

from typing import Literal

from specs.fact import Fact
from specs.names import Method
from specs.record import Record


class Point(Record):
    """One plotted value, and the cell (or, for prose, the fact) that it was read from."""

    series: str
    label: str
    value: float
    unit: str = ""
    row: int | None = None  # an index into the table's rows
    column: int | None = None
    fact: str | None = None


class Chart(Record):
    mark: Literal["line", "bar"]
    title: str
    x_title: str
    y_title: str
    points: list[Point]


class Edge(Record):
    start: str
    end: str
    label: str = ""


class Diagram(Record):
    nodes: list[str]
    edges: list[Edge]


class Figure(Record):
    method: Method
    image: str  # the hash of a PNG on the board
    caption: str  # plain text, with no figure number
    alt: str
    credit: str = ""  # the file and place that it was drawn from
    chart: Chart | None = None
    diagram: Diagram | None = None
    facts: list[Fact] = []
