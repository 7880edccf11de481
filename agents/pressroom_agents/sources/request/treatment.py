"""What a request allows to happen to the subject of its photos.

Each clause is read as acts (redraw, alter, keep), each with a stance and a target. Only then are they weighed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.sources.request import lexicon as words
from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.stance import Stance, stance

Verb = Literal["redraw", "restyle", "alter", "keep", "keep_pixels", "only_background"]
Target = Literal["subject", "part", "background", "text"]

_VERBS: dict[Verb, re.Pattern[str]] = {  # where two overlap, the earlier wins
    "only_background": words.ONLY_BACKGROUND,
    "keep_pixels": words.KEEP_PIXELS,
    "keep": words.KEEP,
    "redraw": words.REDRAW,
    "restyle": words.RESTYLE,
    "alter": words.ALTER,
}
_KEEPING = ("keep", "keep_pixels")
_REACH = 120  # characters either side of a verb that can hold its subject, its object or its negation


@dataclass(frozen=True)
class Act:
    verb: Verb
    stance: Stance
    target: Target
    words: str


@dataclass(frozen=True)
class Treatment:
    """Each field holds the person's own words to that effect."""

    strict: str | None = None  # the subject's pixels must stay
    redraw: str | None = None  # the subject is to be drawn anew, or changed in a way that needs that
    conflict: tuple[str, str] | None = None  # words against redrawing, and words for it
    keeps_background: bool = False


def treatment(said: list[Clause]) -> Treatment:
    acts = list(_acts(said))

    def first(verbs: str, stances: str, targets: str = "subject") -> str | None:
        chosen = (a for a in acts if a.verb in verbs.split() and a.stance in stances and a.target in targets)
        return next((act.words for act in chosen), None)

    firm = first("redraw", "forbidden") or first("keep_pixels", "asked")
    of_a_part = first("redraw", "forbidden", "part") or first("keep_pixels", "asked", "part")
    # Beside a wish to redraw, "keep it the same" speaks of identity. Alone, it speaks of pixels.
    soft = first("alter", "forbidden") or first("keep", "asked")
    only = first("only_background", "asked permitted", "subject part background")
    asked = first("redraw restyle", "asked", "subject part")
    permitted = first("redraw restyle", "permitted")
    altered = first("alter", "asked", "subject part") or first("keep keep_pixels", "forbidden")
    released = first("keep keep_pixels", "waived") or first("alter", "permitted")
    kept = bool(first("keep keep_pixels", "asked", "background") or first("alter", "forbidden", "background"))

    if (against := firm or of_a_part) and (wish := asked or permitted):
        return Treatment(conflict=(against, wish))
    if only and asked and not first("restyle", "asked", "subject part"):
        return Treatment(conflict=(only, asked))
    if asked or (permitted and not only):
        return Treatment(redraw=asked or permitted, keeps_background=kept)
    strict = firm or (None if permitted or released else soft or (None if altered else only or of_a_part))
    more = None if strict else first("only_background", "forbidden", "subject part background")
    return Treatment(strict=strict, redraw=altered or more, keeps_background=kept)


def unread_prohibition(said: list[Clause]) -> str | None:
    """Words that forbid something, perhaps of the subject, in terms that this module does not know."""
    for clause in said:
        understood = _verbs(clause.text) or _named(clause.text) or words.EXTRAS.search(clause.text)
        if not understood and words.PROHIBITION.search(clause.text) and stance(clause.text) == "forbidden":
            return clause.words
    return None


def _acts(said: list[Clause]) -> Iterator[Act]:
    last: Act | None = None
    topic: Target = "subject"  # what a clause with no noun of its own speaks of: 「背景很亂，請換掉」
    dangling = -1  # the sentence in which a negation is still waiting for its verb
    for clause, following in zip(said, [*said[1:], None], strict=False):
        text = words.IDIOMS.sub(" ", clause.text)
        verbs = _verbs(text)
        for n, (verb, match) in enumerate(verbs):
            start = verbs[n - 1][1].end() if n else 0
            end = verbs[n + 1][1].start() if n + 1 < len(verbs) else len(text)
            before, after = text[start : match.start()][-_REACH:], text[match.end() : end][:_REACH]
            own = _stance(verb, before, after if end == len(text) else "", clause, following)
            if dangling == clause.sentence and not before.strip() and verb != "only_background":
                own, dangling = "forbidden", -1
            if last and _continues(last, verb, before, after, text, first=not n):
                own = last.stance
            # In "don't redraw or alter the background", the last verb's object is also the first one's.
            shared = text[verbs[-1][1].end() :][:_REACH] if words.JOINER.fullmatch(after) and end < len(text) else after
            target = _target(before, match[0], shared, topic)
            if n and last and last.verb == "alter" and verb == "restyle" and last.target == "background":
                target = "background"
            last = Act(verb, own, target, clause.words)
            if verb != "alter" or own != "asked" or not words.BARE_ALTERATION.fullmatch(before + match[0] + after):
                yield last
        if not verbs:
            if words.DANGLING.search(text) and not (last or words.DENIAL.fullmatch(text) or "this time" in text):
                dangling = clause.sentence
            if (last or topic == "background") and words.DENIAL.fullmatch(text):
                denied = last.verb if last and last.verb == "redraw" else "alter"
                yield Act(denied, "forbidden", _named(text) or "subject", clause.words)
            last = None
        about_background = words.BACKGROUND.search(text) and not words.EXCEPT.search(text)
        topic = "background" if about_background and following and following.sentence == clause.sentence else "subject"


