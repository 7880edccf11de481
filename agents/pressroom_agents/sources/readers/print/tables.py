"""The tables of printed pages, each joined with its rest on the pages that follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from pressroom_agents.language.words import unwrap
from pressroom_agents.sources.document import CAPTION
from pressroom_agents.sources.readers.layout import BULLET
from pressroom_agents.sources.readers.print.boxes import Box, Line, Rules, is_figure, middle
from pressroom_agents.sources.readers.print.columns import parted, separators
from pressroom_agents.sources.readers.print.headings import depth_of, names_of
from pressroom_agents.sources.readers.print.regions import Frame, cell_lines, frames, runs
from pressroom_agents.sources.readers.print.rows import Cells, Rows

_WORDY = 35  # characters: columns of such lines are prose
_LEAST_FILLED = 0.3  # of its cells; the labels of a chart are sparser
_HEADING_STEP = 2.2  # type sizes, from a heading to the line under it
_SHIFTED = 0.05  # the share of its boxes that may straddle the columns of the table that it continues


@dataclass(slots=True)
class Printed:
    names: list[str]  # none, if no lines are known to be headings
    rows: list[list[str]]
    cuts: list[float]
    frame: Frame
    order: int  # of its first box


def take_tables(boxes: list[Box], rules: Rules, before: Printed | None) -> tuple[list[Printed], list[Box]]:
    """The tables among the boxes, and the boxes that are left. `before` is the table that ended the page before."""
    tables: list[Printed] = []
    for frame in frames(rules):
        inside = [box for box in boxes if frame.holds(box)]
        if inside and not _stands_out(frame, inside, boxes):
            for table, used in _tables(_without_titles(cell_lines(inside)), rules, before, framed=True):
                tables.append(table)
                boxes = _without(boxes, used)
    for run in list(runs(boxes)):
        left = {box.order for box in boxes}
        run = [line for line in run if line[0].order in left]
        for table, used in _tables(run, rules, before, framed=False):
            tables.append(table)
            boxes = _without(boxes, used)
    return sorted(tables, key=lambda table: table.order), boxes


def _without(boxes: list[Box], used: list[Line]) -> list[Box]:
    """By place, as boxes are cut and joined on their way into cells."""
    spans = [(line[0].left - 1, line[-1].right + 1, middle(line), max(box.size for box in line)) for line in used]
    top, bottom = spans[0][2] + spans[0][3], spans[-1][2] - spans[-1][3]
    orders = {box.order for line in used for box in line}
    return [
        box
        for box in boxes
        if box.order not in orders
        and not (
            bottom < box.middle < top
            and any(left < box.centre < right and abs(box.middle - y) < size / 2 for left, right, y, size in spans)
        )
    ]


def _stands_out(frame: Frame, inside: list[Box], boxes: list[Box]) -> bool:
    """Whether a frame holds only a part of a table: its headings, say, or its figures without their labels."""
    held = set(inside)
    lines = cell_lines(inside)
    beside = [
        after
        for pair in pairwise(boxes)
        for box, after in (pair, pair[::-1])
        if box in held and after not in held and abs(box.middle - after.middle) < box.size / 2
    ]
    if len(beside) > len(lines) / 2:
        return True
    under = [
        box for box in boxes if frame.left < box.centre < frame.right and 0 < frame.bottom - box.middle < 3 * box.size
    ]
    return sum(is_figure(box.text) for box in under) > 1


def _without_titles(lines: list[Line]) -> list[Line]:
    """A caption or a note may stand inside the frame, across all its columns."""
    gapped = [at for at, line in enumerate(lines) if len(line) > 1]
    if not gapped:
        return []
    first, last = gapped[0], gapped[-1]
    start, end = first, last + 1
    while start and _is_in_a_cell(lines[start - 1][0], lines[first : first + 3]):
        start -= 1
    while end < len(lines) and _is_in_a_cell(lines[end][0], lines[last : last + 1]):
        end += 1
    return lines[start:end]


def _is_in_a_cell(box: Box, lines: list[Line]) -> bool:
    fullest = max(lines, key=len)
    return not CAPTION.match(box.text + " ") and (box.left > fullest[0].right or box.right < fullest[1].left)


def _tables(
    lines: list[Line], rules: Rules, before: Printed | None, *, framed: bool
) -> Iterator[tuple[Printed, list[Line]]]:
    gapped = [at for at, line in enumerate(lines) if len(line) > 1]
    if not gapped:
        return
    core = lines[gapped[0] : gapped[-1] + 1]
    cuts = separators(core, rules.upright)
    if before and len(cuts) < len(before.cuts) and _fits(core, before.cuts):
        cuts = before.cuts  # one of its columns may be empty on this page
    if not cuts:
        return
    if x := _between_two_tables(core, cuts):
        for side in (True, False):
            half = [part for line in lines if (part := [box for box in line if (box.centre < x) == side])]
            yield from _tables(half, rules, None, framed=framed)
        return
    lines = [parted(line, cuts) for line in lines]
    if not framed:
        lines = _trimmed(lines, gapped[0], gapped[-1], cuts, rules)
    cells = [Cells.of(line, cuts) for line in lines]
    depth = depth_of(cells)
    rows = _texts(Rows(cells[depth:], rules.level).grouped(), len(cuts) + 1)
    names = names_of(cells[:depth], cells[depth:], cuts, rules) if depth else []
    continued = before is not None and len(before.cuts) == len(cuts)
    if _is_table([names, *rows] if names else rows, cells, framed or continued):
        everything = [box for line in lines for box in line]
        left, right = min(box.left for box in everything), max(box.right for box in everything)
        frame = Frame(left, lines[-1][0].bottom, right, lines[0][0].top)
        yield Printed(names, rows, cuts, frame, min(box.order for box in everything)), lines


def _fits(lines: list[Line], cuts: list[float]) -> bool:
    boxes = [box for line in lines for box in line]
    straddling = sum(any(box.left + 1 < x < box.right - 1 for x in cuts) for box in boxes)
    sharing = sum(len(line) - len(Cells.of(line, cuts).columns) for line in lines)
    return straddling + sharing <= _SHIFTED * len(boxes)


def _between_two_tables(lines: list[Line], cuts: list[float]) -> float | None:
    """A cut with all that is left of it written before all that is right of it, row by row and with its own labels."""
    for x in cuts[1:-1]:
        left = [box for line in lines for box in line if box.centre < x]
        right = [[box for box in line if box.centre > x] for line in lines]
        right = [line for line in right if line]
        if left and right and max(box.order for box in left) < min(line[0].order for line in right):
            by_rows = sum(len(line) > 1 and line[1].order - line[0].order < 3 for line in right)
            labelled = sum(not is_figure(line[0].text) for line in right)
            if min(by_rows, labelled) > len(right) / 2:
                return x
    return None


def _trimmed(lines: list[Line], first: int, last: int, cuts: list[float], rules: Rules) -> list[Line]:
    """The lines with gaps, with the headings above them and the rest of the last row."""
    start, end = first, last + 1
    while start and _is_heading(lines[start - 1], lines[start], cuts):
        start -= 1
    cells = [Cells.of(line, cuts) for line in lines]
    rows = Rows(cells[first:end], rules.level)
    while end < len(lines):
        box = lines[end][0]
        in_a_cell = not any(box.left + 1 < x < box.right - box.size for x in cuts) and box.size > cells[last].size - 0.6
        if not in_a_cell or rows.is_ruled(cells[end - 1], cells[end]) or rows.affinity(cells[:end], cells[end]) < 2:
            break
        end += 1
    return lines[start:end]


def _is_heading(line: Line, below: Line, cuts: list[float]) -> bool:
    step = (middle(line) - middle(below)) / line[0].size
    if CAPTION.match(line[0].text + " ") or line[0].size > 1.15 * max(box.size for box in below):
        return False
    wraps = step < 0.85 or (step < 1.35 and below[0].text[0].islower() and line[0].right < cuts[0])
    return wraps or (step < _HEADING_STEP and (len(line) > 1 or line[0].left > cuts[0]))


def _texts(rows: list[list[Cells]], width: int) -> list[list[str]]:
    cells = [[[box for line in row for box in line.columns.get(x, [])] for x in range(width)] for row in rows]
    for upper, lower in pairwise(cells):
        # A label of several lines, beside several rows, was written before the rest of the first of them.
        if upper[0] and lower[0] and lower[0][0].order == upper[0][-1].order + 1 and any(upper[1:]):
            others = [box.order for cell in upper[1:] for box in cell]
            if lower[0][-1].order + 1 == min(others) and max(others) - min(others) < len(others):
                upper[0] += lower[0]
                lower[0] = upper[0]
    return [[unwrap("\n".join(box.text for box in cell)) for cell in row] for row in cells]


def _is_table(rows: list[list[str]], lines: list[Cells], sure: bool) -> bool:
    full = [row for row in rows if sum(map(bool, row)) > 1]
    width = len(rows[0])
    if len(full) < (2 if width > 2 or sure else 3):
        return False
    if sum(bool(cell) for row in full for cell in row) < _LEAST_FILLED * width * len(full) and not sure:
        return False
    if sure:
        return True
    if width == 2 and sum(bool(BULLET.fullmatch(row[0] + " ")) for row in full) > len(full) / 2:  # a list
        return False
    boxes = [box for line in lines if len(line.columns) > 1 for box in line.boxes]
    return sum(len(box.text.encode()) > _WORDY for box in boxes) <= 0.6 * len(boxes)


def continues(table: Printed, before: Printed) -> bool:
    """Whether a table at the top of a page is the rest of the one that ended the page before."""
    if len(table.cuts) != len(before.cuts):
        return False
    if table.names or table.rows[0] == before.rows[0]:
        return table.names == before.names
    widths = [each.frame.right - each.frame.left for each in (table, before)]
    return abs(widths[0] - widths[1]) < max(widths) / 5
