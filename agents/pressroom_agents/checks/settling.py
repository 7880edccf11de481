"""Checks what a reviewer's model says of the figures that code could not confirm. Its word alone confirms none."""

from collections.abc import Sequence

from pressroom_agents.checks.verification.states import INTERNAL, Verification
from pressroom_agents.language.words import fold
from specs.fact import Fact
from specs.verdict import Support


class Settling:
    """Figures go by their index. Each method raises ValueError, in words for the model, where it is wrong."""

    def __init__(self, verification: Verification) -> None:
        self._verification = verification
        self.supports = list(verification.supports)

    def point(self, index: int, facts: Sequence[Fact], formula: str) -> None:
        """Better evidence may also replace what code found."""
        self.supports[index] = self._verification.pointed_at(self._verification.written[index], facts, formula)

    def count(self, index: int, items: Sequence[str], shown: Sequence[str]) -> None:
        """Each thing must be named in the text, the brief or what else the model was `shown`."""
        written, grounds = self._verification.written[index], self._verification.grounds
        things = list(dict.fromkeys(item.strip() for item in items if item.strip()))
        if len(things) != written.quantity.value:
            raise ValueError(f"You name {len(things)} things, not {written.words}.")
        texts = [text.markdown for text in (self._verification.text, *grounds.body)]
        known = fold(" ".join([*texts, *grounds.said, *shown]))
        if missing := [thing for thing in things if fold(thing) not in known]:
            raise ValueError(f"Neither the draft nor the sources have the words “{missing[0]}”. Copy them exactly.")
        self.supports[index] = Support(quote=written.words, span=written.span, counted=things)

    def claims_nothing(self, index: int) -> None:
        support = self.supports[index]
        if support.state == "contradicted" and (support.formula or support.remark == INTERNAL):
            raise ValueError(support.remark)
        if support.state != "confirmed" and self._is_cited(index):
            raise ValueError("It is cited, so it claims to be the sources'. Give its evidence, or report it.")
        self.supports[index] = Support(quote=support.quote, span=support.span, state="no_claim")

    def _is_cited(self, index: int) -> bool:
        """A sentence's marker is not for an idiom in words, nor for an offer beside the figure that it bears out."""
        verification = self._verification
        written = verification.written[index]
        markers = (node.span[0] for node in verification.body.nodes("cite"))
        if not any(written.span[1] <= start < written.statement.span[1] for start in markers):
            return False
        if written.quantity.spelled and written.quantity.unit != "%":
            return False
        cited = set(written.statement.cited)
        if all(fact.kind == "search" for fact in verification.body.known(cited)):
            return False  # it names what was looked for in vain
        return not any(
            other.statement is written.statement and not other.quantity.is_date and cited.intersection(support.facts)
            for other, support in zip(verification.written, verification.supports, strict=True)
            if support.state == "confirmed"
        )
