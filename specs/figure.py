"""The visual agent's work."""

from typing import Literal

from specs.fact import Fact
from specs.names import Method
from specs.record import Record

Mark = Literal["line", "bar"]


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
    mark: Mark
    title: str
    x_title: str
    y_title: str
    points: list[Point]
    labels: list[str] = []  # the axis in order; a label with no point is a gap
    panels: bool = False  # each series on a scale of its own
    left_out: list[int] = []  # rows between the first and the last plotted that were chosen away
    note: str = ""  # tells the reader so, in the caption
    translations: dict[str, str] = {}  # the source's names in the article's language

    @property
    def axis(self) -> list[str]:
        return self.labels or list(dict.fromkeys(point.label for point in self.points))

    @property
    def series(self) -> dict[str, list[Point]]:
        found: dict[str, list[Point]] = {}
        for point in self.points:
            found.setdefault(point.series, []).append(point)
        return found

    def translated(self) -> "Chart":
        """The chart as its reader sees it."""
        if not self.translations:
            return self

        def name(text: str) -> str:
            return self.translations.get(text, text)

        points = [p.model_copy(update={"series": name(p.series), "label": name(p.label)}) for p in self.points]
        return self.model_copy(update={"points": points, "labels": [*map(name, self.labels)], "translations": {}})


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


Drawn = tuple[Figure, bytes]
