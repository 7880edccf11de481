"""A table's rows: which of its lines belong together, because a cell was wrapped."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pressroom_agents.sources.readers.print.boxes import Box, Line, Rule, is_figure, middle
from pressroom_agents.sources.readers.print.columns import column_of

# What speaks for or against two lines being of one row. They are joined if the sum is positive.
_CERTAIN, _STRONG, _FAIR, _WEAK = 10, 3, 2, 1
# These are multiples of the type size.
_STAGGERED = 0.85  # lines this close cannot be one under the other: a cell is centred beside a taller one
_TIGHTER, _LOOSER = 0.12, 0.3  # than the step from row to row
_WIDEST_LEADING = 1.65
_TALLEST = 8  # lines of one cell


@dataclass(slots=True)
class Cells:
    """A line or a row, with its boxes by column."""

    columns: dict[int, list[Box]]
    y: float
    size: float
    figures: set[int]  # the columns, after the first, in which it has one

    @classmethod
    def of(cls, line: Line, cuts: list[float]) -> "Cells":
        columns: dict[int, list[Box]] = {}
        for box in line:
            columns.setdefault(column_of(box, cuts), []).append(box)
        figures = {x for x, boxes in columns.items() if x and is_figure(boxes[0].text)}
        return cls(columns, middle(line), max(box.size for box in line), figures)

    @property
    def boxes(self) -> list[Box]:
        return [box for boxes in self.columns.values() for box in boxes]


class Rows:
    def __init__(self, lines: list[Cells], level: list[Rule]) -> None:
        self._lines, self._level = lines, level
        self._reach: dict[int, float] = {}
        for line in lines:
            for x, boxes in line.columns.items():
                if len(line.columns) > 1 or len(lines) < 3 or not x:
                    self._reach[x] = max(self._reach.get(x, 0), boxes[-1].right)
        # Columns of figures are never wrapped, so two lines with figures in one such column are two rows.
        counts = {x: sum(x in line.figures for line in lines) for x in self._reach}
        self._counted = {x for x, n in counts.items() if n > sum(x in line.columns for line in lines) / 2}
        steps = [a.y - b.y for a, b in pairwise(lines) if self._clash(a.figures, b.figures)]
        full = [a.y - b.y for a, b in pairwise(lines) if 0 in b.columns and len(b.columns) > 1]
        self._step = median(steps or full or [0])
        self._by_rows = _written_by_rows(lines)
        self._hangs = _hang(lines)
        starts = (b for a, b in pairwise(lines) if 0 in b.columns and self._clash(a.figures, b.figures))
        self._indents = {round(line.columns[0][0].left) for line in starts}  # at which labels surely start

    def grouped(self) -> list[list[Cells]]:
        bands: list[list[Cells]] = [self._lines[:1]]
        for upper, lower in pairwise(self._lines):
            if self.is_ruled(upper, lower):
                bands.append([])
            bands[-1].append(lower)
        doubtful = [band for band in bands if sum(0 in line.columns for line in band) != 1]  # one label is one row
        crowded = sum(self._has_clash(band) for band in doubtful)
        several = sum(len(band) > 2 and len(self._split(band)) > 2 for band in doubtful)
        every_row_is_ruled = len(bands) > 2 and crowded <= len(bands) / 5 and several <= len(bands) / 2
        return [
            row
            for band in bands
            for row in ([band] if every_row_is_ruled and not self._has_clash(band) else self._split(band))
        ]

    def is_ruled(self, upper: Cells, lower: Cells) -> bool:
        between = [rule for rule in self._level if lower.y < rule.at < upper.y]
        return any(rule.start < box.centre < rule.end for rule in between for box in (*upper.boxes, *lower.boxes))

    def _clash(self, one: set[int], other: set[int]) -> bool:
        return bool(one & other & self._counted)

    def _has_clash(self, lines: list[Cells]) -> bool:
        seen: set[int] = set()
        for line in lines:
            if self._clash(seen, line.figures):
                return True
            seen |= line.figures
        return False

    def _split(self, lines: list[Cells]) -> list[list[Cells]]:
        """The surest joins are made first, and none that would bring two rows of figures together."""
        rows = [[line] for line in lines]
        scores = [self.affinity(lines[max(0, at - _TALLEST) : at], lines[at]) for at in range(1, len(lines))]
        for at in sorted((at for at, score in enumerate(scores) if score > 0), key=lambda at: -scores[at]):
            joined = rows[at] + rows[at + 1]
            if not self._has_clash(joined):
                first = at - len(rows[at]) + 1
                rows[first : first + len(joined)] = [joined] * len(joined)
        return [row for at, row in enumerate(rows) if not at or row is not rows[at - 1]]

    def affinity(self, above: list[Cells], lower: Cells) -> int:
        upper = above[-1]
        step, size = upper.y - lower.y, max(upper.size, lower.size)
        if step < _STAGGERED * size and not upper.columns.keys() & lower.columns.keys():
            return _CERTAIN
        inside = any(was_written_within(lower, line) for line in above[-_TALLEST:]) or was_written_within(upper, lower)
        if self._by_rows and inside:
            return _CERTAIN
        score = 0
        if step < self._step - _TIGHTER * size and step < _WIDEST_LEADING * size:
            score += _STRONG
        elif step > max(self._step + _LOOSER * size, _WIDEST_LEADING * size):
            score -= _CERTAIN
        elif step > _WIDEST_LEADING * size:
            score -= _FAIR
        # The figures of a table stand either all on the first line of their rows, or all on the last.
        if self._hangs and (set(upper.columns) == {0}, set(lower.columns) == {0}) == (self._hangs > 0, self._hangs < 0):
            score -= _STRONG
        shared = [x for x in lower.columns if x in upper.columns]
        if not shared:
            return score + (_FAIR if 0 not in lower.columns else self._follows(above, lower))
        if 0 not in lower.columns and not lower.figures & self._counted:
            score += _FAIR
        elif 0 in shared and len(shared) > 1 and len(lower.columns) >= len(self._reach) - 1:
            score -= _WEAK  # a full line is more often a new row
        if self._by_rows and 0 in lower.columns and 0 not in upper.columns:
            score -= _FAIR  # written before this row began, so it more likely ends the row above
        score += min(self._runs_on(upper.columns[x][-1], lower.columns[x][0], x) for x in shared)
        # Words with no label, close under other words, are no row of their own even after a break made on purpose.
        stray = len(lower.columns) == 1 and shared[0] not in (0, *lower.figures, *upper.figures)
        return max(score, _WEAK) if stray and self._counted and step < _WIDEST_LEADING * size else score

    def _follows(self, above: list[Cells], lower: Cells) -> int:
        """For a label under a line that has none."""
        earlier = next((line.columns[0][-1] for line in reversed(above) if 0 in line.columns), None)
        return self._runs_on(earlier, lower.columns[0][0], 0) if earlier and len(lower.columns) == 1 else -_FAIR

    def _runs_on(self, upper: Box, lower: Box, x: int) -> int:
        if upper.text.endswith((":", "：")) or upper.font != lower.font:
            return -_CERTAIN if not lower.text[0].islower() else 0
        if not x and lower.left > upper.left + 1 and round(lower.left) in self._indents and not lower.text[0].islower():
            return -_CERTAIN  # the first row of a group, indented under the group's name
        if not x and lower.left < upper.left - 1 and lower.text[0].isupper() and round(upper.left) in self._indents:
            return -_CERTAIN  # the name of the next group
        first_word = (lower.seams[0].left if lower.seams else lower.right) - lower.left
        if not lower.text[0].isascii():
            first_word = lower.size
        had_room = upper.right + first_word + lower.size < self._reach.get(x, upper.right)
        if upper.text.endswith(("-", ",", "/", "&")) or lower.text.startswith("("):
            return _FAIR
        if lower.text[0].islower() and not upper.text[0].islower():
            return _WEAK if had_room else _STRONG
        if had_room:
            return -_STRONG if upper.right + 2 * first_word + 3 * lower.size < self._reach[x] else -_FAIR
        # One word alone may fill a narrow column by chance.
        return _WEAK if len(upper.seams) > 1 or len(upper.text) > 8 > len(upper.text.encode()) / 3 else 0


def _hang(lines: list[Cells]) -> int:
    """1 if wrapped labels hang below their figures, -1 if they end beside them, and 0 if that does not show."""
    below = beside = 0
    for upper, lower in pairwise(lines):
        if 0 in upper.columns and 0 in lower.columns and lower.columns[0][0].text[0].islower():
            below += len(upper.columns) > 1 and len(lower.columns) == 1
            beside += len(upper.columns) == 1 and len(lower.columns) > 1
    return (below > 0 and not beside) - (beside > 0 and not below)


def _written_by_rows(lines: list[Cells]) -> bool:
    """Some programs write a table column by column, and then the order tells nothing."""
    pairs = [(a, b) for a, b in pairwise(lines) if len(a.columns) > 1 and len(b.columns) > 1]
    return sum(was_written_within(b, a) for a, b in pairs) <= len(pairs) / 2


def was_written_within(line: Cells, other: Cells) -> bool:
    """Whether part of a line was written while its neighbour was unfinished, as the rest of a cell is."""
    orders = [box.order for box in other.boxes]
    return any(min(orders) < box.order < max(orders) for box in line.boxes)
