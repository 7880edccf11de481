"""The diagrams that code can read from text with no guessing: steps in order, dated events, and a list of parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from pressroom_agents.figures.diagrams.layouts import MOST_NODES
from pressroom_agents.language.numbers.quantities import find_quantities
from pressroom_agents.language.words import count_words, language_of, sentences
from pressroom_agents.markdown.tree import Node, parse, plain, walk
from pressroom_agents.sources.document import PATH_MARK
from specs.fact import Fact
from specs.figure import Diagram, Edge

FEWEST = 3
_COLONS = (":", "：")
_LONGEST = 28  # words of a label; nothing is cut from a longer one, since a cut can change what it says
_PROCESS = re.compile(
    r"(?i)\b(?:steps?|stages?|phases?|process|procedure|workflow|timeline|in order|how to"
    r"|install\w*|set ?up|instructions)\b|步驟|流程|階段|程序|順序|如何|安裝"
)
_STAGE = re.compile(
    r"(?i)(?:steps?|stages?|phases?|weeks?|days?) \d|步驟 ?[\d一二三四五六七八九]|第.{1,3}(?:步|階段|[週周天])"
)
_FIRST = re.compile(r"(?i)(?:first(?:ly)?|to (?:begin|start)),\s*|first (?=[a-z])|首先[，,]?")
_NEXT = re.compile(
    r"(?i)(?:then|next|second(?:ly)?|third(?:ly)?|fourth|after that|afterwards|finally|lastly)\b,?\s*"
    r"|(?:接著|然後|其次|再來|隨後|之後|最後)[，,]?"
)
_DATED = re.compile(r"(?i)(?:\b(?:in|on|since)|[在於，:：]) ?$")
_NO_EVENT = re.compile(r"(?i)\bas of\b|^\(|截至|根據")
_DATE_FIRST = re.compile(r"(?i)\s*(?:in|on|[在於])?\s*")


@dataclass(frozen=True)
class Shape:
    kind: Literal["steps", "timeline", "tree"]
    diagram: Diagram
    lines: list[int]  # which of the lines it was read from


@dataclass(frozen=True)
class _Line:
    """A sentence or a list item."""

    index: int
    text: str
    group: object  # shared by a paragraph, or by a list and the line that leads into it
    heading: str
    item: Literal["", "bullet", "numbered"] = ""


def shapes_of_facts(facts: Sequence[Fact]) -> list[Shape]:
    passages = [(index, fact) for index, fact in enumerate(facts) if fact.kind == "passage"]
    passages.sort(key=lambda pair: (pair[1].source, pair[1].order))
    lines = []
    # A gap in the order ends a list: a diagram must not skip a step.
    for group, run in groupby(enumerate(passages), lambda p: (p[1][1].source, p[1][1].paragraph, p[1][1].order - p[0])):
        members = [pair for _, pair in run]
        items = _items([fact for _, fact in members])
        for index, fact in members:
            heading = fact.context.rpartition(PATH_MARK)[2]
            lines.append(_Line(index, fact.text, group, heading, "bullet" if fact.id in items else ""))
    return _shapes(lines)


def _items(facts: list[Fact]) -> set[str]:
    """Facts keep no bullets. They are whole items if they end without a stop, or are alike and have a line each."""
    items = facts[next((n + 1 for n, fact in enumerate(facts) if fact.text.endswith(_COLONS)), 0) :]
    alike = len({bool(re.search(r"[:：]| [-–—] ", fact.text[:45])) for fact in items}) == 1
    apart = len({fact.place for fact in items}) == len(items)
    whole = not any(fact.text.endswith((".", "。")) for fact in items[:-1]) or (alike and apart)
    return {fact.id for fact in items if whole}


def shapes_of_text(markdown: str, heading: str) -> list[Shape]:
    lines: list[_Line] = []
    group = 0
    for block in parse(markdown):
        listed = block.kind == "list"
        group += not (listed and lines and lines[-1].text.endswith(_COLONS))
        for text in _texts(block):
            lines.append(
                _Line(
                    len(lines),
                    text,
                    group,
                    heading,
                    "" if not listed else "bullet" if block.number is None else "numbered",
                )
            )
    return _shapes(lines)


def _texts(block: Node) -> Iterator[str]:
    if block.kind == "list":
        yield from (plain(item.children[:1]).strip() for item in block.children)
        return
    for paragraph in (node for node in walk([block]) if node.kind == "paragraph"):
        text = plain(paragraph.children)
        yield from (text[start:end] for start, end in sentences(text))


def _shapes(lines: list[_Line]) -> list[Shape]:
    """The most telling first."""
    groups = [list(group) for _, group in groupby(lines, lambda line: line.group)]
    found = [*map(_steps, groups), _signposted(lines), _timeline(lines), *map(_list, groups)]
    return [shape for shape in found if shape]


def _label(text: str) -> str:
    text = " ".join(text.split()).strip(" .。;；,，:：")
    return text[0].upper() + text[1:] if re.match(r"[a-z]+(?: |$)", text) else text


def _shape(kind: Literal["steps", "timeline", "tree"], labels: list[str], lines: Sequence[_Line]) -> Shape | None:
    nodes = [_label(label) for label in labels]
    sized = FEWEST + (kind == "tree") <= len(set(nodes)) == len(nodes) <= MOST_NODES
    if not sized or not all(0 < count_words(node, "en") <= _LONGEST for node in nodes):
        return None
    links = [(nodes[0], leaf) for leaf in nodes[1:]] if kind == "tree" else pairwise(nodes)
    diagram = Diagram(nodes=nodes, edges=[Edge(start=start, end=end) for start, end in links])
    return Shape(kind, diagram, [line.index for line in lines])


def _listed(group: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The line that leads into a list, if there is one, and its items."""
    items = [line for line in group if line.item]
    return [line for line in group[: len(group) - len(items)][-1:] if line.text.endswith(_COLONS)], items


