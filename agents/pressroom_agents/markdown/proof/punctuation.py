"""Slips in the width of punctuation, and in the spacing between Chinese and Latin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import HAN, KANA
from pressroom_agents.markdown.proof.slip import Slip
from pressroom_agents.markdown.tree import Node
from specs.names import Language

_WIDE = dict(zip(",;:!?.()", "，；：！？。（）", strict=True))
_NARROW = {"，": ", ", "；": "; ", "：": ": ", "！": "! ", "？": "? ", "。": ". ", "、": ", "}
_CHINESE = rf"[{HAN}「」『』《》（）]"
_QUOTATION = re.compile(r'「[^「」]*」|『[^『』]*』|《[^《》]*》|“[^“”]*”|"[^"]*"')
_NARROW_MARK = re.compile(
    rf"(?<={_CHINESE})[,;:!?](?![/\\])|(?<=[^\s,;:!?])[,;:!?](?= ?{_CHINESE})|(?<=[？！])[!?]"
    rf"|(?<={_CHINESE})\.(?=\s|\Z|{_CHINESE})|(?<=[\d%])\.\Z"
)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_STRAY_SPACE = re.compile(r"(?<=[，；：！？。、（）]) +(?=\S)|(?<=\S) +(?=[，；：！？。、（）])")
_TOUCHING = re.compile(rf"(?<=[{HAN}])(?=[A-Za-z0-9]|[$€£¥]\d)|(?<=[A-Za-z0-9%])(?=[{HAN}])")
_COMPOUND = re.compile(r"\d(?:[萬億兆千百]+\d[\d,.]*)+[萬億兆千百]*")  # 404萬4,831 is one number
_HAN = re.compile(f"[{HAN}]")


class _Letter(NamedTuple):
    """One character as the reader sees it. Code or an address counts as one Latin letter."""

    character: str
    position: int | None  # None where it may not be changed
    before: int  # where a space would go: ahead of any marks that open here


def punctuation_slips(blocks: list[Node], language: Language) -> Iterator[Slip]:
    slips_of = _RULES.get(locale_of(language).script, _narrow)
    for block in blocks:
        if block.kind in ("paragraph", "heading", "cell"):
            letters = list(_letters(block.children, None))
            text = "".join(letter.character for letter in letters)
            quoted = _inside(_QUOTATION, text)
            for index, length, mend, reason in slips_of(text):
                _, position, before = letters[index]
                if index in quoted:
                    continue
                if not length:
                    yield Slip((before, before), mend, reason)
                elif position is not None:
                    yield Slip((position, position + 1), mend, reason)
        elif block.kind != "quote":
            yield from punctuation_slips(block.children, language)


def _inside(pattern: re.Pattern[str], text: str) -> set[int]:
    return {index for match in pattern.finditer(text) for index in range(match.start() + 1, match.end())}


def _letters(nodes: list[Node], opening: int | None) -> Iterator[_Letter]:
    for node in nodes:
        start, end = node.span
        before, opening = start if opening is None else opening, None
        if node.children:
            yield from _letters(node.children, before)
        elif node.kind == "text":
            exact = len(node.text) == end - start and node.text != " "  # a lone space may be the end of a line
            for i, character in enumerate(node.text):
                yield _Letter(character, start + i if exact else None, start + i if i else before)
        elif node.kind != "cite":
            yield _Letter("x" if node.kind in ("code", "math") or node.text[:1].isalnum() else "\n", None, before)


def _chinese(text: str) -> Iterator[tuple[int, int, str, str]]:
    if not _HAN.search(text):
        return
    marks = [match.start() for match in _NARROW_MARK.finditer(text)]
    for match in _BRACKETS.finditer(text):
        # Bare digits in brackets are a dialling code, a list's label or an accountant's minus.
        after_chinese = _HAN.search(text[max(0, match.start() - 2) : match.start()].rstrip()[-1:])
        if _HAN.search(match[1]) or (after_chinese and not re.fullmatch(r"[\d,.]*", match[1])):
            marks += [match.start(), match.end() - 1]
    for index in marks:
        yield index, 1, _WIDE[text[index]], "Use full-width punctuation in Chinese."
    for match in _STRAY_SPACE.finditer(text):
        for index in range(*match.span()):
            yield index, 1, "", "Full-width punctuation takes no space beside it."
    within_numbers = _inside(_COMPOUND, text)
    for match in _TOUCHING.finditer(text):
        if match.start() not in within_numbers:
            yield match.start(), 0, " ", "Put a space between Chinese and Latin letters or digits."


def _narrow(text: str) -> Iterator[tuple[int, int, str, str]]:
    if _HAN.search(text):
        return
    for match in re.finditer(r"(?<=[A-Za-z])[，；：！？。、]", text):
        mend = _NARROW[match[0]] if text[match.end() : match.end() + 1].strip() else _NARROW[match[0]].strip()
        yield match.start(), 1, mend, "Use half-width punctuation after Latin letters."


def _japanese(text: str) -> Iterator[tuple[int, int, str, str]]:
    for match in re.finditer(rf"(?<=[{HAN}{KANA}])[,.](?=\s|\Z|[{HAN}{KANA}])", text):
        yield match.start(), 1, "、" if match[0] == "," else "。", "Use full-width punctuation in Japanese."


_RULES = {"Hant": _chinese, "Hans": _chinese, "Jpan": _japanese}  # by script
