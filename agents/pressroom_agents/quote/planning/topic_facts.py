"""Deals the facts out to the topics that a brief names, each fact to one."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain, zip_longest

from pressroom_agents.quote.choosing.quotable import heading_of, is_row
from pressroom_agents.quote.choosing.relevance import ON_TOPIC, heading_cover
from pressroom_agents.quote.planning.material import Material, Part
from pressroom_agents.quote.tables.phrasing import IMPLIED, aspects_of, without_aspects
from pressroom_agents.quote.tables.views import View
from specs.fact import Fact

_NEAR_BEST = 0.45  # of the topic's best heading
_ABOUT = 0.7  # the score of a sentence that names a topic, in a paragraph that is about it
_NAMED_IN_PASSING = 0.25  # the score of a sentence that has all of a topic's words, and nothing else for it
_HEADED = 1
_COVERED = 6  # paragraphs; with more, a section would be all openings
_BEFORE_TABLE = 3  # sentences under a heading for the topic, which go before a table's figures


def deal(material: Material, parts: list[Part], taken: Collection[str] = ()) -> None:
    _deal_tables(material, parts, taken)
    nearness = material.nearness()
    scores = [_scores(material, part, nearness) for part in parts]
    hands: list[list[Fact]] = [[] for _ in parts]
    for fact in material.corpus.facts:
        bids = [each.get(fact.id, 0) for each in scores]
        if max(bids) and fact.id not in taken:
            hands[bids.index(max(bids))].append(fact)
    for part, hand, score in zip(parts, hands, scores, strict=True):
        if not (hand or part.facts):
            hand += _given_up(hands, score)
    _deal_tables_under_prose(material, parts, hands, taken)
    for part, hand, score in zip(parts, hands, scores, strict=True):
        prose = by_merit(hand, score)
        first = [fact for fact in prose if score.get(fact.id, 0) >= _HEADED][:_BEFORE_TABLE]
        part.facts = [*first, *part.facts, *(fact for fact in prose if fact not in first)]
    _explain_units(material, parts, {*taken, *(fact.id for hand in hands for fact in hand)})


def _given_up(hands: list[list[Fact]], score: dict[str, float]) -> list[Fact]:
    """For a topic that was outbid for every passage: its best paragraph, taken from a topic that has others."""
    held = [(fact, hand) for hand in hands for fact in hand if fact.id in score]
    for fact, hand in sorted(held, key=lambda each: -score[each[0].id]):
        paragraph = [each for each in hand if (each.source, each.paragraph) == (fact.source, fact.paragraph)]
        if len(paragraph) < len(hand):
            hand[:] = [each for each in hand if each not in paragraph]
            return paragraph
    return []


def _scores(material: Material, part: Part, nearness: dict[str, float]) -> dict[str, float]:
    """Of the passages on the topic. Where a source has a heading for it, others' mentions are passed over."""
    raw, topic = material.scores(part.goal), material.topic(part.goal)
    gathered = part.views or max(raw.values(), default=0) >= ON_TOPIC
    facts = [f for f in material.corpus.facts if raw.get(f.id, 0) >= (ON_TOPIC if gathered else _NAMED_IN_PASSING)]
    # A heading in a source on the article's subject counts up to twice as much as another.
    headed = {fact.id: heading_cover(topic, fact) * (1 + nearness[fact.source]) for fact in facts}
    best = max(headed.values(), default=0)
    if best >= _NEAR_BEST:
        homes = {fact.source for fact in facts if headed[fact.id] >= _NEAR_BEST * best}
        facts = [f for f in facts if f.source in homes and (headed[f.id] >= _NEAR_BEST * best or raw[f.id] >= _ABOUT)]
    return {fact.id: raw[fact.id] for fact in facts}


def by_merit(facts: list[Fact], scores: dict[str, float]) -> list[Fact]:
    """The best paragraphs' openings, then their next sentences, so that a short section still covers the ground."""
    paragraphs = defaultdict(list)
    for fact in facts:
        paragraphs[fact.source, fact.paragraph].append(fact)
    ranked = sorted(paragraphs.values(), key=lambda members: -round(max(scores.get(f.id, 0) for f in members), 1))
    leading, rest = ranked[:_COVERED], ranked[_COVERED:]
    return [*(fact for turn in zip_longest(*leading) for fact in turn if fact), *chain(*rest)]


