"""The visual agent's work."""

from typing import Literal

from specs.fact import Fact, Table
from specs.names import Method
from specs.picture import Treatment
from specs.record import Record
from specs.text import Formula

Mark = Literal["line", "bar", "stacked", "scatter"]  # each is a module of `figures.charts`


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
    y_title: str  # what is measured, with its unit; it stands under the title
    points: list[Point]
    labels: list[str] = []  # the axis in order; a label with no point is a gap
    panels: bool = False  # each series on a scale of its own
    left_out: list[int] = []  # rows between the first and the last plotted that were chosen away
    note: str = ""  # tells the reader so, in the caption
    translations: dict[str, str] = {}  # the source's names in the article's language
    units: dict[str, str] = {}  # for a series, its unit as the reader sees it
    emphasis: list[str] = []  # the series or labels that the title is about
    caption: str = ""  # a model's; without one, code words the caption
    formulas: list[Formula] = []  # for figures in the title or caption that no cell states
    table: Table | None = None  # the visual agent's own query, where it is not drawn from the spec's table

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
        if not self.translations and not self.units:
            return self

        def name(text: str) -> str:
            return self.translations.get(text, text)

        def shown(point: Point) -> Point:
            unit = self.units.get(point.series, point.unit)
            return point.model_copy(update={"series": name(point.series), "label": name(point.label), "unit": unit})

        names = {"labels": list(map(name, self.labels)), "emphasis": list(map(name, self.emphasis))}
        points = list(map(shown, self.points))
        return self.model_copy(update={**names, "points": points, "translations": {}, "units": {}})


class Edge(Record):
    start: str
    end: str
    label: str = ""


class Group(Record):
    """Boxes that share a frame."""

    label: str
    nodes: list[str]


class Diagram(Record):
    nodes: list[str]
    edges: list[Edge]
    decisions: list[str] = []  # nodes that ask a question
    emphasis: list[str] = []
    groups: list[Group] = []

    @property
    def labels(self) -> list[str]:
        """Every word in it."""
        return [*self.nodes, *(edge.label for edge in self.edges if edge.label), *(g.label for g in self.groups)]


class Figure(Record):
    method: Method
    image: str  # the hash of a PNG on the board
    caption: str  # plain text, with no figure number
    alt: str
    credit: str = ""  # the file and place that it was drawn from
    chart: Chart | None = None
    diagram: Diagram | None = None
    treatment: Treatment | None = None  # of a picture: its spec's, after people's notes
    painted: str | None = None  # the hash of what an image model gave, so that an edit need not pay for another
    cover: bool = False  # it stands above the article's first text, and has no number
    facts: list[Fact] = []


Drawn = tuple[Figure, bytes]
