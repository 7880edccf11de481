"""Finds the texts that are about a query. The headings above a text count as well as its own words."""

import math
import re
from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pressroom_agents.language.words import HAN, is_stop_word, terms

# What a term is worth by where it stands. One in both a title and its file's name counts twice.
_IN_HEADING = 1.0
_IN_TEXT = 0.8
_IN_TITLE = 0.48
_IN_PARAGRAPH = 0.4
_ALSO_IN_PARAGRAPH = _IN_PARAGRAPH / 3  # added where the entry has the term anyway
_LESSER_PLACE = 0.3  # of its worth there, for a term that stands both in a text and above it
_LENGTH_WEIGHT = 0.15  # as BM25's b: how much less a term is worth in a long text
_LONGEST_COUNTED = 4  # times the average length
_UNKNOWN_RARITY = 50  # a term that no entry has weighs as if one in this many had it
_LONGEST_PARAGRAPH = 20  # sentences
_NEAR_BEST = 0.3  # of the best score; anything less is taken to be about something else
_ENOUGH = 0.18  # of the weight of the query's main terms
_MOST_TERMS = 64
_REMEMBERED = 2048  # terms
# Words with which a brief asks for a topic, and which are no part of it.
_FRAMING = re.compile(
    r"(?i)\b(?:explain|describe|discuss|summari[sz]e|introduce|outline|tell|write|give|shows?|covers?|main|(?:up)?coming"
    r"|stands?|briefly|section|article|readers?)\b|介紹|說明|描述|探討|概述|簡介|概況|主要|讀者|本節"
)
_PAIR = re.compile(f"[{HAN}]{{2}}")


class Entry(NamedTuple):
    text: str
    heading: str
    title: str  # with the file's name
    continues: bool = False  # the paragraph of the entry before it


def _worth_in_text(relative_length: float) -> float:
    return _IN_TEXT / (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * min(_LONGEST_COUNTED, relative_length))


class Index:
    """Never changes once built, so threads may share it."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        numbers = partial(array, "I")
        self._in_text: dict[str, array[int]] = defaultdict(numbers)
        lengths = numbers()
        self._starts = numbers()  # of each entry's paragraph
        under: dict[tuple[str, float], array[int]] = defaultdict(numbers)
        for number, entry in enumerate(entries):
            found = set(terms(entry.text))
            for term in found:
                self._in_text[term].append(number)
            lengths.append(len(found))
            self._starts.append(self._starts[-1] if number and entry.continues else number)
            under[entry.heading, _IN_HEADING].append(number)
            under[entry.title, _IN_TITLE].append(number)
        self._above: dict[str, list[tuple[array[int], float]]] = defaultdict(list)
        for (words, worth), members in under.items():
            for term, count in Counter(terms(words)).items():
                self._above[term].append((members, min(worth * count, _IN_HEADING)))
        average = sum(lengths) / (len(lengths) or 1) or 1
        self._in_own_text = array("d", (_worth_in_text(length / average) for length in lengths))
        # The terms that cost most to look up are those that most queries have.
        self._postings = lru_cache(_REMEMBERED)(self._find_postings)

    def search(self, query: str, allowed: Callable[[int], bool]) -> list[int]:
        """The positions of the entries that are on the topic, best first."""
        asked = Counter(terms(_FRAMING.sub(" ", query)) or terms(query))
        known = sorted(filter(self._knows, asked), key=lambda term: len(self._in_text.get(term, ())))
        scores: dict[int, float] = defaultdict(float)
        # A query that is mostly about something the sources never name is not answered by its common words.
        weights = [self._weight(len(self._starts) // _UNKNOWN_RARITY + 1)] * self._unknown(asked)
        for term in known[:_MOST_TERMS]:
            rarity, numbers, worths = self._postings(term)
            weights.append(rarity)
            weight = rarity * (1 + math.log(asked[term]))
            for number, worth in zip(numbers, worths, strict=True):
                scores[number] += weight * worth
        best = 0.0
        for number, score in scores.items():
            if score > best and allowed(number):
                best = score
        if best < _ENOUGH * sum(sorted(weights)[-3:]):
            return []
        # One entry that echoes the whole of a long query must not make all others look far off.
        floor = _NEAR_BEST * min(best, sum(sorted(weights)[-2:]))
        near = [number for number, score in scores.items() if score >= floor and allowed(number)]
        return sorted(sorted(near), key=scores.__getitem__, reverse=True)

    def _find_postings(self, term: str) -> tuple[float, Sequence[int], Sequence[float]]:
        """A term's weight, the entries that it speaks for, and what it is worth in each."""
        hits = self._hits(term)
        weight, hits = self._weight(len(hits)), self._with_neighbours(term, hits)
        return weight, array("I", hits), array("d", hits.values())

    def _with_neighbours(self, term: str, hits: dict[int, float]) -> dict[int, float]:
        """A paragraph that keeps using a term is about it, also in the sentences that do not."""
        for start, uses in Counter(self._starts[number] for number in self._in_text.get(term, ())).items():
            end = bisect_right(self._starts, start, start) if uses > 1 else start
            for number in range(start, end) if end - start <= _LONGEST_PARAGRAPH else ():
                hits[number] = hits[number] + _ALSO_IN_PARAGRAPH if number in hits else _IN_PARAGRAPH
        return hits

    def _knows(self, term: str) -> bool:
        return term in self._in_text or term in self._above

    def _weight(self, hits: int) -> float:
        return math.log(1 + (len(self._starts) - hits + 1) / (hits + 0.5))

    def _hits(self, term: str) -> dict[int, float]:
        hits: dict[int, float] = {}
        for members, worth in sorted(self._above.get(term, ()), key=lambda above: above[1]):
            hits.update(dict.fromkeys(members, worth))
        for number in self._in_text.get(term, ()):
            own, above = self._in_own_text[number], hits.get(number)
            hits[number] = max(own, above) + _LESSER_PLACE * min(own, above) if above else own
        return hits

    def _unknown(self, asked: Counter[str]) -> int:
        """A pair of characters that only bridges two known words is no word itself."""
        covered = {character for term in asked if self._knows(term) for character in term}
        return sum(
            not self._knows(term)
            and not (_PAIR.fullmatch(term) and any(each in covered or is_stop_word(each) for each in term))
            for term in asked
        )
