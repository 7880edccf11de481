"""A PDF's boxes of text, and the cells of tables whose gutters are no wider than a space."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise

from pressroom_agents.sources.tabular.columns import MISSING
from pressroom_agents.sources.tabular.headers import GridRow, is_header, is_value


@dataclass(slots=True)
class Box:
    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    font: str
    # Gaps that no typed space explains: the position in the text, and where the gap starts and ends.
    seams: list[tuple[int, float, float]] = field(default_factory=list)


def part_tight_tables(rows: list[list[Box]]) -> None:
    """Looks at each run of rows that end in a figure, with the header above it."""
    for figures, run in groupby(range(len(rows)), lambda index: _ends_in_figure(rows[index])):
        if figures:
            first, *others = run
            headed = is_header(GridRow(0, _pieces(rows[first])))
            table = slice(max(0, first - (not headed)), first + len(others) + 1)
            rows[table] = _parted(rows[table])


def _pieces(row: list[Box]) -> list[str]:
    cuts = [(box.text, [0, *(seam[0] for seam in box.seams), None]) for box in row]
    return [text[start:end].strip() for text, ends in cuts for start, end in pairwise(ends)]


def _ends_in_figure(row: list[Box]) -> bool:
    pieces = _pieces(row)
    return len(pieces) > 2 and (pieces[-1].lower() in MISSING or is_value(pieces[-1]))


def _parted(rows: list[list[Box]]) -> list[list[Box]]:
    """Unlike a space between words, a gutter runs through every row."""
    if len(rows) < 3 or len(rows[0]) >= max(2, *map(len, rows)):
        return rows
    edges = sorted(
        (x, step)
        for row in rows
        for box in row
        for stop, start in [(box.right, box.left), *(seam[1:] for seam in box.seams)]
        for x, step in ((stop, -1), (start, 1))
    )
    ends = [x for (x, _), inked in zip(edges, accumulate(step for _, step in edges), strict=True) if not inked]
    parted = [[cell for box in row for cell in _cut(box, ends)] for row in rows]
    figures = [is_value(cell.text) for row in parted[1:] for cell in row]
    full = len(parted[0]) >= len(ends) - 1 and max(map(len, parted[1:])) == len(ends) > 2
    return parted if full and sum(figures) >= len(figures) / 3 else rows


def _cut(box: Box, gutters: list[float]) -> Iterator[Box]:
    start, left = 0, box.left
    for end, before, after in box.seams:
        if bisect_left(gutters, before) < bisect_left(gutters, after):
            yield replace(box, text=box.text[start:end].strip(), left=left, right=before, seams=[])
            start, left = end, after
    yield replace(box, text=box.text[start:].strip(), left=left, seams=[])
