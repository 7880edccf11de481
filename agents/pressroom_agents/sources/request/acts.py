"""Clauses as acts: a verb (redraw, alter, keep), the stance taken on it, and what it is done to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.sources.request import lexicon as words
from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.stance import Stance, stance

Verb = Literal["redraw", "make", "restyle", "alter", "keep", "keep_pixels", "only_background"]
Target = Literal["subject", "part", "background", "text", "picture"]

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


def acts(said: list[Clause]) -> Iterator[Act]:
    last: Act | None = None
    topic: Target = "subject"  # what a clause with no noun of its own speaks of: 「背景很亂，請換掉」
    dangling = -1  # the sentence in which a negation is still waiting for its verb
    for clause, following in zip(said, [*said[1:], None], strict=False):
        found = _of_clause(clause, following, last, topic, negated=dangling == clause.sentence)
        yield from found
        text = clause.text
        if found:
            dangling = -1
        elif words.DENIAL.fullmatch(text) and (last or topic == "background"):
            verb: Verb = "redraw" if last and last.verb == "redraw" else "alter"
            yield Act(verb, "forbidden", named(text) or "subject", clause.words)
        elif words.DANGLING.search(text) and not last and "this time" not in text:
            dangling = clause.sentence
        last = found[-1] if found else None
        about_background = words.BACKGROUND.search(text) and not words.EXCEPT.search(text)
        topic = "background" if about_background and following and following.sentence == clause.sentence else "subject"


def _of_clause(
    clause: Clause, following: Clause | None, last: Act | None, topic: Target, *, negated: bool
) -> list[Act]:
    text = words.IDIOMS.sub(" ", clause.text)
    verbs = _verbs(text)
    found = []
    for n, (verb, match) in enumerate(verbs):
        start = verbs[n - 1][1].end() if n else 0
        end = verbs[n + 1][1].start() if n + 1 < len(verbs) else len(text)
        before, after = text[start : match.start()][-_REACH:], text[match.end() : end][:_REACH]
        own = _stance(verb, before, after if end == len(text) else "", clause, following)
        if last and _continues(last, verb, before, after, text, first=not n):
            own = last.stance
        elif negated and not before.strip() and verb != "only_background":
            own = "forbidden"
        # In "don't redraw or alter the background", the last verb's object is also the first one's.
        shared = text[verbs[-1][1].end() :][:_REACH] if words.JOINER.fullmatch(after) and end < len(text) else after
        target = _target(before, match[0], shared, "subject" if verb == "redraw" else topic)
        if n and last and (last.verb, last.target, verb) == ("alter", "background", "restyle"):
            target = "background"
        if verb == "alter" and own == "asked" and words.BARE_ALTERATION.fullmatch(before + match[0] + after):
            target = "picture"
        making = verb == "redraw" and (words.MAKING if own == "forbidden" else words.GENERATING).match(match[0])
        last = Act("make" if making else verb, own, target, clause.words)
        found.append(last)
    return found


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
        if target := named(phrase):
            return target
        if phrase != before and words.OBJECT.match(after):
            return "subject"
    return "subject" if words.SMALL_WORDS.sub("", before + after).strip() or len(verb) > 12 else topic


def named(phrase: str) -> Target | None:
    kinds: list[Target | None] = []
    for n, item in enumerate(words.AND.split(phrase)):
        kind: Target | None = None
        if words.BACKGROUND.search(item) or words.SURROUNDINGS.search(item):
            kind = "background"
        elif words.TEXT.search(item):
            kind = "text"
        elif words.PART.search(item) and not words.ANY_PART.search(phrase):
            kind = "part"
        elif not n or words.OBJECT.match(item) or "都" in item:
            kind = "subject"
        kinds.append(kind)
    if "subject" in kinds and "background" in kinds:
        return "subject"  # "the cup or the background"
    return next((kind for kind in kinds if kind and kind != "subject"), None)
