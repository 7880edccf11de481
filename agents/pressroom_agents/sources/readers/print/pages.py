"""Pages joined into running text and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from pressroom_agents.sources.blocks import Block, Grid, Heading, Notice
from pressroom_agents.sources.readers import markdown
from pressroom_agents.sources.readers.layout import BULLET, Line, Run, prose
from pressroom_agents.sources.readers.print.boxes import Box, Page
from pressroom_agents.sources.readers.print.furniture import take_furniture
from pressroom_agents.sources.readers.print.tables import Printed, continues, take_tables

_MONOSPACE = re.compile("mono|courier|consol|menlo")
_BOLD = re.compile("bold|black|medi|cmbx")
_ENDED = re.compile(r"[.!?:。！？：][\"”」)）]?$")
_CONTINUED_LINES = 3  # a note may stand under a table that goes on
_CONTINUED = re.compile(r"(?i)\bcont(?:inued|\.|['’]?d)|[續续]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]{3}")
_LONGEST_TITLE = 400
_HEADING_SIZE = 1.12  # times the size of the body's type
_ACROSS, _DOWN = 60, 30  # points: lines that start this near each other are in one column, or at one height
_DOUBTFUL_PREFIXES = ("re", "co")  # "re-sign" and "resign" are both words


@dataclass(slots=True)
class _Page:
    number: int
    rows: list[list[Box]]  # its lines of prose, in the order written


@dataclass(slots=True)
class _Placed:
    table: Printed
    first: int  # page
    last: int
    above: str  # what stands over its first part


def blocks_on(pages: list[Page]) -> Iterator[Block]:
    heads = take_furniture(pages)
    backwards = (page for page in pages if any(_RIGHT_TO_LEFT.search(box.text) for box in page.boxes))
    if page := next(backwards, None):
        yield Notice(f"p. {page.number}", "Words in right-to-left scripts may be out of order. Give the file as DOCX.")
    yield from _body(pages)
    if heads:
        yield Heading(0, "")
        yield from heads


def _body(pages: list[Page]) -> Iterator[Block]:
    fonts = Counter[str]()
    for box in (box for page in pages for box in page.boxes):
        fonts[box.font] += len(box.text)
    if not fonts:
        return
    font = fonts.most_common(1)[0][0]
    written = [_Page(page.number, _rows(page.boxes)) for page in pages]
    texts = (" ".join(box.text for box in row) for page in written for row in page.rows if not _is_code(row[0], font))
    if markdown.is_markdown("\n".join(texts)):
        typed, places = zip(*_typed(written), strict=True)
        yield from markdown.parse("\n".join(typed), places)
        return
    tables, rest = _tables(pages, font)
    lines = list(_lines(rest, font))
    _rejoin_words([line for line, _ in lines])
    waiting: list[Line] = []
    for line, position in lines:
        while tables and (tables[0].first, tables[0].table.order) < position:
            yield from prose(waiting)
            yield _grid(tables.pop(0))
            waiting = []
        if line.text:
            waiting.append(line)
    yield from prose(waiting)
    yield from map(_grid, tables)


def _tables(pages: list[Page], font: str) -> tuple[list[_Placed], list[_Page]]:
    placed: list[_Placed] = []
    rest = []
    open_ended: _Placed | None = None
    for page in pages:
        code = [box for box in page.boxes if _is_code(box, font) and not page.rules.upright]
        others = [box for box in page.boxes if not _is_code(box, font) or page.rules.upright]
        tables, boxes = take_tables(others, page.rules, open_ended.table if open_ended else None)
        rest.append(_Page(page.number, _rows(sorted([*boxes, *code], key=lambda box: box.order))))
        lowest = min(tables, key=lambda each: each.frame.bottom, default=None)
        going_on, open_ended = open_ended, None
        for table in tables:
            if going_on and continues(table, going_on.table) and _opens_a_column(table, tables, rest[-1], going_on):
                repeats_heading = not table.names and table.rows[0] == going_on.table.rows[0]
                going_on.table.rows += table.rows[1:] if repeats_heading else table.rows
                going_on.last = page.number
            else:
                placed.append(going_on := _Placed(table, page.number, page.number, _above(table, rest[-1])))
            below = [line for line in _in_column(table, rest[-1]) if line[0].middle < table.frame.bottom]
            if len(below) > _CONTINUED_LINES:
                going_on = None
            elif table in (lowest, tables[-1]):
                open_ended = going_on
    return placed, rest


def _in_column(table: Printed, page: _Page) -> list[list[Box]]:
    return [row for row in page.rows if row[0].left < table.frame.right and table.frame.left < row[-1].right]


def _above(table: Printed, page: _Page) -> str:
    return " ".join(box.text for row in _in_column(table, page) for box in row if box.middle > table.frame.top)


def _opens_a_column(table: Printed, tables: list[Printed], page: _Page, before: _Placed) -> bool:
    """Tables of one form may follow each other, each under its own title. So nothing new may stand above it."""
    frame = table.frame
    if any(
        each.frame.top > frame.top and each.frame.left < frame.right and frame.left < each.frame.right
        for each in tables
    ):
        return False
    above = _above(table, page)
    return above in ("", before.above) or (len(above) < _LONGEST_TITLE and bool(_CONTINUED.search(above)))


def _grid(placed: _Placed) -> Grid:
    table = placed.table
    place = f"p. {placed.first}" if placed.first == placed.last else f"p. {placed.first}–{placed.last}"
    return Grid([table.names, *table.rows] if table.names else table.rows, place, table.title, headed=bool(table.names))


def _rows(boxes: list[Box]) -> list[list[Box]]:
    """In the order written, which keeps columns of prose apart."""
    rows: list[list[Box]] = []
    for box in boxes:
        last = rows[-1][-1] if rows else None
        if last and box.left >= last.right - 1 and abs(box.middle - last.middle) < max(box.size, last.size) * 0.6:
            rows[-1].append(box)
        else:
            rows.append([box])
    return rows


def _is_code(box: Box, usual_font: str) -> bool:
    if not _MONOSPACE.search(box.font) or _MONOSPACE.search(usual_font):
        return False
    return abs((box.right - box.left) / len(box.text) / box.size - 0.58) < 0.06


def _lines(pages: list[_Page], font: str) -> Iterator[tuple[Line, tuple[int, int]]]:
    """Each with its page and its order there."""
    rows = [row for page in pages for row in page.rows]
    sizes = Counter[float]()
    for box in (box for row in rows for box in row):
        sizes[box.size] += len(box.text)
    size = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted({round(each) for each in sizes if each > _HEADING_SIZE * size}, reverse=True)
    pitch = _pitch(rows)
    before: Box | None = None
    for page in pages:
        edges, starts = _right_edges(page), _starts(page)
        for row in page.rows:
            box = replace(row[1], left=row[0].left) if len(row) == 2 and len(row[0].text) == 1 else row[0]
            level = 0
            if box.size > _HEADING_SIZE * size and any(map(str.isalpha, box.text)):
                level = larger.index(round(box.size)) + 1
            apart = before is None or _is_apart(before, box, pitch, _edge(before, edges, starts))
            runs = [Run(each.text, each.left, each.right) for each in row]
            plain = bool(larger) and not (_BOLD.search(box.font) and box.font != font)
            yield Line(runs, f"p. {page.number}", apart, level, _is_code(box, font), plain), (page.number, box.order)
            before = (
                box if len(row) == 1 else replace(box, text=row[-1].text, right=row[-1].right, bottom=row[-1].bottom)
            )


def _pitch(rows: list[list[Box]]) -> float:
    """The usual step from one line of a paragraph to the next, in type sizes."""
    steps = sorted(
        (a[0].bottom - b[0].bottom) / b[0].size
        for a, b in pairwise(rows)
        if not _ENDED.search(a[-1].text) and len(a) == 1
    )
    steps = [step for step in steps if 0.8 < step < 3]
    return steps[len(steps) // 3] if steps else 1.4


def _right_edges(page: _Page) -> Counter[int]:
    """How far the text reaches in each column, by about where its lines start."""
    edges = Counter[int]()
    for row in page.rows:
        for near in (-1, 0, 1):
            start = round(row[0].left / _ACROSS) + near
            edges[start] = max(edges[start], round(row[-1].right))
    return edges


def _starts(page: _Page) -> dict[int, set[int]]:
    """Where long lines start, by about how high on the page they stand."""
    starts = defaultdict[int, set[int]](set)
    for box, *others in page.rows:
        if not others and box.right - box.left > 10 * box.size:
            for near in (-1, 0, 1):
                starts[round(box.top / _DOWN) + near].add(round(box.left - 2 * box.size))
    return starts


def _edge(line: Box, edges: Counter[int], starts: dict[int, set[int]]) -> float:
    """How far a line could have run: to the page's margin, or to a column of text that stands beside it."""
    beside = (start for start in starts.get(round(line.top / _DOWN), ()) if start > line.right - 2 * line.size)
    return min([edges[round(line.left / _ACROSS)], *beside])


