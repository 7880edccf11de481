"""The reviewer's fact check of anyone's draft, with no board: `pressroom check --model`."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.draft import without_front_matter
from pressroom_agents.checks.quantities.lookup import Lookup
from pressroom_agents.checks.typed import with_evidence
from pressroom_agents.checks.verification.states import Grounds, Verification
from pressroom_agents.language.words import language_of
from pressroom_agents.markdown.tree import Span
from pressroom_agents.models.direct import DirectModel
from pressroom_agents.reviewer.fact_question import FactQuestion
from pressroom_agents.runtime.look_ups import Evidence
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.sources.library import Library
from specs.errors import BadInput
from specs.text import Text
from specs.verdict import Problem

PART_CHARACTERS = 3000  # about what one call judges well
MOST_PARTS = 40
AT_ONCE = 4


class _NoJob(DirectModel):
    """What look-ups need of a task."""

    async def internal_ids(self) -> list[str]:
        return []

    def trace_look_up(self, started: float, decision: str) -> None:
        """There is no trace to keep it in."""


async def judge_draft(draft: str, library: Library, found: list[Problem], settings: Settings) -> list[Problem]:
    """What code has `found`, with the model's judgement. A number that code did not find is the model's to settle."""
    draft = without_front_matter(draft)
    body = Body(draft)
    parts = list(_parts(body))
    if len(parts) > MOST_PARTS:
        raise BadInput(f"The draft is too long for a model: over {MOST_PARTS * PART_CHARACTERS:,} characters.")
    lookup, slots = Lookup(library), asyncio.Semaphore(AT_ONCE)
    grounds = Grounds(language_of(draft))
    texts = await asyncio.to_thread(lambda: [with_evidence(Text(markdown=draft[a:b]), lookup) for a, b in parts])

    async def judge(model: _NoJob, text: Text, start: int) -> list[Problem]:
        async with slots:
            question = await asyncio.to_thread(FactQuestion, Verification(text, grounds))
            problems, _ = await question.ask(Evidence(model, library, question.facts))
        return [_moved(problem, start) for problem in problems]

    async with aclosing(_NoJob(settings, "reviewer")) as model:
        judged = await asyncio.gather(*(judge(model, text, a) for text, (a, _) in zip(texts, parts, strict=True)))
    kept = [problem for problem in found if problem.state != "not_found"]
    added = [problem for problems in judged for problem in problems if not _repeats(problem, kept)]
    return body.with_lines([*kept, *added])


def _parts(body: Body) -> Iterator[Span]:
    """Runs of whole blocks. A heading starts a new one once the last is half full."""
    blocks = [block for block in body.blocks if block.kind != "definition"]
    start = None
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        start = block.span[0] if start is None else start
        room = PART_CHARACTERS // 2 if following and following.kind == "heading" else PART_CHARACTERS
        if not following or (block.span[1] - start > room and block.kind != "heading"):
            yield start, block.span[1]
            start = None


def _moved(problem: Problem, offset: int) -> Problem:
    span = problem.span and (problem.span[0] + offset, problem.span[1] + offset)
    return problem.model_copy(update={"span": span})


def _repeats(problem: Problem, others: list[Problem]) -> bool:
    start, end = problem.span or (0, 0)
    return any(other.kind == "number" and other.span and start <= other.span[0] < end for other in others)
