"""Whether one section is true. Code finds each figure's evidence, and a model judges it."""

import asyncio
from dataclasses import dataclass

from pressroom_agents.checks.article import grounds_of
from pressroom_agents.checks.quantities.lookup import Lookup
from pressroom_agents.checks.typed import candidates, typed_supports
from pressroom_agents.checks.verification.states import Verification
from pressroom_agents.reviewer.fact_question import FactQuestion, SectionVerdict
from pressroom_agents.runtime.look_ups import Evidence
from pressroom_agents.runtime.work import Work
from specs.article import Article, Section
from specs.lights import text_light
from specs.verdict import Problem, Proof

INTERNAL_SHOWN = 40  # facts


@dataclass(frozen=True)
class FactCheck:
    problems: list[Problem]
    proof: Proof  # for `Verdict.proofs`


async def check_facts(work: Work, article: Article, section: Section) -> FactCheck:
    """With no model it finds no problem, since code has raised them all, and only gives the proof."""
    assert section.text
    contract, light = (await work.plan()).contract, text_light(section.id)
    by_hand = work.state.slot(light).by_hand and contract.sourced
    notes = work.asked(*work.state.lights)
    if work.engine != "model":
        verification = Verification(section.text, grounds_of(article, section, contract, notes))
        if by_hand:
            supports, facts = await asyncio.to_thread(typed_supports, section.text, Lookup(await work.library()))
            return FactCheck([], Proof(revision=section.revision, quantities=supports, facts=facts))
        supports = await asyncio.to_thread(lambda: verification.supports)
        return FactCheck([], verification.proof(supports, section.revision))
    library = await work.library()
    more = [fact for fact in library.facts if fact.internal][:INTERNAL_SHOWN]
    if by_hand:
        more += await asyncio.to_thread(candidates, section.text, Lookup(library))
    verification = Verification(section.text, grounds_of(article, section, contract, notes, more))
    question = await asyncio.to_thread(FactQuestion, verification, sourced=contract.sourced)
    evidence = Evidence(work, library, question.facts, contract.request)
    prompt = question.prompt(evidence.numbering, contract.request, notes, section.heading, contract)
    verdict = await evidence.ask(prompt, SectionVerdict, lambda reply: question.check(reply, evidence.numbering))
    problems, supports = await asyncio.to_thread(question.outcome, verdict, evidence.numbering)
    problems = [problem.model_copy(update={"light": light}) for problem in problems]
    return FactCheck(problems, verification.proof(supports, section.revision))


async def has_drifted(work: Work, article: Article, section: Section) -> bool:
    """Whether a frame that has passed restates a figure which the body no longer bears out."""
    restated = {one.span for one in section.proof.quantities if one.restates} if section.proof else set()
    if not (section.text and restated):
        return False
    grounds = grounds_of(article, section, (await work.plan()).contract, work.asked(*work.state.lights))
    verification = Verification(section.text, grounds)
    supports = await asyncio.to_thread(lambda: verification.supports)
    return any(one.span in restated and not one.restates for one in supports)
