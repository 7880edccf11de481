"""How much a passage is about a topic: by its headings, its paragraph and its own words."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from collections.abc import Set as Terms
from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from pressroom_agents.language.words import HAN, terms
from pressroom_agents.quote.choosing.quotable import heading_of, title_of
from pressroom_agents.quote.choosing.themes import Phrase, themes
from specs.fact import Fact

ON_TOPIC = 0.35
_BY_ANOTHER_WORD = 0.8  # what a synonym is worth, or enough related words
_ENOUGH_RELATED = 2
_OF_THE_SUBJECT = 0.35  # the weight of a word that the whole article is about
_ABOVE, _IN_TITLE = 0.85, 0.7  # what a word is worth in a higher heading and in the title, against the nearest
_FILLER = re.compile(
    r"(?i)\b(?:main|key|major|biggest|important|coming|upcoming|current(?:ly)?|latest|now|today|general|overall|various"
    r"|stands?|stood|shows?|says?|said|tells?|looks?|like|things?|points?|details?|information|aspects?|briefly|brief"
    r"|short"
    r"|(?:this|these) \w+$|sources?(?= (?:say|show)|\W*$)|attached|provided|enclosed|files?(?=\W*$)|documents?"
    r"|something|everything|happened|(?<=how )long|takes?|works?(?=\W*$| in )|know|needs?|gets?"
    r"|made|comes?|faces?|facing|many|it's)\b"
    r"|主要|各|重要|面臨|遇到|程度|目前|現在|最新|相關|方面|情況|情形|狀況|現況|重點|內容|認識|介紹|這[些份個篇]|資料|文件|附件|如何"
    r"|怎麼樣?|什麼|哪[些裡個一]|多少|[嗎呢]"
)
# Names for a kind of source. They help to choose among sources, and a source need not use them of itself.
_GENERIC = frozenset(terms("data dataset table report notes minutes meeting project tool library package work year"))
_GENERIC |= frozenset(terms("summary overview results findings status update weekly monthly quarterly annual"))
_GENERIC |= frozenset(terms("會議 紀錄 記錄 報告 數據 表格 專案 摘要"))
_NAME = re.compile(r"[A-Za-z]+-\d\w*")  # "XR-200" is one thing, and "XR-100" is another
_PAIR = re.compile(f"[{HAN}]{{1,2}}")


class Concept(NamedTuple):
    weight: float
    word: Phrase
    synonyms: tuple[Phrase, ...] = ()
    related: tuple[Phrase, ...] = ()

    def worth(self, said: Terms[str], *, loosely: bool) -> float:
        if self.word <= said:
            return 1
        if any(phrase <= said for phrase in self.synonyms):
            return _BY_ANOTHER_WORD
        related = loosely and sum(phrase <= said for phrase in self.related) >= _ENOUGH_RELATED
        return _BY_ANOTHER_WORD if related else 0

    def phrases_in(self, said: Terms[str]) -> list[Phrase]:
        """Those that stand for it in a paragraph. One related word is chance."""
        related = [phrase for phrase in self.related if phrase <= said]
        return [self.word, *self.synonyms, *(related if len(related) >= _ENOUGH_RELATED else [])]


class Topic(NamedTuple):
    concepts: list[Concept]

    def cover(self, said: Terms[str], *, loosely: bool = True) -> float:
        """The share of the topic that these terms name, from 0 to 1."""
        whole = sum(concept.weight for concept in self.concepts)
        return sum(c.weight * c.worth(said, loosely=loosely) for c in self.concepts) / whole if whole else 0


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def name_of(fact: Fact) -> str:
    """All that names the fact's source."""
    return f"{title_of(fact)} {PurePosixPath(fact.source).stem}"


class Corpus:
    def __init__(self, facts: Sequence[Fact], vocabulary: Iterable[str] = ()) -> None:
        """`vocabulary` is text that the sources hold outside these facts, such as the heads of tables."""
        self.facts = list(facts)
        self.said = {fact.id: terms_of(fact.text) for fact in facts}
        self._counts = Counter(term for said in self.said.values() for term in said)
        above = {text for fact in facts for text in (fact.context, fact.source)}
        self._known = set(self._counts).union(*map(terms_of, [*above, *vocabulary]))

    def topic(self, words: str, subject: str = "") -> Topic:
        """What the article as a whole is about tells its topics apart least, so the subject's terms weigh little."""
        asked = self._asked(words)
        names = [terms_of(name) for name in _NAME.findall(words)]
        named = [(name, theme) for theme in themes() for name in theme.names if name <= set(asked)]
        phrases = [*names, *(name for name, _ in named if not any(name < other for other, _ in named))]
        phrases += [frozenset([term]) for term in asked if not any(term in phrase for phrase in phrases)]
        concepts = []
        for phrase in dict.fromkeys(phrases):
            own = [theme for name, theme in named if name == phrase]
            count = min(self._counts[term] for term in phrase)
            weight = 1 + math.log((len(self.facts) + 2) / (count + 2 if count else len(self.facts) / 20 + 2))
            weight *= _OF_THE_SUBJECT if phrase <= terms_of(subject) else 1
            synonyms = tuple(name for theme in own for name in theme.names)
            concepts.append(Concept(weight, phrase, synonyms, tuple(word for t in own for word in t.related)))
        return Topic(concepts)

    def knows(self, topic: Topic) -> float:
        return topic.cover(self._known)

    def scores(self, topic: Topic) -> dict[str, float]:
        """By fact id: up to 1 for its headings, a half for its paragraph and a quarter for its own words."""
        scores = {}
        for _, group in groupby(self.facts, lambda fact: (fact.source, fact.paragraph)):
            facts = list(group)
            said = [self.said[fact.id] for fact in facts]
            # A paragraph is about what half of its sentences touch on.
            whole = frozenset().union(*said)
            phrases = [phrase for concept in topic.concepts for phrase in concept.phrases_in(whole)]
            touching = sum(any(phrase <= each for phrase in phrases) for each in said)
            about = topic.cover(whole) * min(1, 2 * touching / len(facts))
            headed = heading_cover(topic, facts[0])
            for fact, own in zip(facts, said, strict=True):
                if score := headed + about / 2 + topic.cover(own, loosely=False) / 4:
                    scores[fact.id] = score
        return scores

    def _asked(self, words: str) -> list[str]:
        asked = list(dict.fromkeys(terms(_FILLER.sub(" ", words))))[:40]
        real = self._known.union(term for theme in themes() for name in theme.names for term in name)
        covered = {character for term in asked if term in real for character in term}

        def is_word(term: str) -> bool:
            """A pair of characters that only bridges two words is none."""
            if term in _GENERIC or _PAIR.fullmatch(term):
                return (term in real and len(term) > 1) or not (
                    term in _GENERIC or len(term) == 1 or covered & set(term)
                )
            return True

        return list(filter(is_word, asked))


def heading_cover(topic: Topic, fact: Fact) -> float:
    nearest, title = terms_of(heading_of(fact)), terms_of(name_of(fact))
    above = terms_of(fact.context.removeprefix(title_of(fact)))
    literal = Topic([Concept(concept.weight, concept.word) for concept in topic.concepts])
    covers = (topic.cover(nearest), _ABOVE * topic.cover(above), _IN_TITLE * literal.cover(above | title))
    return math.pow(max(covers), 1.5)  # half a topic's words are much less than half a match
