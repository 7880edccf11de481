"""Structure read from where text stands on a page: paragraphs, lists, headings and aligned columns."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter

from pressroom_agents.sources.blocks import Block, Code, Grid, Heading, Notice, Paragraph
from pressroom_agents.sources.tabular.headers import GridRow, is_header

BULLET = re.compile(r"\s*(?:[•◦▪■●○‣·\uf000-\uf0ff]\s*|[-*–]\s+|\(?\d{1,2}[.)]\s+|[(（]?\d{1,2}[、）]\s*)")
_STOPS = tuple(".!?:;,。！？：；，、")
_FIGURE = re.compile(r"[:：$%=]|(?<![\w.])(?!(?:19|20)\d\d)\d")
_LONGEST_HEADING = 200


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
    plain: bool = False  # its type shows that it is no heading
    gap: float = 0  # the space above it

    @property
    def text(self) -> str:
        return " ".join(run.text for run in self.runs)


def arrange(lines: list[Line]) -> Iterator[Block]:
    waiting: list[Line] = []
    for spread, group in groupby(zip(_in_columns(lines), lines, strict=True), key=itemgetter(0)):
        found = [line for _, line in group]
        if spread and (starts := _column_starts(found)):
            yield from prose(waiting)
            first, last = found[0].place, found[-1].place
            place, rows = first if first == last else f"{first}–{last.rpartition(' ')[2]}", _rows(found, starts)
            if not _spread_groups(rows):
                cause = "it is not certain which columns this table's top headings stand over."
                yield Notice(place, f"{cause} Check figures taken from it, or give it as a spreadsheet.")
            yield Grid(rows, place)
            waiting = []
        else:
            waiting += found
    yield from prose(waiting)


def could_be_heading(text: str) -> bool:
    """A few words with no stop and no figure in them."""
    few = 0 < len(text.strip().encode()) < 60 and "\n" not in text
    return few and not (text.rstrip().endswith(_STOPS) or text[0].islower() or _FIGURE.search(text, 4))


def _in_columns(lines: list[Line]) -> list[bool]:
    """Which lines may be a table's: those with gutters, and a wrapped cell or a short label between two such."""
    spread = [len(line.runs) > 1 and not (line.code or BULLET.fullmatch(line.runs[0].text + " ")) for line in lines]
    for above, below in pairwise([index for index, each in enumerate(spread) if each]):
        between, upper, lower = lines[above + 1 : below], lines[above].runs, lines[below].runs
        goes_on = 0 < len(between) <= 2 and any(re.search(r"\d", run.text) for run in lower[1:])
        if goes_on and all(_is_one_cell(line, upper) and _is_one_cell(line, lower) for line in between):
            spread[above + 1 : below] = [True] * len(between)
    return spread


def _is_one_cell(line: Line, cells: list[Run]) -> bool:
    run = line.runs[0]
    touched = sum(cell.left < run.right and run.left < cell.right for cell in cells)
    return touched <= 1 and not (line.level or line.code or line.text.endswith((".", ":", "。", "：")))


def _column_starts(lines: list[Line]) -> list[float]:
    """The middle of the gutter before each column, or nothing if the lines are no table."""
    most = max(len(line.runs) for line in lines)
    if sum(len(line.runs) > 1 for line in lines) < (2 if most > 2 else 3):
        return []
    # The fullest lines set the columns, as a heading in another may span several.
    fullest = sorted((run for line in lines if len(line.runs) == most for run in line.runs), key=lambda run: run.left)
    starts: list[float] = []
    reach = float("-inf")
    for run in fullest:
        if run.left > reach:
            starts.append((run.left + reach) / 2)
        reach = max(reach, run.right)
    if len(fullest) == most * len(lines):  # with no cell missing, it may go on in another column of the page
        del starts[most:]
    wordy = sum(len(run.text) > 35 for run in fullest) > 0.7 * len(fullest)  # columns of prose
    return [] if len(starts) < most or wordy or len(fullest) == most else starts


