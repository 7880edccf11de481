"""The writer: when it acts, and what it does."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from importlib import import_module

from pressroom_agents.render.markup import strip_citations
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.notes.wishes import followable, worded
from pressroom_agents.runtime.work import Result, Work
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.words import count_words
from pressroom_agents.writer import model
from specs.events import Commit
from specs.lights import section_of
from specs.names import Engine
from specs.section import SectionSpec
from specs.state import JobState, Note
from specs.text import Text


def tasks(state: JobState) -> list[str]:
    """A text is due, and its spec and the plan are done. A section whose figure is waiting goes first."""

    def awaited(light: str) -> bool:
        return any(state.lights[figure] == "waiting" for figure in state.figures_of(section_of(light)))

    return sorted(state.ready_for("writer"), key=awaited, reverse=True)


async def perform(work: Work) -> Result:
    async with work.step("execution") as step:
        text = await _ENGINES[work.engine](work, await work.spec(work.section))
        length = count_words(strip_citations(text.markdown), (await work.plan()).contract.language)
        step.decision = f"words: {length}, facts cited: {len(text.facts)}"
    return Result(Commit(work.light, work.token), {work.light: text})


async def _quote(work: Work, spec: SectionSpec) -> Text:
    from pressroom_agents.writer.quote.engine import write

    notes = [*await _rules_as_notes(work, spec), *work.notes]
    # Only a note can call for more than the spec holds.
    library, taken = (await work.library(), await _taken(work)) if notes else (Library([]), set())
    text = await asyncio.to_thread(write, spec, (await work.plan()).contract, notes, taken, lambda: library)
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


_ENGINES: dict[Engine, Callable[[Work, SectionSpec], Awaitable[Text]]] = {"model": model.write, "quote": _quote}

DUTY = Duty("writer", tasks, perform, warm=lambda: import_module("pressroom_agents.writer.quote.engine"))