def _deal_tables_under_prose(
    material: Material, parts: list[Part], hands: list[list[Fact]], taken: Collection[str]
) -> None:
    """A table that no topic names goes with the prose under its heading."""
    claimed = {id(view.table) for part in parts for view in part.views}
    for view in (v for v in material.views if not v.series and id(v.table) not in claimed and heading_of(v.anchor)):
        place = (view.anchor.source, view.anchor.context)
        under = {fact.id for fact in material.corpus.facts if (fact.source, fact.context) == place}
        for part, hand in zip(parts, hands, strict=True):
            if under and under <= {fact.id for fact in hand}:
                part.views.append(view)
                part.facts += [fact for _, fact in material.tell(view) if fact.id not in taken]


def _explain_units(material: Material, parts: list[Part], dealt: set[str]) -> None:
    """A sentence that spells out a table's unit goes with the first figures in that unit."""
    for part in parts:
        units = {view.series.unit for view in part.views if view.series} - {""}
        marks = {mark for unit in units for mark in (f"({unit})", f"（{unit}）")}
        spelt = (f for f in material.corpus.facts if f.id not in dealt and any(mark in f.text for mark in marks))
        if marks and (fact := next(spelt, None)):
            part.facts.append(fact)
            dealt.add(fact.id)


def _deal_tables(material: Material, parts: list[Part], taken: Collection[str]) -> None:
    """A table's facts go to the topics that ask for them: where it began to one, where it stands to the next."""
    claims = _claims(material, parts)
    shown = {id(view.table) for view in claims if not view.series}
    for view, claimants in claims.items():
        asked = [aspects_of(part.goal) for part in claimants]
        in_full = bool(view.series) and id(view.table) in shown
        if in_full and not any(asked):
            claimants[0].views.append(view)  # its rows are given, and speak for themselves
            continue
        wishes = list(zip(claimants, asked, strict=True))
        rest = next((part for part, own in wishes if not own or "change" in own), claimants[-1])
        # The years of "how it changed from 2020 to 2025" are the ends of a change, not rows to be told.
        naming = [part for part, own in wishes if "change" not in own]
        wanted = [(p, fact) for p in naming for aspect, fact in material.tell(view, p.goal) if aspect == "named"]
        told = [each for each in material.tell(view, "" if rest in naming else rest.goal) if each[0] != "named"]
        by_decade = any(aspect == "periods" and not is_row(fact) for aspect, fact in told)
        # A topic that asks for the latest value, or for the decades, gets the change in those terms.
        instead = {"now", "periods"} if by_decade else {"now"}
        others = []
        for aspect, fact in told:
            able = (part for part, own in wishes if aspect in own and not (aspect == "change" and own & instead))
            if asking := next(able, None):
                wanted.append((asking, fact))
            elif not (
                aspect in IMPLIED or in_full or (aspect in ("change", "step") and any(instead & own for own in asked))
            ):
                others.append((rest, fact))
        for part, fact in [*wanted, *others]:
            if fact.id not in taken:
                part.facts.append(fact)
                if view not in part.views:
                    part.views.append(view)


def _claims(material: Material, parts: list[Part]) -> dict[View, list[Part]]:
    bids: dict[View, list[tuple[float, Part]]] = defaultdict(list)
    previous = material.views_for(material.subject) or dict.fromkeys([v for v in material.views if not v.minor][:2], 1)
    for part in parts:
        fits = material.views_for(part.goal)
        if not fits and aspects_of(part.goal) and not material.topic(without_aspects(part.goal)).concepts:
            fits = {view: 1 for view in previous if view.series}  # "where it stands now" goes on from the last topic
        if aspects_of(part.goal):  # "the best months", after "revenue by month", are those of revenue
            fits = {view: fit for view, fit in fits.items() if view in bids} or fits
        previous = fits or previous
        for view, fit in fits.items():
            bids[view].append((fit, part))
    best = {view: max(fit for fit, _ in own) for view, own in bids.items()}
    claims = {
        view: [part for fit, part in own if fit >= 0.8 * best[view] or (view.series and aspects_of(part.goal))]
        for view, own in bids.items()
    }
    for part in parts:  # one that was outbid for every view takes one from a topic that has others
        held = Counter(id(each) for claimants in claims.values() for each in claimants)
        spare = (v for v in material.views_for(part.goal) if all(held[id(each)] > 1 for each in claims.get(v, [part])))
        if not held[id(part)] and (taken := next(spare, None)):
            claims[taken] = [part]
    return claims
