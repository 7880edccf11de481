"""Traces each number of one sentence to the facts that bear it out, or says why none does."""

from collections.abc import Sequence
from dataclasses import replace

from pressroom_agents.checks.agreement import agrees, discord
from pressroom_agents.checks.alignment import Alignment, other_subject, rivals
from pressroom_agents.checks.claims import Claims
from pressroom_agents.checks.counting import is_counted
from pressroom_agents.checks.derivation import derive
from pressroom_agents.checks.evidence import Stated
from pressroom_agents.checks.reading import Mention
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
        self._language = language_of(claims.text + claims.setting)
        self._owns = {claim: own for claim in claims.mentions if (own := self._own(claim, cited))}
        self._moves = moved_between([claim.quantity for claim in claims.mentions], claims.text)

    def results(self, items: int = 0) -> list[Problem | Support]:
        """`items` is the length of the list that the sentence leads into."""
        found = [self._judge(claim, items) for claim in self._claims.mentions]
        return [result for result in found if result]

    def problems(self, items: int = 0) -> list[Problem]:
        return [result for result in self.results(items) if isinstance(result, Problem)]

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
            doubts = bool(discord(claim.quantity, one.quantity)) + (one.fact.superseded_by is not None)
            return self._alignment.fit(claim, one) * 0.5**doubts - 0.01 * doubts

        return max(same, key=merit, default=None)

    def _judge(self, claim: Mention, items: int) -> Problem | Support | None:
        own = self._owns.get(claim)
        if claim.quantity.loose:
            return None if own else self._contradicted(claim)
        fault = self._fault(claim, own) if own else None
        if own and not fault:
            return Support(quote=self._figure(claim), span=self._span(claim), facts=[own.fact.id])
        rival = self._alignment.best(claim, self._free(rivals(claim, self._cited), claim))
        meant = rival and self._alignment.fit(claim, rival) > _STRONG and _same_sense(claim, rival)
        named = [one for other, one in self._owns.items() if other is not claim and not other.quantity.loose]
        operands = self._operands(claim, named)
        if not meant and (derived := derive(claim, f"{self._claims.text} {self._claims.setting}", operands, named)):
            if derived.direction * claim.quantity.direction < 0 and not claim.quantity.comparative:
                way = "rose" if derived.direction > 0 else "fell"
                return self._problem(claim, f"The values {way} by this much.", derived.operands[0])
            ids = list(dict.fromkeys(one.fact.id for one in derived.operands))
            calculation = derived.calculation
            return Support(quote=self._figure(claim), span=self._span(claim), facts=ids, calculation=calculation)
        facts = list({one.fact.id: one.fact for one in operands}.values())
        recounted = rival and rival.quantity.noun == claim.quantity.noun and self._alignment.fit(claim, rival) > 1
        if not recounted and is_counted(claim, self._claims.text, facts, items):
            return None
        return fault or self._unsupported(claim, rival)

    def _fault(self, claim: Mention, own: Stated) -> Problem | None:
        """What is wrong with a number whose value a fact does state."""
        if reason := discord(claim.quantity, own.quantity) or self._backwards(claim):
            return self._problem(claim, reason, own)
        if rival := self._better(claim, own):
            reason = f"The source has {rival.written} here; its {own.written} is a value of something else."
            return self._problem(claim, reason, rival)
        if not self._searched and (names := other_subject(claim, own, self._cited)):
            return self._problem(claim, f"The source gives this figure for {names[1]}, not {names[0]}.", own)
        if self._searched and not self._foreign(own) and self._off_topic(claim, own):
            return self._problem(claim, f"The sources give {own.written} only for something else.", own)
        if given_as_current(own, f"{self._claims.text} {self._claims.setting}"):
            newer = f" by {own.fact.superseded_by}" if own.fact.superseded_by else ""
            reason = f"This figure has been superseded{newer}. Use the current one, or say when this one held."
            return self._problem(claim, reason, own)
        return None

    def _better(self, claim: Mention, own: Stated) -> Stated | None:
        foreign = self._foreign(own)
        for caution, stated in ((1, self._cited), (3, self._others)):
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
        return len(claim.places or ()) > 2 and not own.cell and self._alignment.fit(claim, own) < _TOPICAL / 5

    def _operands(self, claim: Mention, named: list[Stated]) -> list[Stated]:
        """Of facts that were only looked up, just those that the sentence draws on or is plainly about."""
        if not self._searched:
            return self._cited
        closest = self._alignment.best(claim, self._cited)
        used = {one.fact.id for one in named if not one.implied or one.fact.cells}
        used |= {closest.fact.id} if closest and self._alignment.fit(claim, closest) > _TOPICAL else set()
        return [one for one in self._cited if one.fact.id in used or (one.cell and one.labels <= claim.near.keys())]

    def _contradicted(self, claim: Mention) -> Problem | None:
        """A word that is often no quantity, such as "second", is one where the source ranks the same thing."""
        quantity = claim.quantity
        if not quantity.noun or not (quantity.kind == "ordinal" or (quantity.kind == "name" and quantity.value > 9)):
            return None
        same = [one for one in self._free(rivals(claim, self._cited), claim) if one.quantity.noun == quantity.noun]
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
        return not stated.cell and language_of(stated.fact.text) != self._language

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
