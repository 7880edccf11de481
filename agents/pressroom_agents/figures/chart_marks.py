"""Lines, columns and bars. Each draws a plot downwards from its top left corner and returns its bottom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from pressroom_agents.figures.canvas import (
    CENTRE,
    GREY,
    INK,
    LEADING,
    PALETTE,
    RIGHT,
    RULE,
    WHITE,
    XY,
    Canvas,
    measure,
    wrap,
)
from pressroom_agents.figures.chart_axes import label_ticks, scaled, value_ticks
from pressroom_agents.figures.values import decimals, number
from specs.names import Language

SIZE = 13
SIGNS = ("%", "$", "€", "£")  # units short enough to repeat on every value
Scale = Callable[[float], float]


@dataclass(frozen=True)
class Plot:
    """Series that share a scale, and the room that they have."""

    labels: list[str]
    series: list[list[float | None]]  # a value or a gap for each label
    unit: str
    language: Language
    left: float
    top: float
    width: float
    panel: bool

    @property
    def height(self) -> float:
        """Of lines and columns. Bars take what they need."""
        return 130 if self.panel else 290

    @property
    def gutter(self) -> float:
        """The least room for values at either side, so that panels under each other line up."""
        return 52 if self.panel else 0

    @cached_property
    def values(self) -> list[float]:
        return [value for series in self.series for value in series if value is not None]

    @cached_property
    def _places(self) -> int:
        places = max(map(decimals, self.values))
        return places if places <= 2 else 0

    @cached_property
    def _scale(self) -> float:
        """One scale word for all the labels, or none if any value would lose a digit to it."""
        largest = max(map(abs, self.values))
        scaled = all(not value or number(value, self.language, scale_of=largest)[-1].isalpha() for value in self.values)
        return largest if scaled else 1

    def shown(self, value: float) -> str:
        return self.signed(number(value, self.language, self._places, self._scale))

    def signed(self, text: str) -> str:
        if self.unit not in SIGNS:
            return text
        return text + "%" if self.unit == "%" else "−" * text.startswith("−") + self.unit + text.removeprefix("−")


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (end - start) * ((value - low) / (high - low) if high != low else 0.5)


def _grid(canvas: Canvas, plot: Plot, *, from_zero: bool) -> tuple[float, Scale]:
    """Rules with their values. Returns where the marks may start, and the height of a value."""
    ticks = value_ticks(plot.values, from_zero=from_zero, count=3 if plot.panel else 6)
    y = _scale(ticks[0], ticks[-1], plot.top + plot.height, plot.top + SIZE)
    places, largest = max(map(decimals, ticks)), max(map(abs, ticks))
    texts = [plot.signed(number(tick, plot.language, places, largest)) for tick in ticks]
    left = plot.left + max(plot.gutter, *(measure(text, SIZE) for text in texts)) + 8
    for tick, text in zip(ticks, texts, strict=True):
        canvas.line([(left, y(tick)), (plot.left + plot.width, y(tick))], RULE if tick else GREY)
        canvas.text(left - 8, y(tick), text, SIZE, GREY, RIGHT)
    return left, y


def _label_axis(canvas: Canvas, plot: Plot, places: list[float], x: Scale) -> float:
    bottom, span = plot.top + plot.height, x(places[-1]) - x(places[0])
    widest = min(120, max(measure(label, SIZE) for label in plot.labels))
    lowest = bottom
    for place, text in label_ticks(plot.labels, places, max(2, int(span / (widest + 14)) + 1)):
        lines = wrap(text, SIZE, 120, 2)
        half = max(measure(line, SIZE) for line in lines) / 2
        middle = min(max(x(place), plot.left + half), plot.left + plot.width - half + 8)
        canvas.line([(x(place), bottom), (x(place), bottom + 4)], GREY)
        lowest = max(lowest, canvas.block(middle, bottom + 6, lines, SIZE, GREY, CENTRE))
    return lowest


def _thinned(points: list[XY]) -> list[XY]:
    """Of the values that fall on one upright stroke, the highest and the lowest paint all that the rest would."""
    strokes = (sorted(stroke, key=lambda point: point[1]) for _, stroke in groupby(points, lambda point: int(point[0])))
    return [point for stroke in strokes for point in sorted({stroke[0], stroke[-1]})]


def lines(canvas: Canvas, plot: Plot) -> float:
    left, y = _grid(canvas, plot, from_zero=False)
    places = scaled(plot.labels) or [float(n) for n in range(len(plot.labels))]
    drawn = [list(zip(places, series, strict=True)) for series in plot.series]
    ends = [next((place, value) for place, value in reversed(pairs) if value is not None) for pairs in drawn]
    room = max(plot.gutter, *(measure(plot.shown(value), SIZE) for _, value in ends)) + 12
    x = _scale(places[0], places[-1], left + 12, plot.left + plot.width - room)
    for pairs, colour in zip(drawn, PALETTE, strict=False):
        for _, run in groupby(pairs, key=lambda pair: pair[1] is None):
            points = _thinned([(x(place), y(value)) for place, value in run if value is not None])
            if len(points) > 1:
                canvas.line(points, colour, 2.4 if len(places) <= 200 else 1.2)
            for point in points if len(points) == 1 or len(places) <= 16 else ():
                canvas.dot(*point, 3 if len(places) <= 200 else 1.2, colour)
    above = plot.top - SIZE
    for (place, value), colour in sorted(zip(ends, PALETTE, strict=False), key=lambda end: -end[0][1]):
        canvas.dot(x(place), y(value), 3.6, colour)
        above = max(y(value), above + SIZE + 1)  # close ends would print over each other
        canvas.box(x(place) + 5, above - 7, measure(plot.shown(value), SIZE) + 7, 14, WHITE)
        canvas.text(x(place) + 8, above, plot.shown(value), SIZE, colour, bold=True)
    return _label_axis(canvas, plot, places, x)


def columns(canvas: Canvas, plot: Plot) -> float:
    left, y = _grid(canvas, plot, from_zero=True)
    places = scaled(plot.labels) or []
    nearest = min((b - a for a, b in pairwise(places)), default=1)
    if len(places) <= 12 or (places[-1] - places[0]) / nearest > 3 * len(places):
        places, nearest = [float(n) for n in range(len(plot.labels))], 1
    x = _scale(places[0] - nearest / 2, places[-1] + nearest / 2, left, plot.left + plot.width)
    width = min(72, (x(nearest) - x(0)) * 0.76 / len(plot.series))
    labelled = all(
        measure(plot.shown(value), SIZE) <= width * (1.2 if len(plot.series) == 1 else 1) for value in plot.values
    )
    for n, (series, colour) in enumerate(zip(plot.series, PALETTE, strict=False)):
        offset = (n - len(plot.series) / 2) * width
        known = [(x(place) + offset, value) for place, value in zip(places, series, strict=True) if value is not None]
        if width < 1.5:  # hairlines, as one stroke: every shape costs the painter memory
            canvas.line([(at, y(end)) for at, value in _thinned(known) for end in (0, value, 0)], colour)
            continue
        for start, value in known:
            canvas.box(start, min(y(0), y(value)), width, abs(y(value) - y(0)), colour)
            if labelled:  # a negative value stands above the axis, where nothing else does
                canvas.text(start + width / 2, y(max(value, 0)) - 9, plot.shown(value), SIZE, INK, CENTRE)
    return _label_axis(canvas, plot, places, x)


def bars(canvas: Canvas, plot: Plot) -> float:
    """Horizontal, with each value at the end of its bar, so they need no grid."""
    names = [wrap(label, SIZE, plot.width * 0.38) for label in plot.labels]
    left = plot.left + max(measure(line, SIZE) for name in names for line in name) + 10
    low, high = min(0, *plot.values), max(0, *plot.values)
    room = max(measure(plot.shown(value), SIZE) for value in plot.values) + 8
    first, last = left + room * (low < 0), plot.left + plot.width - room * (high > 0 or low == 0)
    x = _scale(low, high if high != low else 1, first, last)
    thickness = 24 if len(plot.values) <= 12 and not plot.panel else 16
    top = plot.top
    for row, name in enumerate(names):
        group, text = thickness * len(plot.series), len(name) * SIZE * LEADING
        height = max(group, text) + thickness * 0.4
        canvas.block(left - 10, top + (height - text) / 2, name, SIZE, INK, RIGHT)
        for n, (series, colour) in enumerate(zip(plot.series, PALETTE, strict=False)):
            value, start = series[row], top + (height - group) / 2 + n * thickness
            if value is None:
                canvas.text(x(0) + 6, start + thickness / 2, "–", SIZE, GREY)
                continue
            canvas.box(min(x(0), x(value)), start, abs(x(value) - x(0)), thickness - 1, colour)
            side, anchor = (-6, RIGHT) if value < 0 else (6, 0)
            canvas.text(x(value) + side, start + thickness / 2, plot.shown(value), SIZE, INK, anchor)
        top += height
    canvas.line([(x(0), plot.top), (x(0), top)], GREY)
    return top
