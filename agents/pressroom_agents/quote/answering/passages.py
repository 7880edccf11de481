"""The sentences closest to a question, by BM25, and whether the best is a sure match."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pressroom_agents.language.words import is_han, terms
from pressroom_agents.quote.choosing.quotable import heading_of, leads_in, leans
from pressroom_agents.quote.choosing.relevance import name_of, terms_of
from pressroom_agents.quote.choosing.selection import Ties, repeats
from pressroom_agents.quote.wording import words_for
from specs.fact import Fact
from specs.names import Language

SHOWN = 3
_LENGTH_MATTERS = 0.1  # BM25's b
_SATURATION = 1.2  # BM25's k1
_NEARBY = 0.6  # what a word is worth in a sentence's paragraph, headings or title, against one in the sentence
_SURE = 0.58  # of the question's weight
_RUNNER_UP = 0.6  # of the best score, for a passage to be shown beside a sure one
_SHORT_PART = 6  # facts under a heading, which are given whole if the heading is the question


@dataclass(frozen=True)
class Closest:
    facts: list[Fact]
    cover: float  # the share of the question that the best holds
    sure: bool


def closest(question: str, facts: Sequence[Fact], ties: Ties, language: Language) -> Closest:
    weights = _weights(question, facts, language)
    around = _surroundings(facts)
    average = sum(len(terms_of(fact.text)) for fact in facts) / max(len(facts), 1)

    def held(fact: Fact, own_worth: float = 1) -> float:
        own, near = terms_of(fact.text), around[fact.source, fact.paragraph]
        return sum(w * (own_worth if term in own else _NEARBY * (term in near)) for term, w in weights.items())

    def score(fact: Fact) -> float:
        length = 1 - _LENGTH_MATTERS + _LENGTH_MATTERS * len(terms_of(fact.text)) / max(average, 1)
        return held(fact, (_SATURATION + 1) / (1 + _SATURATION * length))

    if whole := _under_a_heading(set(weights), facts):
        return Closest(whole, 1, sure=True)
    scores = {fact.id: score(fact) for fact in facts}
    ranked = sorted((fact for fact in facts if scores[fact.id]), key=lambda fact: -scores[fact.id])
    if not ranked:
        return Closest([], 0, sure=False)
    best = ranked[0]
    cover = held(best) / sum(weights.values())
    sure = cover >= _SURE and _names(question) <= around[best.source, best.paragraph]
    if leads_in(best) and (listed := ties.bundle(best)):
        return Closest(listed, cover, sure)
    shown = [best]
    if leans(best):
        shown[:0] = [fact for fact in ties.bundle(best) if fact.order == best.order - 1]
    for fact in ranked[1:]:
        if len(shown) == SHOWN or (sure and scores[fact.id] < _RUNNER_UP * scores[best.id]):
            break
        beside_the_point = sure and not weights.keys() & terms_of(fact.text)
        if fact not in shown and not beside_the_point and not leads_in(fact) and not repeats(fact, shown):
            shown.append(fact)
    return Closest(shown, cover, sure)


def _weights(question: str, facts: Sequence[Fact], language: Language) -> dict[str, float]:
    """The rarer a word, the more it weighs. One that no source has weighs most, and so tells against every passage."""
    counts = Counter(term for fact in facts for term in terms_of(fact.text))
    counts.update(terms_of(" ".join({f"{fact.context} {name_of(fact)}" for fact in facts})) - counts.keys())
    asking = words_for(language, "asking")
    for word in filter(lambda word: is_han(word[0]), asking):
        question = question.replace(word, " ")
    asked = [term for term in terms(question) if term not in terms_of(" ".join(asking))]
    in_known = {character for term in asked if counts[term] for character in term}
    # An unknown pair of characters that only bridges two words is no word, and nor is one character.
    words = [t for t in asked if counts[t] or not is_han(t[0]) or (len(t) > 1 and not in_known & set(t))]
    return {word: math.log(1 + (len(facts) - counts[word] + 0.5) / (counts[word] + 0.5)) for word in words}


def _surroundings(facts: Sequence[Fact]) -> dict[tuple[str, int], set[str]]:
    around: dict[tuple[str, int], set[str]] = defaultdict(set)
    for fact in facts:
        around[fact.source, fact.paragraph] |= terms_of(fact.text) | terms_of(f"{fact.context} {name_of(fact)}")
    return around


def _names(question: str) -> frozenset[str]:
    """Its numbers, and its words with a capital other than the first."""
    marked = [word for word in question.split()[1:] if word[0].isupper() and word.isascii()]
    return terms_of(" ".join(marked)) | {term for term in terms_of(question) if term[0].isdigit()}


def _under_a_heading(asked: set[str], facts: Sequence[Fact]) -> list[Fact]:
    """All that stands under a heading that is the question: a proposal alone would mislead without its outcome."""
    under = [fact for fact in facts if asked and asked <= terms_of(heading_of(fact))]
    return under if len(under) <= _SHORT_PART and len({(fact.source, fact.context) for fact in under}) == 1 else []
