"""The chosen columns of a table, cell by cell, each under the series and the label that it would be drawn with."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pressroom_agents.figures.charts.axes import scaled
from pressroom_agents.quote.charts import table_shape
from specs.fact import Table

MOST_SERIES = 8


class Cell(NamedTuple):
    series: str
    label: str
    value: float | None
    unit: str
    row: int
    column: int


@dataclass(frozen=True)
class Layout:
    cells: list[Cell]
    x_title: str
    ordered: bool  # the labels are times or rising numbers
    turned: bool = False  # the rows are the series, and the columns lie along the axis
    comparison: bool = False


def lay_out(table: Table, x: int, columns: Sequence[int]) -> Layout:
    rows = [(n, row) for n, row in table_shape.data_rows(table) if row.cells[x]]
    comparison, across = table_shape.is_comparison(table, x, columns), table_shape.runs_across(table, x, columns)
    alone = len(rows) == 1 == len({table_shape.unit_at(table, rows[0][1], n) for n in columns}) < len(columns)
    turned, in_time = comparison or across or alone, table_shape.is_time(table, x)
    x_title, names = table.columns[x].name, [row.cells[x] for _, row in rows]
    groups: list[str] = []
    if (key := table_shape.second_key(table, x, columns)) is not None:
        seconds, part = [row.cells[key] for _, row in rows], table_shape.is_part_of_year(table, key)
        if not turned and not part and (in_time or len(set(seconds)) <= MOST_SERIES):
            groups, columns = seconds, columns[:1]
        else:
            x_title, names = f"{x_title}, {table.columns[key].name}", list(map(_joined, names, seconds))
    names = names if groups else _distinct(names, [row.number for _, row in rows])
    headings = _distinct([column.name for column in table.columns], range(1, len(table.columns) + 1))
    cells = []
    for place, (index, row) in enumerate(rows):
        for n in columns:
            series = names[place] if turned else groups[place] if groups else headings[n]
            label = headings[n] if turned else names[place]
            cells.append(Cell(series, label, row.values[n], table_shape.unit_at(table, row, n), index, n))
    if turned:
        return Layout(cells, "", across, turned, comparison)
    return Layout(cells, x_title, in_time or (table.columns[x].kind == "number" and bool(scaled(names))))


def _joined(name: str, part: str) -> str:
    return f"{name}-{part:0>2}" if name.isdecimal() and part.isdecimal() else f"{name} {part}".strip()


def _distinct(names: list[str], numbers: Sequence[int]) -> list[str]:
    """Values are never added up, so rows or columns of one name are told apart by their numbers."""
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} #{n}" for name, n in zip(names, numbers, strict=True)]
