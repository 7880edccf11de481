"""PDFs: pages joined into running text, less their headers and footers."""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium

from pressroom_agents.sources.blocks import Block, Notice, Source
from pressroom_agents.sources.readers import markdown
from pressroom_agents.sources.readers.layout import BULLET, Line, Run, arrange
from pressroom_agents.sources.readers.pdf_cells import Box
from pressroom_agents.sources.readers.pdf_page import rows_of
from specs.errors import BadInput

PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents

_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:page |p\. ?|第 ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?頁)?(?:\W*(?:of|/|共) ?\d{1,4} ?頁?)?\W*"
)
_MARGIN = 0.12  # of a page's height
_MONOSPACE = re.compile("mono|courier|consol|menlo")
_BOLD = re.compile("bold|black|medi|cmbx")
_ENDED = re.compile(r"[.!?:。！？：][\"”」)）]?$")


@dataclass(slots=True)
class _Page:
    number: int
    height: float
    rows: list[list[Box]]
    scanned: bool


def blocks(source: Source) -> Iterator[Block]:
    name, data = source.name, source.data
    with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        pages = [_page(document, index) for index in range(len(document))]
    _drop_furniture(pages)
    mend = "Run OCR on it (for example with ocrmypdf), or give its text in another format."
    if not any(page.rows for page in pages):
        raise BadInput(f"{name} has no text that can be read, as with scanned pages. {mend}")
    if scans := [str(page.number) for page in pages if page.scanned]:
        which = ", ".join(scans[:10]) + f" and {len(scans) - 10} more" * (len(scans) > 10)
        yield Notice(f"p. {which}", f"only a scan or a picture, so it is not read. {mend}")
    lines = list(_lines(pages))
    if markdown.is_markdown("\n".join(line.text for line in lines if not line.code)):
        texts, places = zip(*_typed(pages), strict=True)
        yield from markdown.parse("\n".join(texts), places)
    else:
        _rejoin_words(lines)
        yield from arrange(lines)


def _page(document: pdfium.PdfDocument, index: int) -> _Page:
    with closing(document[index]) as page:
        rows = rows_of(page)
        text = "".join(box.text for row in rows for box in row)
        # A font with no map to Unicode gives private or control characters in place of its letters.
        garbled = sum(not character.isprintable() for character in text[:300]) > min(len(text), 300) / 3
        pictured = len(text) < 30 and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
        return _Page(index + 1, page.get_height(), [] if garbled else rows, garbled or pictured)


def _drop_furniture(pages: list[_Page]) -> None:
    """Running heads stand in the margin, set off from the text, and say the same on other pages but for a number."""

    def key(row: list[Box]) -> tuple[str, int]:
        text = " ".join(box.text for box in row)
        numbered = re.sub(r"(?i)^\d{1,4}\b|(?:page |第 ?)\d{1,4}|\b\d{1,4}(?= ?(?:/|of) ?\d+$)|\b\d{1,4}$", "0", text)
        return numbered, round(row[0].top / 4)

    counts = Counter(key(row) for page in pages for row in _in_margins(page))
    least = max(2, min(3, len(pages) - 1))
    running = {(text, y) for (text, y), count in counts.items() if count >= least or _PAGE_NUMBER.fullmatch(text)}
    heights = {y for _, y in running}
    for page in pages:
        page.rows = [row for row in page.rows if round(row[0].top / 4) not in heights or key(row) not in running]


def _in_margins(page: _Page) -> Iterator[list[Box]]:
    ranked = sorted(page.rows, key=lambda row: -row[0].top)
    usual = median(row[0].size for row in ranked) if ranked else 0
    for rows, edge in ((ranked, page.height), (ranked[::-1], 0)):
        for count, row in enumerate(rows[:3], 1):
            if abs(row[0].top - edge) > _MARGIN * page.height or row[0].size > 1.1 * usual:
                break
            if count < len(rows) and len(rows[count]) == len(row) > 1:  # a table's header
                break
            if count == len(rows) or abs(row[0].top - rows[count][0].top) > 1.6 * row[0].size:
                yield from rows[:count]
                break


def _lines(pages: list[_Page]) -> Iterator[Line]:
    rows = [row for page in pages for row in page.rows]
    sizes, fonts = Counter[float](), Counter[str]()
    for box in (box for row in rows for box in row):
        sizes[box.size] += len(box.text)
        fonts[box.font] += len(box.text)
    size, font = sizes.most_common(1)[0][0], fonts.most_common(1)[0][0]
    larger = sorted({round(each) for each in sizes if each > 1.12 * size}, reverse=True)
    pitch = _pitch(rows)
    before: Box | None = None
    for page in pages:
        edges, starts = _right_edges(page), _starts(page)
        for row in page.rows:
            box = replace(row[1], left=row[0].left) if len(row) == 2 and len(row[0].text) == 1 else row[0]
            level = larger.index(round(box.size)) + 1 if box.size > 1.12 * size else 0
            apart = before is None or _is_apart(before, box, pitch, _edge(before, edges, starts))
            code = bool(_MONOSPACE.search(box.font)) and not _MONOSPACE.search(font)
            code = code and abs((box.right - box.left) / len(box.text) / box.size - 0.58) < 0.06
            runs = [Run(each.text, each.left, each.right) for each in row]
            gap = before.bottom - box.top if before else 0
            plain = bool(larger) and not (_BOLD.search(box.font) and box.font != font)
            yield Line(runs, f"p. {page.number}", apart, level, code, plain, gap)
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
            start = round(row[0].left / 60) + near
            edges[start] = max(edges[start], round(row[-1].right))
    return edges


def _starts(page: _Page) -> dict[int, set[int]]:
    """Where long lines start, by about how high on the page they stand."""
    starts = defaultdict[int, set[int]](set)
    for box, *others in page.rows:
        if not others and box.right - box.left > 10 * box.size:
            for near in (-1, 0, 1):
                starts[round(box.top / 30) + near].add(round(box.left - 2 * box.size))
    return starts


def _edge(line: Box, edges: Counter[int], starts: dict[int, set[int]]) -> float:
    """How far a line could have run: to the page's margin, or to a column of text that stands beside it."""
    beside = (start for start in starts.get(round(line.top / 30), ()) if start > line.right - 2 * line.size)
    return min([edges[round(line.left / 60)], *beside])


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
    """A hyphen at a line's end is dropped, unless the document writes that compound, or its halves, elsewhere."""
    words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", " ".join(line.text for line in lines).lower()))
    for line, following in pairwise(lines):
        head = re.search(r"([A-Za-z]+)-$", line.text[-30:])
        tail = re.match(r"([a-z]+)\S* ?", following.text)
        if head and tail and len(following.runs) == 1 and not line.code:
            one, other = head[1].lower(), tail[1]
            compound = words[f"{one}-{other}"] or (
                not words[one + other] and all(len(half) > 3 and words[half] > 1 for half in (one, other))
            )
            line.runs[-1].text = line.runs[-1].text[: None if compound else -1] + tail[0].strip()
            following.runs[0].text = following.runs[0].text[tail.end() :]
    lines[:] = [line for line in lines if line.text]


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
