"""The tables of printed pages, each joined with its rest on the pages that follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from pressroom_agents.language.words import unwrap
from pressroom_agents.sources.document import CAPTION
from pressroom_agents.sources.readers.layout import BULLET
from pressroom_agents.sources.readers.print.boxes import Box, Line, Rules, is_figure, middle
from pressroom_agents.sources.readers.print.columns import parted, separators
from pressroom_agents.sources.readers.print.headings import depth_of, names_a_period, names_of
from pressroom_agents.sources.readers.print.merged import repeat_merged
from pressroom_agents.sources.readers.print.regions import Frame, cell_lines, frames, runs
from pressroom_agents.sources.readers.print.rows import Cells, Rows
from pressroom_agents.sources.tabular.amounts import amount
from pressroom_agents.sources.tabular.columns import stated_unit
from pressroom_agents.sources.tabular.headers import is_period

_WORDY = 35  # characters: columns of such lines are prose
_LEAST_FILLED = 0.3  # of its cells; the labels of a chart are sparser
_LONGEST_CELL = 600
_FULL = 0.75
_HEADING_STEP = 2.2  # type sizes, from a heading to the line under it
_LEADING = 1.2  # type sizes, from a frame to a line that belongs to it
_EDGE = 6  # points: a rule this near the side of a frame is part of that
_TITLE_STEP = 2.6
_SHIFTED = 0.05  # the share of its boxes that may straddle the columns of the table that it continues


@dataclass(slots=True, eq=False)
class Printed:
    names: list[str]  # none, if no lines are known to be headings
    rows: list[list[str]]
    cuts: list[float]
    frame: Frame
    order: int  # of its first box
    title: str


def take_tables(boxes: list[Box], rules: Rules, before: Printed | None) -> tuple[list[Printed], list[Box]]:
    """The tables among the boxes, and the boxes that are left. `before` is the table that ended the page before."""
    tables: list[Printed] = []
    for frame in frames(rules):
        inside = [box for box in boxes if frame.holds(box)]
        lines = cell_lines(inside)
        if inside and not _stands_out(frame, lines, set(inside), boxes):
            lines = _groups_over(frame, lines, boxes) + _without_titles(lines, frame, rules)
            for table, used in _tables(lines, rules, before, framed=True):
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


def _stands_out(frame: Frame, lines: list[Line], held: set[Box], boxes: list[Box]) -> bool:
    """Whether a frame holds only a part of a table: its headings, say, or its figures without their labels."""
    beside = [
        after
        for pair in pairwise(boxes)
        for box, after in (pair, pair[::-1])
        if box in held and after not in held and abs(box.middle - after.middle) < box.size / 2
    ]
    if len(beside) > len(lines) / 2:
        return True
    under = [box for box in boxes if frame.left < box.centre < frame.right and box.middle < frame.bottom]
    following = next(iter(cell_lines([box for box in under if frame.bottom - box.middle < 3 * box.size])), [])
    figures = sum(is_figure(box.text) for box in following)
    return figures > 1 and figures >= len(following) - 2 and len(following) > max(map(len, lines)) / 2


def _groups_over(frame: Frame, lines: list[Line], boxes: list[Box]) -> list[Line]:
    """The headings of groups of columns may stand just outside the frame."""
    first = lines[0][0]
    near = [box for box in boxes if frame.top < box.middle < frame.top + _LEADING * first.size]
    over = cell_lines([box for box in near if frame.left < box.centre < frame.right])[-1:]
    return [line for line in over if 1 < len(line) < len(lines[0]) and line[0].left > first.left + first.size]


def _without_titles(lines: list[Line], frame: Frame, rules: Rules) -> list[Line]:
    """A caption or a note may stand inside the frame, where no rule parts the columns. So may a heading of all."""
    inner = [rule for rule in rules.upright if frame.left + _EDGE < rule.at < frame.right - _EDGE]
    parted_at = [
        at
        for at, line in enumerate(lines)
        if len(line) > 1 or any(rule.start < middle(line) < rule.end for rule in inner)
    ]
    return lines[max(0, parted_at[0] - 1) : parted_at[-1] + 1] if parted_at else []


def _next_table(lines: list[Line]) -> int:
    """Where new headings stand over the figures of a table, the line at which another starts. Else 0."""
    data = [at for at, line in enumerate(lines) if any(map(_is_datum, reversed(line[1:])))]
    for above, below in pairwise(data):
        if below == above + 1:
            continue
        figures = list(filter(_is_datum, lines[below][1:]))
        if len(figures) < max(2, len(lines[below]) / 2):
            continue
        headings = [
            at
            for at in range(above + 1, below)
            if sum(box.left > figures[0].left - 4 * box.size and box.text[0] != "(" for box in lines[at])
            >= max(2, len(figures) / 2)
            and not any(box.text[0].islower() for box in lines[at])
        ]
        # Headings may be numbers too, under a heading of all of them.
        centred = lines[below - 1][0].left > figures[0].right and not is_figure(lines[below][0].text)
        if headings or (centred and is_figure(lines[above][0].text)):
            last = headings[0] if headings else below
            return max(range(above + 1, last + 1), key=lambda at: round(middle(lines[at - 1]) - middle(lines[at])))
    return 0


def _is_datum(box: Box) -> bool:
    """Years and dates may be headings."""
    return is_figure(box.text) and not names_a_period(box.text)


def _tables(
    lines: list[Line], rules: Rules, before: Printed | None, *, framed: bool
) -> Iterator[tuple[Printed, list[Line]]]:
    while start := _next_table(lines):
        yield from _tables(lines[:start], rules, before, framed=framed)
        lines, before = lines[start:], None
    gapped = [at for at, line in enumerate(lines) if len(line) > 1]
    if not gapped:
        return
    core = lines[gapped[0] : gapped[-1] + 1]
    cuts = separators(core, rules.upright)
    if before and len(cuts) != len(before.cuts) and _fits(core, before.cuts):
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
    across = [rule.at for rule in rules.level if rule.start < cuts[0] - _EDGE and rule.end > cuts[-1] + _EDGE]
    above = _title_lines(cells, depth_of(cells, []), cuts, across)
    title = _title(lines[:above])
    lines, cells = lines[above:], cells[above:]
    depth = depth_of(cells, across)
    rows = _texts(Rows(cells[depth:], rules.level).grouped(), len(cuts) + 1, rules)
    names = names_of(cells[:depth], cells[depth:], cuts, rules) if depth else []
    continued = before is not None and len(before.cuts) == len(cuts) and _fits(core, before.cuts)
    if _is_table(names, rows, cells, framed or continued):
        everything = [box for line in lines for box in line]
        left, right = min(box.left for box in everything), max(box.right for box in everything)
        frame = Frame(left, lines[-1][0].bottom, right, lines[0][0].top)
        yield Printed(names, rows, cuts, frame, min(box.order for box in everything), title), lines


def _title_lines(lines: list[Cells], depth: int, cuts: list[float], across: list[float]) -> int:
    """How many of the lines over the figures are about the whole table, and no column's heading."""
    body = [box for line in lines[depth:] for box in line.boxes]
    left, right = min(box.left for box in body), max(box.right for box in body)
    values = min((box.left for box in body if box.left > cuts[0]), default=left)
    count = 0
    for at, (line, below) in enumerate(pairwise(lines[:depth]), 1):
        first, lone = line.boxes[0], len(line.boxes) == 1
        ruled = any(below.y < y < line.y for y in across)
        runs_across = first.left < cuts[0] - 2 * first.size and first.right > cuts[min(1, len(cuts) - 1)] + first.size
        off_table, off_values = (abs(first.centre - (edge + right) / 2) for edge in (left, values))
        centred = lone and off_table < min(first.size, off_values / 2) and first.right - first.left > 6 * first.size
        ends_title = lone and ruled and (0 in line.columns or count == at - 1 > 0)
        apart = line.y - below.y > _TITLE_STEP * line.size and len(line.columns) <= len(cuts) / 2
        if runs_across or centred or ends_title or apart or CAPTION.match(first.text + " "):
            count = at
    return count


