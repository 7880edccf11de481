"""What the sources say about a table's columns: "The Mean column of levels.csv is the yearly average, in ppm"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from pressroom_agents.sources.tabular.columns import UNIT
from specs.fact import Column, Fact, Table

_ABOUT_COLUMNS = re.compile(r"(?i)\bcolumns?\b|\bfields?\b|欄|\.(?:[ct]sv|xlsx?|jsonl?)\b|單位|\bunits?\b")
_FILE = re.compile(r"(?i)(?<![\w.-])[\w.-]{1,100}\.(?:[ct]sv|xlsx?|jsonl?)\b", re.ASCII)
_UNIT_SAID = re.compile(
    r"(?:\bin|\b[Uu]nits?(?: is|:)) ((?:[^\s,.;:()]{1,20} ){0,3}?[^\s,.;:()]{1,20})"
    r"(?: \(([^()]{1,12})\))?(?=[,.;:)]| and |$)"
    r"|單位(?:[為是]|[:：]) ?「?([^\s，。；、）」]{1,12})"
    r"|以([^\s，。；、]{1,8}?)(?:為單位|計)|[(（]([^()（）]{1,16})[)）]"
)
_MOST_SENTENCES = 200


def described(tables: Sequence[Table], facts: Sequence[Fact]) -> list[Table]:
    """The tables, with the meanings and units that the facts give their columns."""
    by_file: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts if tables else ():
        if fact.kind == "passage" and _ABOUT_COLUMNS.search(f"{fact.text} {fact.context}"):
            files = _FILE.findall(fact.text) or _FILE.findall(fact.context)
            for file in files or [""]:
                by_file[file.lower()].append(fact)
    result = []
    for table in tables:
        name = PurePosixPath(table.source).name.lower()
        named = [*by_file.get(name, []), *(by_file.get("", [])[:_MOST_SENTENCES] if len(tables) < 200 else [])]
        columns = [_column(column, table, named[:_MOST_SENTENCES]) for column in table.columns]
        result.append(table.model_copy(update={"columns": columns}))
    return result


def _column(column: Column, table: Table, facts: list[Fact]) -> Column:
    for fact in facts:
        if found := _mention(column.name, fact.text):
            # A sentence may go on to the next column and its unit.
            others = [_mention(other.name, fact.text[found.end() :]) for other in table.columns if other != column]
            end = found.end() + min((other.start() for other in others if other), default=len(fact.text))
            unit = _unit(fact.text[found.end() : end]) if column.kind == "number" else ""
            return column.model_copy(update={"description": fact.text, "unit": column.unit or unit})
    return column


def _mention(name: str, text: str) -> re.Match[str] | None:
    """Where a text speaks of a column, and does not merely use the same word."""
    if name.lower() not in text.lower():
        return None
    name = re.escape(name)
    return re.search(
        rf"(?i)(?<![a-z0-9_]){name}[`\"”」』]? ?(?:column|field|欄)"
        rf"|(?:column|field|欄位) ?[`\"“「『]?{name}(?![a-z0-9_])"
        rf"|[`「『]{name}[`」』]|^{name} ?(?:[:：(（]|[-–—] |is (?:given |measured )?in )"
        rf"|(?:^|[，；、的]){name}的?單位",
        text,
    )


def _unit(text: str) -> str:
    for found in _UNIT_SAID.finditer(text):
        spelled, short, wide, measured, bracketed = found.groups()
        for candidate in (short, spelled, bracketed, measured):
            if candidate and UNIT.fullmatch(candidate):
                return candidate
        if wide:
            return wide
    return ""
