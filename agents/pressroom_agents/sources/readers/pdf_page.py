"""The text of one PDF page, as boxes with their positions."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from contextlib import closing
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pressroom_agents.language.words import HAN, SUPERSCRIPT
from pressroom_agents.sources.readers.office import in_unicode
from pressroom_agents.sources.readers.pdf_rules import Edges, rules_of
from pressroom_agents.sources.readers.print.boxes import Box, Page, Rule, Seam

# PDFium takes out the line break after a hyphen, and leaves one of these for the hyphen.
_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?")
_LEADER = re.compile(r"(?:\. ?){4,}|…{2,}|_{4,}|-{5,}")  # dots that lead the eye to a figure, and typed rules
_NOTE_NUMBER = re.compile(r"\d{1,2}(?=[.,;，。]?$)")
# Ligatures, and the radicals that some fonts give in place of the characters that look the same.
_LOOKALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5\uf900-\ufaff]")
_PRIVATE = re.compile("[\uf020-\uf0b6\uf0b8-\uf0ff]")  # a symbol font's characters, less its bullet
_RADICALS = str.maketrans("⺠⻄⻑⻘⻝⻤⻁⻣⺟⻆⻱", "民西長青食鬼虎骨母角龜")
_WIDE = re.compile(f"[{HAN}\u2e80-\u303f\uff00-\uffef]")
# These are shares of the type size.
_GUTTER = 0.9  # a wider space parts two cells
_KERNING = 0.08  # a narrower one is no space
_SPREAD_CHINESE = 0.35
_TALLEST_RAISED = 0.58  # a digit of full size is about 0.7 tall
_OF_FIGURES = "0123456789/.,"  # a space that takes no room does not part these
_ANGLES_SAMPLED = 15


def page_of(page: pdfium.PdfPage, number: int) -> Page:
    """Turned so that most of its text runs from left to right."""
    with closing(page.get_textpage()) as textpage:
        text, count = textpage.get_text_range(), textpage.count_chars()
        if len(text) != count:  # positions in the text must be those of the characters
            codes = (raw.FPDFText_GetUnicode(textpage.raw, index) for index in range(count))
            text = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
        turn, height = _turn(page, textpage.raw, text)
        rules = rules_of(page, turn)
        boxes = _Words(textpage.raw, turn, rules.upright).boxes(_LEADER.sub(lambda dots: " " * len(dots[0]), text))
    return Page(number, height, boxes, rules)


def _turn(page: pdfium.PdfPage, handle: object, text: str) -> tuple[pdfium.PdfMatrix, float]:
    """What sets the page upright with its corner at the origin, and its height then."""
    quarters, matrix = Counter([0]), raw.FS_MATRIX()
    for index in range(0, len(text), len(text) // _ANGLES_SAMPLED + 1):
        if not text[index].isspace() and raw.FPDFText_GetMatrix(handle, index, matrix):
            quarters[round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4] += 1
    turn = pdfium.PdfMatrix().rotate(90 * quarters.most_common(1)[0][0])
    left, bottom, _, top = turn.on_rect(*page.get_bbox())
    return turn.translate(-left, -bottom), top - bottom


class _Words:
    def __init__(self, handle: object, turn: pdfium.PdfMatrix, upright: list[Rule]) -> None:
        self._handle, self._upright = handle, upright
        self._turn = None if turn == pdfium.PdfMatrix() else turn
        self._rect, self._matrix, self._name = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.create_string_buffer(128)

    def boxes(self, text: str) -> list[Box]:
        boxes: list[Box] = []
        sideways: set[Box] = set()
        for start, end, first, right in (part for word in _WORD.finditer(text) for part in self._parts(*word.span())):
            left, bottom, _, top = first
            box = boxes[-1] if boxes else None
            if not (box and self._continues(box, first)):
                box = Box("", left, right, top, bottom, *self._type(start), order=len(boxes))
                boxes.append(box)
                if self._is_sideways():
                    sideways.add(box)
            elif len(box.text) == 1:  # a bullet or a footnote's mark is not in the type of its line
                (box.size, box.font), box.top, box.bottom = self._type(start), top, bottom
            shown = self._shown(text[start:end], start, box)
            if box.text:
                self._add_space(box, shown, left, typed=raw.FPDFText_IsGenerated(self._handle, start - 1) != 1)
            box.text, box.right = box.text + shown, max(right, box.right)
        # Sideways text outside the rest is a running head or a stamp. Within it, it may head a column.
        level = [box for box in boxes if box not in sideways]
        start_x, end_x = min((box.left for box in level), default=0), max((box.right for box in level), default=0)
        return [box for box in boxes if box not in sideways or start_x < box.centre < end_x]

    def _is_sideways(self) -> bool:
        """Of the character whose type was last looked up."""
        matrix = self._matrix
        turned = pdfium.PdfMatrix.from_raw(matrix).multiply(self._turn) if self._turn else matrix
        return bool(abs(turned.b) > abs(turned.a))

    def _add_space(self, box: Box, word: str, left: float, *, typed: bool) -> None:
        """PDFium guesses at spaces, also around raised type and in Chinese that is spread to fill a line."""
        gap = (left - box.right) / box.size
        if gap >= _KERNING:
            box.seams.append(Seam(len(box.text), box.right, left, typed))
        spread = gap < _SPREAD_CHINESE and _WIDE.search(word[0] + box.text[-1])
        in_figure = word[0] in _OF_FIGURES and box.text[-1] in _OF_FIGURES
        overhangs = box.text[-1] == "f" and word[0].isalpha()  # its hook reaches over the space
        if (typed and not in_figure) or overhangs or (gap >= _KERNING and (typed or not spread)):
            box.text += " "

    def _parts(self, start: int, end: int) -> list[tuple[int, int, Edges, float]]:
        """A word with its first character and its right edge; or several, where PDFium has run two cells together."""
        first, last = self._edges(start), self._edges(end - 1)
        height, y = first[3] - first[1], (first[3] + first[1]) / 2
        if 0 <= last[0] - first[0] < (end - start) * height and not self._is_ruled(first[2], last[0], y):
            return [(start, end, first, last[2])]
        characters = [self._edges(index) for index in range(start, end)]
        cuts = [0]
        for index, (before, after) in enumerate(pairwise(characters), 1):
            gap = after[0] - before[2]
            jumps = gap > height or after[0] < before[0] - height
            if jumps or (gap > _KERNING * height and self._is_ruled(before[2] - 1, after[0] + 1, y)):
                cuts.append(index)
        spans = pairwise([*cuts, len(characters)])
        return [(start + one, start + other, characters[one], characters[other - 1][2]) for one, other in spans]

    def _continues(self, box: Box, character: Edges) -> bool:
        left, bottom, _, top = character
        on_line = bottom < box.top - box.size / 3 and top > box.bottom + box.size / 3
        near = -box.size < left - box.right < _GUTTER * box.size
        since = box.right - 1 if left > box.right else max(box.left, left - box.size / 2)  # a long cell overflows
        return on_line and near and not self._is_ruled(since, left + 1, box.middle)

    def _is_ruled(self, left: float, right: float, y: float) -> bool:
        rules = self._upright
        between = rules and rules[bisect_left(rules, (left,)) : bisect_left(rules, (right,))]
        return bool(between) and any(rule.start < y < rule.end for rule in between)

    def _shown(self, word: str, start: int, box: Box) -> str:
        mark = _NOTE_NUMBER.search(word, len(word) - 3)
        if mark and self._is_raised(start + mark.end() - 1, box):
            # A footnote's number must not become part of the figure before it.
            digits = [
                digit.translate(SUPERSCRIPT) if (box.text or at) and self._is_raised(start + at, box) else digit
                for at, digit in enumerate(mark[0], mark.start())
            ]
            word = word[: mark.start()] + "".join(digits) + word[mark.end() :]
        if not word.isascii():
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_RADICALS)
            word = _LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
            if (private := _PRIVATE.search(word)) and "symbol" in self._type(start + private.start())[1]:
                word = in_unicode(word, "symbol", private_only=True)
        return word[:-1] + "-" if word[-1] in _HYPHENS else word

    def _is_raised(self, index: int, box: Box) -> bool:
        """Small, and in the upper half of its line. A figure of full size may stand a little high as well."""
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        ink = (left.value, bottom.value, right.value, top.value)
        _, low, _, high = self._turn.on_rect(*ink) if self._turn else ink
        return high - low < _TALLEST_RAISED * box.size and low > box.middle - box.size / 8

    def _edges(self, index: int) -> Edges:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._handle, index, rect)
        edges: Edges = (rect.left, rect.bottom, rect.right, rect.top)
        return self._turn.on_rect(*edges) if self._turn else edges

    def _type(self, index: int) -> tuple[float, str]:
        matrix, name = self._matrix, self._name
        name.value = b""
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
        return round(size, 1) or 1, name.value.decode(errors="replace").lower()
