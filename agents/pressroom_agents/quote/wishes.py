"""What code can tell of a note or a rule: what the closed list reads in it, and otherwise only its exact words.

Whether two other wordings say the same, or the opposite, is for a model to judge.
"""

from dataclasses import dataclass
from functools import lru_cache

from pressroom_agents.language.quotations import letters
from pressroom_agents.language.words import language_of, sentences, terms
from pressroom_agents.quote.instruction import Instruction, chart_mark, instructions
from specs.contract import Rule

LONGEST = 400  # characters; a longer sentence is no rule

_WORDINGS = {
    "en": {
        "shorter": "Make it shorter.",
        "longer": "Make it longer.",
        "length": "Keep it to {words} words.",
        "focus": "Focus on “{topic}”.",
        "less": "Say less about “{topic}”.",
        "drop": "Do not mention “{topic}”.",
        "bar": "Use bar charts.",
        "line": "Use line charts for series over time.",
    },
    "zh-TW": {
        "shorter": "寫短一點。",
        "longer": "寫長一點。",
        "length": "控制在{words}字。",
        "focus": "多著墨「{topic}」。",
        "less": "少提「{topic}」。",
        "drop": "不要提「{topic}」。",
        "bar": "圖表一律用長條圖。",
        "line": "隨時間變化的圖表一律用折線圖。",
    },
}
_FIGURES = frozenset(terms("chart graph diagram figure photo image picture 圖表 圖片 照片"))


@dataclass(frozen=True)
class Wish:
    sentence: str
    rule: str  # worded so that it can stand as a rule
    subject: str  # two wishes that want different things of one subject are opposites
    wants: str = ""  # empty where code cannot read the sentence

    @property
    def key(self) -> tuple[str, str]:
        return self.subject, self.wants

    @property
    def is_for_charts(self) -> bool:
        return self.wants in ("bar", "line")

    def opposes(self, other: "Wish") -> bool:
        return self.subject == other.subject and self.wants != other.wants and {self.wants, other.wants} != _CUTTING


_CUTTING = {"less", "drop"}


def followable(rule: Rule) -> list[Instruction]:
    """What a rule asks of the text, if it can be followed with no model."""
    found = [] if rule.role == "visual" else instructions(rule.text)
    return [] if any(_FIGURES.intersection(terms(each.topic)) for each in found) else found


def worded(instruction: Instruction, language: str = "en") -> str:
    """As a sentence that `instructions` reads back."""
    return _WORDINGS[language][instruction.action].format(words=instruction.words, topic=instruction.topic)


def split(text: str) -> list[str]:
    return [line[start:end] for line in text.splitlines() for start, end in sentences(line)]


def wishes(text: str) -> list[Wish]:
    return [wish for sentence in split(text) if len(sentence) <= LONGEST for wish in _read(sentence)]


@lru_cache(maxsize=20_000)
def _read(sentence: str) -> tuple[Wish, ...]:
    language = "en" if language_of(sentence) == "en" else "zh-TW"
    if mark := chart_mark(sentence):
        return (Wish(sentence, _WORDINGS[language][mark], "kind of chart", mark),)
    if understood := instructions(sentence):
        return tuple(Wish(sentence, worded(each, language), *_key(each)) for each in understood)
    return (Wish(sentence, sentence, f"“{letters(sentence)}”"),) if letters(sentence) else ()


def _key(instruction: Instruction) -> tuple[str, str]:
    if instruction.topic:
        return "topic " + (" ".join(terms(instruction.topic)) or instruction.topic), instruction.action
    if instruction.words:
        return "count of words", str(instruction.words)
    return "length", instruction.action
