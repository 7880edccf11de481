"""Spreadsheets."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime
from decimal import Decimal
from io import BytesIO
from typing import IO

from lxml import etree
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from pressroom_agents.sources.amounts import with_unit
from pressroom_agents.sources.blocks import Block, Grid, Notice
from pressroom_agents.sources.formats import suffix
from pressroom_agents.sources.grid import check_size

_DEFAULT_NAME = re.compile(r"(?i)(?:sheet|工作表|data) ?\d*")
_PERCENT_FORMATS = {"9": "%", "10": "%"}
_CELL_NAME = re.compile(r"([A-Z]+)(\d+)")
_MARKED_NUMBER = re.compile(r"\D{0,4}\d{1,15}[.,][\d.,]{1,20}\D{0,4}")
_SAFE = etree.XMLParser(resolve_entities=False)


def blocks(name: str, data: bytes) -> Iterator[Block]:
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    size = 0
    with zipfile.ZipFile(BytesIO(data)) if suffix(name) in (".xlsx", ".xlsm") else nullcontext() as archive:
        parts, signs = (_sheet_parts(archive), _signs(archive)) if archive else ({}, {})
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                yield Notice(sheet.name, "this sheet is hidden, and is left out. Unhide it to use it.")
                continue
            units: dict[tuple[int, int], str] = {}
            if archive and sheet.name in parts:
                with archive.open(parts[sheet.name]) as part:
                    units, unread, area = _scan(part, signs, name)
                check_size(name, size := size + area)
                if unread:
                    mend = "Open the file in a spreadsheet, mend any errors, and save it."
                    yield Notice(
                        f"{sheet.name}, cell {unread[0]}", f"a formula has no result ({len(unread)} in all). {mend}"
                    )
            yield _grid(workbook, sheet.name, units, name)


def _grid(workbook: CalamineWorkbook, tab: str, units: dict[tuple[int, int], str], name: str) -> Grid:
    merges = suffix(name) != ".ods"  # Calamine does not read them there
    sheet = workbook.get_sheet_by_name(tab, load_merged_cells=merges)
    values = sheet.to_python(skip_empty_area=False)
    rows = [[cell_text(value, units.get((y, x), "")) for x, value in enumerate(row)] for y, row in enumerate(values)]
    merged = sheet.merged_cell_ranges if merges else []
    check_size(name, sum(min(bottom, len(rows)) - top for (top, _), (bottom, _) in merged))
    for (top, x), (bottom, _) in merged:
        # A label merged over several rows names each of them; a merged figure counts once.
        if top < len(rows) and x < len(rows[top]) and (x == 0 or isinstance(values[top][x], str)):
            for row in rows[top + 1 : bottom + 1]:
                row[x] = rows[top][x]
    as_text = any(isinstance(value, str) and _MARKED_NUMBER.fullmatch(value) for row in values for value in row)
    title = "" if _DEFAULT_NAME.fullmatch(sheet.name) else sheet.name
    return Grid(rows, sheet.name, title, "usually point" if as_text else "point")


def cell_text(value: object, sign: str = "") -> str:
    """A typed value as text that reads back the same. `sign` is the percent or currency sign of its format."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        number = Decimal(f"{value:.15g}").scaleb(2 if sign == "%" else 0).normalize()
        return with_unit(f"{number:f}", sign)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value)


# Calamine gives values alone. What a reader of the sheet also sees (12% for 0.12) is in the file's XML.


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = etree.fromstring(archive.read("xl/_rels/workbook.xml.rels"), _SAFE)
    paths = {link.get("Id"): "xl/" + link.get("Target").removeprefix("/xl/") for link in links}
    sheets = etree.fromstring(archive.read("xl/workbook.xml"), _SAFE).iter("{*}sheet")
    return {sheet.get("name"): paths[sheet.xpath("string(@*[local-name()='id'])")] for sheet in sheets}


def _signs(archive: zipfile.ZipFile) -> dict[str, str]:
    """By the number of a cell's style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = etree.fromstring(archive.read("xl/styles.xml"), _SAFE)
    formats = _PERCENT_FORMATS | dict.fromkeys("5678", "$")
    for each in styles.iter("{*}numFmt"):
        code = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", each.get("formatCode", ""))
        sign = re.search(r"(?:NT|US|HK)?\$|[€£¥]", code)
        formats[each.get("numFmtId")] = "%" if "%" in re.sub(r'"[^"]*"|\\.', "", code) else sign[0] if sign else ""
    return {str(i): formats.get(each.get("numFmtId"), "") for i, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))}


def _scan(part: IO[bytes], signs: dict[str, str], name: str) -> tuple[dict[tuple[int, int], str], list[str], int]:
    """The signs of a sheet's cells, its formulas with no result, and its area, which is refused before it is built."""
    units, unread, height, width = {}, [], 0, 0
    for _, row in etree.iterparse(part, tag="{*}row", resolve_entities=False):
        for cell in row:
            if len(cell) and (named := _CELL_NAME.fullmatch(cell.get("r", ""))):
                column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(named[1])))
                height, width = max(height, int(named[2])), max(width, column)
                if sign := signs.get(cell.get("s")):
                    units[int(named[2]) - 1, column - 1] = sign
                if cell.get("t") == "e" or (
                    cell[0].tag.endswith("}f") and cell.get("t") != "str" and not cell.findtext("{*}v")
                ):
                    unread.append(named[0])
        check_size(name, height * width)
        row.clear()
    return units, unread, height * width
