"""Slips in headings, lists, tables and code fences."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from pressroom_agents.language.words import HAN
from pressroom_agents.markdown.proof.slip import Slip
from pressroom_agents.markdown.tree import Node, walk

_HASHES = re.compile(r"[ >]*(#{1,6})\s")
_ITEM = re.compile(r"[ >]*(?:(\d+)[.)]|([-+*]))")
_FENCE = re.compile(r"[ >]*(`{3,}|~{3,})")
_BAR = re.compile(r"(?<!\\)\|")
_BARRED = re.compile(r" *\|.*\|(?: *\[\^[^\]]*\])* *")
_RULED = re.compile(r"[ |:]*-[ |:-]*")
_LINE_STARTS = (
    (re.compile(r"(#{2,6})(?=[^\W\d])"), r"\1 ", "Put a space after the heading's # marks."),
    (re.compile(r"[•●‧・] *(?=\S)"), "- ", "Start a list item with “- ”."),
    (re.compile(rf"(-|\d{{1,2}}\.)(?=[{HAN}])(?![萬億兆千百])"), r"\1 ", "Put a space after the list marker."),
)


def layout_slips(markdown: str, blocks: list[Node]) -> Iterator[Slip]:
    nodes = list(walk(blocks))
    yield from _headings(markdown, [node for node in nodes if node.kind == "heading"])
    yield from _bullets(markdown, blocks)
    for node in nodes:
        if node.kind == "list" and node.number is not None:
            yield from _numbering(markdown, node)
        elif node.kind == "table":
            yield from _rows(markdown, node)
        elif node.kind == "code_block":
            yield from _fence(markdown, node)
    for node in blocks:
        if node.kind == "paragraph":
            yield from _meant_as_blocks(markdown, node)


def _headings(markdown: str, headings: list[Node]) -> Iterator[Slip]:
    above: list[tuple[int, int]] = []  # each open heading's level as written, and as it should be
    for heading in headings:
        written = level = heading.number or 1
        while above and above[-1][0] >= written:
            level = min(level, above.pop()[1])
        level = min(written, above[-1][1] + 1) if above else level
        above.append((written, level))
        if level != written and (hashes := _HASHES.match(markdown, heading.span[0])):
            yield Slip(hashes.span(1), "#" * level, f"This heading skips a level: make it level {level}.")


def _bullets(markdown: str, blocks: list[Node]) -> Iterator[Slip]:
    """A change of bullet starts a new list, which nobody means."""
    for bulleted, run in groupby(blocks, lambda node: node.kind == "list" and node.number is None):
        items = (item for node in run for item in node.children) if bulleted else ()
        marks = [mark for item in items if (mark := _ITEM.match(markdown, item.span[0]))]
        for mark in marks:
            if mark[2] != marks[0][2]:
                yield Slip(mark.span(2), marks[0][2], "Use one kind of bullet in a list.")


def _numbering(markdown: str, node: Node) -> Iterator[Slip]:
    marks = [mark for item in node.children if (mark := _ITEM.match(markdown, item.span[0])) and mark[1]]
    if len(marks) == len(node.children) and len({mark[1] for mark in marks}) > 1:  # all "1." is Markdown's own idiom
        for before, mark in pairwise(marks):
            if int(mark[1]) != int(before[1]) + 1:
                yield Slip(mark.span(1), None, f"This list goes from {before[1]} to {mark[1]}.")


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip(" >"))
    # A row need not open or close with a bar. Where it does, the piece outside is no cell.
    start = 0 if cells[0] else 1
    end = len(cells) if cells[-1] else len(cells) - 1
    return cells[start:end]


def _rows(markdown: str, table: Node) -> Iterator[Slip]:
    columns = len(table.children[0].children)
    for row in table.children[1:]:
        line = markdown[slice(*row.span)].rstrip()
        cells, end = _cells(line), row.span[0] + len(line)
        reason = f"The table has {columns} columns, and this row has {len(cells)}."
        if len(cells) == columns + 1 and re.fullmatch(r"(?: *\[\^[^\]]*\])+ *", cells[-1]):
            start = row.span[0] + len(line[: line.rindex(cells[-1]) - 1].rstrip())
            yield Slip((start, end), cells[-1].strip() + " |", "Put the row's citation inside its last cell.")
        elif len(cells) != columns:
            yield Slip((row.span[0], end), None, reason)  # only the author knows which column is meant


def _fence(markdown: str, block: Node) -> Iterator[Slip]:
    written = markdown[slice(*block.span)]
    if (fence := _FENCE.match(written)) and not block.text.startswith(written.partition("\n")[0].strip(" >\r")):
        _, newline, last = written.rpartition("\n")
        if not newline or not re.fullmatch(rf"[ >\t]*{fence[1]}{fence[1][0]}*\s*", last):
            yield Slip((block.span[1],) * 2, "\n" + fence[0], "This code block is never closed.")


def _meant_as_blocks(markdown: str, paragraph: Node) -> Iterator[Slip]:
    """Lines that were meant as a heading, a list or a table, and that Markdown runs into a paragraph."""
    lines = list(re.compile(r"[^\r\n]+").finditer(markdown, *paragraph.span))
    if any(node.kind == "code" and "\n" in markdown[slice(*node.span)] for node in walk(paragraph.children)):
        return
    for line in lines:
        for pattern, mend, reason in _LINE_STARTS:
            if match := pattern.match(markdown, *line.span()):
                yield Slip(match.span(), match.expand(mend), reason)
    for barred, run in groupby(lines, lambda line: bool(_BARRED.fullmatch(line[0]))):
        head, *rows = run
        if barred and rows and not head[0].startswith("    "):
            end = rows[0].end() if _RULED.fullmatch(rows[0][0]) else head.end()
            rule = "\n|" + " --- |" * len(_cells(head[0]))
            if markdown[head.end() : end] != rule:
                yield Slip((head.end(), end), rule, "A table needs a rule under its head, with one cell a column.")
