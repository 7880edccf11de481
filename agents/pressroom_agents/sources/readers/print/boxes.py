"""What stands on a page. Distances are in points, and y grows upwards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pressroom_agents.sources.tabular.columns import MISSING

_UNIT = r"(?:\S{0,3}|\S{0,8}/\S{1,6}|[a-z]{1,2}[A-Z]\w{0,2})"  # "kg", "mg/dL" and "mmHg", but not "years"
_FIGURE = re.compile(r"[-+−–(<>≤≥~±△]? ?(?:[A-Z]{0,2}[$€£¥])? ?[-−–(]?[.,]?\d[\d.,:/'’ -]* ?[%)]{0,2} ?" + _UNIT)
_SAME_LINE = 0.4  # of the type size, between the middles of two boxes


class Seam(NamedTuple):
    """The space between two words of a box."""

    at: int  # in the text
    left: float
    right: float
    typed: bool  # the file has a space character there, and not only a distance


@dataclass(slots=True, eq=False)
class Box:
    """Words that stand close together on a line, with no rule between them."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    font: str
    order: int = 0  # in which the page was written
    seams: list[Seam] = field(default_factory=list)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def cut(self, seams: Iterable[Seam]) -> list["Box"]:
        parts, start, left = [], 0, self.left
        for end in [*seams, Seam(len(self.text), self.right, self.right, True)]:
            text = self.text[start : end.at]
            start += len(text) - len(text.lstrip())
            inner = [seam._replace(at=seam.at - start) for seam in self.seams if start < seam.at < end.at]
            parts.append(replace(self, text=text.strip(), left=left, right=end.left, seams=inner))
            start, left = end.at, end.right
        return [part for part in parts if part.text]


class Rule(NamedTuple):
    at: float  # the y of a level rule, or the x of an upright one
    start: float
    end: float


class Rules(NamedTuple):
    level: list[Rule]
    upright: list[Rule]


Line = list[Box]  # from left to right


@dataclass(slots=True)
class Page:
    number: int
    height: float
    boxes: list[Box]  # in the order written
    rules: Rules
    scanned: bool = False


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    """A number or a date, or the mark that stands for none."""
    return bool(_FIGURE.fullmatch(text)) or text.lower() in MISSING


def lines_of(boxes: Iterable[Box]) -> list[Line]:
    """From the top of the page, in whatever order they were written."""
    lines: list[Line] = []
    for box in sorted(boxes, key=lambda box: -box.middle):
        if lines and lines[-1][0].middle - box.middle < _SAME_LINE * max(box.size, lines[-1][0].size):
            lines[-1].append(box)
        else:
            lines.append([box])
    return [sorted(line, key=lambda box: box.left) for line in lines]


def middle(line: Line) -> float:
    return sum(box.middle for box in line) / len(line)


def overlap(one: Box, other: Box) -> bool:
    """Whether one would stand over the other, if they were moved up or down."""
    return one.left < other.right and other.left < one.right
