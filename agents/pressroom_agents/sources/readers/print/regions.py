"""Where on a page tables may stand: inside a frame of rules, or where lines have gaps that prose does not explain."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from pressroom_agents.sources.document import CAPTION
from pressroom_agents.sources.readers.layout import BULLET
from pressroom_agents.sources.readers.print.boxes import Box, Line, Rules, Seam, is_figure, lines_of, middle, overlap
from pressroom_agents.sources.tabular.amounts import CURRENCY

# These are multiples of the type size.
_PROSE_WIDTH = 14
_PROSE_STEP = 2.4  # from one line to the next, double spacing included
_WIDEST_STEP = 4.5  # between two lines of one table
_TIGHT_GUTTER = 0.33  # between two figures, where no space was typed
_TYPED_GUTTER = 0.5
_MOST_LONE_LINES = 8  # in a row, inside a table: wrapped cells and the names of groups
_TOUCHES = 3  # points, between rules of one frame
_MOST_RULES = 600
_THOUSANDS = re.compile(r"[-−(]?\d{1,3} \d{3}(?!\d)")


class Frame(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, box: Box) -> bool:
        return self.left < box.centre < self.right and self.bottom < box.middle < self.top


def frames(rules: Rules) -> list[Frame]:
    """Around each set of rules that cross, if they make cells. The smallest come first."""
    if len(rules.level) > _MOST_RULES or len(rules.upright) > _MOST_RULES:
        return []
    groups: list[set[int]] = []  # of level rules
    uprights: list[list[int]] = []
    for index, rule in enumerate(rules.upright):
        met = {
            number
            for number, level in enumerate(rules.level)
            if rule.start - _TOUCHES < level.at < rule.end + _TOUCHES
            and level.start - _TOUCHES < rule.at < level.end + _TOUCHES
        }
        own = [index]
        for nth in reversed([nth for nth, group in enumerate(groups) if group & met]):
            met |= groups.pop(nth)
            own += uprights.pop(nth)
        if met:
            groups.append(met)
            uprights.append(own)
    found = []
    for group, own in zip(groups, uprights, strict=True):
        level, upright = [rules.level[each] for each in group], [rules.upright[each] for each in own]
        left, right = min(rule.start for rule in level), max(rule.end for rule in level)
        if len(level) > 1 and any(left + 2 * _TOUCHES < rule.at < right - 2 * _TOUCHES for rule in upright):
            low = min(*(rule.start for rule in upright), *(rule.at for rule in level))
            high = max(*(rule.end for rule in upright), *(rule.at for rule in level))
            found.append(_with_headings(Frame(left, low, right, high), rules))
    return sorted(found, key=lambda frame: (frame.right - frame.left) * (frame.top - frame.bottom))


def _with_headings(frame: Frame, rules: Rules) -> Frame:
    """A table's headings may stand in a box of their own, just above the frame of its rows."""
    above = [
        rule.at
        for rule in rules.level
        if rule.at > frame.top + _TOUCHES and abs(rule.start - frame.left) + abs(rule.end - frame.right) < 2 * _TOUCHES
    ]
    if len(above) < 2 or above[0] - frame.top > above[1] - above[0]:
        return frame
    sides = (rule for rule in rules.upright if abs(rule.at - frame.left) < _TOUCHES)
    boxed = any(abs(side.start - above[0]) + abs(side.end - above[1]) < _TOUCHES for side in sides)
    return frame._replace(top=above[1]) if boxed and len(above) == 2 else frame


def cell_lines(boxes: list[Box]) -> list[Line]:
    """Lines whose boxes are cells as far as one line can show it: figures apart, and signs with their figures."""
    return [_with_signs(line) for line in lines_of(part for box in boxes for part in _figures_apart(box))]


def _figures_apart(box: Box) -> list[Box]:
    """Only the figures at its end, as a row has them."""
    cuts: list[Seam] = []
    end = len(box.text)
    for seam in reversed(box.seams):
        if not is_figure(box.text[seam.at : end].strip()):
            break
        before = box.text[: seam.at].rpartition(" ")[2]
        grouped = seam.typed and _THOUSANDS.match(before + box.text[seam.at : end])
        gutter = _TYPED_GUTTER if seam.typed else _TIGHT_GUTTER
        if seam.right - seam.left > gutter * box.size and not grouped and (is_figure(before) or not seam.typed):
            cuts.append(seam)
        end = seam.at
    return box.cut(reversed(cuts)) if cuts else [box]


