"""Deals the facts out to the topics that a brief names, each fact to one."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection

from pressroom_agents.quote.choosing.quotable import heading_of, is_row
from pressroom_agents.quote.choosing.relevance import ON_TOPIC, Topic, heading_cover, terms_of
from pressroom_agents.quote.planning.material import Material, Part
from pressroom_agents.quote.planning.phrasing import IMPLIED, aspects_of, without_aspects
from pressroom_agents.quote.planning.views import View
from pressroom_agents.sources.document import PATH_MARK
from specs.fact import Fact

_NEAR_BEST = 0.42  # of the topic's best passage
_FAR_SOURCE = 0.12
_NEAR_SOURCE = 0.2
_SCATTERED = 0.28
_LONG_SOURCE = 80  # facts


def deal(material: Material, parts: list[Part], taken: Collection[str] = ()) -> None:
    _deal_tables(material, parts, taken)
    nearness = material.nearness(part.goal for part in parts)
    scores = [_scores(material, part, nearness) for part in parts]
    hands: list[list[Fact]] = [[] for _ in parts]
    for fact in material.corpus.facts:
        bids = [each.get(fact.id, 0) for each in scores]
        if max(bids) and fact.id not in taken:
            hands[bids.index(max(bids))].append(fact)
    topics = [material.topic(part.goal) for part in parts]
    for part, hand, score in zip(parts, hands, scores, strict=True):
        if not (hand or part.facts):
            _feed(hand, score, topics, hands)
    _complete_paragraphs(material, topics, hands, taken)
    _deal_tables_under_prose(material, parts, hands, taken)
    for part, hand, score in zip(parts, hands, scores, strict=True):
        prose = by_merit(hand, score)
        # Prose under a heading for the topic goes before a table's figures, and a passing mention after them.
        strong = [fact for fact in prose if score.get(fact.id, 0) >= 1][: 3 if part.facts else 0]
        part.facts = [*strong, *part.facts, *(fact for fact in prose if fact not in strong)]
    _explain_units(material, parts, {*taken, *(fact.id for hand in hands for fact in hand)})


def _feed(empty: list[Fact], score: dict[str, float], topics: list[Topic], hands: list[list[Fact]]) -> None:
    """A topic that was outbid for every passage takes its best paragraph, unless a heading names the other topic."""
    held = [
        (fact, hand)
        for hand, topic in zip(hands, topics, strict=True)
        for fact in hand
        if fact.id in score and topic.cover(terms_of(heading_of(fact))) < 1
    ]
    for fact, hand in sorted(held, key=lambda each: -score[each[0].id]):
        taken = [each for each in hand if (each.source, each.paragraph) == (fact.source, fact.paragraph)]
        if len(taken) < len(hand):
            empty += taken
            hand[:] = [each for each in hand if each not in taken]
            return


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


def _complete_paragraphs(
    material: Material, topics: list[Topic], hands: list[list[Fact]], taken: Collection[str]
) -> None:
    """A short paragraph that is mostly on a topic is wholly on it, and so is a short part whose heading touches it."""
    dealt = {*taken, *(fact.id for hand in hands for fact in hand)}
    for hand in hands:
        held = {fact.id for fact in hand}
        for one in {(fact.source, fact.paragraph): fact for fact in hand}.values():
            whole = material.paragraph(one)
            own = sum(fact.id in held for fact in whole) + (whole[0].id in held and not heading_of(one))
            # "It was agreed to accept the quote" says little without the sentence or two before it.
            cut_off = heading_of(one) and len(whole) <= 3 and whole[0].id not in dealt and whole[0].place == one.place
            if cut_off or (len(whole) <= 6 and own * 2 > len(whole) - (not heading_of(one)) * 2):
                hand += [fact for fact in whole if fact.id not in dealt]
                dealt.update(fact.id for fact in whole)
    for hand, topic in zip(hands, topics, strict=True):
        headed = {(f.source, f.context) for f in hand if topic.cover(terms_of(heading_of(f)), loosely=False)}
        under = [fact for fact in material.corpus.facts if (fact.source, fact.context) in headed]
        hand += [fact for fact in under if fact.id not in dealt and len(under) <= 6]
        dealt.update(fact.id for fact in hand)
        sources = {source: n for n, source in enumerate(dict.fromkeys(fact.source for fact in hand))}
        hand[:] = [fact for _, _, fact in sorted((sources[f.source], f.order, f) for f in hand)]


def by_merit(facts: list[Fact], scores: dict[str, float]) -> list[Fact]:
    """Good paragraphs first, and their openings before their tails, so that a short section still covers the ground."""
    paragraphs = defaultdict(list)
    for fact in facts:
        paragraphs[fact.source, fact.paragraph].append(fact)
    merit, earlier = {}, defaultdict[tuple[str, str], int](int)
    for members in paragraphs.values():
        mean = sum(scores.get(fact.id, 0) for fact in members) / len(members)
        # With no headings to go by, every paragraph that is well on the topic is as good as the next.
        mean = mean if heading_of(members[0]) else min(mean, 0.7)
        place = (members[0].source, members[0].context)
        late = 0.06 * min(earlier[place], 8) * bool(place[1])
        earlier[place] += 1
        for n, fact in enumerate(members):
            merit[fact.id] = 0.3 * scores.get(fact.id, 0) + 0.7 * mean - 0.07 * min(n, 6) - 0.2 * bool(n) - late
    return sorted(facts, key=lambda fact: -merit[fact.id])


def _scores(material: Material, part: Part, nearness: dict[str, float]) -> dict[str, float]:
    raw = material.scores(part.goal)
    # "Decisions" are scattered through minutes. Where nothing gathers a topic, single sentences have to do.
    least = ON_TOPIC if part.views or max(raw.values(), default=0) >= 0.7 else _SCATTERED
    facts = [fact for fact in material.corpus.facts if raw.get(fact.id, 0) >= least]
    weighed = {fact.id: raw[fact.id] * (0.4 + 0.6 * math.sqrt(nearness[fact.source])) for fact in facts}
    best = max(weighed.values(), default=0)
    # Where a table answers the topic, prose has to be plainly about it too.
    floor = max(_NEAR_BEST * min(best, 1.4), 0.6 if part.views and aspects_of(part.goal) else 0.75 * least)
    topic, sizes = material.topic(part.goal), Counter(fact.source for fact in material.corpus.facts)
    homes = {f.id for f in facts if heading_cover(topic, f) >= 0.75 and nearness[f.source] >= _NEAR_SOURCE}

    def belongs(fact: Fact) -> bool:
        if nearness[fact.source] <= _FAR_SOURCE:
            return weighed[fact.id] >= max(floor, 0.8 * best, 0.5)
        names_it = topic.cover(material.corpus.said[fact.id], loosely=False) >= 0.9
        headed = heading_cover(topic, fact) >= 0.55
        if homes and not headed and sizes[fact.source] > _LONG_SOURCE:
            return False  # a long document mentions everything in passing
        return weighed[fact.id] >= floor or ((names_it or headed) and nearness[fact.source] >= _NEAR_SOURCE)

    # Of two parts with the topic's heading, the one nearer the top of its document is the general one.
    bonus = {f.id: max(0.2, 1.6 - 0.6 * f.context.count(PATH_MARK)) for f in facts if f.id in homes}
    return {fact.id: weighed[fact.id] + bonus.get(fact.id, 0) for fact in facts if belongs(fact)}


def _explain_units(material: Material, parts: list[Part], dealt: set[str]) -> None:
    """A sentence that spells out a table's unit goes with the first figures in that unit."""
    for part in parts:
        marks = {
            mark
            for view in part.views
            if view.series
            for u in [view.series.unit]
            if u
            for mark in (f"({u})", f"（{u}）")
        }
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
                part.views += [view] * (view not in part.views)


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
