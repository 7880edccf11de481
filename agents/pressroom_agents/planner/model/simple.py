"""A plan for a weak model, from prompts/simple.md. It names headings and tables to chart; code finds the facts."""

import asyncio
from functools import lru_cache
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
    charts: list[str]


async def outline(work: Work, assignment: Assignment) -> Outline:
    contract, library = assignment.contract, assignment.library
    if contract.kind != "analysis":
        facts = await asyncio.to_thread(facts_about, contract.request, library)
        spec = SectionSpec(heading="", goal="", words=contract.words, facts=facts)
        return Outline(title_of(contract), [Draft(spec)], remarks=[REMARK])
    tables = _chartable(library)
    paragraphs = round(contract.words / locale_of(contract.language).length(SECTION_WORDS))
    count = contract.section_count or max(1, min(paragraphs, MOST_SECTIONS))
    variables = {"contract": contract, "count": count, "tables": tables, "notes": assignment.notes}
    prompt = Prompt("pressroom_agents.planner", "simple", variables, reply_tokens=200)
    reply = await work.ask(prompt, _reply_type(tuple(tables), count))
    title = title_of(contract) if contract.request.startswith("# ") else reply.title.strip()
    return Outline(title, await asyncio.to_thread(_drafts, reply, contract, library, tables), remarks=[REMARK])


def facts_about(words: str, library: Library) -> list[Fact]:
    hits = library.search(words, HITS)
    found = {fact.id: fact for hit in hits for fact in library.paragraph(hit) if not fact.internal}
    return list(found.values())[:FACTS_A_SECTION]


def _chartable(library: Library) -> dict[str, Table]:
    """By their columns, which tell a model more than a file's name does."""
    tables = (table for table in library.tables if not (table.internal or table.large))
    usable = [t for t in tables if 1 < len(t.rows) <= limits.CHART_ROWS and not library.is_outdated(t.source)]
    return {", ".join(column.name for column in table.columns): table for table in usable[:MOST_TABLES]}


@lru_cache(maxsize=32)
def _reply_type(tables: tuple[str, ...], count: int) -> type[Headings]:
    """The schema holds the choices, since a weak model keeps to a grammar better than to instructions."""
    choices: Any = Literal[tables] if tables else str
    headings = list[Heading], Field(min_length=count, max_length=count)
    charts = list[choices], Field(max_length=len(tables))
    return create_model("Headings", __base__=Headings, headings=headings, charts=charts)


def _drafts(reply: Headings, contract: Contract, library: Library, tables: dict[str, Table]) -> list[Draft]:
    written = (" ".join(heading.lstrip("# ").split()) for heading in reply.headings)
    headings = contract.headings or list(dict.fromkeys(written))
    homes = {name: _home_of(name, headings) for name in reply.charts}
    words, drafts = max(contract.words // len(headings), LEAST_WORDS), []
    for heading in headings:
        facts = facts_about(heading, library) or facts_about(contract.request, library)
        charts = [ChartSpec(goal=name, table=tables[name]) for name, home in homes.items() if home == heading]
        drafts.append(Draft(SectionSpec(heading=heading, goal=heading, words=words, facts=facts, figures=[*charts])))
    return drafts


def _home_of(columns: str, headings: list[str]) -> str:
    """The heading that shares most words with a table's columns, and among equals the first."""
    return max(headings, key=lambda heading: len(set(terms(heading)) & set(terms(columns))))
