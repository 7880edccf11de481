"""The writer: when it acts, and what it does."""

from collections.abc import Awaitable, Callable
from importlib import import_module

from pressroom_agents.checks.article import warm
from pressroom_agents.language.words import count_words
from pressroom_agents.markdown.markup import strip_citations
from pressroom_agents.quote.writing import task as quote
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.work import Result, Work
from pressroom_agents.writer import model
from specs.events import Commit
from specs.lights import section_of
from specs.names import Engine
from specs.section import SectionSpec
from specs.state import JobState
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


_ENGINES: dict[Engine, Callable[[Work, SectionSpec], Awaitable[Text]]] = {"model": model.write, "quote": quote.write}


def _warm() -> None:
    import_module("pressroom_agents.quote.writing.engine")
    warm()


DUTY = Duty("writer", tasks, perform, warm=_warm)
