"""Finds the tables in a grid of cells: their titles, headers, bodies, totals and notes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pressroom_agents.sources import dates
from pressroom_agents.sources.amounts import amount, decimal_marks, tidy, with_point
from pressroom_agents.sources.blocks import Grid, Notice, Paragraph
from pressroom_agents.sources.columns import MISSING, UNIT, Reading, read_column
from pressroom_agents.sources.words import unwrap
from specs import limits
from specs.errors import BadInput
from specs.fact import Row, Table

_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub-?)?totals?|sum|average|mean|overall)(?: ?[(:].*| all.*)?|.* (?:sub)?total|.*[合總小共] ?計[:：]?|總和|平均"
)
_UNIT_LINE = re.compile(r"(?i)(?:單位|\bunits?) ?[:：] ?([^()（）,，;；、]{1,20})[)）]?$")


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled).lstrip("# ")


def check_size(name: str, cells: int) -> None:
    if cells > limits.TABLE_CELLS:
        raise BadInput(
            f"{name} has over {limits.TABLE_CELLS:,} cells. Keep the rows and columns that the article needs."
        )


def tables_of(grid: Grid, source: str) -> Iterator[Table | Paragraph | Notice]:
    check_size(source, len(grid.rows) * max(map(len, grid.rows), default=0))
    lines = [
        _Line(number, [_clean(cell) for cell in row]) for number, row in enumerate(grid.rows, 1) if "".join(row).strip()
    ]
    for part in [lines] if grid.headed and lines else _parts(lines):
        yield from _table(grid, part, source)


def _clean(cell: str) -> str:
    cell = unwrap(cell) if "\n" in cell or "  " in cell else cell.strip()
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _is_value(cell: str) -> bool:
    return bool(amount(with_point(cell)) or amount(cell) or dates.when(tidy(cell), under_heading=False))


def _is_header(line: _Line) -> bool:
    """Headings are words, or a run of periods beside the heading of the rows' labels."""
    values = [cell for cell in line.filled if _is_value(cell)]
    periods = all(dates.year(tidy(cell)) or dates.when(tidy(cell), under_heading=False) for cell in values)
    return not values or (periods and len(set(values)) > 1 and not _is_value(line.cells[0]))


def _is_remark(line: _Line, width: int) -> bool:
    """A title, a comment or a footnote."""
    comment = line.cells[0].startswith("#") and (len(line.cells[0]) > 1 and len(line.filled) != width)
    return comment or (width > 1 and len(set(line.filled)) == 1 and not _is_value(line.filled[0]))


def _parts(lines: list[_Line]) -> Iterator[list[_Line]]:
    """A sheet may hold several tables: after a gap, a new header follows rows of values."""
    start = gap = 0
    seen_values = False
    for index, (before, line) in enumerate(pairwise(lines), 1):
        if line.number > before.number + 1 and not gap:
            gap = index
        if len(line.filled) < 2:
            continue
        if not _is_header(line):
            seen_values = True
        elif gap and seen_values and index + 1 < len(lines) and not MISSING & {c.lower() for c in line.filled}:
            yield lines[start:gap]
            start, seen_values = gap, False
        gap = 0
    if lines:
        yield lines[start:]


def _table(grid: Grid, lines: list[_Line], source: str) -> Iterator[Table | Paragraph | Notice]:
    def place(line: _Line) -> str:
        return ", ".join(filter(None, [grid.place, f"row {line.number}"]))

    widths = Counter(len(line.filled) for line in lines if len(line.filled) > 1)
    width = widths.most_common(1)[0][0] if widths else 1
    start = 0 if grid.headed else _header_index(lines, width)
    end = len(lines)
    while end > start + 1 and not grid.headed and _is_remark(lines[end - 1], width):
        end -= 1
    above, body = lines[:start], lines[start:end]
    prose = len(body) < 2 or (width == 1 and not _is_value(body[-1].filled[0]))
    for line in lines if prose else above + lines[end:]:
        yield Paragraph(line.text, place(line))
    if prose:
        return
    if grid.headed or _is_header(body[0]) or _heads_values(body):
        headings, body = _headings(body, headed=grid.headed)
    else:
        headings = [""] * max(len(line.cells) for line in body)
        yield Notice(place(body[0]), "the table has no header, so its columns go by number. Add a row of headings.")

    reach = [max(i for i, cell in enumerate(line.cells, 1) if cell) for line in body]
    overlong = [line for line, cells in zip(body, reach, strict=True) if cells > len(headings)]
    ragged = len(overlong) > len(body) / 2
    if overlong and not ragged:
        left_out = f"has more cells than the header and is left out ({len(overlong)} in all)"
        yield Notice(place(overlong[0]), f"this row {left_out}. Put quotes around any value that holds the separator.")
        body = [line for line, cells in zip(body, reach, strict=True) if cells <= len(headings)]
    body = [_Line(line.number, (line.cells + [""] * len(headings))[: len(headings)]) for line in body]
    totals = [bool(line.filled and _TOTAL.fullmatch(line.filled[0][:60])) for line in body]
    readings = _readings(headings, body, totals, grid.decimal)
    if ragged:
        mismatch = f"{len(headings)} headings stand over {max(reach)} columns"
        if not (readings := _still_certain(readings)):
            raise BadInput(f"{source}, {place(lines[start])}: {mismatch}. Give every column a heading.")
        kept = ", ".join(reading.column.name for reading in readings)
        yield Notice(
            place(lines[start]), f"{mismatch}, so only {kept} are read, from the left. Give every column a heading."
        )
    if not readings:
        return
    for reading in readings:
        yield from (Notice(place(body[index]), doubt) for index, doubt in reading.doubts)
    unit = next((found[1].strip() for line in above if (found := _UNIT_LINE.search(line.text))), "")
    cells = zip(*(reading.cells for reading in readings), strict=True)
    values = zip(*(reading.values for reading in readings), strict=True)
    yield Table(
        source=source,
        place=grid.place,
        title=next((line.text for line in above if not _UNIT_LINE.match(line.text)), grid.title)[:200],
        columns=[
            each.column.model_copy(update={"unit": each.column.unit or unit})
            if each.column.kind == "number"
            else each.column
            for each in readings
        ],
        rows=[
            Row(number=line.number, cells=list(shown), values=list(worth), total=total)
            for line, shown, worth, total in zip(body, cells, values, totals, strict=True)
        ],
        label=_label(readings, totals),
    )


