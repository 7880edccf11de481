"""A plan for a weak model. It words the title and headings; code finds the facts and the charts."""

import asyncio
from functools import cache
from typing import Annotated

from pydantic import BaseModel, Field, create_model

from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import terms
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner.model.drafts import LEAST_WORDS
from pressroom_agents.runtime.outline import Assignment, Draft, Outline, title_of
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.library import Library
from specs.errors import Blocked
from specs.fact import Fact
from specs.section import ChartSpec, SectionSpec

PACKAGE = "pressroom_agents.planner"
REMARK = (
    "The model could not manage the full steps, so it took simple ones. Code read the brief and chose each section's "
    "passages by their words, and only files listed as `private` were kept from readers."
)
SECTION_WORDS = 70  # in English: one paragraph, which is as much as a weak model writes well
MOST_SECTIONS = 8
FACTS_A_SECTION = 8
HITS = 2  # of each search, which bring their paragraphs with them
HEADING_CHARACTERS = 80


Heading = Annotated[str, Field(min_length=1, max_length=HEADING_CHARACTERS)]


class Headings(BaseModel):
    title: Heading
    headings: list[Heading]


async def outline(work: Work, assignment: Assignment) -> Outline:
    contract, library = assignment.contract, assignment.library
    if contract.kind != "analysis":
        facts = await asyncio.to_thread(facts_about, contract.request, library)
        spec = SectionSpec(heading="", goal="", words=contract.words, facts=facts)
        return Outline(title_of(contract), [Draft(spec)], remarks=[REMARK])
    paragraphs = round(contract.words / locale_of(contract.language).length(SECTION_WORDS))
    count = contract.section_count or max(1, min(paragraphs, MOST_SECTIONS))
    variables = {"contract": contract, "count": count, "notes": assignment.notes}
    reply = await work.ask(Prompt(PACKAGE, "simple", variables, reply_tokens=200, steady=True), _headings_type(count))
    title = title_of(contract) if contract.request.startswith("# ") else reply.title.strip()
    return Outline(title, await asyncio.to_thread(_drafts, reply, assignment), remarks=[REMARK])


def facts_about(words: str, library: Library) -> list[Fact]:
    hits = library.search(words, HITS)
    found = {fact.id: fact for hit in hits for fact in library.paragraph(hit) if not fact.internal}
    return list(found.values())[:FACTS_A_SECTION]


@cache
def _headings_type(count: int) -> type[Headings]:
    """The schema holds the bounds, since a weak model keeps to a grammar better than to instructions."""
    bounds = Field(min_length=count, max_length=count)
    return create_model("Headings", __base__=Headings, headings=(list[Heading], bounds))


def _drafts(reply: Headings, assignment: Assignment) -> list[Draft]:
    contract, library = assignment.contract, assignment.library
    written = (" ".join(heading.lstrip("# ").split()) for heading in reply.headings)
    headings = contract.headings or list(dict.fromkeys(written))
    charts, words = _charts(assignment), max(contract.words // len(headings), LEAST_WORDS)
    taken: set[str] = set()
    drafts = []
    for heading in headings:
        found = facts_about(heading, library) or facts_about(contract.request, library)
        facts = [fact for fact in found if fact.id not in taken] or found
        taken.update(fact.id for fact in facts)
        own = [chart for chart in charts if _home_of(chart, headings) == heading]
        drafts.append(Draft(SectionSpec(heading=heading, goal=heading, words=words, facts=facts, figures=[*own])))
    return drafts


def _charts(assignment: Assignment) -> list[ChartSpec]:
    """Those that the brief would get with no model."""
    from pressroom_agents.quote.planning.engine import outline as quoted

    try:
        drafts = quoted(assignment).sections
    except Blocked:
        return []
    return [figure for draft in drafts for figure in draft.spec.figures if isinstance(figure, ChartSpec)]


def _home_of(chart: ChartSpec, headings: list[str]) -> str:
    """The heading that shares most words with it, and among equals the first."""
    return max(headings, key=lambda heading: len(set(terms(heading)) & set(terms(chart.goal))))
