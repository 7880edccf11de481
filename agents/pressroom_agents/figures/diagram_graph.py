"""Diagrams that branch or loop. Graphviz places numbered boxes of our sizes, and never sees a label."""

import threading
from dataclasses import dataclass

from pressroom_agents.figures.canvas import CENTRE, GREY, LEADING, MARGIN, WIDTH, XY, Canvas, measure, wrap
from pressroom_agents.figures.diagram_parts import PAD, SIZE, arrow, height_of, node
from specs.figure import Diagram

_NOTE_SIZE = 13
_graphviz = threading.Lock()  # it keeps its state in globals


@dataclass(frozen=True)
class _Layout:
    """In Graphviz's points, which run upwards from the bottom left."""

    width: float
    height: float
    boxes: list[tuple[XY, list[str]]]
    arrows: list[list[XY]]
    notes: list[tuple[XY, list[str]]]


def draw_graph(diagram: Diagram) -> bytes:
    # The lowest layout that fits the column; failing that, the narrowest.
    layouts = [_lay_out(diagram, direction, width) for width in (190, 110) for direction in ("TB", "LR")]
    layout = min(layouts, key=lambda found: (max(found.width + 2 * MARGIN, WIDTH), found.height))
    canvas, width = Canvas(), max(WIDTH, round(layout.width) + 2 * MARGIN)

    def flip(point: XY) -> XY:
        return point[0] + (width - layout.width) / 2, MARGIN + layout.height - point[1]

    for path in layout.arrows:
        arrow(canvas, [flip(point) for point in path])
    for n, (middle, lines) in enumerate(layout.boxes):
        (x, y), across, down = flip(middle), _width_of(lines, SIZE) + 2 * PAD, height_of(lines)
        node(canvas, x - across / 2, y - down / 2, across, down, lines, strong=n == 0)
    for middle, lines in layout.notes:
        x, y = flip(middle)
        canvas.block(x, y - len(lines) * _NOTE_SIZE * LEADING / 2, lines, _NOTE_SIZE, GREY, CENTRE)
    return canvas.png(layout.height + 2 * MARGIN, width)


def _width_of(lines: list[str], size: float) -> float:
    return max(size * 2, *(measure(line, size) for line in lines))


def _lay_out(diagram: Diagram, direction: str, label_width: float) -> _Layout:
    from pygraphviz import AGraph

    ids = {name: str(n) for n, name in enumerate(diagram.nodes)}
    labels = [wrap(name, SIZE, label_width, 12) for name in diagram.nodes]
    notes = [wrap(edge.label, _NOTE_SIZE, 110) for edge in diagram.edges]
    with _graphviz:
        graph = AGraph(directed=True, strict=False, rankdir=direction, nodesep=0.25, ranksep=0.4)
        for n, lines in enumerate(labels):
            inches = {"width": (_width_of(lines, SIZE) + 2 * PAD) / 72, "height": height_of(lines) / 72}
            graph.add_node(str(n), label="", shape="box", fixedsize="true", **inches)
        for n, (edge, lines) in enumerate(zip(diagram.edges, notes, strict=True)):
            graph.add_edge(ids[edge.start], ids[edge.end], key=str(n), label=_room_for(lines) if edge.label else "")
        graph.layout("dot")
        placed = [graph.get_edge(ids[e.start], ids[e.end], str(n)).attr for n, e in enumerate(diagram.edges)]
        layout = _Layout(
            *_point(graph.graph_attr["bb"].split(",", 2)[2]),
            boxes=[(_point(graph.get_node(str(n)).attr["pos"]), lines) for n, lines in enumerate(labels)],
            arrows=[_path(edge["pos"]) for edge in placed],
            notes=[(_point(edge["lp"]), lines) for edge, lines in zip(placed, notes, strict=True) if any(lines)],
        )
        graph.close()
    return layout


def _room_for(lines: list[str]) -> str:
    """An empty label of the right size."""
    width, height = _width_of(lines, _NOTE_SIZE) + 12, len(lines) * _NOTE_SIZE * LEADING + 4
    return f'<<table border="0"><tr><td width="{width:.0f}" height="{height:.0f}"></td></tr></table>>'


def _point(text: str) -> XY:
    x, y = text.split(",")
    return float(x), float(y)


def _path(pos: str) -> list[XY]:
    """Graphviz gives the arrow's tip as "e,x,y", and then the control points of cubic Bézier curves."""
    tip, *rest = (complex(*_point(text)) for text in pos.removeprefix("e,").split())
    curves = zip(rest[0::3], rest[1::3], rest[2::3], rest[3::3], strict=False)
    steps = [n / 12 for n in range(13)]
    along = [
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
        for a, b, c, d in curves
        for t in steps
    ]
    return [(point.real, point.imag) for point in [*along, tip]]
