"""What a table's shape says about how to chart it: which way time runs, and what its rows and columns are."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pressroom_agents.sources.tabular.tables import unit_of
from specs.fact import Row, Table

_PERIOD = re.compile(
    r"(?i)(?:(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|[QH][1-4]|FY ?\d\d(?!\d)|(?:FY)?(?:1[5-9]|20)\d\d(?:[-/–]\d\d?){0,2}s?|(?:week|day|month) \d\d?"
    r"|(?:民國|第)?[\d一二三四五六七八九十]{1,4}(?:年[度代]?|月份?|[日季週周])|(?:星期|週)[一二三四五六日])"
    r"[ .,/-]?){1,3}"
)
_PART_OF_YEAR = re.compile(r"(?i)^(?:month|quarter|qtr|week|day|half)$|^(?:月份?|季別?|季度|日)$")
_MEASURES = re.compile(r"(?i)^(?:spec(?:ification)?s?|metrics?|features?|measures?|indicators?|kpis?)$|規格|指標")
_LONGEST_COMPARISON = 60


def data_rows(table: Table) -> list[tuple[int, Row]]:
    """Those that are not totals, unless there is nothing else."""
    return [(index, row) for index, row in enumerate(table.rows) if not row.total] or list(enumerate(table.rows))


def are_periods(labels: Iterable[str]) -> bool:
    return all(len(label) < 30 and _PERIOD.fullmatch(label) for label in labels)


def is_time(table: Table, column: int) -> bool:
    cells = {row.cells[column] for _, row in data_rows(table)} - {""}
    return table.columns[column].kind in ("year", "date") or (bool(cells) and are_periods(cells))


def is_part_of_year(table: Table, column: int) -> bool:
    return bool(_PART_OF_YEAR.search(table.columns[column].name))


def value_columns(table: Table, x: int) -> list[int]:
    """Those with something to plot. A comparison's columns count even if most of their cells are words."""
    return [
        n
        for n, column in enumerate(table.columns)
        if n != x
        and column.kind in ("number", "text")
        and any(row.values[n] is not None for _, row in data_rows(table))
    ]


def is_counter(table: Table, column: int) -> bool:
    """1, 2, 3…, or the table's own dates over again as decimals."""
    values = [row.values[column] for _, row in data_rows(table)]
    steps = all(a is not None and b == a + 1 for a, b in pairwise(values)) and len(values) > 3 and values[0] in (0, 1)
    return steps or bool(
        re.search(r"(?i)\b(?:date|year)$", table.columns[column].name) and (values[0] or 0) // 1000 in (1, 2)
    )


def unit_at(table: Table, row: Row, column: int) -> str:
    """Some tables keep each row's unit in a column of its own."""
    apart = (
        row.cells[n]
        for n, each in enumerate(table.columns)
        if each.name.lower() in ("unit", "units", "單位") and each.kind == "text" and n != table.label
    )
    return unit_of(table, row, column) or next((unit for unit in apart if len(unit) <= 12), "")


def is_comparison(table: Table, x: int, columns: Sequence[int]) -> bool:
    """Each row is a different measure, as in a product's specifications."""
    rows = [row for _, row in data_rows(table)]
    if len(rows) > _LONGEST_COMPARISON or is_time(table, x):
        return False
    units = [{unit_at(table, row, n) for row in rows if row.values[n] is not None} for n in columns]
    # One column of "10%, 12, 13%" is careless. Every column mixed in that way is a row with no unit.
    mixed = any(len(each - {""}) > 1 for each in units) or (len(units) > 1 and all(len(each) > 1 for each in units))
    return mixed or (len(columns) > 1 and bool(_MEASURES.search(table.columns[x].name)))


def runs_across(table: Table, x: int, columns: Sequence[int]) -> bool:
    """Time runs along the heading: a column a year."""
    return len(columns) > 1 and are_periods(table.columns[n].name for n in columns) and not is_time(table, x)


def second_key(table: Table, x: int, columns: Sequence[int]) -> int | None:
    """The column that tells apart rows with the same label: a month beside a year, or a country."""
    rows = [row for _, row in data_rows(table) if row.cells[x]]
    if len({row.cells[x] for row in rows}) == len(rows):
        return None
    keys = (
        n
        for n, each in enumerate(table.columns)
        if n != x and n not in columns and (each.kind != "number" or is_part_of_year(table, n))
    )
    return next((n for n in keys if len({(row.cells[x], row.cells[n]) for row in rows}) == len(rows)), None)
