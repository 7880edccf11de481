"""A text, parsed once for all of its checks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from pressroom_agents.checks.quantities.claims import Claims, claims_of
from pressroom_agents.markdown.markup import Statement, statements, strip_citations
from pressroom_agents.markdown.tree import Node, Span, parse, walk
from specs.fact import Fact
from specs.verdict import Problem

_RESTATES = re.compile(
    r"\s*(?:Put (?:simply|another way|differently)|In other words|That(?: is|['’]s| means)|換句話說|換言之|也就是)"
)


class Body:
    def __init__(self, markdown: str, facts: Iterable[Fact] = ()) -> None:
        self.markdown = markdown
        self.facts = {fact.id: fact for fact in facts}
        self.blocks = parse(markdown)
        self._nodes = list(walk(self.blocks))
        self.statements = statements(markdown)
        self._starts = [statement.span[0] for statement in self.statements]
        self._block_starts = [block.span[0] for block in self.blocks]
        self._claims: dict[Span, list[Claims]] = {}
        self._shared: dict[int, list[str]] = {}

    def nodes(self, *kinds: str) -> list[Node]:
        return [node for node in self._nodes if node.kind in kinds]

    def claims(self, statement: Statement) -> list[Claims]:
        if statement.span not in self._claims:
            previous = self._previous(statement)
            self._claims[statement.span] = claims_of(statement, previous.text if previous else "")
        return self._claims[statement.span]

    @cached_property
    def paragraphs(self) -> list[list[Statement]]:
        return [list(group) for _, group in groupby(self.statements, lambda statement: statement.block)]

    @cached_property
    def outside_code(self) -> str:
        """The Markdown with its code blanked."""
        characters = list(self.markdown)
        for node in self.nodes("code", "code_block"):
            characters[slice(*node.span)] = " " * (node.span[1] - node.span[0])
        return "".join(characters)

    def known(self, ids: Iterable[str]) -> list[Fact]:
        return [self.facts[id] for id in dict.fromkeys(ids) if id in self.facts]

    def within(self, span: Span) -> list[Statement]:
        return self.statements[bisect_left(self._starts, span[0]) : bisect_left(self._starts, span[1])]

    def at(self, position: int) -> Statement:
        return self.statements[max(0, bisect_right(self._starts, position) - 1)]

    def block_of(self, statement: Statement) -> Node:
        """The paragraph, list, table or quotation of the top level that holds it."""
        return self.blocks[self._index(statement)]

    def led_into(self, statement: Statement) -> Node | None:
        """The list, table or code that a paragraph's last sentence opens."""
        index = self._index(statement)
        following = self.blocks[index + 1] if index + 1 < len(self.blocks) else None
        is_last = self.at(self.blocks[index].span[1] - 1) is statement
        return following if following and is_last and following.kind in ("list", "table", "code_block") else None

    def items(self, statement: Statement) -> int:
        """How many things the list or table after a sentence holds."""
        listed = self.led_into(statement)
        return len(listed.children) - (listed.kind == "table") if listed else 0

    def cites(self, statement: Statement) -> list[str]:
        """Its own citations, or else those of its whole table or list, or of the sentence that it restates."""
        if statement.cited:
            return statement.cited
        index = self._index(statement)
        if listed := self.led_into(statement):
            return [id for inner in self.within(listed.span) for id in inner.cited]
        if self.blocks[index].kind not in ("list", "table", "quote"):
            previous = self._previous(statement)
            return previous.cited if previous and _RESTATES.match(statement.text) else []
        if index not in self._shared:
            self._shared[index] = self._cited_around(index)
        return self._shared[index]

    def says(self, words: str) -> bool:
        """Whether one of the facts has these very words."""
        return any(words in fact.text for fact in self.facts.values())

    def problem(self, kind: str, span: Span, reason: str, source_says: str | None = None) -> Problem:
        written = self.markdown[slice(*span)]
        quote = " ".join((strip_citations(written[:400]).strip() or written).split())
        quote = quote if len(quote) <= 200 else quote[:200] + "…"
        return Problem(kind=kind, quote=quote, reason=reason, span=span, source_says=source_says)

    def with_lines(self, problems: Iterable[Problem]) -> list[Problem]:
        """In the order of the text, each with its line."""
        breaks = [n for n, character in enumerate(self.markdown) if character == "\n"]
        placed = sorted(problems, key=lambda problem: problem.span or (0, 0))
        return [p.model_copy(update={"line": bisect_left(breaks, p.span[0]) + 1}) if p.span else p for p in placed]

    def _previous(self, statement: Statement) -> Statement | None:
        """In its paragraph."""
        previous = self.at(statement.span[0] - 1)
        return previous if previous is not statement and previous.block == statement.block else None

    def _index(self, statement: Statement) -> int:
        return max(0, bisect_right(self._block_starts, statement.span[0]) - 1)

    def _cited_around(self, index: int) -> list[str]:
        """Those of the sentence that leads in, of a line of sources below, and of a table's other rows."""
        block, below = self.blocks[index], self.blocks[index + 1 : index + 2]
        around = self.within(self.blocks[index - 1].span)[-1:] if index else []
        around += self.within(block.span) if block.kind == "table" else []
        credits = [node for node in below if len(self.within(node.span)) <= (block.kind == "table")]
        ids = [id for statement in around for id in statement.cited]
        return list(dict.fromkeys(ids + [node.text for node in walk(credits) if node.kind == "cite"]))