def _is_apart(before: Box, box: Box, pitch: float, edge: float) -> bool:
    if abs(before.size - box.size) > 0.1 * box.size:
        return True
    step = (before.bottom - box.bottom) / box.size
    if step > 1.25 * pitch and step > 0:
        return True
    if box.text[0].islower():
        return False
    # A line that had room for the next word ended on purpose.
    word = box.text.partition(" ")[0]
    room = edge - before.right > box.size * (0.6 * len(word) + 2 if word.isascii() else 3)
    narrow = len(before.text.encode()) < 40 and not before.text.endswith(",")
    indented = box.left - before.left > box.size and not BULLET.match(before.text)
    return room or narrow or bool(_ENDED.search(before.text) and (step < 0 or indented))


def _rejoin_words(lines: list[Line]) -> None:
    """A hyphen at a line's end is dropped only where the document shows that the typesetter put it there."""
    words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", " ".join(line.text for line in lines).lower()))
    broken = []
    for line, following in pairwise(lines):
        head = re.search(r"([A-Za-z]+)-$", line.text[-30:])
        tail = re.match(r"([a-z]+)\S* ?", following.text)
        if head and tail and len(following.runs) == 1 and not line.code:
            broken.append((line, following, head[1].lower(), tail))
    hyphenates = any(words[one + tail[1]] for _, _, one, tail in broken)
    for line, following, one, tail in broken:
        other = tail[1]
        two_words = all(len(half) > 3 and words[half] > 1 for half in (one, other))
        two_words |= min(len(one), len(other)) > 4 and max(words[one], words[other]) > 1
        unproven = not words[one + other] and (two_words or one in _DOUBTFUL_PREFIXES or not hyphenates)
        compound = words[f"{one}-{other}"] or unproven
        if line.text:
            line.runs[-1].text = line.runs[-1].text[: None if compound else -1] + tail[0].strip()
            following.runs[0].text = following.runs[0].text[tail.end() :]


def _typed(pages: list[_Page]) -> Iterator[tuple[str, str]]:
    """The lines of Markdown that was printed as it is, with their indents and the blank lines between them."""
    pitch = _pitch([row for page in pages for row in page.rows])
    for page in pages:
        margin, before = min((row[0].left for row in page.rows), default=0), None
        for row in page.rows:
            box = row[0]
            if before and (before.bottom - box.bottom) / box.size > 1.3 * pitch:
                yield "", f"p. {page.number}"
            indent = " " * min(40, round((box.left - margin) / (0.6 * box.size)))
            yield indent + " ".join(each.text for each in row), f"p. {page.number}"
            before = box
