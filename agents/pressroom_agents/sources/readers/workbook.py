"""Spreadsheets."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal, localcontext
from io import BytesIO
from typing import IO, NamedTuple

from lxml import etree
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from pressroom_agents.sources.blocks import Block, Grid, Notice, Source
from pressroom_agents.sources.formats import suffix
from pressroom_agents.sources.tabular.amounts import with_unit
from pressroom_agents.sources.tabular.columns import UNIT
from pressroom_agents.sources.tabular.grid import check_size

_DEFAULT_NAME = re.compile(r"(?i)(?:sheet|工作表|data) ?\d*")
_BUILT_IN = {"1": "0", "2": "0.00", "3": "0", "4": "0.00", "9": "0%", "10": "0.00%"}
_BUILT_IN |= {"5": "$0", "6": "$0", "7": "$0.00", "8": "$0.00", "37": "0", "38": "0", "39": "0.00", "40": "0.00"}
_CELL_NAME = re.compile(r"([A-Z]+)(\d+)")
_MARKED_NUMBER = re.compile(r"\D{0,4}\d{1,15}[.,][\d.,]{1,20}\D{0,4}")
_SAFE = etree.XMLParser(resolve_entities=False)


class Format(NamedTuple):
    sign: str = ""  # percent, currency or another unit
    places: int | None = None
    percent: bool = False  # it shows a hundred times the value, which a quoted "%" does not


_GENERAL = Format()


def blocks(source: Source) -> Iterator[Block]:
    name, data = source.name, source.data
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    size = 0
    with zipfile.ZipFile(BytesIO(data)) if suffix(name) in (".xlsx", ".xlsm") else nullcontext() as archive:
        parts, formats = (_sheet_parts(archive), _formats(archive)) if archive else ({}, {})
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                yield Notice(sheet.name, "this sheet is hidden, and is left out. Unhide it to use it.")
                continue
            units: dict[tuple[int, int], Format] = {}
            if archive and sheet.name in parts:
                with archive.open(parts[sheet.name]) as part:
                    units, unread, hidden, area = _scan(part, formats, name)
                check_size(name, size := size + area)
                if hidden:
                    cause = f"hidden or filtered rows and columns are read like any other ({len(hidden)} in all)."
                    yield Notice(f"{sheet.name}, {hidden[0]}", f"{cause} Delete any that should not count.")
                if unread:
                    mend = "Open the file in a spreadsheet, mend any errors, and save it."
                    yield Notice(
                        f"{sheet.name}, cell {unread[0]}", f"a formula has no result ({len(unread)} in all). {mend}"
                    )
            grid = _grid(workbook, sheet.name, units, name)
            if not archive and any(re.match(r"-?0\.\d+$", cell) for row in grid.rows for cell in row):
                cause = "a cell shown as 12% is read as 0.12 from this kind of file."
                yield Notice(sheet.name, f"{cause} If the sheet has percentages, save it as XLSX.")
            yield grid


def _grid(workbook: CalamineWorkbook, tab: str, units: dict[tuple[int, int], Format], name: str) -> Grid:
    merges = suffix(name) != ".ods"  # Calamine does not read them there
    sheet = workbook.get_sheet_by_name(tab, load_merged_cells=merges)
    values = sheet.to_python(skip_empty_area=False)
    rows = [
        [cell_text(value, units.get((y, x), _GENERAL)) for x, value in enumerate(row)] for y, row in enumerate(values)
    ]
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


def cell_text(value: object, shown: Format = _GENERAL) -> str:
    """A typed value as text that reads back the same."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        number = Decimal(f"{value:.15g}").scaleb(2 * shown.percent).normalize()
        # Nobody typed or saw the endless decimals of a quotient.
        if shown.places is not None and len(f"{number:f}".partition(".")[2]) > max(6, shown.places):
            with localcontext(rounding=ROUND_HALF_UP):
                return with_unit(f"{number:.{shown.places}f}", shown.sign)
        return with_unit(f"{number:f}", shown.sign)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value)


# Calamine gives values alone. What a reader of the sheet also sees (12% for 0.12) is in the file's XML.


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = etree.fromstring(archive.read("xl/_rels/workbook.xml.rels"), _SAFE)
    paths = {link.get("Id"): "xl/" + link.get("Target").removeprefix("/xl/") for link in links}
    sheets = etree.fromstring(archive.read("xl/workbook.xml"), _SAFE).iter("{*}sheet")
    return {sheet.get("name"): paths[sheet.xpath("string(@*[local-name()='id'])")] for sheet in sheets}


def _formats(archive: zipfile.ZipFile) -> dict[str, Format]:
    """By the number of a cell's style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = etree.fromstring(archive.read("xl/styles.xml"), _SAFE)
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iter("{*}numFmt")}
    used = (codes.get(each.get("numFmtId")) for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number): _format(code) for number, code in enumerate(used) if code}


def _format(code: str) -> Format:
    code = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", code)
    digits, currency = re.sub(r'"[^"]*"|\\.', "", code), re.search(r"(?:NT|US|HK)?\$|[€£¥]", code)
    places = None if "E" in digits else re.search(r"0(?:\.([0#]+))?(?![0#.,])", digits)
    # A unit after commas names the thousands that the format divides by, and the value is not divided.
    after = re.search(r'[0#](?:\\? )?" ?([^"]{1,12})"', code)
    unit = after[1] if after and UNIT.fullmatch(after[1]) else ""
    return Format(
        "%" if "%" in digits else currency[0] + unit if currency else unit,
        len(places[1] or "") if places else None,
        "%" in digits,
    )


def _scan(
    part: IO[bytes], formats: dict[str, Format], name: str
) -> tuple[dict[tuple[int, int], Format], list[str], list[str], int]:
    """A sheet's formats, formulas with no result, hidden parts and area, which is refused before it is built."""
    units, unread, hidden, height, width = {}, [], [], 0, 0
    for _, row in etree.iterparse(part, tag=("{*}col", "{*}row"), resolve_entities=False):
        if row.get("hidden") in ("1", "true") and (row.get("min") or any(map(len, row))):
            hidden.append(f"column {row.get('min')}" if row.get("min") else f"row {row.get('r')}")
        for cell in row:
            if len(cell) and (named := _CELL_NAME.fullmatch(cell.get("r", ""))):
                column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(named[1])))
                height, width = max(height, int(named[2])), max(width, column)
                if shown := formats.get(cell.get("s")):
                    units[int(named[2]) - 1, column - 1] = shown
                if cell.get("t") == "e" or (
                    cell[0].tag.endswith("}f") and cell.get("t") != "str" and not cell.findtext("{*}v")
                ):
                    unread.append(named[0])
        check_size(name, height * width)
        row.clear()
    return units, unread, hidden, height * width
