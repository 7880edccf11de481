"""Tells a table's header from its titles, notes and values."""

import re
from itertools import pairwise
from typing import NamedTuple

from pressroom_agents.sources import dates
from pressroom_agents.sources.amounts import amount, tidy, with_point
from pressroom_agents.sources.columns import MISSING, UNIT


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled).lstrip("# ")


def is_value(cell: str) -> bool:
    return bool(amount(with_point(cell)) or amount(cell) or dates.when(tidy(cell), under_heading=False))


def is_header(line: GridRow) -> bool:
    """Headings are words, or a run of periods beside the heading of the rows' labels."""
    values = [cell for cell in line.filled if is_value(cell)]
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
    above = lines[full - 1] if full else None
    if above and not above.cells[0].startswith("#") and is_header(above):
        groups = above.number + 1 == lines[full].number and is_header(lines[full]) and len(above.filled) > 1
        corner_empty = not above.cells[0] and not is_header(lines[full])
        if corner_empty or (
            groups and not re.search("[:：]", above.text) and "" in above.cells[: len(lines[full].cells)]
        ):
            return full - 1
    return full


def heads_values(body: list[GridRow]) -> bool:
    """Some headings are numbers, but a word stands over a column of values."""
    return any(
        top.lower() not in MISSING and not is_value(top) and all(map(is_value, below))
        for top, *below in zip(*(line.cells for line in body[:4]), strict=False)
    ) or (not is_value(body[0].cells[0]) and all(dates.year(tidy(cell)) for cell in body[0].filled[1:]))


def split_header(lines: list[GridRow], *, headed: bool) -> tuple[list[str], list[GridRow]]:
    """The columns' names and the rows under them. A second row may hold units, or the names within groups."""
    first, second, *rest = lines
    headings, body = first.cells, lines[1:]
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
            group, headings, body = "", [], rest
            for top, name in zip(first.cells + [""] * len(below), below, strict=False):
                group = top or group
                headings.append(" ".join(dict.fromkeys(filter(None, [group, name]))))
    # A long table repeats its header on every page.
    return headings, [line for line in body if line.cells != first.cells]
