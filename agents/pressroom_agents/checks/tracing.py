"""Traces each number of one sentence to the facts that bear it out, or says why none does."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from heapq import nlargest

from pressroom_agents.checks.agreement import agrees, discord
from pressroom_agents.checks.alignment import Alignment, other_subject, rivals
from pressroom_agents.checks.attachment import Period, overlap, period_of
from pressroom_agents.checks.claims import Claims
from pressroom_agents.checks.counting import is_counted
from pressroom_agents.checks.derivation import derive, speaks_of_change
from pressroom_agents.checks.evidence import Stated
from pressroom_agents.checks.reading import Mention, label_terms
from pressroom_agents.checks.superseded import given_as_current
from pressroom_agents.sources.qualifiers import moved_between
from pressroom_agents.sources.words import language_of
from specs.verdict import Problem, Support

_TOPICAL = 0.25  # the fit at which a passage that nobody cited is about the same thing
_STRONG = 2.5  # the fit at which a stated number is plainly the one that a sentence means
_PEERS = 12  # numbers on either side that one may have changed places with


class Trace:
    """`cited` may bear a number out. `others` can only show that it is misplaced, or which citation is missing.

    With `searched`, nobody cited the facts: they were looked up, so sharing a value with one is not enough.
    """

    def __init__(
        self, claims: Claims, cited: list[Stated], others: Sequence[Stated] = (), *, searched: bool = False
    ) -> None:
        self._claims, self._cited, self._others, self._searched = claims, cited, others, searched
        self._alignment = Alignment([*cited, *others])
        self._words = f"{claims.text} {claims.setting}"
        self._language = language_of(self._words)
        self._owns = {claim: own for claim in claims.mentions if (own := self._own(claim, cited))}
        self._moves = moved_between([claim.quantity for claim in claims.mentions], claims.text)

    def results(self, counts: Collection[int] = ()) -> list[Problem | Support]:
        """`counts` are the lengths of the lists that the sentence may be counting."""
        found = [self._judge(claim, counts) for claim in self._claims.mentions]
        return [result for result in found if result]

    def problems(self, counts: Collection[int] = ()) -> list[Problem]:
        return [result for result in self.results(counts) if isinstance(result, Problem)]

    def _own(self, claim: Mention, stated: Sequence[Stated]) -> Stated | None:
        same = [one for one in stated if agrees(claim.quantity, one.quantity, unlabelled=one.cell is not None)]

        # "One" and the numerals of Chinese names are everywhere, so they count only among the same words.
        same = [
            one
            for one in same
            if not (one.quantity.loose and one.quantity.spelled and not one.quantity.unit)
            or self._alignment.fit(claim, one) > 2 * _TOPICAL
        ]

        def merit(one: Stated) -> float:
            doubts = bool(self._misstates(claim, one)) + _misdated(claim, one)
            outdated = one.fact.superseded_by is not None
            return self._alignment.fit(claim, one) * 0.5 ** (doubts + outdated) - doubts - 0.01 * outdated

        return max(same, key=merit, default=None)

    def _judge(self, claim: Mention, counts: Collection[int]) -> Problem | Support | None:
        own = self._owns.get(claim)
        if claim.quantity.loose:
            return None if own else self._contradicted(claim)
        fault = self._fault(claim, own) if own else None
        if own and not fault:
            return Support(quote=self._figure(claim), span=self._span(claim), facts=[own.fact.id])
        rival = self._alignment.best(claim, self._free(rivals(claim, self._cited), claim))
        meant = (
            rival and not rival.tabular and self._alignment.fit(claim, rival) > _STRONG and _same_sense(claim, rival)
        )
        named = [one for other, one in self._owns.items() if other is not claim and not other.quantity.loose]
        operands = self._operands(claim, named)
        if derived := derive(claim, self._words, operands, named, contested=bool(meant)):
            if derived.direction * claim.quantity.direction < 0 and not claim.quantity.comparative:
                way = "rose" if derived.direction > 0 else "fell"
                return self._problem(claim, f"The values {way} by this much.", derived.operands[0])
            ids = list(dict.fromkeys(one.fact.id for one in derived.operands))
            calculation = derived.calculation
            return Support(quote=self._figure(claim), span=self._span(claim), facts=ids, calculation=calculation)
        recounted = rival and rival.quantity.noun == claim.quantity.noun and self._alignment.fit(claim, rival) > _STRONG
        if not recounted and is_counted(claim, self._claims.text, counts):
            return None
        return fault or self._unsupported(claim, rival)

    def _fault(self, claim: Mention, own: Stated) -> Problem | None:
        """What is wrong with a number whose value a fact does state."""
        if claim.quantity.is_date and self._dates_a_value(claim):
            return None
        if reason := self._misstates(claim, own) or self._backwards(claim):
            return self._problem(claim, reason, own)
        if own.cell and _misdated(claim, own) and not self._period_taken(claim):
            then = [one for one in rivals(claim, self._cited) if one.cell and one.cell.column == own.cell.column]
            shown = next((one for one in then if one.when == claim.when and not one.is_change), own)
            return self._problem(
                claim, f"{own.written} is the source's value for {_years(own.when)}, not {_years(claim.when)}.", shown
            )
        if rival := self._better(claim, own):
            reason = f"The source has {rival.written} here; its {own.written} is a value of something else."
            return self._problem(claim, reason, rival)
        used = {one.fact.id for one in self._owns.values() if not one.quantity.loose}
        if names := other_subject(
            claim, own, [one for one in self._cited if not self._searched or one.fact.id in used]
        ):
            return self._problem(claim, f"The source gives this figure for {names[1]}, not {names[0]}.", own)
        if self._searched and not self._foreign(own) and self._off_topic(claim, own):
            return self._problem(claim, f"The sources give {own.written} only for something else.", own)
        if given_as_current(own, self._words):
            newer = f" by {own.fact.superseded_by}" if own.fact.superseded_by else ""
            reason = f"This figure has been superseded{newer}. Use the current one, or say when this one held."
            return self._problem(claim, reason, own)
        return None

    def _misstates(self, claim: Mention, stated: Stated) -> str:
        if stated.is_change and not speaks_of_change(claim, self._words):
            return f"The source's {stated.written} is a change, not a level."
        return discord(claim.quantity, stated.quantity)

    def _dates_a_value(self, claim: Mention) -> bool:
        """Whether it is the label of a table's row, which is checked through the value that it goes with."""
        amounts = [other for other in self._claims.firm if other.quantity.kind == "amount"]
        from_table = any(other not in self._owns or self._owns[other].tabular for other in amounts)
        is_label = any(one.tabular and agrees(claim.quantity, one.quantity) for one in self._cited)
        return is_label and (from_table or bool(self._claims.setting) or not self._searched)

    def _period_taken(self, claim: Mention) -> bool:
        """ "In 2025 the level, which began at 316, was 427": the year belongs to the amount that has none."""
        return any(
            other.when is None and own.when == claim.when and rivals(claim, [own]) for other, own in self._owns.items()
        )

    def _better(self, claim: Mention, own: Stated) -> Stated | None:
        foreign = self._foreign(own)
        for caution, stated in ((1, self._cited), (2.5, self._others)):
            rival = self._alignment.best(
                claim,
                (
                    one
                    for one in self._free(rivals(claim, stated), claim)
                    if (one.fact is own.fact or not (foreign or own.implied))
                    and one.fact.superseded_by in (None, own.fact.superseded_by)
                    and self._alignment.beats(claim, one, own, caution)
                ),
            )
            if rival and (stated is self._cited or not self._uncited_fits(claim, rival)):
                return rival
        index = self._claims.mentions.index(claim)
        for other in self._claims.mentions[max(0, index - _PEERS) : index + _PEERS]:
            theirs = self._owns.get(other)
            swappable = theirs and not other.quantity.loose and rivals(claim, [theirs]) and rivals(other, [own])
            if swappable and self._alignment.crossed(claim, other, self._owns):
                return theirs
        return None

    def _uncited_fits(self, claim: Mention, rival: Stated) -> bool:
        own = self._own(claim, self._others)
        return own is not None and not self._alignment.beats(claim, rival, own)

    def _free(self, stated: list[Stated], claim: Mention) -> list[Stated]:
        """Those that no other number of the sentence already gives."""
        taken = {
            (own.quantity.value, own.quantity.kind)
            for other, own in self._owns.items()
            if other is not claim and not other.quantity.loose
        }
        return [one for one in stated if (one.quantity.value, one.quantity.kind) not in taken]

    def _backwards(self, claim: Mention) -> str:
        for origin, end in self._moves:
            way = end.direction or origin.direction
            if claim.quantity is end and way * (end.value - origin.value) < 0 <= min(end.value, origin.value):
                return f"From {origin.value:,.12g} to {end.value:,.12g} is a {'fall' if way > 0 else 'rise'}."
        return ""

    def _off_topic(self, claim: Mention, own: Stated) -> bool:
        distinctive = not claim.quantity.is_date and len(re.sub(r"\D", "", self._figure(claim)).strip("0")) > 3
        return (
            len(claim.places or ()) > 2
            and not distinctive
            and not own.tabular
            and self._alignment.fit(claim, own) < _TOPICAL / 5
        )

    def _operands(self, claim: Mention, named: list[Stated]) -> list[Stated]:
        """Of facts that were only looked up, just those that the sentence draws on or is plainly about."""
        if not self._searched:
            return self._cited
        closest = nlargest(3, rivals(claim, self._cited), key=lambda one: self._alignment.fit(claim, one))
        closest += filter(None, [self._alignment.best(claim, self._cited)])
        used = {one.fact.id for one in named if not one.implied or one.fact.cells}
        used |= {one.fact.id for one in closest if self._alignment.fit(claim, one) > _TOPICAL}
        years = {period[0] for other in self._claims.firm if (period := period_of(other.quantity))}
        years |= {year - 1 for year in years if len(years) == 1}  # "on the year before"
        return [
            one
            for one in self._cited
            if one.fact.id in used or (one.cell and ((one.when or (0,))[0] in years or _column_named(one, claim)))
        ]

    def _contradicted(self, claim: Mention) -> Problem | None:
        """A word that is often no quantity, such as "second", is one where the source ranks the same thing."""
        quantity = claim.quantity
        is_name = quantity.kind == "name" and quantity.value > 9
        if not quantity.noun or not (is_name or quantity.kind == "ordinal" or claim.written == "one"):
            return None
        nouns = (quantity.noun, f"{quantity.noun}s")
        same = [one for one in self._free(rivals(claim, self._cited), claim) if one.quantity.noun in nouns]
        rival = self._alignment.best(claim, same)
        return self._unsupported(claim, rival) if rival and self._alignment.fit(claim, rival) > _STRONG else None

    def _unsupported(self, claim: Mention, rival: Stated | None) -> Problem:
        bare = replace(claim.quantity, unit="", noun="", hedge="")
        digits = [one for one in self._cited if one.quantity.unit and agrees(bare, one.quantity)]
        shown = self._alignment.best(claim, [*digits, *filter(None, [rival])])
        elsewhere = self._own(claim, self._others)
        if elsewhere and not (shown and self._alignment.beats(claim, shown, elsewhere, 0)):
            reason = f"The facts that this sentence cites don't state {claim.written}; [^{elsewhere.fact.id}] does."
            return self._problem(claim, reason, elsewhere)
        if shown and (not self._searched or self._alignment.fit(claim, shown) > _TOPICAL):
            return self._problem(claim, f"The source has {shown.written}, not {claim.written}.", shown)
        where = "The sources" if self._searched else "The facts that this sentence cites"
        closest = self._alignment.best(claim, self._cited)
        closest = None if self._searched and closest and self._alignment.fit(claim, closest) < _TOPICAL else closest
        return self._problem(claim, f"{where} don't bear out {claim.written}.", closest)

    def _foreign(self, stated: Stated) -> bool:
        return not stated.tabular and language_of(stated.fact.text) != self._language

    def _figure(self, claim: Mention) -> str:
        return self._claims.text[slice(*claim.quantity.figure)]

    def _span(self, claim: Mention) -> tuple[int, int]:
        return claim.quantity.figure[0] + self._claims.offset, claim.quantity.figure[1] + self._claims.offset

    def _problem(self, claim: Mention, reason: str, shown: Stated | None) -> Problem:
        says = shown.says if shown else None
        return Problem(
            kind="number", quote=self._figure(claim), reason=reason, span=self._span(claim), source_says=says
        )


def _same_sense(claim: Mention, stated: Stated) -> bool:
    ours, theirs = claim.quantity, stated.quantity
    return (ours.direction, ours.role, ours.unit, ours.noun) == (
        theirs.direction,
        theirs.role,
        theirs.unit,
        theirs.noun,
    )


def _misdated(claim: Mention, stated: Stated) -> bool:
    return bool(claim.when and stated.when and not overlap(claim.when, stated.when))


def _years(period: Period | None) -> str:
    return "–".join(map(str, dict.fromkeys(period or ())))


def _column_named(stated: Stated, claim: Mention) -> bool:
    return stated.cell is not None and not label_terms(stated.cell.column).isdisjoint(claim.near)
