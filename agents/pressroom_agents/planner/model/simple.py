"""A plan for a weak model. It names headings and tables to chart; code finds the facts."""

import asyncio
from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import terms
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner.model.drafts import LEAST_WORDS
from pressroom_agents.runtime.outline import Assignment, Draft, Outline, title_of
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.library import Library
from specs import limits
from specs.contract import Contract
from specs.fact import Fact, Table
from specs.section import ChartSpec, SectionSpec

PACKAGE = "pressroom_agents.planner"
REMARK = (
    "The model could not manage the full steps, so it took simple ones. Code read the brief and chose each section's "
    "passages by their words, and only files listed as `private` were kept from readers."
)
SECTION_WORDS = 70  # in English: one paragraph, which is as much as a weak model writes well
MOST_SECTIONS = 8
MOST_TABLES = 8
FACTS_A_SECTION = 8
HITS = 2  # of each search, which bring their paragraphs with them
HEADING_CHARACTERS = 80


Heading = Annotated[str, Field(min_length=1, max_length=HEADING_CHARACTERS)]


class Headings(BaseModel):
    title: Heading
    headings: list[Heading]


class Charts(BaseModel):
    tables: list[str]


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
    drafts = await asyncio.to_thread(_drafts, reply, contract, library, await _charted(work, contract, library))
    return Outline(title, drafts, remarks=[REMARK])


async def _charted(work: Work, contract: Contract, library: Library) -> dict[str, Table]:
    """A step of its own, because a weak model that is shown tables makes headings of their columns."""
    if not (tables := _chartable(library)):
        return {}
    prompt = Prompt(PACKAGE, "simple_charts", {"contract": contract, "tables": tables}, reply_tokens=100, steady=True)
    return {name: tables[name] for name in (await work.ask(prompt, _charts_type(tuple(tables)))).tables}


def facts_about(words: str, library: Library) -> list[Fact]:
    hits = library.search(words, HITS)
    found = {fact.id: fact for hit in hits for fact in library.paragraph(hit) if not fact.internal}
    return list(found.values())[:FACTS_A_SECTION]


def _chartable(library: Library) -> dict[str, Table]:
    """By their columns, which tell a model more than a file's name does."""
    tables = (table for table in library.tables if not (table.internal or table.large))
    usable = [t for t in tables if 1 < len(t.rows) <= limits.CHART_ROWS and not library.is_outdated(t.source)]
    return {", ".join(column.name for column in table.columns): table for table in usable[:MOST_TABLES]}


@cache
def _headings_type(count: int) -> type[Headings]:
    """The schema holds the bounds, since a weak model keeps to a grammar better than to instructions."""
    bounds = Field(min_length=count, max_length=count)
    return create_model("Headings", __base__=Headings, headings=(list[Heading], bounds))


@lru_cache(maxsize=32)
def _charts_type(tables: tuple[str, ...]) -> type[Charts]:
    choices: Any = Literal[tables]
    return create_model("Charts", __base__=Charts, tables=(list[choices], Field(max_length=len(tables))))


def _drafts(reply: Headings, contract: Contract, library: Library, tables: dict[str, Table]) -> list[Draft]:
    written = (" ".join(heading.lstrip("# ").split()) for heading in reply.headings)
    headings = contract.headings or list(dict.fromkeys(written))
    homes = {name: _home_of(name, headings) for name in tables}
    words, drafts = max(contract.words // len(headings), LEAST_WORDS), []
    for heading in headings:
        facts = facts_about(heading, library) or facts_about(contract.request, library)
        charts = [ChartSpec(goal=name, table=tables[name]) for name, home in homes.items() if home == heading]
        drafts.append(Draft(SectionSpec(heading=heading, goal=heading, words=words, facts=facts, figures=[*charts])))
    return drafts


def _home_of(columns: str, headings: list[str]) -> str:
    """The heading that shares most words with a table's columns, and among equals the first."""
    return max(headings, key=lambda heading: len(set(terms(heading)) & set(terms(columns))))