def _rows(lines: list[Line], starts: list[float]) -> list[list[str]]:
    rows: list[list[str]] = []
    for index, line in enumerate(lines):
        if not (index and _is_wrapped(lines, index)):
            rows.append([""] * len(starts))
        for nth, run in enumerate(line.runs):
            column = nth if len(line.runs) == len(starts) else bisect_right(starts, (run.left + run.right) / 2) - 1
            rows[-1][column] += f"\n{run.text}"
    return rows


def _spread_groups(rows: list[list[str]]) -> bool:
    """Repeats each heading of a group over its columns, wherever above them it stood. False if that is in doubt."""
    top, below = ([cell.strip() for cell in row] for row in [*rows, []][:2])
    groups = [x for x, cell in enumerate(top) if x and cell]
    if not (groups and len(groups) < len(top) - 1 and len(rows) > 2 and is_header(GridRow(0, below))):
        return True
    if is_header(GridRow(0, [cell.strip() for cell in rows[2]])):  # a table of words, with an empty cell
        return True
    columns = [x for x, cell in enumerate(below) if x and cell]
    groups = [x for x in groups if x in columns]
    if len(groups) == len(columns) or not groups:
        return True
    share, left_over = divmod(len(columns), len(groups))
    if left_over or any(x not in columns[nth * share : (nth + 1) * share] for nth, x in enumerate(groups)):
        return False
    if len(groups) > 1 or len(columns) < len(top) - 1:  # one alone may as well be the first line of one heading
        for nth, x in enumerate(columns):
            rows[0][x] = top[groups[nth // share]]
    return True


def _is_wrapped(lines: list[Line], index: int) -> bool:
    """Whether a line is in the same row as the one above. A lone cell joins the row that it stands closer to."""
    above, line = lines[index - 1], lines[index]
    if len(line.runs) == 1:
        return line.gap < lines[index + 1].gap - 0.5 or (line.text[0].islower() and line.gap <= lines[index + 1].gap)
    return len(above.runs) == 1 and line.gap < above.gap - 0.5


def prose(lines: list[Line]) -> Iterator[Block]:
    groups = _paragraphs(lines)
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        first, text = group[0], "\n".join(line.text for line in group)
        bullet = BULLET.match(text)
        over_text = following and (following[-1].text.endswith(_STOPS) or BULLET.match(following[0].text))
        if first.code:
            yield Code(_listing(group), first.place)
        elif first.level and len(text) < _LONGEST_HEADING:
            yield Heading(first.level, text, first.place)
        elif over_text and not (bullet or first.plain) and could_be_heading(text):
            yield Heading(9, text, first.place)
        else:
            yield Paragraph(text[bullet.end() if bullet else 0 :], first.place, bool(bullet), [x.place for x in group])


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    current: list[Line] = []
    for line in lines:
        alike = current and (current[-1].level, current[-1].code) == (line.level, line.code)
        if not (alike and (line.code or not (line.apart or _starts_item(line, current)))):
            # A footnote or a caption may stand in the middle of a sentence.
            resumes = line.text[0].islower() and not (line.code or line.level)
            current = next((group for group in groups[-2:-5:-1] if resumes and _breaks_off(group)), [])
            if not current:
                groups.append(current)
        current.append(line)
    return groups


def _breaks_off(group: list[Line]) -> bool:
    last = group[-1]
    return len(group) > 2 and not (last.code or last.level or BULLET.match(group[0].text)) and last.text[-1].islower()


def _starts_item(line: Line, group: list[Line]) -> bool:
    """A wrapped sentence may begin a line with "12. " too."""
    bullet = BULLET.match(line.text)
    numbered = bullet and any(character.isdigit() for character in bullet[0])
    return bool(bullet and (not numbered or BULLET.match(group[0].text) or group[-1].text.endswith(_STOPS)))


def _listing(lines: list[Line]) -> str:
    """Code with its indentation, which shows only in where each line starts."""
    margin = min(line.runs[0].left for line in lines)
    widest = max((run for line in lines for run in line.runs), key=lambda run: len(run.text))
    pitch = (widest.right - widest.left) / len(widest.text) or 1
    return "\n".join(" " * min(80, round((line.runs[0].left - margin) / pitch)) + line.text for line in lines)
