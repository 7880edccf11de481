"""The calculation that the words beside a figure name."""

import re

from pressroom_agents.checks.quantities.claims import Claims
from pressroom_agents.checks.quantities.reading import Mention
from pressroom_agents.language.numbers.qualifiers import direction_of

_CUES = {
    name: re.compile(words, re.IGNORECASE)
    for name, words in {
        "change": r"\b(?:differ|gap|chang|surplus|deficit"
        r"|(?:more|less)\b(?! than (?:[$€£]?\d|an? |half|tw|th[ri]))|fewer|extra|addition|ahead|behind"
        r"|apart|sav|short|further|another|improv|beat|above|below|exceed|premium|spread|remain|add(?:s|ed|ing)\b|le(?:d|ads?)\b|trail|los[est]"
        r"|(?:fast|slow|high|low|cold|warm|long|cheap|larg|small|heavi|light|bigg|old|young)er\b"
        r"|by (?:[a-z]+ ){0,2}[$€£]?\d)|[差多少高低增減快慢省比較剩]|[還尚]有",
        "share": r"\b(?:of|share|account|represent|ma[dk]es? up|proportion|one in|half|rate|ratio)\b"
        r"|[佔占比折率]|之[一二三]|成|半",
        "sum": r"\b(?:total|adds? up|combined|together|in all|altogether|sum|overall|between them|across|both"
        r"|full.year)|[共總]|[合累]計|加起來|全年",
        "mean": r"\b(?:averag|mean|typical|per\b|a year|each year|annual)|[平年]均|每",
        "year": r"\b(?:year|annual)|年",
        "rest": r"\b(?:rest|remain|other|leav|not\b|some\b|any\b|at least one)|n['’]t|其[餘他]|[剩未沒]",
    }.items()
}
_CLAUSE_END = re.compile(r"[;；，。]|,(?!\d)| (?:and|but|while|versus) ")
_APPOSITION = re.compile(
    r"\W*(?:or |about |roughly |around |nearly |some |just |即|約|也就是|相當於)*\W*", re.IGNORECASE
)


def speaks_of_change(claim: Mention, sentence: str) -> bool:
    signed = claim.quantity.direction or claim.quantity.value < 0
    return bool(signed or direction_of(sentence) or _CUES["change"].search(sentence))


def speaks_of_mean(sentence: str) -> bool:
    return bool(_CUES["mean"].search(sentence))


def cues_of(claim: Mention, claims: Claims) -> set[str]:
    """The operations that the claim's clause names. A figure set off alone, as in "…, or 35%", has the sentence's."""
    start, end = claim.quantity.span
    before, after = claims.text[max(0, start - 300) : start], claims.text[end : end + 300]
    left, right = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0]
    set_off = _APPOSITION.fullmatch(left + right) or left.endswith(("(", "（"))
    words = f"{before if set_off else left}{claim.written}{right} {claims.setting}"
    if sum(other.quantity.kind == "amount" for other in claims.firm) == 1:
        words = claims.words  # all of them are about this figure
    cues = {name for name, pattern in _CUES.items() if pattern.search(words)}
    moved = claim.quantity.direction or claim.quantity.value < 0 or direction_of(words)
    implied = {
        "change": moved,
        "share": set_off or claim.quantity.unit == "×",
        "sum": _CUES["sum"].search(_CLAUSE_END.split(before)[0]),  # "Together, …"
        "mean": claim.quantity.per,
    }
    return cues | {name for name, holds in implied.items() if holds}
