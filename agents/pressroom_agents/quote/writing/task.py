"""What the quote engine needs from the board to write a section: the notes, the rules and the facts still free."""

import asyncio
from dataclasses import replace

from pressroom_agents.quote.wishes import followable, worded
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.library import Library
from specs.section import SectionSpec
from specs.state import Note
from specs.text import Text


async def write(work: Work, spec: SectionSpec) -> Text:
    from pressroom_agents.quote.writing.engine import compose

    notes = [*await _rules_as_notes(work, spec), *work.notes]
    # Only a note can call for more than the spec holds.
    library, taken = (await work.library(), await _taken(work)) if notes else (Library([]), set())
    text = await asyncio.to_thread(compose, spec, (await work.plan()).contract, notes, taken, library)
    # A note that changes nothing is worth a notice. A rule has nothing to change in most sections.
    return text if work.asked(work.light) or not text.markdown else text.model_copy(update={"notices": []})


async def _taken(work: Work) -> set[str]:
    """The facts that other sections hold or cite."""
    others = [section for section in (await work.article()).sections if section.id != work.section]
    return {fact.id for section in others for part in (section.spec, section.text) if part for fact in part.facts}


async def _rules_as_notes(work: Work, spec: SectionSpec) -> list[Note]:
    """The rules that quoting can follow. They come before a person's notes, which so have the last word."""
    contract, notes = (await work.plan()).contract, []
    for rule in await work.standing_rules(contract):
        # A count of words is a section's if it was asked of the writer, and otherwise the whole article's.
        share = 1 if rule.role == "writer" else spec.words / max(contract.words, 1)
        notes += [Note(worded(replace(i, words=max(round(i.words * share), 1))), "person") for i in followable(rule)]
    # Two rules that say the same are followed once.
    return list(dict.fromkeys(notes))
