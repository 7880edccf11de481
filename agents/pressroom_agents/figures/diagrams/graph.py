"""Diagrams that branch, loop or have groups. Graphviz places numbered boxes of our sizes, and never sees a label."""

import math
import threading
from collections.abc import Collection
from dataclasses import dataclass

from pressroom_agents.figures.canvas import (
    CENTRE,
    GREY,
    INK,
    INNER,
    LEADING,
    MARGIN,
    RULE,
    SIZE,
    WIDTH,
    XY,
    Canvas,
    widest,
    wrap,
)
from pressroom_agents.figures.diagrams.parts import POINT, Box, arrow, box_of, breaks_a_word
from specs.figure import Diagram, Edge

_NOTE_SIZE = SIZE - 1
_NOTE_WIDTH = 110
_TEXT_WIDTHS = (260, 190, 140, 105, 80)
_GROUP_FILL = "#f6f7f9"
_CURVE_STEPS = 12
_graphviz = threading.Lock()  # it keeps its state in globals

_Words = tuple[XY, list[str]]  # lines, and their middle


@dataclass(frozen=True)
class _Layout:
    """In Graphviz's points, which run upwards from the bottom left."""

    width: float
    height: float
    boxes: list[tuple[XY, Box]]
    arrows: list[list[XY]]
    notes: list[_Words]
    frames: list[tuple[XY, XY]]  # opposite corners
    headings: list[_Words]


def draw_graph(canvas: Canvas, diagram: Diagram) -> bytes:
    widths = [width for width in _TEXT_WIDTHS if not breaks_a_word(diagram, width)] or _TEXT_WIDTHS[:1]
    downwards = [_lay_out(diagram, "TB", width) for width in widths]
    across = [_lay_out(diagram, "LR", width) for width in widths]
    # A box with none beside it need not be as narrow as those that share a row.
    alone = _alone(diagram, downwards[0])
    layouts = [*downwards, *across, *(_lay_out(diagram, "TB", width, alone) for width in widths[1:] if alone)]
    # The lowest that fits the column; failing that, the narrowest.
    layout = min(layouts, key=lambda found: (max(found.width, INNER), found.height))
    width = max(WIDTH, round(layout.width) + 2 * MARGIN)

    def flip(point: XY) -> XY:
        return point[0] + (width - layout.width) / 2, MARGIN + layout.height - point[1]

    def write(words: _Words, colour: str, ground: str | None = None) -> None:
        (x, y), lines = flip(words[0]), words[1]
        across, down = widest(lines, _NOTE_SIZE) + 4, len(lines) * _NOTE_SIZE * LEADING
        if ground:  # an arrow into a group passes behind its heading
            canvas.box(x - across / 2, y - down / 2, across, down, ground)
        canvas.block(x, y - down / 2, lines, _NOTE_SIZE, colour, CENTRE, bold=bool(ground))

    for low, high in layout.frames:
        (left, bottom), (right, top) = flip(low), flip(high)
        canvas.box(left, top, right - left, bottom - top, _GROUP_FILL, 8, RULE)
    for path in layout.arrows:
        arrow(canvas, [flip(point) for point in path])
    for middle, box in layout.boxes:
        x, y = flip(middle)
        box.draw(canvas, x - box.width / 2, y - box.height / 2, box.width, box.height)
    for heading in layout.headings:
        write(heading, GREY, _GROUP_FILL)
    for note in layout.notes:
        write(note, INK)
    return canvas.png(layout.height + 2 * MARGIN, width)


def _alone(diagram: Diagram, layout: _Layout) -> list[str]:
    levels = [round(y) for (_, y), _ in layout.boxes]
    return [name for name, level in zip(diagram.nodes, levels, strict=True) if levels.count(level) == 1]


