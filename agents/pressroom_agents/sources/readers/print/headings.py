"""The names of a table's columns, from the lines above its first figures."""

import re
from bisect import bisect_right
from itertools import pairwise

from pressroom_agents.language.words import unwrap
from pressroom_agents.sources.readers.print.boxes import Box, Rules
from pressroom_agents.sources.readers.print.rows import Cells, was_written_within
from pressroom_agents.sources.tabular.headers import is_period, is_unit

_DEEPEST = 10  # lines
_YEARS = re.compile(r"(?:19|20)\d\d(?: ?[-–/] ?(?:\d\d){0,2})?[*¹²³a-z]?")
_SHORT_SPAN = re.compile(r"(\d\d)/(\d\d)")  # 11/12
_STAGGERED = 0.9  # type sizes: nearer lines are beside each other
_LEADING = 1.5  # type sizes, between the lines of one heading
_UNDERLINE = 1.6  # how far below a heading's middle its rule may lie, in type sizes


def depth_of(lines: list[Cells], across: list[float]) -> int:
    """How many lines are headings, by where the figures start and by the rules `across` the table."""
    opening = lines[: _DEEPEST + 1]
    figures = next((at for at, line in enumerate(opening) if _is_data(line, lines[at + 1 :])), None)
    ruled = [at for at, (a, b) in enumerate(pairwise(opening), 1) if any(b.y < y < a.y for y in across)]
    if figures is None:
        return ruled[0] if ruled and ruled[0] <= _DEEPEST // 2 else 0
    depth = next((at for at in range(1, figures) if _starts_body(lines, at, figures, at in ruled)), figures)
    while depth > 1 and len(lines[depth - 1].columns) < 3 and was_written_within(lines[depth - 1], lines[figures]):
        depth -= 1  # the first line of a cell
    # A label alone, right above the figures, names a group or starts the first row.
    while depth and depth not in ruled and set(lines[depth - 1].columns) == {0} and not _heads_labels(lines, depth - 1):
        depth -= 1
    return depth


def _starts_body(lines: list[Cells], at: int, figures: int, ruled: bool) -> bool:
    """A row of words may come before the first row of figures. It has a label, as the headings above it did."""
    line, above = lines[at], lines[:at]
    if 0 not in line.columns or not any(0 in each.columns and len(each.columns) > 1 for each in above):
        return False
    if any(map(names_a_period, (box.text for box in line.boxes))):
        return False
    restyled = line.boxes[0].font == lines[figures].boxes[0].font != above[-1].boxes[0].font
    return ruled or restyled


def _is_data(line: Cells, below: list[Cells]) -> bool:
    figures = [line.columns[x][0].text for x in line.figures]
    periods = sum(map(names_a_period, figures))
    # Years and dates head columns, unless the columns are of years and dates.
    if periods == len(figures) or (periods > 2 * len(figures) / 3 and 0 not in line.columns):
        dated = [
            each
            for each in below[:3]
            if any(names_a_period(each.columns[x][0].text) for x in line.figures & each.figures)
        ]
        return bool(figures) and 0 in line.columns and len(dated) >= min(len(below), 2)
    if 0 not in line.columns and below and len(figures) < len(below[0].figures) / 2:  # the end of a heading
        return False
    numbers_the_columns = all(text[0] + text[-1] == "()" and len(text) < 5 for text in figures)
    return len(figures) >= len(line.columns) / 4 and not (numbers_the_columns and 0 not in line.columns)


def names_a_period(text: str) -> bool:
    short = _SHORT_SPAN.fullmatch(text)
    if short and int(short[2]) == int(short[1]) + 1:
        return True
    return bool(_YEARS.fullmatch(text)) or is_period(text)


def _heads_labels(lines: list[Cells], at: int) -> bool:
    """Whether a lone label is the last line of the first column's heading."""
    return 0 < at < len(lines) - 1 and lines[at - 1].y - lines[at].y < 0.75 * (lines[at].y - lines[at + 1].y)


def names_of(lines: list[Cells], body: list[Cells], cuts: list[float], rules: Rules) -> list[str]:
    """Each column's own heading, after those of the groups that it is in."""
    extents = _extents([*lines[-1:], *body], cuts)
    parts: list[list[str]] = [[] for _ in extents]
    for at, line in enumerate(lines):
        named_below = {x for below in lines[at + 1 :] for x in below.columns}
        level = (each for each in lines if abs(each.y - line.y) < _STAGGERED * line.size)
        taken = {x for each in level for x in each.columns}
        for x, boxes in line.columns.items():
            for box in boxes:
                free = [each for each in range(len(extents)) if each == x or (each and each not in taken)]
                columns = (
                    [x]
                    if _is_wrapped(box, x, lines[at + 1 :], extents)
                    else _columns_under(box, line, x, free, named_below, extents, rules)
                )
                taken.update(columns)
                for each in columns:
                    parts[each].append(box.text)
    return [_name(each) for each in parts]