def _header_index(lines: list[_Line], width: int) -> int:
    """The last row of words before the values start, or the one above it if that groups the columns."""
    rows = [i for i, line in enumerate(lines[:200]) if not _is_remark(line, width)]
    full = next((i for i in rows if len(lines[i].filled) >= max(width - 1, width * 0.6)), rows[0] if rows else 0)
    if full and full + 1 < len(lines) and not _is_header(lines[full]) and _is_header(lines[full + 1]):
        return full + 1  # "Exported, 2024-05-01" over a table of two columns
    above = lines[full - 1] if full else None
    if above and not above.cells[0].startswith("#") and _is_header(above):
        groups = above.number + 1 == lines[full].number and _is_header(lines[full]) and len(above.filled) > 1
        corner_empty = not above.cells[0] and not _is_header(lines[full])
        if corner_empty or (
            groups and not re.search("[:：]", above.text) and "" in above.cells[: len(lines[full].cells)]
        ):
            return full - 1
    return full


def _heads_values(body: list[_Line]) -> bool:
    """Some headings are numbers, but a word stands over a column of values."""
    return any(
        top.lower() not in MISSING and not _is_value(top) and all(map(_is_value, below))
        for top, *below in zip(*(line.cells for line in body[:4]), strict=False)
    ) or (not _is_value(body[0].cells[0]) and all(dates.year(tidy(cell)) for cell in body[0].filled[1:]))


def _headings(lines: list[_Line], *, headed: bool) -> tuple[list[str], list[_Line]]:
    """The columns' names and the rows under them. A second row may hold units, or the names within groups."""
    first, second, *rest = lines
    headings, body = first.cells, lines[1:]
    if rest and _is_header(second) and not _is_header(rest[0]):
        below = second.cells + [""] * (len(headings) - len(second.cells))
        units = [cell.strip("()（）[]") for cell in below]
        named = [cell for cell in first.cells[1:] if cell]
        if any(units[1:]) and all(UNIT.fullmatch(unit) for unit in units[1:] if unit not in MISSING):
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


def _readings(headings: list[str], body: list[_Line], totals: list[bool], decimal: str) -> list[Reading]:
    marks = {decimal_marks(cell) for line in body[:200] for cell in line.cells} & {".", ","}
    mark = "." if decimal == "point" else marks.pop() if len(marks) == 1 else decimal
    readings, names = [], Counter[str]()
    for index, heading in enumerate(headings):
        cells = [line.cells[index] for line in body]
        if not any(cells):
            continue
        names[heading] += 1
        name = f"column {index + 1}" if not heading else heading + f" {names[heading]}" * (names[heading] > 1)
        # The word "Total" says nothing about the kind of the column that it stands in.
        words = {i: cell for i, cell in enumerate(cells) if totals[i] and cell == body[i].filled[0]}
        reading = read_column(name, ["" if i in words else cell for i, cell in enumerate(cells)], mark)
        reading.cells = [words.get(i, cell) for i, cell in enumerate(reading.cells)]
        readings.append(reading)
    return readings


def _still_certain(readings: list[Reading]) -> list[Reading]:
    """What can be kept when a heading is missing somewhere.

    Headings count from the left only if the first one fits its dates. They stop at the first column with codes for
    "missing": such columns of quality marks are the ones that get added to a series without a heading.
    """
    first = readings[0].column if readings else None
    if (
        not first
        or first.kind not in ("year", "date")
        or not (dates.YEAR_HEADING.search(first.name) or dates.DATE_HEADING.search(first.name))
    ):
        return []
    end = next((i for i, reading in enumerate(readings) if reading.coded), 0)
    return readings[:end] if end > 1 else []


def _label(readings: list[Reading], totals: list[bool]) -> int:
    """The column that names the rows: one near the left whose cells differ, else the time, else the first words."""
    named = [i for i, reading in enumerate(readings) if reading.column.kind != "number"]
    timed = [i for i in named if readings[i].column.kind != "text"]
    for index in named[:2]:
        cells = [cell for cell, total in zip(readings[index].cells, totals, strict=True) if not total]
        if index < 3 and len(set(cells)) == len(cells) and max(map(len, cells), default=0) < 80:
            return index
    return [*timed, *(i for i in named if i < 2), 0][0]