def _lay_out(diagram: Diagram, direction: str, text_width: float, wide: Collection[str] = ()) -> _Layout:
    from pygraphviz import AGraph

    ids = {name: str(n) for n, name in enumerate(diagram.nodes)}
    boxes = [box_of(diagram, name, _TEXT_WIDTHS[0] if name in wide else text_width) for name in diagram.nodes]
    notes = [wrap(edge.label, _NOTE_SIZE, _NOTE_WIDTH) for edge in diagram.edges]
    headings = [wrap(group.label, _NOTE_SIZE, max(text_width, _NOTE_WIDTH)) for group in diagram.groups]
    loops = _loops(diagram)
    with _graphviz:
        # Without room for labels between ranks, plain arrows would be too short to see.
        ranksep = 0.25 if any(edge.label for edge in diagram.edges) else 0.4
        graph = AGraph(directed=True, strict=False, rankdir=direction, nodesep=0.22, ranksep=ranksep)
        for n, box in enumerate(boxes):
            inches = {"width": box.width / 72, "height": box.height / 72}
            graph.add_node(str(n), label="", shape="box", fixedsize="true", **inches)
        clusters = [
            graph.add_subgraph([ids[name] for name in group.nodes], f"cluster{n}", label=_room(lines), labeljust="l")
            for n, (group, lines) in enumerate(zip(diagram.groups, headings, strict=True))
        ]
        ends = []
        for n, (edge, lines) in enumerate(zip(diagram.edges, notes, strict=True)):
            back = edge in loops
            ends.append((ids[edge.end], ids[edge.start]) if back else (ids[edge.start], ids[edge.end]))
            label = _room(lines) if edge.label else ""
            graph.add_edge(*ends[n], key=str(n), label=label, dir="back" if back else "forward")
        graph.layout("dot")
        edges = [graph.get_edge(*pair, str(n)).attr for n, pair in enumerate(ends)]
        frames = [cluster.graph_attr for cluster in clusters]
        layout = _Layout(
            *_corners(graph.graph_attr["bb"])[1],
            boxes=[(_point(graph.get_node(str(n)).attr["pos"]), box) for n, box in enumerate(boxes)],
            arrows=[_path(edge["pos"]) for edge in edges],
            notes=[(_point(edge["lp"]), lines) for edge, lines in zip(edges, notes, strict=True) if any(lines)],
            frames=[_corners(frame["bb"]) for frame in frames],
            headings=[(_point(frame["lp"]), lines) for frame, lines in zip(frames, headings, strict=True)],
        )
        graph.close()
    return layout


def _loops(diagram: Diagram) -> set[Edge]:
    """The arrows that lead back. Left to choose them itself, Graphviz may put the first step last."""
    loops: set[Edge] = set()
    seen: set[str] = set()

    def follow(node: str, path: list[str]) -> None:
        if node in seen:
            return
        seen.add(node)
        for edge in diagram.edges:
            if edge.start == node and edge.end in path:
                loops.add(edge)
            elif edge.start == node:
                follow(edge.end, [*path, node])

    for node in diagram.nodes:
        follow(node, [])
    return loops


def _room(lines: list[str]) -> str:
    """An empty label of the right size."""
    width, height = widest(lines, _NOTE_SIZE) + 10, len(lines) * _NOTE_SIZE * LEADING
    cell = f'<td width="{width:.0f}" height="{height:.0f}"></td>'
    return f'<<table border="0" cellspacing="0" cellpadding="0"><tr>{cell}</tr></table>>'


def _point(text: str) -> XY:
    x, y = text.split(",")
    return float(x), float(y)


def _corners(text: str) -> tuple[XY, XY]:
    left, bottom, right, top = map(float, text.split(","))
    return (left, bottom), (right, top)


def _path(pos: str) -> list[XY]:
    """Graphviz gives the arrow's tip as "e,x,y" ("s,x,y" if it leads back), then the points of cubic Bézier curves."""
    tip, *rest = (complex(*_point(text)) for text in pos[2:].split())
    if pos.startswith("s,"):
        rest.reverse()
    along = []
    for a, b, c, d in zip(rest[0::3], rest[1::3], rest[2::3], rest[3::3], strict=False):
        for t in (n / _CURVE_STEPS for n in range(_CURVE_STEPS + 1)):
            along.append((1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d)
    # It starts under its box, since a decision does not fill the corners that Graphviz gave it.
    back = along[0] - along[1]
    start = along[0] + back * POINT / max(abs(back), math.ulp(1))
    return [(point.real, point.imag) for point in [start, *along, tip]]
