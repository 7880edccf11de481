"""Running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from pressroom_agents.sources.blocks import Paragraph
from pressroom_agents.sources.readers.print.boxes import Line, Page, lines_of

_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:page |p\. ?|第 ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?頁)?(?:\W*(?:of|/|共) ?\d{1,4} ?頁?)?\W*"
)
_MARGIN = 0.12  # of a page's height


def take_furniture(pages: list[Page]) -> list[Paragraph]:
    """Running heads stand in the margin, set off from the text, and say the same on other pages but for a number.

    Each is given back once, as it may be all that says what the document is.
    """
    margins = [list(_in_margins(page)) for page in pages]
    counts = Counter(_key(line) for lines in margins for line in lines)
    least = max(2, min(3, len(pages) - 1))
    heads: dict[str, Paragraph] = {}
    for page, lines in zip(pages, margins, strict=True):
        running = [line for line in lines if counts[key := _key(line)] >= least or _PAGE_NUMBER.fullmatch(key[0])]
        dropped = {box for line in running for box in line}
        page.boxes = [box for box in page.boxes if box not in dropped]
        for line in running:
            text = " ".join(box.text for box in line)
            if not _PAGE_NUMBER.fullmatch(text):
                heads.setdefault(_key(line)[0], Paragraph(text, f"p. {page.number}"))
    return list(heads.values())


def _key(line: Line) -> tuple[str, int]:
    text = " ".join(box.text for box in line)
    numbered = re.sub(r"(?i)^\d{1,4}\b|(?:page |第 ?)\d{1,4}|\b\d{1,4}(?= ?(?:/|of) ?\d+$)|\b\d{1,4}$", "0", text)
    return numbered, round(line[0].top / 4)


def _in_margins(page: Page) -> Iterator[Line]:
    ranked = lines_of(page.boxes)
    usual = median(row[0].size for row in ranked) if ranked else 0
    for rows, edge in ((ranked, page.height), (ranked[::-1], 0)):
        for count, row in enumerate(rows[:3], 1):
            if abs(row[0].top - edge) > _MARGIN * page.height or row[0].size > 1.1 * usual:
                break
            if count < len(rows) and len(rows[count]) >= min(len(row), 4) > 1:  # a table's
                break
            if count == len(rows) or abs(row[0].top - rows[count][0].top) > 1.6 * row[0].size:
                yield from rows[:count]
                break