def _steps(group: list[_Line]) -> Shape | None:
    """Items that name their stage, or a list that is said to be a process. Numbers alone may only be a ranking."""
    staged = [line for line in group if _STAGE.match(line.text)]
    if len(staged) >= FEWEST:
        return _shape("steps", [line.text for line in staged], staged)
    lead, items = _listed(group)
    heading = group[0].heading if not lead or (items and items[0].item == "numbered") else ""
    said = _PROCESS.search(" ".join([heading, *(line.text for line in lead)]))
    return _shape("steps", [line.text for line in items], lead + items) if said else None


def _signposted(lines: list[_Line]) -> Shape | None:
    """ "First… Then… Finally…", in sentences or in the clauses of one."""
    steps: list[tuple[str, _Line]] = []
    for line in lines:
        for clause in re.split(r"[;；]\s*|,\s(?:and )?(?=then|finally)|，(?=接著|然後|最後|再來)", line.text):
            if opening := (_NEXT if steps else _FIRST).match(clause):
                steps.append((clause[opening.end() :], line))
    return _shape("steps", [text for text, _ in steps], list(dict.fromkeys(line for _, line in steps)))


def _timeline(lines: list[_Line]) -> Shape | None:
    events = []
    for line in lines:
        dates = [quantity for quantity in find_quantities(line.text) if quantity.is_date]
        parts = {
            date.kind: date.also if date.kind == "year" and date.also and date.value < 200 else date.value
            for date in dates
        }
        together = all(b.span[0] - a.span[1] <= 2 for a, b in pairwise(dates))
        if "year" not in parts or len(parts) < len(dates) or not together:
            continue
        start, end = dates[0].span[0], dates[-1].span[1]
        opens = _DATE_FIRST.fullmatch(line.text, 0, start) and not re.match(
            "[的起底初末前後]|['’]s| [a-z]+:", line.text[end:]
        )
        what = _label(line.text[end:] if opens else line.text)
        if (
            (opens or _DATED.search(line.text[:start]))
            and not _NO_EVENT.search(line.text)
            and 0 < count_words(what, "en") <= _LONGEST - 4
        ):
            when = (parts["year"], parts.get("month", 0), parts.get("day", 0))
            events.append((when, f"{line.text[start:end]}{': ' if language_of(what) == 'en' else '：'}{what}", line))
    events = sorted(events, key=lambda event: event[0])[:MOST_NODES]
    if len({when for when, _, _ in events}) < FEWEST:
        return None
    return _shape("timeline", [label for _, label, _ in events], [line for _, _, line in events])


def _list(group: list[_Line]) -> Shape | None:
    lead, items = _listed(group)
    return _shape("tree", [line.text for line in lead + items], lead + items) if lead else None