def _title(lines: list[Line]) -> str:
    """A line that names a table, where no caption does."""
    texts = [" ".join(box.text for box in line) for line in lines]
    if not texts or any(CAPTION.match(text + " ") for text in texts) or not texts[-1][0].isupper():
        return ""
    return "" if stated_unit(texts[-1]) else texts[-1]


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


def _texts(rows: list[list[Cells]], width: int, rules: Rules) -> list[list[str]]:
    cells = [[[box for line in row for box in line.columns.get(x, [])] for x in range(width)] for row in rows]
    repeat_merged(cells, rows, rules)
    for upper, lower in pairwise(cells):
        # A label of several lines, beside several rows, was written before the rest of the first of them.
        if upper[0] and lower[0] and lower[0][0].order == upper[0][-1].order + 1 and any(upper[1:]):
            others = [box.order for cell in upper[1:] for box in cell]
            if lower[0][-1].order + 1 == min(others) and max(others) - min(others) < len(others):
                upper[0] += lower[0]
                lower[0] = upper[0]
    grouped = sum(not row[0] for row in cells) > len(cells) / 4  # each label stands beside several rows
    for upper, lower in pairwise(cells if grouped and width > 2 else []):
        if upper[0] and lower[0] and lower[1] and lower[0][0].text[0].islower() and upper[0][0].text[0].isupper():
            upper[0] += lower[0]
            lower[0] = []
    return [
        [unwrap("\n".join(box.text for box in cell)).removesuffix(" ...").removesuffix(" ..") for cell in row]
        for row in cells
    ]


