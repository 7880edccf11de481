"""Tells a table's header from its titles, notes and values."""

import re
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from pressroom_agents.sources.tabular import dates
from pressroom_agents.sources.tabular.amounts import amount, tidy, with_point
from pressroom_agents.sources.tabular.columns import MISSING, UNIT, stated_unit

_DEEPEST_HEADER = 3  # rows


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(cell for cell, _ in groupby(self.filled)).lstrip("# ")  # a merged cell is repeated


def is_value(cell: str) -> bool:
    if "000" in cell and stated_unit(cell):  # "£000" is a unit
        return False
    return bool(amount(with_point(cell)) or amount(cell) or dates.when(tidy(cell), under_heading=False))


def _of_a_year(cell: str) -> bool:
    """A heading such as "2024 sales", which is not 2,024 of something as "2024 kg" is."""
    found = re.fullmatch(r"(?:(?:19|20)\d\d(?: |年)|1\d\d ?年) ?(\D+)", cell)
    return found is not None and len(found[1]) > 1 and not UNIT.fullmatch(found[1]) and found[1] != "units"


def is_header(line: GridRow) -> bool:
    """Headings are words, or a run of periods beside the heading of the rows' labels."""
    values = [cell for cell in line.filled if is_value(cell) and not _of_a_year(cell)]
    periods = all(dates.year(tidy(cell)) or dates.when(tidy(cell), under_heading=False) for cell in values)
    return not values or (periods and len(set(values)) > 1 and not is_value(line.cells[0]))


def is_remark(line: GridRow, width: int) -> bool:
    """A title, a comment or a footnote."""
    comment = line.cells[0].startswith("#") and (len(line.cells[0]) > 1 and len(line.filled) != width)
    return comment or (width > 1 and len(set(line.filled)) == 1 and not is_value(line.filled[0]))


def header_index(lines: list[GridRow], width: int) -> int:
    """The last row of words before the values start, or the one above it if that groups the columns."""
    rows = [i for i, line in enumerate(lines[:200]) if not is_remark(line, width)]
    full = next((i for i in rows if len(lines[i].filled) >= max(width - 1, width * 0.6)), rows[0] if rows else 0)
    for top, below in pairwise(lines[full : full + 30]):
        # A comment, or "Exported, 2024-05-01", can be as wide as the table under it.
        stray = top.cells[0].startswith("# ") or not is_header(top)
        if not (stray and is_header(below)) or any(cell.lower() in MISSING for cell in below.cells[: len(top.filled)]):
            break
        full += 1
    for _ in range(_DEEPEST_HEADER - 1):
        full -= bool(full and _heads(lines[full - 1], lines[full]))
    return full


def _heads(above: GridRow, line: GridRow) -> bool:
    if above.cells[0].startswith("#") or not is_header(above):
        return False
    if not is_header(line):
        return not above.cells[0]
    groups = above.number + 1 == line.number and len(above.filled) > 1
    return groups and not re.search("[:：]", above.text) and "" in above.cells[: len(line.cells)]


def heads_values(body: list[GridRow]) -> bool:
    """Some headings are numbers, but a word stands over a column of values."""
    return any(
        top.lower() not in MISSING and not is_value(top) and all(map(is_value, below))
        for top, *below in zip(*(line.cells for line in body[:4]), strict=False)
    ) or (not is_value(body[0].cells[0]) and all(dates.year(tidy(cell)) for cell in body[0].filled[1:]))


def split_header(lines: list[GridRow], *, headed: bool) -> tuple[list[str], list[GridRow]]:
    """The columns' names and the rows under them. A second row may hold units, or the names within groups."""
    first, second, *rest = lines
    if len(rest) > 1 and is_header(second) and is_header(rest[0]) and not is_header(rest[1]):
        unlabelled = all(line.cells[0] in ("", first.cells[0]) for line in (second, rest[0]))
        if unlabelled and len(second.filled) > 1:  # groups within groups
            first, (second, *rest) = GridRow(first.number, _grouped(first.cells, second.cells)), rest
    headings, body = first.cells, [second, *rest]
    if rest and is_header(second) and not is_header(rest[0]):
        below = second.cells + [""] * (len(headings) - len(second.cells))
        units = [cell.strip("()（）[]") for cell in below]
        named = [cell for cell in first.cells[1:] if cell]
        given = [unit for unit in units[1:] if unit.lower() not in MISSING]
        if given and all(map(UNIT.fullmatch, given)):
            pairs = zip(headings, units, strict=False)
            headings, body = [f"{name} ({unit})" if UNIT.fullmatch(unit) else name for name, unit in pairs], rest
        elif len(set(named)) < len(second.filled) - bool(below[0]) and not (
            headed and "" not in below and below[0] != headings[0]
        ):
            headings, body = _grouped(first.cells, below), rest
    # A long table repeats its header on every page.
    return headings, [line for line in body if line.cells != lines[0].cells]


def _grouped(tops: list[str], names: list[str]) -> list[str]:
    """A heading reaches to the right over empty cells, unless it has no name under it."""
    group, headings = "", []
    for top, name in zip_longest(tops, names, fillvalue=""):
        headings.append(" ".join(dict.fromkeys(filter(None, [top or (name and group), name]))))
        if top:
            group = top if name else ""
    return headings
