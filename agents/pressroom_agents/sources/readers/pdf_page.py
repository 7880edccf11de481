"""The text of one PDF page, as rows of cells with their positions."""

import ctypes
import re
import unicodedata
from bisect import bisect_left

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pressroom_agents.language.words import HAN, SUPERSCRIPT, unwrap
from pressroom_agents.sources.readers.pdf_cells import Box, part_tight_tables

# PDFium takes out the line break after a hyphen, and leaves one of these for the hyphen.
_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?")
_NOTE_NUMBER = re.compile(r"\d{1,2}(?=[.,;，。]?$)")
# Ligatures, and the radicals that some fonts give in place of the characters that look the same.
_LOOKALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5\uf900-\ufaff]")
_RADICALS = str.maketrans("⺠⻄⻑⻘⻝⻤⻁⻣⺟⻆⻱", "民西長青食鬼虎骨母角龜")
_WIDE = re.compile(f"[{HAN}\u2e80-\u303f\uff00-\uffef]")
_GUTTER = 0.9  # of the type size: a wider space parts two cells
_TALLEST_CELL = 6  # lines


def rows_of(page: pdfium.PdfPage) -> list[list[Box]]:
    """In the order written, which keeps columns of prose apart. A line of prose is a row of one cell."""
    rows: list[list[Box]] = []
    for box in _boxes(page):
        row = rows[-1] if rows else []
        last = row[-1] if row else None
        if last and box.left >= last.right - 1 and _is_beside(box, row):
            while len(row) == 1 and len(rows) > 1 and len(rows[-2]) == 1 and _is_level(box, rows[-2][0]):
                # The first cell had several lines, which looked like rows until its neighbour came.
                _extend(rows[-2][0], rows.pop()[0])
                row = rows[-1]
            row.append(box)
        elif last and len(row) > 1 and (above := _cell_above(box, row)):
            _extend(above, box)
        else:
            rows.append([box])
    part_tight_tables(rows)
    for row in rows:
        for box in row:
            box.text = _ordinary(box.text)
    return rows


def _is_beside(box: Box, row: list[Box]) -> bool:
    bottom = min(cell.bottom for cell in row)
    return box.top - box.size / 3 > bottom and box.top < row[-1].top + _TALLEST_CELL * box.size


def _is_level(box: Box, earlier: Box) -> bool:
    return earlier.right <= box.left and box.top - box.size / 3 > earlier.bottom and earlier.top > box.bottom


def _cell_above(box: Box, row: list[Box]) -> Box | None:
    cell = row[-1]
    under = box.left < cell.right and box.right > cell.left and box.left > row[-2].right
    return cell if under and -box.size < cell.bottom - box.top < 0.7 * box.size else None


def _extend(cell: Box, line: Box) -> None:
    cell.text, cell.seams = unwrap(f"{_ordinary(cell.text)}\n{_ordinary(line.text)}"), []
    cell.left, cell.right, cell.bottom = min(cell.left, line.left), max(cell.right, line.right), line.bottom


def _boxes(page: pdfium.PdfPage) -> list[Box]:
    """Words that stand close together on a line, with no rule between them."""
    textpage = page.get_textpage()
    handle, text, count = textpage.raw, textpage.get_text_range(), textpage.count_chars()
    if len(text) != count:  # positions in the text must be those of the characters
        text = "".join(
            chr(code) if 0 < (code := raw.FPDFText_GetUnicode(handle, i)) < 0x110000 else " " for i in range(count)
        )
    rules, first, last = _rules(page), raw.FS_RECTF(), raw.FS_RECTF()
    boxes: list[Box] = []
    opening = 0  # the first character of the last box
    for word in _WORD.finditer(text):
        start, shown, box = word.start(), word[0], boxes[-1] if boxes else None
        raw.FPDFText_GetLooseCharBox(handle, start, first)
        raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, last)
        if not (box and _continues(box, first, rules)):
            box, opening = Box("", first.left, last.right, first.top, first.bottom, *_type(handle, start)), start
            boxes.append(box)
        elif len(box.text) == 1:  # a bullet or a footnote's mark is not in the type of its line
            (box.size, box.font), box.top, box.bottom = _type(handle, start), first.top, first.bottom
        if mark := _NOTE_NUMBER.search(shown, len(shown) - 3):
            # A footnote's number must not become part of the figure before it.
            digits = [
                digit.translate(SUPERSCRIPT) if _rise(handle, start + i, opening) > box.size / 4 else digit
                for i, digit in enumerate(mark[0], mark.start())
            ]
            shown = shown[: mark.start()] + "".join(digits) + shown[mark.end() :]
        # PDFium guesses at spaces, also around raised type and in Chinese that is spread to fill a line.
        gap = (first.left - box.right) / box.size
        guessed = box.text and raw.FPDFText_IsGenerated(handle, start - 1) == 1
        joined = not box.text or (guessed and (gap < 0.08 or (gap < 0.35 and _WIDE.search(shown[0] + box.text[-1]))))
        if guessed and gap >= 0.08:
            box.seams.append((len(box.text), box.right, first.left))
        box.text, box.right = box.text + " " * (not joined) + shown, last.right
    textpage.close()
    return boxes


def _continues(box: Box, character: raw.FS_RECTF, rules: list[tuple[float, float, float]]) -> bool:
    on_line = character.bottom < box.top - box.size / 3 and character.top > box.bottom + box.size / 3
    if not (on_line and -box.size < character.left - box.right < _GUTTER * box.size):
        return False
    between = rules and rules[bisect_left(rules, (box.right,)) : bisect_left(rules, (character.left,))]
    return not (between and any(bottom < (box.top + box.bottom) / 2 < top for _, bottom, top in between))


def _rise(handle: object, index: int, opening: int) -> float:
    """How far a character's ink stands above the line that its box opens on."""
    unused, baseline, bottom = (ctypes.c_double() for _ in range(3))
    raw.FPDFText_GetCharOrigin(handle, opening, unused, baseline)
    raw.FPDFText_GetCharBox(handle, index, unused, unused, bottom, unused)
    return bottom.value - baseline.value


def _type(handle: object, index: int) -> tuple[float, str]:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * (matrix.c**2 + matrix.d**2) ** 0.5
    return round(size, 1) or 1, name.value.decode(errors="replace").lower()


def _rules(page: pdfium.PdfPage) -> list[tuple[float, float, float]]:
    """The upright lines of a page: where each stands, its bottom and its top."""
    rules, handle = [], page.raw
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for index in range(raw.FPDFPage_CountObjects(handle)):
        thing = raw.FPDFPage_GetObject(handle, index)
        if raw.FPDFPageObj_GetType(thing) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(thing, left, bottom, right, top)
            if right.value - left.value < 4 and top.value - bottom.value > 6:
                rules.append(((left.value + right.value) / 2, bottom.value, top.value))
    return sorted(rules)


def _ordinary(text: str) -> str:
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_RADICALS)
        text = _LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return text[:-1] + "-" if text[-1] in _HYPHENS else text
