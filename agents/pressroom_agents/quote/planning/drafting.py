"""The sections that a brief and its sources call for, before any note."""

import re
from collections import Counter
from itertools import zip_longest

from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import is_han
from pressroom_agents.quote.choosing.quotable import heading_of, length_of, plain_heading
from pressroom_agents.quote.choosing.relevance import heading_cover, terms_of
from pressroom_agents.quote.planning.material import Material, Part
from pressroom_agents.quote.planning.structure import own_parts
from pressroom_agents.quote.planning.topic_facts import deal
from pressroom_agents.quote.tables.phrasing import heading_for, without_aspects
from pressroom_agents.quote.topics import heading_from
from pressroom_agents.quote.wording import say
from specs import limits

_WORDS_A_SECTION = 80  # in English
_SECTIONS = 6
_KNOWN = 0.6  # of a subject, for the sources to be taken to be about it
_SUMMARY = re.compile(r"(?i)(?:the )?(?:(?:main|key) points|highlights|gist)|重點|大意|內容")
_OPENING = terms_of("introduction intro overview summary background 前言 概述 簡介 摘要 概要")


def draft(material: Material) -> tuple[list[Part], list[str]]:
    """The parts, and the topics for which nothing was found."""
    contract, count = material.contract, material.contract.section_count
    topics = contract.headings or [topic for topic in material.request.topics if not _SUMMARY.fullmatch(topic)]
    if not topics:
        most = min(limits.SECTIONS, max(12, contract.words // 400))
        fitting = contract.words // locale_of(material.language).length(_WORDS_A_SECTION)
        return own_parts(material, count or max(3, min(most, fitting))), []
    parts = [Part(topic if contract.headings else heading_from(topic), topic) for topic in topics]
    opening = _opening(material, parts)
    deal(material, parts, {fact.id for fact in opening.facts} if opening else ())
    if opening and _opens(parts[0]):
        parts[0].facts[:0], opening = opening.facts, None
    if contract.headings:
        return parts, []
    missing = [part.goal for part in parts if not part.facts]
    parts = [part for part in parts if part.facts]
    for part in parts:
        part.heading = _heading(material, part)
    if not parts:
        subject = material.corpus.topic(material.subject)
        known = material.corpus.knows(subject) >= _KNOWN or material.request.analysis
        return (own_parts(material, count or _SECTIONS) if known else []), missing
    if opening:
        parts.insert(0, opening)
    if count and len(parts) < count:
        taken = {fact.id for part in parts for fact in part.facts}
        extra = [part for part in own_parts(material, count, taken) if all(part.heading != p.heading for p in parts)]
        parts += extra[: count - len(parts)]
    while count and len(parts) > count:
        _merge_smallest(material, parts)
    return parts, missing


def _heading(material: Material, part: Part) -> str:
    """The brief's words head a section only if the sources know the first of them. “Work out…” is no heading."""
    first = re.match(r"[A-Za-z]+|.{1,2}", without_aspects(part.goal).strip() or part.goal)
    opening = material.corpus.topic(first[0] if first else "")
    strange = bool(opening.concepts) and not material.corpus.knows(opening) and not opening.concepts[0].synonyms
    if first and len(first[0].strip()) == 1 and is_han(first[0][0]):
        strange = True
    if not strange:
        return part.heading
    own = plain_heading(heading_of(part.facts[0]))
    return own or (heading_for(part.views[0], material.language) if part.views else part.heading)


def _opening(material: Material, parts: list[Part]) -> Part | None:
    """How the nearest source introduces the subject, unless a topic is about that very source."""
    contract, nearness = material.contract, material.nearness()
    on_topics = Counter(f.source for p in parts for f in material.corpus.facts if f.id in material.scores(p.goal))
    facts = material.opening(max(nearness, key=lambda s: (round(nearness[s], 1), on_topics[s]))) if nearness else []
    wanted = _opens(parts[0])
    if not (wanted or contract.headings):
        wanted = contract.section_count is None or contract.section_count > len(parts)
        wanted = wanted and not any(heading_cover(material.topic(p.goal), f) >= 0.4 for p in parts for f in facts[:1])
        subject = material.corpus.topic(material.subject)
        said = terms_of(" ".join(f"{fact.context} {fact.text}" for fact in facts))
        wanted = wanted and (not subject.concepts or subject.cover(said) >= 0.4)
    if not (facts and wanted):
        return None
    heading = say(material.language, "overview")
    return Part(heading, heading, facts)


def _opens(part: Part) -> bool:
    """It asks for an introduction, in so many words or as "what it is"."""
    asks_what = re.fullmatch(r"(?i)what \S+( \S+)? (?:is|does)(?: for)?\??|.{0,12}是什麼？?|什麼是.*|用途", part.goal)
    return bool(asks_what or terms_of(part.goal) & _OPENING)


def _merge_smallest(material: Material, parts: list[Part]) -> None:
    sizes = [length_of(part.facts[:200], material.language) for part in parts]
    at = min(range(len(parts) - 1), key=lambda n: sizes[n] + sizes[n + 1])
    one, other = parts[at : at + 2]
    facts = [fact for pair in zip_longest(one.facts, other.facts) for fact in pair if fact]
    heading = say(material.language, "and", one.heading.replace(" and ", ", "), other.goal.replace(" and ", ", "))
    parts[at : at + 2] = [Part(heading, heading, facts, [*one.views, *other.views])]