def _verbs(text: str) -> list[tuple[Verb, re.Match[str]]]:
    found = []
    for verb, pattern in _VERBS.items():
        found += [(verb, match) for match in pattern.finditer(text)]
        text = pattern.sub(lambda match: "\0" * len(match[0]), text)
    return sorted(found, key=lambda pair: pair[1].start())


def _stance(verb: Verb, before: str, after: str, clause: Clause, following: Clause | None) -> Stance:
    verdict = words.VERDICT.search(after)
    around = f"{before} {verdict[0] if verdict else ''}"
    if following and (words.BARE_VERDICT.fullmatch(following.text)) and (clause.question or len(clause.text) < 12):
        around += f" {following.text}"  # "Redraw it? No."
    if words.CONDITION.search(before + after):
        outcome = f"{after} {following.text if following else ''}"
        if words.THREAT.search(outcome):
            return "forbidden" if stance(before) != "forbidden" else "asked"
        return "permitted" if stance(before) != "forbidden" else "waived"
    found = stance(around)
    if verb in ("keep", "keep_pixels") and found == "permitted" and "可以" in before:
        return "asked"
    return found


def _continues(last: Act, verb: Verb, before: str, after: str, text: str, *, first: bool) -> bool:
    """Whether a verb stands under the stance of the one before it, as in "don't retouch, repaint or redraw it"."""
    if verb in _KEEPING and last.verb in _KEEPING:
        return not first and stance(before) == "asked"  # "keep it exactly" and "as shot" are one wish
    if {verb, last.verb} & {*_KEEPING, "only_background"}:
        return False
    if not first:
        return bool(words.JOINER.fullmatch(before) or words.OR_AT_END.search(before)) or (
            verb == "restyle" and stance(before) == "asked"
        )
    listed = bool(words.JOINER.fullmatch(before)) and (bool(before.strip()) or bool(words.JOINER.fullmatch(after)))
    return listed and last.stance == "forbidden" and text.isascii()


def _target(before: str, verb: str, after: str, topic: Target) -> Target:
    """English names the object after an active verb; a passive, and most Chinese, name it before."""
    if re.match("[成為個].{0,12}" + words.BACK_ZH, after):
        return "background"  # 「換成白色背景」
    excepted = "除" in before and not re.search("[以之]?外", before)  # the verb is itself inside 「除了…之外」
    after = words.OBJECT_END.split(after, maxsplit=1)[0] if not words.EXCEPT.search(after) else after
    before = words.SUBJECT_START.split(before)[-1]
    if words.EXCEPT.search(before + verb + after) and words.BACKGROUND.search(before + verb + after):
        return "background" if excepted else "subject"
    for phrase in (verb + after, before):
        if named := _named(phrase):
            return named
        if phrase != before and words.OBJECT.match(after):
            return "subject"
    return "subject" if words.SMALL_WORDS.sub("", before + after).strip() or len(verb) > 12 else topic


def _named(phrase: str) -> Target | None:
    kinds: list[Target | None] = []
    for item in words.AND.split(phrase):
        kind: Target | None = None
        if words.BACKGROUND.search(item) or words.SURROUNDINGS.search(item):
            kind = "background"
        elif words.TEXT.search(item):
            kind = "text"
        elif words.PART.search(item) and not words.ANY_PART.search(item):
            kind = "part"
        kinds.append(kind)
    if len(kinds) > 1 and kinds[0] is None and "background" in kinds:
        return "subject"  # "the cup or the background"
    return next(filter(None, kinds), None)
