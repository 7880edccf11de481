"""A diagram as a PNG. A chain becomes a timeline or rows of steps, a list a tree, and the rest goes to Graphviz."""

import math
import re
from itertools import pairwise

from pressroom_agents.figures import chart
from pressroom_agents.figures.canvas import LEADING, MARGIN, PALETTE, RIGHT, RULE, WIDTH, Canvas, measure, wrap
from pressroom_agents.figures.diagram_graph import draw_graph
from pressroom_agents.figures.diagram_parts import PAD, PEN, SIZE, arrow, height_of, node
from specs.figure import Diagram

MOST_NODES = 24
_INNER = WIDTH - 2 * MARGIN
_DATED = re.compile(r"([^:：]{0,22}\d[^:：]{0,6})(?:: |：)(.+)", re.S)


def warm() -> None:
    """Load the painter and the font. Graphviz is left until a diagram branches: most do not."""
    chart.warm()


def chain_of(diagram: Diagram) -> list[str] | None:
    """The nodes, if plain arrows lead from each to the next and nowhere else."""
    links = [(edge.start, edge.end, edge.label) for edge in diagram.edges]
    return diagram.nodes if links == [(a, b, "") for a, b in pairwise(diagram.nodes)] else None


def leaves_of(diagram: Diagram) -> list[str] | None:
    """The other nodes, if plain arrows lead from the first to each of them and nowhere else."""
    root, *leaves = diagram.nodes
    links = [(edge.start, edge.end, edge.label) for edge in diagram.edges]
    return leaves if links == [(root, leaf, "") for leaf in leaves] else None


def draw_diagram(diagram: Diagram) -> bytes:
    if steps := chain_of(diagram):
        events = [(found[1], found[2]) for step in steps if (found := _DATED.fullmatch(step))]
        return _timeline(events) if len(events) == len(steps) else _steps(steps)
    if leaves := leaves_of(diagram):
        return _tree(diagram.nodes[0], leaves)
    return draw_graph(diagram)


def _steps(steps: list[str]) -> bytes:
    """Rows that each read from the left, or one column where the labels are sentences."""
    canvas, gap = Canvas(), 30
    for most in (4, 3, 1):
        across = math.ceil(len(steps) / math.ceil(len(steps) / most))
        width = min(480, (_INNER - gap * (across - 1)) / across)
        labels = [wrap(step, SIZE, width - 2 * PAD, 6) for step in steps]
        words_fit = all(measure(word, SIZE) <= width - 2 * PAD for s in steps for word in s.split() if word.isascii())
        if words_fit and max(map(len, labels)) <= 3:
            break
    left, top = (WIDTH - across * (width + gap) + gap) / 2, float(MARGIN)
    for first in range(0, len(steps), across):
        row = labels[first : first + across]
        height = max(map(height_of, row))
        for n, lines in enumerate(row):
            x = left + n * (width + gap)
            node(canvas, x, top, width, height, lines, strong=first + n == 0)
            if n:
                arrow(canvas, [(x - gap, top + height / 2), (x, top + height / 2)])
        top += height
        if first + across < len(steps):
            start, end, drop = x + width / 2, left + width / 2, 40 if across > 1 else 24
            arrow(canvas, [(start, top), (start, top + drop * 0.4), (end, top + drop * 0.4), (end, top + drop)])
            top += drop
    return canvas.png(top + MARGIN)


def _timeline(events: list[tuple[str, str]]) -> bytes:
    canvas, top, half = Canvas(), float(MARGIN), SIZE * LEADING / 2
    spine = MARGIN + max(measure(when, SIZE) for when, _ in events) + 22
    for n, (when, what) in enumerate(events):
        canvas.block(spine - 18, top, [when], SIZE, PALETTE[0], RIGHT, bold=True)
        bottom = canvas.block(spine + 18, top, wrap(what, SIZE, WIDTH - MARGIN - spine - 18, 6), SIZE)
        if n + 1 < len(events):
            canvas.line([(spine, top + half), (spine, bottom + 20 + half)], RULE, 2.5)
        canvas.dot(spine, top + half, 5.5, PALETTE[0])
        top = bottom + 20
    return canvas.png(bottom + MARGIN)


def _tree(root: str, leaves: list[str]) -> bytes:
    canvas, gap = Canvas(), 64
    name, labels = wrap(root, SIZE, 170, 8), [wrap(leaf, SIZE, 360, 6) for leaf in leaves]
    root_width = max(90, *(measure(line, SIZE) for line in name)) + 2 * PAD
    leaf_width = max(140, *(measure(line, SIZE) for lines in labels for line in lines)) + 2 * PAD
    stack = sum(height_of(lines) + 10 for lines in labels) - 10
    height, left = max(stack, height_of(name)) + 2 * MARGIN, (WIDTH - root_width - gap - leaf_width) / 2
    fork, top = left + root_width + gap / 2, (height - stack) / 2
    for lines in labels:
        middle = top + height_of(lines) / 2
        canvas.line(
            [(fork - gap / 2, height / 2), (fork, height / 2), (fork, middle), (fork + gap / 2, middle)], PEN, 1.4
        )
        node(canvas, fork + gap / 2, top, leaf_width, height_of(lines), lines)
        top += height_of(lines) + 10
    node(canvas, left, (height - height_of(name)) / 2, root_width, height_of(name), name, strong=True)
    return canvas.png(height)
