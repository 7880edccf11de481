"""Code, cut by line into pieces that are small enough to cite."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MOST_LINES = 40
_MOST_CHARACTERS = 2000
_FEWEST_LINES = 8  # before a cut, so that a piece is more than one import


class Piece(NamedTuple):
    first: int  # its first and last line, counted from 0
    last: int
    text: str


def pieces(code: str) -> Iterator[Piece]:
    lines = code.rstrip().split("\n")
    start = 0
    while start < len(lines):
        if not lines[start].strip():
            start += 1
            continue
        end = _end(lines, start)
        text = "\n".join(lines[start:end]).rstrip()
        for at in range(0, len(text), _MOST_CHARACTERS):  # only a single line can be longer
            yield Piece(start, start + text.count("\n"), text[at : at + _MOST_CHARACTERS])
        start = end


def fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def _end(lines: list[str], start: int) -> int:
    """Before the least indented line that follows a blank one, which in most languages starts a definition."""
    furthest, size = start + 1, len(lines[start])
    while furthest < min(len(lines), start + _MOST_LINES) and size + len(lines[furthest]) < _MOST_CHARACTERS:
        size += len(lines[furthest]) + 1
        furthest += 1
    if furthest == len(lines):
        return furthest

    def fitness(index: int) -> tuple[bool, int, int]:
        indent = len(lines[index]) - len(lines[index].lstrip())
        return not lines[index - 1].strip(), -indent, index

    cuts = [index for index in range(start + _FEWEST_LINES, furthest + 1) if lines[index].strip()]
    return max(cuts, key=fitness, default=furthest)