def _is_wrapped(box: Box, x: int, below: list[Cells], extents: list[tuple[float, float]]) -> bool:
    """Whether it is a line of one column's heading: the next line was written straight after it, in its column."""
    under = next((line.columns[x][0] for line in below[:2] if x in line.columns), None)
    touched = sum(left < box.right and box.left < right for left, right in extents)
    if not under or touched > 1:
        return False
    flush = abs(box.right - under.right) < 1 < abs(box.left - under.left)
    return flush or (
        under.order == box.order + 1 and box.middle - under.middle < _LEADING * box.size and not is_period(under.text)
    )


def _name(parts: list[str]) -> str:
    if (
        len(parts) > 1
        and is_unit(parts[-1])
        and len(parts[-1]) < (4 if parts[-1].isalpha() else 8)
        and parts[-1][0] not in "(（"
    ):
        parts = [*parts[:-1], f"({parts[-1]})"]
    return unwrap("\n".join(parts))


def _extents(lines: list[Cells], cuts: list[float]) -> list[tuple[float, float]]:
    """How far the text of each column reaches."""
    edges = [float("-inf"), *cuts, float("inf")]
    extents = []
    for x in range(len(cuts) + 1):
        own = [box for line in lines for box in line.columns.get(x, [])]
        own = [box for box in own if edges[x] < box.left and box.right < edges[x + 1]] or own
        nearest = cuts[min(x, len(cuts) - 1)]
        extents.append((min((b.left for b in own), default=nearest), max((b.right for b in own), default=nearest)))
    return extents


def _columns_under(
    box: Box,
    line: Cells,
    x: int,
    free: list[int],
    named_below: set[int],
    extents: list[tuple[float, float]],
    rules: Rules,
) -> list[int]:
    """A group is marked by the rules at its sides, by a rule under its heading, or by that being centred over it."""
    centres = [(left + right) / 2 for left, right in extents]
    touched = [each for each in free if extents[each][0] < box.right and box.left < extents[each][1]]
    if not named_below or (not x and len(touched) < 2):
        return touched if len(touched) > 1 and x else [x]
    low = high = x
    while low - 1 in free:
        low -= 1
    while high + 1 in free:
        high += 1
    sides = sorted(rule.at for rule in rules.upright if rule.start < box.middle < rule.end)
    if any(centres[0] < side < centres[-1] for side in sides):
        cell = bisect_right(sides, box.centre)
        return [each for each in range(low, high + 1) if bisect_right(sides, centres[each]) == cell] or [x]
    for rule in rules.level:
        under = [each for each, centre in enumerate(centres) if rule.start < centre < rule.end]
        near = 0 < box.middle - rule.at < _UNDERLINE * box.size
        if near and x in under and low <= under[0] and under[-1] <= high and len(under) < len(centres):
            return under

    def off_centre(span: tuple[int, int]) -> float:
        return abs((extents[span[0]][0] + extents[span[1]][1]) / 2 - box.centre)

    first, last = min([x, *touched]), max([x, *touched])
    spans = [(a, b) for a in range(low, first + 1) for b in range(last, high + 1)] or [(x, x)]
    best = min(spans, key=off_centre)
    alone = (extents[x][1] - box.right, extents[x][0] - box.left, centres[x] - box.centre)
    if first == last and min(map(abs, alone)) < box.size / 2 and high - low < 2:
        return [x]
    centred = [span for span in spans if off_centre(span) < off_centre(best) + box.size]
    # It may be centred over several groups, one inside another. Its own reaches halfway to the next heading.
    nearer = [(a, b) for a, b in centred if all(_is_nearest(box, centres[each], line) for each in (a, b))]
    first, last = max(nearer or [best], key=lambda span: span[1] - span[0])
    return list(range(first, last + 1))


def _is_nearest(box: Box, centre: float, line: Cells) -> bool:
    others = (other for x, boxes in line.columns.items() if x for other in boxes)
    return all(abs(box.centre - centre) <= abs(other.centre - centre) + box.size for other in others)
