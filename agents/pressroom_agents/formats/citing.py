"""Turns a text's markers into numbered footnotes, as few as will do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Literal

from pressroom_agents.formats.footnote import Use, footnote, full_note, short_note
from pressroom_agents.formats.places import origin
from pressroom_agents.language.locale import Locale
from pressroom_agents.markdown.tree import Node, plain, text_node, walk
from specs.article import Section
from specs.fact import Fact
from specs.names import Citations
from specs.text import Formula

Style = Citations | Literal["proof"]  # a proof is the requester's: each fact has a note, and all that it holds


@dataclass
class Footnote:
    number: int
    facts: list[Fact] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)

    @property
    def fact(self) -> Fact:
        return self.facts[0]


def is_for_readers(fact: Fact) -> bool:
    return not fact.internal and fact.source not in ("brief", "note")


class Citing:
    """Of one edition. Sections are given in reading order."""

    def __init__(self, style: Style, locale: Locale) -> None:
        self._style = style
        self._locale = locale
        self._notes: dict[object, Footnote] = {}
        self._facts: dict[str, Fact] = {}
        self.cited: dict[str, Fact] = {}  # by id, whether or not a reader sees them

    @property
    def footnotes(self) -> list[Footnote]:
        return list(self._notes.values())

    def number(self, root: Node, section: Section) -> None:
        """Numbers the markers under a node, and drops those that lead to no note."""
        assert section.text
        self._facts = {fact.id: fact for fact in section.text.facts}
        self.cited |= {fact.id: fact for fact in self._facts_under(root)}
        if self._style != "proof":
            for parent in walk([root]):
                self._gather_below_tables(parent)
        confirmed = [cell for each in section.proof.quantities for cell in each.cells] if section.proof else []
        for unit, subject in _units(root):
            text = " ".join(plain(part.children) for part in _prose(subject))
            formulas = [each for each in section.text.formulas if _squeezed(each.figure) in _squeezed(text)]
            # The working would give away a figure that readers are not to see.
            if not all(map(is_for_readers, [*self._facts_under(unit), *self._facts_under(subject)])):
                formulas = []
            self._number_within(unit, Use(text, confirmed, formulas))

    def _facts_under(self, node: Node) -> list[Fact]:
        ids = (child.text for child in walk([node]) if child.kind == "cite")
        return [self._facts[id] for id in dict.fromkeys(ids) if id in self._facts]

    def _gather_below_tables(self, parent: Node) -> None:
        """A source that row after row cites is named once, under the table."""
        blocks: list[Node] = []
        for block, following in pairwise([*parent.children, Node("rule")]):
            blocks.append(block)
            if block.kind == "table" and (markers := self._take_repeated(block)):
                if _is_credit(following):
                    following.children += markers
                else:
                    blocks.append(Node("paragraph", children=markers))
        parent.children = blocks

    def _take_repeated(self, table: Node) -> list[Node]:
        rows = [
            [fact for fact in self._facts_under(row) if self._shares_a_note(fact, of_table=True)]
            for row in table.children
        ]
        times = Counter(each for facts in rows for each in set(map(origin, facts)))
        repeated = dict.fromkeys(fact.id for facts in rows for fact in facts if times[origin(fact)] > 1)
        for node in walk([table]):
            node.children = [child for child in node.children if child.kind != "cite" or child.text not in repeated]
        return [Node("cite", text=id) for id in repeated]

    def _shares_a_note(self, fact: Fact, *, of_table: bool) -> bool:
        kinds = ("row", "derived") if of_table else ("row",)
        return self._style == "short" or (self._style == "full" and fact.kind in kinds)

    def _number_within(self, unit: Node, use: Use) -> None:
        runs = list(_runs(unit))
        waiting = list(use.formulas)
        numbered = []
        for run, before in runs:
            due = [each for each in waiting if run is runs[-1][0] or _squeezed(each.figure) in _squeezed(before)]
            waiting = [each for each in waiting if each not in due]
            numbered.append(self._number_run(run, use, due, of_table=_is_credit(unit)))
        if self._style == "short" and unit.kind == "paragraph":
            # Sentences in a row from one source are cited once, after the last.
            for (run, _), (numbers, following) in zip(runs, pairwise(numbered), strict=False):
                for marker in run if numbers == following else ():
                    marker.number = None
        for node in walk([unit]):
            node.children = list(_in_order(node.children))
        if _is_credit(unit):
            self._word_credit(unit)

    def _number_run(self, run: list[Node], use: Use, formulas: list[Formula], *, of_table: bool) -> set[int]:
        groups: dict[object, dict[str, Node]] = {}
        for marker in run:
            if (fact := self._facts.get(marker.text)) and self._is_shown(fact):
                shares = self._shares_a_note(fact, of_table=of_table)
                group = groups.setdefault(origin(fact) if shares else fact.id, {})
                group.setdefault(fact.id, marker)
        numbers: set[int] = set()
        for position, markers in enumerate(groups.values(), 1):
            working = formulas if position == len(groups) else []
            number = self._note([self._facts[id] for id in markers], replace(use, formulas=working))
            if number not in numbers:
                next(iter(markers.values())).number = number
            numbers.add(number)
        return numbers

    def _is_shown(self, fact: Fact) -> bool:
        return self._style == "proof" or (self._style != "none" and is_for_readers(fact))

    def _note(self, facts: list[Fact], use: Use) -> int:
        words = self._locale.words
        key: object
        if self._style == "short":
            key, nodes = origin(facts[0]), []
        elif self._style == "proof":
            key, nodes = facts[0].id, footnote(facts[0], words)
        else:
            nodes = full_note(facts, use, self._locale)
            key = plain(nodes)
        note = self._notes.setdefault(key, Footnote(len(self._notes) + 1))
        note.facts += facts
        note.nodes = nodes or short_note(note.facts, words)
        return note.number

    def _word_credit(self, paragraph: Node) -> None:
        words = self._locale.words
        facts = [fact for fact in self._facts_under(paragraph) if is_for_readers(fact) and fact.kind != "search"]
        names = words.comma.join(dict.fromkeys(fact.source for fact in facts))
        paragraph.info = "source"
        paragraph.children.insert(0, text_node(words.credit(names) or words.source))


def _is_credit(block: Node) -> bool:
    """A paragraph of markers alone cites the code or table above it."""
    return block.kind == "paragraph" and bool(block.children) and all(node.kind == "cite" for node in block.children)


def _units(parent: Node) -> Iterator[tuple[Node, Node]]:
    """Each paragraph, heading and row, with the block that its markers are about."""
    for above, block in pairwise([parent, *parent.children]):
        if block.kind in ("paragraph", "heading", "row"):
            yield block, above if _is_credit(block) and above is not parent else block
        else:
            yield from _units(block)


def _prose(block: Node) -> list[Node]:
    return [node for node in walk([block]) if node.kind in ("paragraph", "heading", "cell")]


def _runs(unit: Node) -> Iterator[tuple[list[Node], str]]:
    """Each run of markers, with all the words before it."""
    before = ""
    for markers, nodes in groupby(walk([unit]), lambda node: node.kind == "cite"):
        if markers:
            yield list(nodes), before
        else:
            before += "".join(node.text for node in nodes)


def _in_order(nodes: list[Node]) -> Iterator[Node]:
    for markers, run in groupby(nodes, lambda node: node.kind == "cite"):
        if markers:
            yield from sorted((marker for marker in run if marker.number), key=lambda marker: marker.number or 0)
        else:
            yield from run


def _squeezed(text: str) -> str:
    """Proofreading moves spaces."""
    return "".join(text.split())
