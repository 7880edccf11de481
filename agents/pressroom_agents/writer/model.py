"""A section written by a model, from prompts/section.md."""

import asyncio
import re

from pydantic import BaseModel

from blackboard.files import Files
from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import fold
from pressroom_agents.markdown.proofread import proofread
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.numbering import Numbering
from pressroom_agents.runtime.reading import document_of
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.stated import stated
from specs.contract import Contract
from specs.fact import Fact
from specs.lights import PLAN, spec_light
from specs.section import SectionSpec
from specs.text import Text

FACTS_A_NOTE = 6


class SectionText(BaseModel):
    text: str
    missing: str  # what the goal asks for and the sources don't say


async def write(work: Work, spec: SectionSpec) -> Text:
    plan, specs = await work.plan(), await work.specs()
    contract = plan.contract
    # A draft is shown only to be corrected. After a new spec, the section starts afresh.
    draft = await work.text(work.section) if work.has(work.light) and work.state.slot(work.light).open_notes else None
    asked = work.asked(PLAN, spec_light(work.section))
    facts = await _facts(work, spec, asked, draft) if contract.sourced else []
    numbering = Numbering(facts)
    variables = {
        "contract": contract,
        "rules": await work.rules(),
        "title": plan.title,
        "outline": [(entry.id, specs.get(entry.id) or entry) for entry in plan.outline],
        "section": work.section,
        "spec": spec,
        "lines": numbering.lines,
        "earlier": await _earlier(work) if work.section == plan.outline[0].id else [],
        "draft": numbering.shown(draft.markdown) if draft else "",
        "notes": [*asked, *(numbering.shown(note.text) for note in work.notes)],
    }

    def check(reply: SectionText) -> None:
        if not reply.text.strip() and not reply.missing.strip():
            raise ValueError("`text` is empty. Write the section, or say in `missing` what the sources lack.")

    prompt = Prompt(__package__, "section", variables, shrink="lines", reply_tokens=_tokens(spec, contract))
    reply = await work.ask(prompt, SectionText, check=check)
    markdown = _without_heading(reply.text.strip(), spec.heading)
    markdown, cited = numbering.stored(markdown) if contract.sourced else (markdown, [])
    markdown = await asyncio.to_thread(proofread, markdown, contract.language)
    return Text(markdown=markdown, facts=cited, notices=[reply.missing.strip()] if reply.missing.strip() else [])


async def _facts(work: Work, spec: SectionSpec, asked: list[str], draft: Text | None) -> list[Fact]:
    """Most needed first, since a small context loses the last."""
    if not (notes := [*asked, *work.asked(work.light)]) and not work.notes:
        return spec.facts
    found: list[Fact] = []
    # The reviewer's notes ask for no new material, so the usual rework needs no library.
    if wanted := [*notes, *(note.text for note in work.notes if note.author == "visual")]:
        library = await work.library()
        found = [fact for note in wanted for fact in await asyncio.to_thread(library.search, note, FACTS_A_NOTE)]
    said = [fact for note in notes for fact in stated("note", note, in_orders=True)]
    outdated = {fact.id for fact in await work.outdated(draft.facts)} if draft else set()
    used = [fact for fact in draft.facts if fact.id not in outdated] if draft else []
    return [*said, *used, *found, *spec.facts]


async def _earlier(work: Work) -> list[tuple[str, str]]:
    """The title and ending of the last articles of the series."""
    documents = [await document_of(Files(work.board), file) for file in (await work.brief()).previous[-3:]]
    return [(d.title or d.name, " ".join(fact.text for fact in d.facts[-5:])[-600:]) for d in documents]


def _tokens(spec: SectionSpec, contract: Contract) -> int:
    return int(spec.words * locale_of(contract.language).tokens_per_unit) + 100


def _without_heading(markdown: str, heading: str) -> str:
    first, _, rest = markdown.partition("\n")
    return rest.strip() if heading and rest and fold(re.sub(r"[#*]", "", first).strip()) == fold(heading) else markdown
