"""The reviewer's checks on anyone's Markdown, which need not cite its sources."""

import re
from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.debris import check_debris
from pressroom_agents.checks.evidence import evidence
from pressroom_agents.checks.language import check_script
from pressroom_agents.checks.links import check_links
from pressroom_agents.checks.lookup import Lookup
from pressroom_agents.checks.quotations import check_quotations
from pressroom_agents.checks.repetition import Repetition
from pressroom_agents.checks.tracing import faults, trace
from pressroom_agents.render.proofread import slips
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.words import language_of
from specs.verdict import Problem

_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:.*?\n---(?=\r?\n)", re.DOTALL)


def check_draft(draft: str, library: Library) -> list[Problem]:
    draft = _FRONT_MATTER.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), draft)
    body, lookup = Body(draft), Lookup(library)
    language = language_of(" ".join(statement.text for statement in body.statements))
    notes = {node.info: node.text for node in body.nodes("definition")}
    held = (text for fact in library.facts for text in (fact.text, fact.source))
    problems = [
        *_check_numbers(body, lookup, notes),
        *_check_footnotes(body, notes),
        *check_quotations(body, lambda words, _: lookup.passages(words)),
        *check_links(body, held, sourced=False),
        *check_debris(body),
        *Repetition().check(body),
        *(check_script(body) if language == "zh-TW" else ()),
        *slips(draft, language),
    ]
    return body.with_lines(problems)


def _check_numbers(body: Body, lookup: Lookup, notes: dict[str, str]) -> Iterator[Problem]:
    previous = ""
    for statement in body.statements:
        # A sentence that cites nothing often carries on from the one before it.
        hint = " ".join(notes.get(id, "") for id in statement.cited) or previous
        previous = statement.text
        for claims in body.claims(statement):
            if not claims.firm:
                continue
            facts = lookup.facts(claims, hint)
            counts = claims.counts(facts[:2], body.items(statement))
            problems = faults(trace(claims, evidence(facts), counts=counts, searched=True))
            if problems and (more := [fact for fact in lookup.with_figures(claims) if fact not in facts]):
                problems = faults(trace(claims, evidence(facts + more), counts=counts, searched=True))
            yield from problems


def _check_footnotes(body: Body, notes: dict[str, str]) -> Iterator[Problem]:
    for node in body.nodes("cite"):
        if node.text not in notes:
            yield body.problem("citation", node.span, "The draft has no footnote of this name.")
