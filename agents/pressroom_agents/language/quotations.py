"""Finds the words that a model quotes in what a person wrote, and widens them to whole sentences."""

import re
import unicodedata
from itertools import pairwise

from pressroom_agents.language.words import sentences

Span = tuple[int, int]

_ELLIPSIS = re.compile(r"…+|\.{3,}")
_ITEM = re.compile(r"^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t].*", re.MULTILINE)


class Wording:
    """A brief or a note. A quotation is `some words` or `first words … last words`.

    Only letters and digits are compared, because models retype spaces, quotation marks and case.
    """

    def __init__(self, text: str, name: str = "brief") -> None:
        self.text, self._name = text, name
        self._offsets = [offset for offset, character in enumerate(text) for _ in letters(character)]
        self._letters = letters(text)
        self.sentences = _sentences(text)

    def find(self, quote: str) -> Span:
        """Raises ValueError, for the model to read, if the words are not there."""
        pieces = [piece for piece in map(letters, _ELLIPSIS.split(quote)) if piece]
        if not pieces:
            raise ValueError(f"A quotation is empty. Copy words from the {self._name}.")
        start = end = self._letters.find(pieces[0])
        for piece in pieces:
            found = self._letters.find(piece, end)
            if start < 0 or found < 0:
                raise ValueError(f"“{quote}” is not in the {self._name}. Quote only the {self._name}'s own words.")
            end = found + len(piece)
        return self._offsets[start], self._offsets[end - 1] + 1

    def spans(self, quote: str) -> list[Span]:
        """The sentences that a quotation touches."""
        start, end = self.find(quote)
        return [span for span in self.sentences if span[0] < end and start < span[1]]

    def sentence(self, quote: str) -> str:
        """The quotation in full sentences, so that no "not" is cut off."""
        spans = self.spans(quote) or [self.find(quote)]
        return self.text[spans[0][0] : spans[-1][1]]


def letters(text: str) -> str:
    folded = (unicodedata.normalize("NFKD", character).casefold() for character in text)
    return "".join(filter(str.isalnum, "".join(folded)))


def _sentences(text: str) -> list[Span]:
    """A heading and a list item stand alone, with or without a full stop."""
    text = _ITEM.sub(lambda item: "\0" * len(item[0]), text)
    cuts = {0, len(text)}
    for line in [*re.finditer("\0+", text), *_HEADING.finditer(text)]:
        cuts.update(line.span())
    spans = [
        (block + start, block + end)
        for block, next_block in pairwise(sorted(cuts))
        for start, end in sentences(text[block:next_block])
    ]
    return [(start, end) for start, end in spans if letters(text[start:end])]
