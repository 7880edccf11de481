"""A request as clauses, and how the word lists of this package are written and searched."""

import re
from dataclasses import dataclass

from pressroom_agents.language.words import fold

# Python's \b sees no boundary between a Chinese character and a Latin letter.
_EDGE = r"(?:(?<![a-z0-9])(?=[a-z0-9])|(?<=[a-z0-9])(?![a-z0-9]))"
_QUOTED = re.compile(r'「[^「」\n]{0,300}」|“[^“”\n]{0,300}”|"[^"\n]{0,300}"')
_BOUNDARY = re.compile(r"(?P<sentence>[。!?\n]+|\.+(?=\s|$))|[;:—–]|,(?!\d)|\s(?:but|then)\s|但是?|然後")
_REACH = 80  # characters before a match that can still govern it


def phrases(english: str, chinese: str = "") -> re.Pattern[str]:
    """Any of these alternatives, the English as whole words. A line break and its indent stand for `|`."""
    english, chinese = (re.sub(r"\s*\n\s*", "|", text.strip("\n")) for text in (english, chinese))
    return re.compile("|".join(filter(None, [english and f"{_EDGE}(?:{english}){_EDGE}", chinese])))


NEGATION = phrases(
    r"not|\w+n't|dont|never|no|without|avoid|instead of|rather than", "不[要用必需可准能]|勿|禁止|無需|^別"
)


@dataclass(frozen=True)
class Clause:
    text: str  # folded, for matching
    sentence: int
    question: bool


def clauses(request: str) -> list[Clause]:
    """Without what the request only quotes."""
    text = _QUOTED.sub(" ", fold(request))
    found, start, sentence = [], 0, 0
    for boundary in _BOUNDARY.finditer(text + "\n"):
        if words := " ".join(text[start : boundary.start()].split()).strip("#*-_> "):
            found.append(Clause(words, sentence, question=boundary[0].startswith("?")))
        start = boundary.end()
        if boundary["sentence"]:
            sentence += 1
    return found


def lead_in(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _REACH) : match.start()]


def wanted(pattern: re.Pattern[str], said: list[Clause]) -> re.Match[str] | None:
    """The first mention of something that is not negated."""
    for clause in said:
        for match in pattern.finditer(clause.text):
            if not NEGATION.search(lead_in(match)):
                return match
    return None
