"""Structure read from where text stands on a page: paragraphs, lists, headings and aligned columns."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from pressroom_agents.sources.blocks import Block, Code, Grid, Heading, Paragraph

BULLET = re.compile(r"\s*(?:[•◦▪■●○‣·\uf000-\uf0ff]\s*|[-*–]\s+|\(?\d{1,2}[.)]\s+|[(（]?\d{1,2}[、）]\s*)")
_STOPS = tuple(".!?:;,。！？：；，、")
_LONGEST_HEADING = 100


@dataclass(slots=True)
class Run:
    """Words that stand close together, and how far across the page they reach."""

    text: str
    left: float
    right: float


@dataclass(slots=True)
class Line:
    runs: list[Run]
    place: str
    apart: bool  # from the line before: it does not run on from it
    level: int = 0  # of a heading, where the type shows one
    code: bool = False

    @property
    def text(self) -> str:
        return " ".join(run.text for run in self.runs)


def arrange(lines: list[Line]) -> Iterator[Block]:
    prose: list[Line] = []
    for spread, group in groupby(
        lines, key=lambda line: len(line.runs) > 1 and not BULLET.fullmatch(line.runs[0].text + " ")
    ):
        found = list(group)
        if spread and (rows := _aligned(found)):
            yield from _prose(prose)
            yield Grid(rows, found[0].place)
            prose = []
        else:
            prose += found
    yield from _prose(prose)


def _aligned(lines: list[Line]) -> list[list[str]]:
    """The cells of lines that share their gutters, or nothing if they are no table."""
    most = max(len(line.runs) for line in lines)
    if len(lines) < (2 if most > 2 else 3):
        return []
    # The fullest lines set the columns, as a heading in another may span several.
    fullest = [line for line in lines if len(line.runs) == most]
    starts: list[float] = []
    reach = float("-inf")
    for run in sorted((run for line in fullest for run in line.runs), key=lambda run: run.left):
        if run.left > reach:
            starts.append((run.left + reach) / 2)
        reach = max(reach, run.right)
    runs = [run for line in lines for run in line.runs]
    wordy = sum(len(run.text) > 35 for run in runs) > 0.7 * len(runs)  # columns of prose
    if len(starts) < most or wordy or (len(fullest) == 1 and most == 2):
        return []
    rows = [[""] * len(starts) for _ in lines]
    for row, line in zip(rows, lines, strict=True):
        for run in line.runs:
            column = bisect_right(starts, (run.left + run.right) / 2) - 1
            row[column] = f"{row[column]} {run.text}".strip()
    return rows


def _prose(lines: list[Line]) -> Iterator[Block]:
    groups: list[list[Line]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        same = last and (last.level, last.code) == (line.level, line.code)
        if same and (line.code or not (line.apart or _starts_item(line, groups[-1]))):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        first, text = group[0], "\n".join(line.text for line in group)
        bullet = BULLET.match(text)
        if first.code:
            yield Code(_listing(group), first.place)
        elif first.level and len(text) < 2 * _LONGEST_HEADING:
            yield Heading(first.level, text)
        elif following and not bullet and _looks_like_heading(text, following):
            yield Heading(7 if group is groups[0] else 8, text)
        else:
            yield Paragraph(text[bullet.end() if bullet else 0 :], first.place, bool(bullet), [x.place for x in group])


def _starts_item(line: Line, group: list[Line]) -> bool:
    """A wrapped sentence may begin a line with "12. " too."""
    bullet = BULLET.match(line.text)
    numbered = bullet and any(character.isdigit() for character in bullet[0])
    return bool(bullet and (not numbered or BULLET.match(group[0].text) or group[-1].text.endswith(_STOPS)))


def _looks_like_heading(text: str, following: list[Line]) -> bool:
    """A few words alone, with no stop and no figure in them, over sentences or a list."""
    few = (
        len(text.encode()) < 60
        and "\n" not in text
        and not re.search(r"[:：$%=]|(?<![\w.])(?!(?:19|20)\d\d)\d", text[4:])
    )
    over_text = following[-1].text.endswith(_STOPS) or BULLET.match(following[0].text)
    return bool(few and over_text and not text.endswith(_STOPS) and not text[0].islower())


def _listing(lines: list[Line]) -> str:
    """Code with its indentation, which shows only in where each line starts."""
    margin = min(line.runs[0].left for line in lines)
    widest = max((run for line in lines for run in line.runs), key=lambda run: len(run.text))
    pitch = (widest.right - widest.left) / len(widest.text) or 1
    return "\n".join(" " * min(80, round((line.runs[0].left - margin) / pitch)) + line.text for line in lines)
