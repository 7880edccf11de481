"""Each number of a text against the facts that its sentence cites."""

from collections.abc import Iterator, Sequence

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.copying import wording, wordings
from pressroom_agents.checks.quantities.alignment import Alignment
from pressroom_agents.checks.quantities.claims import claims_in
from pressroom_agents.checks.quantities.evidence import evidence
from pressroom_agents.checks.quantities.tracing import Result, faults, trace
from specs.fact import Fact
from specs.text import Text
from specs.verdict import Problem, Support


def check_numbers(body: Body, given: Sequence[Fact] = (), *, by_hand: bool = False) -> list[Problem]:
    """`given` are the facts that the writer had. What a person typed without citing is checked against them all."""
    return faults(list(_results(body, given, by_hand)))


def supports(text: Text) -> list[Support]:
    """What bears out each number: facts, and for a derived figure its calculation."""
    return [result for result in _results(Body(text.markdown, text.facts), (), False) if isinstance(result, Support)]


def check_label(label: str, facts: Sequence[Fact], *, parts: int = 0) -> list[Problem]:
    """For a title, a caption or a figure's label, which cite nothing. A title may count the article's `parts`."""
    claims = claims_in(label)
    if not claims.firm:
        return []
    return faults(
        trace(claims, evidence(facts), counts=claims.counts(items=parts) | {len(facts)}, searched=len(facts) or 1)
    )


def _results(body: Body, given: Sequence[Fact], by_hand: bool) -> Iterator[Result]:
    stated = evidence(({fact.id: fact for fact in given} | body.facts).values())
    alignment = Alignment(stated)
    for statement in (statement for statement in body.statements if any(c.mentions for c in body.claims(statement))):
        facts = body.known(body.cites(statement))
        cited = {fact.id for fact in facts}
        own = [one for one in stated if one.fact.id in cited]
        others = [one for one in stated if one.fact.id not in cited]
        copied = wording(body.markdown[slice(*statement.span)]) in wordings(facts)
        for claims in body.claims(statement):
            if cited and claims.mentions:
                counts = claims.counts(facts, body.items(statement))
                for result in trace(claims, own, others, counts=counts, alignment=alignment):
                    if copied and isinstance(result, Problem) and result.span:
                        yield Support(quote=result.quote, span=result.span, facts=sorted(cited))
                    else:
                        yield result
            elif claims.firm and (by_hand or statement.kind == "heading"):
                yield from trace(
                    claims, stated, counts=claims.counts(items=body.items(statement)), searched=len(given) or 1
                )