def _with_signs(line: Line) -> Line:
    """A currency sign, a bullet or a footnote's mark may stand well apart from what it belongs to."""
    joined = line[:1]
    for box in line[1:]:
        last = joined[-1]
        gap = box.left - last.right
        if re.fullmatch(CURRENCY, last.text) and is_figure(box.text):
            joined[-1] = replace(box, text=last.text + box.text, left=last.left, seams=[])
        elif len(last.text) == 1 and (BULLET.fullmatch(last.text) or (len(joined) == 1 and _is_item(last, box))):
            joined[-1] = replace(box, text=f"{last.text} {box.text}", left=last.left, seams=[])
        elif box.text in ("%", ")", "%)") and is_figure(last.text) and gap < 2 * box.size:
            joined[-1] = replace(last, text=last.text + box.text, right=box.right)
        elif last.text.endswith((" -", " –")) and is_figure(last.text) and is_figure(box.text) and gap < 3 * box.size:
            joined[-1] = replace(last, text=f"{last.text} {box.text}", right=box.right)  # a range
        elif box.text == last.text and box.left < last.centre:  # printed twice, to look bold
            continue
        else:
            joined.append(box)
    return joined


def _is_item(mark: Box, box: Box) -> bool:
    """Any character may serve as a bullet, in a font of symbols."""
    return not mark.text.isdigit() and _is_long(box) and box.left - mark.right < 3 * box.size


def runs(boxes: list[Box]) -> Iterator[list[Line]]:
    """Stretches of lines with gaps, each with the lone lines around it, which may be its headings or its last cell."""
    paragraphs = _paragraphs(boxes)
    prose = {box for paragraph in paragraphs for box in paragraph}
    for run in _runs(cell_lines([box for box in boxes if box not in prose]), paragraphs):
        # The short lines of a column of prose may stand level with a table in the next column.
        heights = [middle(line) for line in run if len(line) > 1]
        beside = [each for each in paragraphs if each[0].top > heights[-1] and each[-1].bottom < heights[0]]
        flowing = {box for line in run for box in line if any(overlap(box, each[0]) for each in beside)}
        if not flowing or len(flowing) == sum(map(len, run)):
            yield run
            continue
        for side in (False, True):
            own = ([box for box in line if (box in flowing) == side] for line in run)
            yield from _runs(list(filter(None, own)), paragraphs)


def _runs(lines: list[Line], paragraphs: list[list[Box]]) -> Iterator[list[Line]]:
    gapped = [index for index, line in enumerate(lines) if len(line) > 1]
    if not gapped:
        return
    starts = [gapped[0]]
    ends = []
    for above, below in pairwise(gapped):
        if not _goes_on(lines[above : below + 1], paragraphs):
            ends.append(above)
            starts.append(below)
    ends.append(gapped[-1])
    for nth, (start, end) in enumerate(zip(starts, ends, strict=True)):
        floor = ends[nth - 1] + 1 if nth else 0
        ceiling = starts[nth + 1] if nth + 1 < len(starts) else len(lines)
        if end > start:
            yield lines[max(floor, start - _MOST_LONE_LINES) : min(ceiling, end + 1 + _MOST_LONE_LINES)]


def _goes_on(lines: list[Line], paragraphs: list[list[Box]]) -> bool:
    """Whether the first and the last of these, which have gaps, are of one table with the lone lines between."""
    upper, *between, lower = lines
    size = max(upper[0].size, lower[0].size)
    if len(between) > _MOST_LONE_LINES or any(middle(a) - middle(b) > _WIDEST_STEP * size for a, b in pairwise(lines)):
        return False
    if CAPTION.match(lower[0].text + " ") or CAPTION.match(upper[0].text + " "):
        return False
    for paragraph in paragraphs:
        if middle(lower) < paragraph[0].middle < middle(upper) and _covered(paragraph[0], lower) > len(lower) / 2:
            return False
    for (box,) in between:
        from_the_left = box.left < min(upper[0].right, lower[0].right)
        if CAPTION.match(box.text + " ") or (from_the_left and min(_covered(box, upper), _covered(box, lower)) > 1):
            return False
    return True


def _covered(box: Box, line: Line) -> int:
    return sum(overlap(box, each) for each in line)


def _paragraphs(boxes: list[Box]) -> list[list[Box]]:
    """Long lines that were written one under another, unless the cells of a row were written beside them."""
    chains: list[list[Box]] = []
    for box in boxes:
        last = chains[-1][-1] if chains else None
        below = last and 0.7 * box.size < last.middle - box.middle < _PROSE_STEP * box.size
        if last and below and _is_long(last) and overlap(last, box) and abs(last.size - box.size) < 1:
            chains[-1].append(box)
        else:
            chains.append([box])
    found = []
    for before, chain, after in zip([[], *chains], chains, [*chains[1:], []], strict=False):
        if len(chain) > 1 and after and _is_cell_beside(after[0], chain):
            # Its last lines are a row's label, and those above may still be prose.
            chain = [box for box in chain if box.right > after[0].left]
        if len(chain) > 2 and not (before and _is_cell_beside(before[-1], chain)):
            found.append(chain)
    return found


def _is_long(box: Box) -> bool:
    return box.right - box.left > _PROSE_WIDTH * box.size and not is_figure(box.text)


def _is_cell_beside(box: Box, chain: list[Box]) -> bool:
    level = [line for line in chain if abs(line.middle - box.middle) < box.size]
    marker = BULLET.fullmatch(box.text + " ")
    return bool(level) and not (marker or _is_long(box) or any(overlap(box, line) for line in level))
