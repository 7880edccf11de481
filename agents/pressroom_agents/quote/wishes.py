"""What a note or a rule asks for and against, so that code can tell when two say the same or the opposite.

It compares words, not meanings: it sees through courtesies, inflections, negation and a few pairs of opposites.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pressroom_agents.language.words import fold, language_of, sentences, terms
from pressroom_agents.quote.instruction import Instruction, instructions
from pressroom_agents.quote.wish_words import (
    ASKING,
    CLAUSE,
    EXCESS,
    FIGURES,
    FILLER,
    LACK,
    NOT,
    RID,
    SCALES,
    WHERE,
)
from specs.contract import Rule

ALIKE = 0.6  # the share of their terms that two wordings of one wish have in common
LONGEST = 400  # characters; a longer sentence is no rule

_WORDINGS = {
    "shorter": ("Make it shorter.", "寫短一點。"),
    "longer": ("Make it longer.", "寫長一點。"),
    "length": ("Keep it to {words} words.", "控制在{words}字。"),
    "focus": ("Focus on {topic}.", "多著墨{topic}。"),
    "less": ("Say less about {topic}.", "少提{topic}。"),
    "drop": ("Do not mention {topic}.", "不要提{topic}。"),
}
_PARTS_OF_A_TEXT = frozenset(terms("sentence heading headline title caption label 句子 標題 圖說"))


@dataclass(frozen=True)
class Stance:
    """For or against one thing. A term that starts with ~ is a scale, and `wanted` then means more of it."""

    terms: frozenset[str]
    wanted: bool
    where: frozenset[str] = frozenset()  # those of the terms that only say where it applies

    @property
    def on_a_scale(self) -> bool:
        return any(term[0] == "~" for term in self.terms)

    def opposes(self, other: "Stance") -> bool:
        shared, apart = self.terms & other.terms, self.terms ^ other.terms
        if self.wanted == other.wanted or not shared or any(term[0] == "~" for term in apart):
            return False
        narrow = min(self, other, key=lambda stance: (len(stance.terms), stance.wanted))
        if self.on_a_scale:
            return narrow.terms == shared and not apart & _PARTS_OF_A_TEXT
        # "Add a summary" is not against everything that is ruled out of a summary.
        if any(shared <= stance.where for stance in (self, other)):
            return False
        within = len(shared) >= 0.75 * len(narrow.terms)
        return len(shared) >= len(apart - self.where - other.where) or (
            within and (len(shared) > 1 or not narrow.wanted)
        )


@dataclass(frozen=True)
class Wish:
    sentence: str
    rule: str  # worded so that it can stand as a rule
    stances: tuple[Stance, ...]
    asks: bool  # it is a request or a complaint, and not just a statement

    @property
    def key(self) -> frozenset[str]:
        return frozenset("-+"[stance.wanted] + term for stance in self.stances for term in stance.terms)

    def opposes(self, other: "Wish") -> bool:
        return self.key != other.key and any(mine.opposes(theirs) for mine in self.stances for theirs in other.stances)


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """Of two wishes' keys. Wishes that differ on the sign of a term, or in a number, are not alike at all."""
    apart = one ^ other
    if len({term[1:] for term in apart}) < len(apart) or sum(term[1].isdigit() for term in apart) > 1:
        return 0
    return len(one & other) / len(one | other)


def about_figures(text: str) -> bool:
    return bool(FIGURES.search(fold(text)))


def followable(rule: Rule) -> list[Instruction]:
    """What a rule asks of the text, if it can be followed with no model."""
    return [] if rule.role == "visual" or about_figures(rule.text) else instructions(rule.text)


def worded(instruction: Instruction, chinese: bool = False) -> str:
    """As a sentence that `instructions` reads back."""
    topic = f"「{instruction.topic}」" if chinese else f"“{instruction.topic}”"
    return _WORDINGS[instruction.action][chinese].format(words=instruction.words, topic=topic)


def split(text: str) -> list[str]:
    return [line[start:end] for line in text.splitlines() for start, end in sentences(line)]


def wishes(text: str) -> list[Wish]:
    return [wish for sentence in split(text) if len(sentence) <= LONGEST for wish in _read(sentence)]


@lru_cache(maxsize=20_000)
def _read(sentence: str) -> tuple[Wish, ...]:
    folded, chinese = fold(sentence), language_of(sentence) == "zh-TW"
    asks, complains = bool(ASKING.search(folded)), bool(EXCESS.search(folded) or LACK.search(folded))
    if understood := instructions(sentence):
        own_words = len(understood) == 1 and (asks or not complains)
        rules = [sentence] if own_words else [worded(instruction, chinese) for instruction in understood]
        pairs = zip(rules, map(_stance_of, understood), strict=True)
        return tuple(Wish(sentence, rule, (stance,), True) for rule, stance in pairs if stance.terms)
    heed = ("留意這項意見：" if chinese else "Heed this feedback: ") if complains and not asks else ""
    stances = tuple(dict.fromkeys(_stances(folded)))
    return (Wish(sentence, heed + sentence, stances, asks or complains),) if stances else ()


def _stance_of(instruction: Instruction) -> Stance:
    if instruction.action in ("shorter", "longer"):
        return Stance(frozenset({"~length"}), instruction.action == "longer")
    if instruction.action == "length":
        return Stance(frozenset({str(instruction.words), "word"}), True)
    return Stance(_subject(fold(instruction.topic)), instruction.action == "focus")


def _stances(sentence: str) -> Iterator[Stance]:
    pieces = CLAUSE.split(sentence)  # clauses, with the contrast (or None) that comes between each two
    for contrast, clause in zip([None, *pieces[1::2]], pieces[::2], strict=True):
        denied = bool(contrast or NOT.search(clause)) != bool(RID.search(clause))
        wanted = bool(LACK.search(clause)) or not (denied or EXCESS.search(clause))
        scales = []
        for cue in (LACK, NOT, RID, EXCESS):
            clause = cue.sub(" ", clause)
        for scale, ends in SCALES.items():
            for more, end in zip((True, False), ends, strict=True):
                clause, found = end.subn(" ", clause)
                scales += [(scale, more)] * bool(found)
        subject = _subject(clause)
        yield from (Stance(subject | {scale}, more == wanted) for scale, more in scales)
        if subject and not scales:
            yield Stance(subject, wanted, subject - (_subject(WHERE.split(clause)[0]) or subject))


def _subject(words: str) -> frozenset[str]:
    return frozenset(terms(FILLER.sub(" ", words.strip())))
