"""What an instruction does to a section's facts and length."""

import re
from collections.abc import Callable
from dataclasses import replace

from pressroom_agents.quote.choosing.quotable import heading_of, is_row, length_of, names_steps
from pressroom_agents.quote.choosing.relevance import ON_TOPIC, Corpus, terms_of
from pressroom_agents.quote.choosing.selection import Selection, Ties, repeats
from pressroom_agents.quote.instruction import Instruction
from specs.fact import Fact

Spare = Callable[[], list[Fact]]  # the quotable facts that no other section has
_MOST_ADDED = 60
_FORM = re.compile(r"(?i)(?:the |all |all the )?(?:(?P<table>tables?|表格)|code(?: blocks?| examples?)?|程式碼)")
_EITHER = re.compile(r"、|(?<=..)[和與跟及](?=..)| or ")


def follow(selection: Selection, instruction: Instruction, goal: str, spare: Spare) -> Selection:
    length = selection.length
    match instruction.action:
        case "shorter":
            return _within(selection, length * 6 // 10)
        case "length" if instruction.words < length:
            return _within(selection, instruction.words)
        case "longer" | "length":
            return _lengthened(selection, instruction.words or max(length * 3 // 2, length + 30), goal, spare)
        case "focus":
            return _focused(selection, instruction.topic, spare)
        case "drop" | "less":
            about = mentioning(instruction.topic, list(selection.facts))
            kept = [fact for fact in selection.chosen if fact in about] if instruction.action == "less" else []
            gone = {fact.id for fact in about} - {fact.id for fact in kept[: len(kept) // 2]}
            return selection.without(gone)
    return selection


def mentioning(words: str, facts: list[Fact]) -> list[Fact]:
    """Those that name the topic, or stand under a heading that does. Failing that, those that are about it."""
    if form := _FORM.fullmatch(words):
        return [fact for fact in facts if (is_row(fact) if form["table"] else fact.kind == "code")]
    corpus, found = Corpus(facts), set[str]()
    for topic in map(corpus.topic, _EITHER.split(words)):
        said = {fact.id: corpus.said[fact.id] | terms_of(heading_of(fact)) for fact in facts}
        named = {id for id in said if topic.cover(said[id], loosely=False) >= 0.75}
        found |= named or {id for id in said if topic.cover(said[id]) >= 0.55}
    return [fact for fact in facts if fact.id in found]


def _within(selection: Selection, words: int) -> Selection:
    kept = replace(selection, facts=selection.chosen, words=max(words, 1))
    shorter = replace(selection.led_by([*kept.chosen, *selection.chosen]), words=max(kept.length, 1))
    if shorter.length < selection.length or len(selection.chosen) < 2:
        return shorter
    if names_steps(selection.chosen[0].text):
        return selection  # half a procedure is a wrong one
    # It is all one list or table, so only its end can go.
    last = {fact.id for fact in selection.chosen[max(2, len(selection.chosen) * 6 // 10) :]}
    return shorter.without(last)


def _lengthened(selection: Selection, words: int, goal: str, spare: Spare) -> Selection:
    longer = replace(selection.led_by(selection.chosen), words=words)
    if longer.length < 0.9 * words:
        corpus = Corpus(spare())
        scores = corpus.scores(corpus.topic(goal.partition("\n")[0]))
        near = {(fact.source, fact.context if heading_of(fact) else fact.paragraph) for fact in selection.chosen}
        for fact in corpus.facts:
            beside = (fact.source, fact.context if heading_of(fact) else fact.paragraph) in near
            own_source = any(source == fact.source for source, _ in near)
            scores[fact.id] = scores.get(fact.id, 0) * (1 if own_source or not near else 0.5) + ON_TOPIC * beside
        best = sorted((f for f in corpus.facts if scores[f.id] >= ON_TOPIC), key=lambda fact: -scores[fact.id])
        longer = replace(longer, facts=[*longer.facts, *_fresh(best, longer, corpus.facts)])
    return longer


def _focused(selection: Selection, words: str, spare: Spare) -> Selection:
    held, pool = mentioning(words, list(selection.facts)), spare()
    sources = {fact.source for fact in selection.facts}
    found = mentioning(words, [fact for fact in pool if fact.source in sources]) or mentioning(words, pool)
    about = [*held, *_fresh(found, selection, pool)]
    if not about:
        return selection
    focused = selection.led_by(about)
    # The rest is cut back, so that the topic stands out even where all of it was already there.
    on_it = length_of(about, selection.language)
    others = length_of([fact for fact in selection.chosen if fact not in about], selection.language)
    return replace(focused, words=min(max(selection.words, selection.length), on_it + others // 2))


def _fresh(wanted: list[Fact], selection: Selection, pool: list[Fact]) -> list[Fact]:
    ties, have = Ties([*pool, *selection.facts]), {fact.id: fact for fact in selection.facts}
    for fact in wanted[:_MOST_ADDED]:
        if fact.id not in have and not repeats(fact, have.values()):
            have |= {each.id: each for each in ties.bundle(fact)}
    return list(have.values())[len(selection.facts) :]
