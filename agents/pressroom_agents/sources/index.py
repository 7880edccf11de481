"""Finds the texts that are about a query. The headings above a text count as well as its own words."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pressroom_agents.sources.words import HAN, is_stop_word, terms

# What a term is worth by where it stands, next to 1 in a text of average length.
_IN_HEADING = 0.9
_IN_TITLE = 0.45
_IN_PARAGRAPH = 0.25
_NEAR_BEST = 0.3  # of the best score; anything less is taken to be about something else
_ENOUGH = 0.2  # of the weight of the query's main terms
_MOST_TERMS = 64
_PAIR = re.compile(f"[{HAN}]{{2}}")


class Entry(NamedTuple):
    text: str
    heading: str
    title: str  # with the file's name
    paragraph: int  # shared by neighbours, and by no others


class Index:
    """Never changes once built, so threads may share it."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        numbers = partial(array, "I")
        self._in_text: dict[str, array[int]] = defaultdict(numbers)
        self._lengths, self._paragraphs = numbers(), numbers()
        under: dict[tuple[str, float], array[int]] = defaultdict(numbers)
        for number, entry in enumerate(entries):
            found = set(terms(entry.text))
            for term in found:
                self._in_text[term].append(number)
            self._lengths.append(len(found))
            self._paragraphs.append(entry.paragraph)
            under[entry.heading, _IN_HEADING].append(number)
            under[entry.title, _IN_TITLE].append(number)
        self._above: dict[str, list[tuple[array[int], float]]] = defaultdict(list)
        for (words, worth), members in under.items():
            for term in set(terms(words)):
                self._above[term].append((members, worth))
        self._average = sum(self._lengths) / (len(self._lengths) or 1) or 1

    def search(self, query: str, allowed: Callable[[int], bool]) -> list[int]:
        """The positions of the entries that are on the topic, best first."""
        asked = terms(query)[: 8 * _MOST_TERMS]
        known = [term for term in dict.fromkeys(asked) if self._knows(term)]
        scores: dict[int, float] = defaultdict(float)
        nearby: dict[int, float] = defaultdict(float)
        weights = []
        for term in sorted(known, key=lambda term: len(self._in_text.get(term, ())))[:_MOST_TERMS]:
            hits = self._hits(term)
            weights.append(weight := self._weight(len(hits)))
            paragraphs = {self._paragraphs[number] for number in self._in_text.get(term, ())}
            for paragraph in paragraphs:
                nearby[paragraph] += weight * _IN_PARAGRAPH
            for number, worth in hits.items():
                scores[number] += weight * worth
        # A query that is mostly about something the sources never name is not answered by its common words.
        weights += [self._weight(len(self._lengths) // 50 + 1)] * self._unknown(asked)
        scores = {number: score for number, score in scores.items() if allowed(number)}
        floor = max(_NEAR_BEST * max(scores.values(), default=0), _ENOUGH * sum(sorted(weights)[-3:]))
        near = [number for number, score in scores.items() if score >= floor]
        return sorted(near, key=lambda number: (-scores[number] - nearby[self._paragraphs[number]], number))

    def _knows(self, term: str) -> bool:
        return term in self._in_text or term in self._above

    def _weight(self, hits: int) -> float:
        return math.log(1 + (len(self._lengths) - hits + 1) / (hits + 0.5))

    def _hits(self, term: str) -> dict[int, float]:
        hits: dict[int, float] = {}
        for members, worth in sorted(self._above.get(term, ()), key=lambda above: above[1]):
            hits.update(dict.fromkeys(members, worth))
        for number in self._in_text.get(term, ()):
            own = 1 / (0.85 + 0.15 * min(4, self._lengths[number] / self._average))
            hits[number] = own + 0.3 * hits.get(number, 0)
        return hits

    def _unknown(self, asked: list[str]) -> int:
        """A pair of characters that only bridges two known words is no word itself."""
        covered = {character for term in asked if self._knows(term) for character in term}
        return sum(
            not self._knows(term)
            and not (_PAIR.fullmatch(term) and any(each in covered or is_stop_word(each) for each in term))
            for term in set(asked)
        )
