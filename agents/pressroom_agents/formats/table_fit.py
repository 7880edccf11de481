"""The type size and column widths with which a table or a listing fits a page, with no word cut or overrun."""

import re
from dataclasses import dataclass

from PIL import ImageFont

from pressroom_agents.language.fonts import Font
from pressroom_agents.markdown.dialect import is_wide
from pressroom_agents.markdown.tree import Node, walk

LONG_WORD = 20  # characters: an address or an identifier this long may break across lines

_WORD = re.compile(r"[!-~\u00a1-\u2dff]+|\S")  # a Chinese character stands alone
_LARGEST, _SMALLEST_ROOMY, _SMALLEST_CODE = 9.0, 8.0, 7.0  # points
# The rest are in ems.
_ROOMY, _TIGHT = 0.8, 0.4
_BROKEN_WORD, _PROSE, _MONOSPACE, _CITATION = 9.0, 9.0, 0.6, 1.0
_SLACK = 1.1  # for bold, and for a word processor's own font
_BOLD = 1.15  # more for a word of the head, which meets both
_CODE_SLACK = 1.01
_STRETCH = 1.5  # a table with room to spare is widened by up to this


@dataclass(frozen=True)
class Fit:
    """In points."""

    size: float
    padding: float  # on each side of a cell
    widths: list[float]  # with the padding


def fit(table: Node, room: float, face: Font) -> Fit:
    font = ImageFont.truetype(face.file, 100, layout_engine=ImageFont.Layout.BASIC)
    columns = list(zip(*([_extent(cell, font) for cell in row.children] for row in table.children), strict=True))
    extents = [
        (max(column[0][0] * _BOLD, *(word for word, _ in column)), max(line for _, line in column))
        for column in columns
    ]
    least = [max(word, min(line / 4, _PROSE), 1) for word, line in extents]
    most = [max(line, floor) for (_, line), floor in zip(extents, least, strict=True)]
    under_head = [max([floor, *(line for _, line in column[1:])]) for column, floor in zip(columns, least, strict=True)]
    padding = _ROOMY if (sum(least) + 2 * _ROOMY * len(least)) * _SMALLEST_ROOMY <= room else _TIGHT
    needed = sum(least) + 2 * padding * len(least)
    size = min(_LARGEST, max(1, int(2 * room / needed) / 2))
    # The head wraps before the rows do.
    inner = room / size - 2 * padding * len(least)
    widths = [(width + 2 * padding) * size for width in _widened(_widened(least, under_head, inner), most, inner)]
    stretch = max(1, min(_STRETCH, room / sum(widths)))
    return Fit(size, padding * size, [width * stretch for width in widths])


def code_size(code: str, room: float, largest: float) -> float:
    """In half points, the size at which a listing's lines need not wrap, if that can still be read."""
    longest = max((len(line) + sum(map(is_wide, line)) for line in code.expandtabs(4).splitlines()), default=0)
    fitting = int(2 * room / (max(longest, 1) * _MONOSPACE * _CODE_SLACK)) / 2
    return min(largest, max(fitting, _SMALLEST_CODE))


def _widened(widths: list[float], wanted: list[float], room: float) -> list[float]:
    """As in a browser, what room is left goes to the columns that would wrap most."""
    share = min(1, max(0, room - sum(widths)) / (sum(wanted) - sum(widths) or 1))
    return [low + share * (high - low) for low, high in zip(widths, wanted, strict=True)]


def _extent(cell: Node, font: ImageFont.FreeTypeFont) -> tuple[float, float]:
    """The width of a cell's longest word, and of all its text on one line."""

    def width(text: str, node: Node) -> float:
        narrow = "".join(character for character in text if not is_wide(character))
        ems = font.getlength(narrow) / 100 + len(text) - len(narrow)
        return _SLACK * (max(ems, len(text) * _MONOSPACE * (node.kind == "code")))

    nodes = [node for node in walk(cell.children) if node.kind != "cite"]
    marks = _CITATION * sum(node.kind == "cite" for node in walk(cell.children))
    words = (
        width(word, node) if len(word) < LONG_WORD else _BROKEN_WORD
        for node in nodes
        for word in _WORD.findall(node.text)
    )
    return max(words, default=0) + marks, sum(width(node.text[:500], node) for node in nodes) + marks
