"""Facts as a model sees and cites them: [1], [2]. Short to write, and never stored."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pressroom_agents.markdown.markup import citations, cite, code_spans
from specs.fact import Fact

_MARKER = re.compile(r"[ \t]?[\[【]\^?(\d{1,4}(?:\s?[,，、–-]\s?\^?\d{1,4})*)[\]】](?![(:])")


@dataclass(frozen=True)
class Line:
    number: int
    origin: str  # empty where it is the same as the line before
    text: str


def numbered(entries: Sequence[tuple[str, str]]) -> list[Line]:
    """From each entry's origin and text."""
    return [
        Line(n + 1, "" if n and origin == entries[n - 1][0] else origin, text)
        for n, (origin, text) in enumerate(entries)
    ]


def origin_of(fact: Fact) -> str:
    outdated = " (SUPERSEDED)" if fact.superseded_by is not None else ""
    return f"{fact.source}{outdated}: {fact.context}".removesuffix(": ")


class Numbering:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = list({fact.id: fact for fact in facts}.values())
        self._numbers = {fact.id: number for number, fact in enumerate(self.facts, 1)}

    def number(self, fact: Fact) -> int:
        return self._numbers[fact.id]

    @property
    def lines(self) -> list[Line]:
        return numbered([(origin_of(fact), fact.text) for fact in self.facts])

    def shown(self, markdown: str) -> str:
        """Stored text, with its citations as numbers."""
        for found in reversed(citations(markdown)):
            number = self._numbers.get(found.id)
            markdown = markdown[: found.span[0]] + (f"[{number}]" if number else "") + markdown[found.span[1] :]
        return markdown

    def stored(self, markdown: str) -> tuple[str, list[Fact]]:
        """A model's text with its citations as fact ids, and the facts that it cites."""
        code, cited = code_spans(markdown), {}

        def marker(number: int) -> str:
            if not 1 <= number <= len(self.facts):
                return cite(str(number))  # kept, so that the reviewer rejects it
            fact = cited[number] = self.facts[number - 1]
            return cite(fact.id)

        def convert(match: re.Match[str]) -> str:
            if any(start <= match.end() - 1 < end for start, end in code):
                return match[0]
            return "".join(map(marker, _numbers(match[1])))

        return _MARKER.sub(convert, markdown), list(cited.values())


def _numbers(written: str) -> list[int]:
    numbers: list[int] = []
    for part in re.split("[,，、]", written):
        ends = [int(end) for end in re.findall(r"\d+", part)]
        numbers += range(ends[0], ends[-1] + 1) if 0 <= ends[-1] - ends[0] < 100 else ends
    return numbers
