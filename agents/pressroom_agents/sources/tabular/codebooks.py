"""Tables that describe other tables, with a row for each of their columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pressroom_agents.sources.tabular.columns import MISSING
from specs.fact import Table

_UNIT_HEADING = re.compile(r"(?i)units?(?: of measure(?:ment)?)?|單位")
_DESCRIPTION_HEADING = re.compile(r"(?i)description|definition|meaning|說明|定義|描述")
_LONGEST = 3000  # rows; no table has more columns
_NAMING_COLUMNS = 3  # the names stand near the left


class Entry(NamedTuple):
    description: str
    unit: str


class Codebook(NamedTuple):
    table: Table
    entries: dict[str, Entry]  # by the name of a column, in lower case


def codebooks(tables: Sequence[Table]) -> list[Codebook]:
    """Every way in which a table could be one. Only another table's headings show whether it is."""
    return [
        Codebook(table, _entries(table, x))
        for table in tables
        if len(table.rows) <= _LONGEST and len(table.columns) > 1
        for x, column in enumerate(table.columns[:_NAMING_COLUMNS])
        if column.kind == "text"
    ]


def entries_for(table: Table, books: Sequence[Codebook]) -> dict[str, Entry]:
    """The entries of the codebook that names most of a table's columns. A private one describes only private tables."""
    names = {column.name.lower() for column in table.columns}
    usable = [book for book in books if book.table is not table and (table.internal or not book.table.internal)]
    best = max((book.entries for book in usable), key=lambda entries: len(names & entries.keys()), default={})
    named = len(names & best.keys())
    return best if named >= max(2, len(names) / 2) else {}


def _entries(table: Table, naming: int) -> dict[str, Entry]:
    texts = [x for x, column in enumerate(table.columns) if x != naming and column.kind == "text"]
    unit = next((x for x in texts if _UNIT_HEADING.fullmatch(table.columns[x].name)), None)
    others = [x for x in texts if x != unit]
    headed = [x for x in others if _DESCRIPTION_HEADING.search(table.columns[x].name)]
    described = max(headed or others, key=lambda x: sum(len(row.cells[x]) for row in table.rows), default=None)
    if described is None and unit is None:
        return {}
    entries: dict[str, Entry] = {}
    for row in table.rows:
        cells = [row.cells[x] if x is not None else "" for x in (described, unit)]
        entry = Entry(*("" if cell.lower() in MISSING else cell for cell in cells))
        name = row.cells[naming].lower()
        # One name with two meanings, as in a codebook of several files, settles nothing.
        entries[name] = entry if entries.get(name, entry) == entry else Entry("", "")
    return entries
