"""How much a passage is about a topic: by its words, its headings, its neighbours, and what the best passages say."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from collections.abc import Set as Terms
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from pressroom_agents.language.words import HAN, terms
from pressroom_agents.quote.choosing.quotable import heading_of, title_of
from pressroom_agents.quote.choosing.themes import Phrase, themes
from specs.fact import Fact

ON_TOPIC = 0.38
_FILLER = re.compile(
    r"(?i)\b(?:main|key|major|biggest|important|coming|upcoming|current(?:ly)?|latest|now|today|general|overall|various"
    r"|stands?|stood|shows?|says?|said|tells?|looks?|like|things?|points?|details?|information|aspects?|briefly|brief"
    r"|short"
    r""
    r"|(?:this|these) \w+$|sources?(?= (?:say|show)|\W*$)|attached|provided|enclosed|files?(?=\W*$)|documents?"
    r"|something|everything|happened|(?<=how )long|takes?|works?(?=\W*$| in )|know|needs?|gets?"
    r"|made|comes?|faces?|facing|many|it's)\b"
    r"|主要|重要|面臨|遇到|程度|目前|現在|最新|相關|方面|情況|情形|狀況|現況|重點|內容|認識|介紹|這[些份個篇]|資料|文件|附件|如何"
    r"|怎麼樣?|什麼|哪[些裡個一]|多少|[嗎呢]"
)
# Names for a kind of source. They help to choose among sources, and a source need not use them of itself.
_GENERIC = frozenset(terms("data dataset table report notes minutes meeting project tool library package work year"))
_GENERIC |= frozenset(terms("summary overview results findings status update weekly monthly quarterly annual"))
_GENERIC |= frozenset(terms("會議 紀錄 記錄 報告 數據 表格 專案 摘要"))
_NAME = re.compile(r"[A-Za-z]+-\d\w*")  # "XR-200" is one thing, and "XR-100" is another
# How a sentence opens can tell its subject where its words don't. themes.txt names these signs.
_SIGNS = {
    "0dated": re.compile(
        r"(?:(?:In|By|From|Around) (?:\w+ )?|[在於自到]了?|西元)?(?:1\d{3}|200\d)(?:s?,| ?年)"
        r"|民國\d\d年"
    ),
    "0step": re.compile(r"(?:First|Then|Next|After that|Finally)\b|首先|接著|然後|再來|其次|最後|第.步"),
    "0promise": re.compile(r"(?:[A-Z][\w.]* ){1,3}(?:will|to) .{1,100} (?:by|before) (?:\d|[A-Z]|next|the end)"),
}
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
            return 0.8
        hits = sum(phrase <= said for phrase in self.related) if loosely else 0
        return min(0.8, 0.35 + 0.2 * hits) if hits else 0


class Topic(NamedTuple):
    concepts: list[Concept]

    def cover(self, said: Terms[str], *, loosely: bool = True) -> float:
        """The share of the topic that these terms name, from 0 to 1."""
        whole = sum(concept.weight for concept in self.concepts)
        return sum(c.weight * c.worth(said, loosely=loosely) for c in self.concepts) / whole if whole else 0


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def _signs(text: str) -> list[str]:
    return [sign for sign, opening in _SIGNS.items() if opening.match(text)]


def name_of(fact: Fact) -> str:
    """All that names the fact's source."""
    return f"{title_of(fact)} {PurePosixPath(fact.source).stem}"


class Corpus:
    def __init__(self, facts: Sequence[Fact], vocabulary: Iterable[str] = ()) -> None:
        """`vocabulary` is text that the sources hold outside these facts, such as the heads of tables."""
        self.facts = list(facts)
        self.said = {fact.id: frozenset([*terms(fact.text), *_signs(fact.text)]) for fact in facts}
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
            weight *= 0.35 if phrase <= terms_of(subject) else 1
            synonyms = tuple(name for theme in own for name in theme.names)
            concepts.append(Concept(weight, phrase, synonyms, tuple(word for t in own for word in t.related)))
        return Topic(concepts)

    def knows(self, topic: Topic) -> float:
        return topic.cover(self._known)

    def scores(self, topic: Topic) -> dict[str, float]:
        """By fact id, for those that touch on it. A passage under a heading that names it has over 1."""
        own = {id: topic.cover(said) for id, said in self.said.items()}
        first = self._in_context(topic, own)
        best = sorted((id for id in first if first[id] >= ON_TOPIC), key=lambda id: -first[id])[:15]
        shared = Counter(term for id in best for term in self.said[id])
        telling = {term for term, n in shared.items() if n > 1 and n >= 0.4 * self._counts[term] and term.isalpha()}
        telling -= {term for concept in topic.concepts for term in concept.word}
        boosted = {
            id: max(cover, min(1, cover + min(0.24, 0.08 * len(telling & self.said[id])))) for id, cover in own.items()
        }
        return self._in_context(topic, boosted)

    def _in_context(self, topic: Topic, own: dict[str, float]) -> dict[str, float]:
        paragraphs = defaultdict(list)
        for fact in self.facts:
            paragraphs[fact.source, fact.paragraph].append(fact)
        scores, headed = {}, dict[tuple[str, str], float]()
        for members in paragraphs.values():
            if (place := (members[0].source, members[0].context)) not in headed:
                headed[place] = heading_cover(topic, members[0])
            covers = [own[fact.id] for fact in members]
            for n, fact in enumerate(members if headed[place] or any(covers) else ()):
                near = covers[max(0, n - 4) : n + 5]
                scores[fact.id] = headed[place] + 0.35 * covers[n] + 0.85 * sum(near) / max(len(near), 1.5)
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
    covers = (
        (topic.cover(nearest, loosely=False) + topic.cover(nearest)) / 2,
        0.85 * topic.cover(above, loosely=False),
        0.7 * topic.cover(above | title, loosely=False),
    )
    return math.pow(max(covers), 1.5)  # half a topic's words are much less than half a match
