"""Clauses as acts: a verb (redraw, alter, keep), the stance taken on it, and what it is done to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pressroom_agents.sources.request import lexicon as words
from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.nouns import Noun, Target, aside, noun
from pressroom_agents.sources.request.pairs import paired
from pressroom_agents.sources.request.stance import Stance, stance

Verb = Literal["redraw", "make", "restyle", "reshape", "alter", "keep", "keep_pixels", "only_background"]

_VERBS: dict[Verb, re.Pattern[str]] = {  # where two overlap, the earlier wins
    "only_background": words.ONLY_BACKGROUND,
    "keep_pixels": words.KEEP_PIXELS,
    "keep": words.KEEP,
    "redraw": words.REDRAW,
    "restyle": words.RESTYLE,
    "reshape": words.RESHAPE,
    "alter": words.ALTER,
}
_KEEPING = ("keep", "keep_pixels")
_REACH = 120  # characters either side of a verb that can hold its subject, its object or its negation


@dataclass(frozen=True)
class Act:
    verb: Verb
    stance: Stance
    target: Target
    clause: Clause
    noun: frozenset[str] = frozenset()

    @property
    def guards(self) -> bool:
        """Whether the act would leave its target as it is."""
        return self.stance == ("asked" if self.verb in _KEEPING else "forbidden") and self.verb != "only_background"

    @property
    def gist(self) -> tuple[object, ...]:
        """What the act says, whichever clause says it."""
        return self.verb, self.stance, self.target, self.noun

    @property
    def changes(self) -> bool:
        return self.stance in ("asked", "permitted") and self.verb not in (*_KEEPING, "only_background")


def acts(said: list[Clause]) -> Iterator[Act]:
    said = paired(said, lambda text: bool(_verbs(text)))
    last: Act | None = None
    before: Clause | None = None  # what a clause with no noun of its own speaks of: 「背景很亂，請換掉」
    dangling = -1  # the sentence in which a negation is still waiting for its verb
    for clause, following in zip(said, [*said[1:], None], strict=False):
        topic = before.text[-_REACH:] if before and before.sentence == clause.sentence else ""
        found = _of_clause(clause, following, last, topic, negated=dangling == clause.sentence)
        yield from found
        text = clause.text
        if found:
            dangling = -1
        elif words.DENIAL.fullmatch(text) and (last or words.BACKGROUND.search(topic)):
            verb: Verb = "redraw" if last and last.verb == "redraw" else "alter"
            named = noun(text.removesuffix("不行"), guarded=True) or Noun()
            if not (last and last.guards and text.startswith(("not ", "不是"))):
                yield Act(verb, "forbidden", named.target, clause, named.words)
        elif words.DANGLING.search(text) and not last and "this time" not in text:
            dangling = clause.sentence
        last = found[-1] if found else None
        before = before if text.startswith("not ") else clause


def _of_clause(clause: Clause, following: Clause | None, last: Act | None, topic: str, *, negated: bool) -> list[Act]:
    text = words.IDIOMS.sub(" ", clause.text)
    verbs = _verbs(text)
    found = []
    for n, (verb, match) in enumerate(verbs):
        start = verbs[n - 1][1].end() if n else 0
        end = verbs[n + 1][1].start() if n + 1 < len(verbs) else len(text)
        before, after = text[start : match.start()][-_REACH:], text[match.end() : end][:_REACH]
        own = _stance(verb, before, after if end == len(text) else "", clause, following)
        continues = last and _continues(last, verb, before, after, text, first=not n)
        if last and continues:
            own = last.stance
        elif negated and not before.strip() and verb != "only_background":
            own = "forbidden"
        making = verb == "redraw" and (words.MAKING if own == "forbidden" else words.GENERATING).match(match[0])
        act = Act("make" if making else verb, own, "subject", clause)
        # In "don't redraw or alter the background", the last verb's object is also the first one's.
        shared = text[verbs[-1][1].end() :][:_REACH] if words.JOINER.fullmatch(after) and end < len(text) else after
        if pair := _excepting(act, f"{before}\0{shared}"):
            found += pair
            last = act
            continue
        if named := _object(act, before, match[0], shared):
            act = replace(act, target=named.target, noun=named.words)
        elif n and last and (continues or last.guards == act.guards) and not words.PRONOUN.match(shared):
            act = replace(act, target=last.target, noun=last.noun)  # 「街景保持原樣不要重畫」
        elif named := _topic(act, topic, text):
            act = replace(act, target=named.target)
        if n and last and (last.verb, last.target, verb) == ("alter", "background", "restyle"):
            act = replace(act, target="background")
        if verb == "alter" and own == "asked" and words.BARE_ALTERATION.fullmatch(before + match[0] + after):
            act = replace(act, target="layout")
        # Adding and removing are a change to the subject only where they name it, and "don't add" guards nothing.
        if verb != "reshape" or (
            act.changes and (act.noun or act.target == "part") and (act.target != "prop" or match[0] == "make")
        ):
            found.append(act)
        if act.changes and act.target == "background" and words.SOLELY.search(before) and verb != "reshape":
            found.append(replace(act, verb="only_background"))
        last = act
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
    licence = words.ANYTHING_GOES.search(f"{clause.text[:400]} {following.text[:400] if following else ''}")
    if licence and words.SAVE.search(before) and stance(before) != "forbidden":
        return "forbidden"  # "do anything but redraw it"
    found = stance(around)
    if verb in ("keep", "keep_pixels") and found == "permitted" and re.search("可以|(?:fine|ok|okay) $", before):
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


def _excepting(act: Act, around: str) -> list[Act]:
    """An exception, as in "redraw anything but the cup", is two acts: one on the rest, and its opposite on the cup."""
    match = words.EXCEPTED.search(around)
    if not match or act.verb == "only_background" or act.stance == "waived":
        return []
    named = noun(match[match.lastindex or 0], guarded=not act.guards)
    if not named:
        return []
    verb: Verb = "redraw" if act.verb == "redraw" else "alter"
    opposite = Act(verb, "permitted" if act.guards else "forbidden", named.target, act.clause, named.words)
    return [replace(act, target="rest"), opposite]


def _object(act: Act, before: str, verb: str, after: str) -> Noun | None:
    """English names the object after an active verb; a passive, and most Chinese, name it before."""
    if act.verb == "only_background":
        return Noun("background")
    if act.changes and verb.endswith("anything") and not words.BACKGROUND.search(after):
        return Noun("rest")
    if not act.guards and re.match("[成為個].{0,12}" + words.BACK_ZH, after):
        return Noun("background")  # 「換成白色背景」
    before = words.SUBJECT_START.split(before)[-1]
    inside = words.VERB_WORDS.sub(" ", verb) if act.verb in _KEEPING else ""  # "leave the cup alone"
    after = words.ANYTHING_IN.sub("", after)
    direct = words.OBJECT_END.split(after, maxsplit=1)[0]
    if act.verb == "reshape":
        brought = noun(after, guarded=False)  # "give the cup a shadow"
        if brought and brought.target in ("background", "layout"):
            return brought
        direct = direct if verb.isascii() or "的" in direct else ""
    elif not verb.isascii() and act.changes and noun(before, guarded=False):
        direct = direct if words.BACKGROUND.search(direct) else ""  # in 「裙子改短」, what follows is the result
    places = (
        (inside, before, direct)
        if act.verb in _KEEPING and not words.DETERMINER.match(direct)
        else (inside, direct, before)
    )
    found = [named for phrase in places if (named := noun(phrase, guarded=act.guards))]
    if act.guards and found and found[0].target == "thing" and aside(after[len(direct) :][:30]):
        return replace(found[0], target="prop")  # "the handle at the bottom"
    if not act.guards and aside(after) and (not found or found[0].target in ("thing", "prop")):
        return Noun("background")
    if found and found[0] == Noun("layout") and act.verb in ("redraw", "restyle"):
        return Noun()  # to redraw the picture is to redraw all that is in it
    if words.PRONOUN.match(direct) and act.verb not in _KEEPING:
        return None
    if words.DETERMINER.match(direct) or (found and found[0].target != "thing"):
        return found[0] if found else None
    # Stray words after a verb are less likely its object than a listed noun before it.
    return next((named for named in found if named.target != "thing"), found[0] if found else None)


def _topic(act: Act, topic: str, text: str) -> Noun | None:
    """A ban takes its object from the clause before only if that clause did no more than bring it up."""
    if act.guards and not (words.BROUGHT_UP.search(topic) or text.startswith(("that ", "which "))):
        return None
    named = noun(words.BROUGHT_UP.sub("", topic), guarded=act.guards)
    if named and named.target in ("background", "layout") and (act.guards or act.verb != "redraw"):
        return named
    return None
