"""The sections that a brief and its sources call for, before any note."""

import re
from itertools import zip_longest

from pressroom_agents.quote.choosing.notices import say
from pressroom_agents.quote.choosing.quotable import length_of
from pressroom_agents.quote.choosing.relevance import heading_cover, terms_of
from pressroom_agents.quote.planning.material import Material, Part
from pressroom_agents.quote.planning.structure import own_parts
from pressroom_agents.quote.planning.topic_facts import deal
from pressroom_agents.quote.topics import heading_from
from specs import limits

_WORDS_A_SECTION = {"en": 80, "zh-TW": 140}
_SUMMARY = re.compile(r"(?i)(?:the )?(?:(?:main|key) points|highlights|gist)|重點|大意|內容")
_OPENING = terms_of("introduction intro overview summary background 前言 概述 簡介 摘要 概要")


def draft(material: Material) -> tuple[list[Part], list[str]]:
    """The parts, and the topics that the sources don't cover."""
    contract, count = material.contract, material.contract.section_count
    topics = contract.headings or [topic for topic in material.request.topics if not _SUMMARY.fullmatch(topic)]
    if not topics:
        most = min(limits.SECTIONS, max(12, contract.words // 400))
        return own_parts(
            material, count or max(3, min(most, contract.words // _WORDS_A_SECTION[material.language]))
        ), []
    parts = [Part(topic if contract.headings else heading_from(topic), topic) for topic in topics]
    opening = _opening(material, parts)
    deal(material, parts, {fact.id for fact in opening.facts} if opening else ())
    if opening and _opens(parts[0]):
        parts[0].facts[:0], opening = opening.facts, None
    if contract.headings:
        return parts, []
    missing = [part.goal for part in parts if not part.facts]
    parts = [part for part in parts if part.facts]
    if not parts:
        subject = material.corpus.topic(material.subject)
        return (own_parts(material, count or 6) if material.corpus.knows(subject) >= 0.6 else []), missing
    if opening:
        parts.insert(0, opening)
    if count and len(parts) < count:
        taken = {fact.id for part in parts for fact in part.facts}
        extra = [part for part in own_parts(material, count, taken) if all(part.heading != p.heading for p in parts)]
        parts += extra[: count - len(parts)]
    while count and len(parts) > count:
        _merge_smallest(material, parts)
    return parts, missing


def _opening(material: Material, parts: list[Part]) -> Part | None:
    """How the nearest source introduces the subject, unless a topic is about that very source."""
    contract, nearness = material.contract, material.nearness(part.goal for part in parts)
    facts = material.opening(max(nearness, key=nearness.__getitem__)) if nearness else []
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
