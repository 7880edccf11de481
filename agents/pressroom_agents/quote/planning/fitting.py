"""From parts to specs: each fact in one section with what it needs, and the length shared out among them."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from pressroom_agents.quote.choosing.quotable import is_row, length_of
from pressroom_agents.quote.choosing.relevance import terms_of
from pressroom_agents.quote.choosing.selection import miscounting, repeats
from pressroom_agents.quote.planning.material import Material, Part
from specs.fact import Fact
from specs.section import SectionSpec

_RESERVE = 2  # times its length, of facts that a section holds


def fit(material: Material, parts: list[Part], words: int, taken: Collection[Fact] = ()) -> list[SectionSpec]:
    language = material.language
    shares = _shares([length_of(part.facts[:2000], language) for part in parts], words)
    used = _Used(taken)
    owners = {fact.id: n for n, part in enumerate(parts) for fact in part.facts}
    hands: list[list[Fact]] = [[] for _ in parts]
    # Every section takes what it will say before any takes a reserve.
    for times in (1, _RESERVE):
        for n, (part, hand, share) in enumerate(zip(parts, hands, shares, strict=True)):
            size = length_of(hand, language)
            for fact in part.facts[:2000]:
                if size >= share * times + 20:
                    break
                bundle = [fact] if fact.kind in ("row", "derived") else material.ties.bundle(fact)
                new = [each for each in bundle if each.id not in used.ids]
                elsewhere = any(each.id in used.ids and each not in hand for each in bundle)
                # A list goes to the section that most of it is about.
                outvoted = sum(owners.get(each.id, n) != n for each in bundle) > max(1, len(bundle) / 2)
                if fact in new and not (elsewhere or outvoted or used.says(fact)):
                    new = [each for each in new if each is fact or not used.says(each)]
                    new += _rivals(material, new, used.ids)
                    hand += new
                    used.add(new)
                    size += length_of(new, language)
            tables = {(fact.source, fact.paragraph) for fact in hand if is_row(fact)}
            rest = [f for f in part.facts if is_row(f) and (f.source, f.paragraph) in tables and f.id not in used.ids]
            hand += rest
            used.add(rest)
    for hand in hands:
        wrong = miscounting(hand, material.library)
        hand[:] = [fact for fact in hand if fact.id not in wrong]
    shares = _shares([length_of(hand, language) for hand in hands], words)
    return [
        SectionSpec(heading=part.heading, goal=part.goal, words=max(share, 1), facts=hand, figures=part.figures)
        for part, hand, share in zip(parts, hands, shares, strict=True)
    ]


class _Used:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.ids: set[str] = set()
        self._by_term: dict[str, list[Fact]] = defaultdict(list)
        self.add(facts)

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.ids.add(fact.id)
            for term in terms_of(fact.text):
                self._by_term[term].append(fact)

    def says(self, fact: Fact) -> bool:
        # Whatever holds nearly all of its terms holds one of the rarest few.
        holders = sorted((self._by_term[term] for term in terms_of(fact.text)), key=len)
        alike = [other for each in holders[: len(holders) // 6 + 1] for other in each]
        if fact.kind == "derived":
            return not is_row(fact) and any(fact.text == other.text for other in alike)
        return repeats(fact, alike)


def _rivals(material: Material, facts: list[Fact], used: set[str]) -> list[Fact]:
    if len(material.library.documents) < 2:
        return []
    counted = [fact for fact in facts if fact.kind == "passage" and any(c.isdigit() for c in fact.text)]
    others = {other.id: other for _, other in material.library.disagreements(counted)}
    return [other for id, other in others.items() if id in material.corpus.said and id not in used]


def _shares(available: list[int], words: int) -> list[int]:
    """Even shares, with what one section cannot fill going to the others."""
    shares = [0] * len(available)
    for done, n in enumerate(sorted(range(len(available)), key=available.__getitem__)):
        shares[n] = min(available[n], words // (len(available) - done))
        words -= shares[n]
    return shares
