"""A section by a weak model, from prompts/simple.md: a few sentences, each from one source that code then cites."""

import asyncio
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from pressroom_agents.language.locale import locale_of
from pressroom_agents.markdown.proofread import proofread
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.numbering import Numbering
from pressroom_agents.runtime.work import Work
from specs.fact import Fact
from specs.section import ChartSpec, SectionSpec
from specs.text import Text

SENTENCE_WORDS = 18  # in English
SENTENCE_TOKENS = 45
MOST_SENTENCES = 12
A_PARAGRAPH = 4  # sentences
MOST_FACTS = 12
WHOLE_TABLE_ROWS = 5  # a longer table is shown by its first and last rows


class Sentence(BaseModel):
    source: int = 0
    sentence: str


class Sentences(BaseModel):
    sentences: list[Sentence]


async def write(work: Work, spec: SectionSpec) -> Text:
    contract = (await work.plan()).contract
    facts = [*spec.facts, *await _plotted(work, spec)] if contract.sourced else []
    numbering = Numbering([fact for fact in facts if not fact.internal][:MOST_FACTS])
    count = round(spec.words / locale_of(contract.language).length(SENTENCE_WORDS))
    count = max(1, min(count, MOST_SENTENCES, len(numbering.facts) or count))
    variables = {
        "contract": contract,
        "spec": spec,
        "facts": numbering.facts,
        "count": count,
        "notes": [note.text for note in work.notes if note.author == "person"],
    }
    prompt = Prompt(__package__, "simple", variables, reply_tokens=count * SENTENCE_TOKENS, steady=not work.notes)
    reply = await work.ask(prompt, _reply_type(len(numbering.facts), count), check=_check)
    markdown, cited = numbering.stored(_markdown(reply))
    return Text(markdown=await asyncio.to_thread(proofread, markdown, contract.language), facts=cited)


async def _plotted(work: Work, spec: SectionSpec) -> list[Fact]:
    library, facts = await work.library(), []
    for figure in spec.figures:
        if isinstance(figure, ChartSpec) and figure.table and not figure.table.query:
            rows = library.rows(figure.table)
            facts += rows if len(rows) <= WHOLE_TABLE_ROWS else [rows[0], rows[-1]]
    return facts


@lru_cache(maxsize=64)
def _reply_type(facts: int, count: int) -> type[Sentences]:
    """The schema holds the choices, since a weak model keeps to a grammar better than to instructions."""
    choices: Any = Literal[tuple(range(1, facts + 1)) or (0,)]
    sentence: Any = create_model("Sentence", __base__=Sentence, source=(choices, ...))
    bounds = Field(min_length=count, max_length=count)
    return create_model("Sentences", __base__=Sentences, sentences=(list[sentence], bounds))


def _check(reply: Sentences) -> None:
    if not any(each.sentence.strip() for each in reply.sentences):
        raise ValueError("Every sentence is empty.")


def _markdown(reply: Sentences) -> str:
    sources = {" ".join(each.sentence.split()): each.source for each in reply.sentences}  # each said once
    cited = [f"{sentence}[{source}]" if source else sentence for sentence, source in sources.items() if sentence]
    paragraphs = (cited[start : start + A_PARAGRAPH] for start in range(0, len(cited), A_PARAGRAPH))
    return "\n\n".join(" ".join(paragraph) for paragraph in paragraphs)
