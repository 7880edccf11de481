"""Whether a number belongs to what its sentence says it does, or another number of the sources fits there better."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import fsum

from pressroom_agents.checks.agreement import agrees, comparable
from pressroom_agents.checks.evidence import Stated
from pressroom_agents.checks.reading import Mention

# The words that speak for a rival must outweigh those that speak for the number's own place this many times, and
# by this much more. A sentence that joins two facts has words for both, and is left alone.
_TIMES, _MORE = 2.0, 0.4
_OTHER_TERMS = 0.6  # for a number in another unit, or that is a rate where the claim is not
_RARITY = 0.3
_FAMILY = re.compile(r"([a-z]+)\d[a-z\d]*")


class Alignment:
    """Scores how well the words around a claim match those around each stated number."""

    def __init__(self, stated: Iterable[Stated]) -> None:
        spread = Counter(term for _, term in {(one.fact.id, term) for one in stated for term in one.near})
        # A word that many facts share says little about which of them is meant.
        self._rarity = {term: count**-_RARITY for term, count in spread.items()}

    def fit(self, claim: Mention, stated: Stated, without: frozenset[str] = frozenset()) -> float:
        return fsum(weight for term, weight in self._shared(claim, stated).items() if term not in without)

    def best(self, claim: Mention, stated: Iterable[Stated]) -> Stated | None:
        return max(stated, key=lambda one: self.fit(claim, one), default=None)

    def beats(self, claim: Mention, rival: Stated, own: Stated, caution: float = 1) -> bool:
        if rival.cell and own.cell and _siblings(rival, own):
            named = claim.beside & (rival.labels - own.labels)
            if named and not claim.near.keys() & (own.labels - rival.labels):
                return True
        theirs, ours = self._shared(claim, rival), self._shared(claim, own)
        leads = [theirs.get(term, 0) - ours.get(term, 0) for term in theirs.keys() | ours.keys()]
        return fsum(lead if lead > 0 else lead * _TIMES for lead in leads) > _MORE * caution

    def crossed(self, first: Mention, second: Mention, owns: Mapping[Mention, Stated]) -> bool:
        """Whether two numbers of a sentence have changed places, by both the nearness and the order of their words."""
        one, other = owns[first], owns[second]
        pair = frozenset(t for t in (*first.near, *second.near) if t[0] in "<>" and "#" in t)
        straight = self.fit(first, one, pair) + self.fit(second, other, pair)
        swapped = self.fit(first, other, pair) + self.fit(second, one, pair)
        places = _centre(first, one, other), _centre(first, other, one)
        if places[0] is not None and places[1] is not None:
            inverted = (places[0] > places[1]) == (first.quantity.span < second.quantity.span)
            return inverted and swapped > straight + (0.02 if one.cell and other.cell else _MORE / 2)
        return swapped > straight + (_MORE / 2 if one.cell and other.cell else _MORE * 2)

    def _shared(self, claim: Mention, stated: Stated) -> dict[str, float]:
        same_terms = claim.quantity.unit == stated.quantity.unit and stated.quantity.per in ("", claim.quantity.per)
        share = 1 if same_terms or stated.cell else _OTHER_TERMS
        terms = claim.near.keys() & stated.near.keys()
        return {term: claim.near[term] * stated.near[term] * self._rarity.get(term, 1) * share for term in terms}


def rivals(claim: Mention, stated: Iterable[Stated]) -> list[Stated]:
    return [
        one
        for one in stated
        if not one.implied
        and (not one.quantity.loose or claim.quantity.loose)
        and comparable(claim.quantity, one.quantity)
        and not agrees(claim.quantity, one.quantity)
    ]


def other_subject(claim: Mention, own: Stated, cited: Iterable[Stated]) -> tuple[str, str] | None:
    """Two members of one family of names, such as VLX-500 and VLX-400, where the facts know only the second."""
    known = {term for one in cited for term in one.near}
    for term in sorted(claim.beside - known):
        if (name := _FAMILY.fullmatch(term)) and claim.near[term] > 0.6:
            for other in own.near:
                member = _FAMILY.fullmatch(other)
                if member and member[1] == name[1] and other not in claim.near and own.near[other] > 0.5:
                    return term.upper(), other.upper()
    return None


def _siblings(one: Stated, other: Stated) -> bool:
    """Cells of one row, or of one column."""
    same_column = one.cell and other.cell and one.cell.column == other.cell.column
    return one.fact is other.fact or bool(same_column and one.fact.source == other.fact.source)


def _centre(claim: Mention, stated: Stated, other: Stated) -> float | None:
    """Where the sentence has the words that belong to one stated number more than to the other."""
    places = claim.places or {}
    leads = {t: lead for t in places if t[0] != "#" or stated.cell or _is_year(t) if (lead := _lead(t, stated, other))}
    return sum(places[t] * lead for t, lead in leads.items()) / sum(leads.values()) if leads else None


def _lead(term: str, stated: Stated, other: Stated) -> float:
    lead = stated.near.get(term, 0) - other.near.get(term, 0)
    return lead if lead > 0.15 else 0


def _is_year(term: str) -> bool:
    return len(term) == 5 and term[1] in "12"
