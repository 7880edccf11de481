"""Looks for each number of a text in all the sources."""

import re
from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.citations import says_not_covered
from pressroom_agents.checks.quantities.claims import Claims, claims_of
from pressroom_agents.checks.quantities.evidence import evidence
from pressroom_agents.checks.quantities.lookup import Lookup
from pressroom_agents.checks.quantities.tracing import Result, faults, trace
from pressroom_agents.checks.verification.written import is_numbered
from pressroom_agents.markdown.markup import Statement

_OF_ITSELF = re.compile(r"\b[Tt]h(?:e|is) (?:article|text|section)\b|本[文節]|[全這]篇|文章")


def search_numbers(body: Body, lookup: Lookup) -> Iterator[Result]:
    notes = {node.info: node.text for node in body.nodes("definition")}
    end = max((node.span[0] for node in body.blocks if node.kind == "rule"), default=len(body.markdown))
    numbered = {block[0].block for block in body.paragraphs if is_numbered(block)}
    previous: Statement | None = None
    for statement in body.statements:
        if statement.span[0] > end and _OF_ITSELF.search(statement.text):
            continue  # a closing note, such as that the article is shorter than the 700 words asked for
        # A sentence that cites nothing often carries on from the one before it.
        hint = " ".join(notes.get(id, "") for id in statement.cited) or (previous.text if previous else "")
        before = previous.text if previous and previous.block == statement.block else ""
        previous = statement
        if lookup.copied(body.markdown[slice(*statement.span)]):
            continue
        for claims in claims_of(statement, before, numbered=statement.block in numbered):
            if not all(claim.quantity.is_date and says_not_covered(statement) for claim in claims.firm):
                yield from _cited(claims, body, statement) or _searched(claims, lookup, hint, body.items(statement))


def _cited(claims: Claims, body: Body, statement: Statement) -> list[Result]:
    """Nothing, unless the facts that it cites bear all of it out."""
    facts = body.known(statement.cited)
    results = trace(claims, evidence(facts), counts=claims.counts(facts, body.items(statement))) if facts else []
    return [] if faults(results) else results


def _searched(claims: Claims, lookup: Lookup, hint: str, items: int) -> list[Result]:
    facts = lookup.facts(claims, hint)
    counts = claims.counts(facts[:2], items) | lookup.row_counts(claims)
    results = trace(claims, evidence(facts), counts=counts, searched=lookup.size)
    if faults(results) and (more := [fact for fact in lookup.with_figures(claims) if fact not in facts]):
        return trace(claims, evidence(facts + more), counts=counts, searched=lookup.size)
    return results
