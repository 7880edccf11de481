"""Cells that stand beside several rows, as the rules of their table show."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from pressroom_agents.sources.readers.print.boxes import Box, Rule, Rules, is_figure
from pressroom_agents.sources.readers.print.rows import Cells

_LABEL_COLUMNS = 2  # further right, a tall cell is more often a remark on one row


def repeat_merged(cells: list[list[list[Box]]], rows: list[list[Cells]], rules: Rules) -> None:
    """Gives a label to each of its rows, wherever beside them it stands. `cells` are by row, then by column."""
    between = [[rule for rule in rules.level if lower[0].y < rule.at < upper[-1].y] for upper, lower in pairwise(rows)]
    for x in range(min(_LABEL_COLUMNS, len(cells[0]) - 1) if cells else 0):
        own, beside = ([box.centre for row in cells for box in row[each]] for each in (x, x + 1))
        for span in _spans(between, median(own), median(beside)) if own and beside else []:
            label = [box for y in span for box in cells[y][x]]
            if _is_one_label(label) and _is_walled(label[0], rows[span[0]][0].y, rows[span[-1]][-1].y, rules):
                for y in span:
                    cells[y][x] = list(label)


def _spans(between: list[list[Rule]], own: float, beside: float) -> Iterator[range]:
    """Runs of rows that are ruled apart in the next column, but not in their own. A column is given by its centre."""
    start = 0
    for y, rules in enumerate([*between, []], 1):
        ruled = {x for x in (own, beside) for rule in rules if rule.start < x < rule.end}
        if ruled != {beside}:
            if y - start > 1:
                yield range(start, y)
            start = y


def _is_walled(label: Box, top: float, bottom: float, rules: Rules) -> bool:
    """A rule over a sum, in a table with no upright ones, makes no cell."""
    return any(rule.at > label.centre and rule.start < bottom and top < rule.end for rule in rules.upright)


def _is_one_label(boxes: list[Box]) -> bool:
    """Accounts also rule only their figures, but there each row has a label of its own, written with that row."""
    runs_on = all(after.order == box.order + 1 or after.text[0].islower() for box, after in pairwise(boxes))
    return bool(boxes) and runs_on and not is_figure(boxes[0].text)
