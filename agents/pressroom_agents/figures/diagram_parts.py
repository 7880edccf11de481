"""The boxes and arrows that every layout of a diagram is made of."""

import math
from collections.abc import Sequence

from pressroom_agents.figures.canvas import CENTRE, INK, LEADING, PALETTE, WHITE, XY, Canvas

SIZE = 15
PAD = 11
PEN = "#7a8794"
_TINT, _BORDER = "#eaf2f9", "#9dbfdb"
_HEAD = 8


def height_of(lines: Sequence[str]) -> float:
    return len(lines) * SIZE * LEADING + 2 * PAD - 4


def node(
    canvas: Canvas, left: float, top: float, width: float, height: float, lines: Sequence[str], strong: bool = False
) -> None:
    canvas.box(left, top, width, height, PALETTE[0] if strong else _TINT, 6, None if strong else _BORDER)
    top += (height - len(lines) * SIZE * LEADING) / 2
    canvas.block(left + width / 2, top, lines, SIZE, WHITE if strong else INK, CENTRE, bold=strong)


def arrow(canvas: Canvas, path: Sequence[XY]) -> None:
    """A line whose head ends at its last point."""
    (from_x, from_y), (x, y) = path[-2:]
    angle = math.atan2(y - from_y, x - from_x)
    dx, dy = _HEAD * math.cos(angle), _HEAD * math.sin(angle)
    canvas.line([*path[:-1], (x - dx, y - dy)], PEN, 1.4)
    canvas.polygon([(x, y), (x - dx - dy / 2, y - dy + dx / 2), (x - dx + dy / 2, y - dy - dx / 2)], PEN)