def _is_table(names: list[str], body: list[list[str]], lines: list[Cells], sure: bool) -> bool:
    rows = [names, *body] if names else body
    full = [row for row in rows if sum(map(bool, row)) > 1]
    width = len(rows[0])
    figures = sum(any(map(is_figure, filter(None, row[1:]))) for row in full)
    if len(full) < (2 if sure or (width > 2 and figures and names) else 3):
        return False
    filled = sum(bool(cell) for row in full for cell in row) / (width * len(full))
    if filled < _LEAST_FILLED or (filled < _FULL and _has_axis(rows)):
        return False
    if sure:  # unless the rules only part the page's columns of prose
        return len(full) > 3 or all(len(cell) < _LONGEST_CELL for row in full for cell in row)
    marks = sum(bool(BULLET.fullmatch(row[0] + " ")) or (row[0].isdigit() and not figures) for row in full)
    if width == 2 and marks > len(full) / 2 and not names:  # a list
        return False
    if figures < len(full) / 3 and filled < _FULL:  # scraps of text that happen to be level
        return False
    boxes = [box for line in lines if len(line.columns) > 1 for box in line.boxes]
    return sum(len(box.text.encode()) > _WORDY for box in boxes) <= 0.6 * len(boxes)


def _has_axis(rows: list[list[str]]) -> bool:
    """Whether a column counts down in even steps, as the scale of a chart does."""
    for column in list(zip(*rows, strict=True))[:2]:
        values = [found.value for cell in column if (found := amount(cell)) and not is_period(cell)]
        steps = [round(above - below, 6) for above, below in pairwise(values)]
        if any(0 < one == two == three for one, two, three in zip(steps, steps[1:], steps[2:], strict=False)):
            return True
    return False


def continues(table: Printed, before: Printed) -> bool:
    """Whether a table at the top of a page is the rest of the one that ended the page before."""
    if len(table.cuts) != len(before.cuts):
        return False
    if table.names or table.rows[0] == before.rows[0]:
        return table.names == before.names
    widths = [each.frame.right - each.frame.left for each in (table, before)]
    return abs(widths[0] - widths[1]) < max(widths) / 5
