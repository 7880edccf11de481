"""The reviewer: when it acts, and what it does."""

import asyncio
from collections.abc import Awaitable

from pressroom_agents.checks.article import unverified_numbers, warm
from pressroom_agents.markdown.markup import statements
from pressroom_agents.reviewer import model
from pressroom_agents.reviewer.editor import Reading, read_as_editor
from pressroom_agents.reviewer.in_code import problems_in_code
from pressroom_agents.reviewer.judge import judge, judged_by
from pressroom_agents.reviewer.research.schedule import tend_schedule
from pressroom_agents.runtime.concurrency import gather_paid
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.work import Result, Work
from specs.article import Article
from specs.events import CommitReview
from specs.lights import RESEARCH, REVIEW, spec_light, text_light
from specs.state import JobState
from specs.verdict import Answer, Problem, Verdict


def tasks(state: JobState) -> list[str]:
    """The review is due and every other light is done, never before; or a study is due."""
    return state.ready_for("reviewer")


async def perform(work: Work) -> Result:
    if work.light == RESEARCH:
        from pressroom_agents.reviewer.research.study import study  # loaded only here, as most reviewers never study

        return await study(work)
    state, article = work.state, await work.article()
    fresh = {light for light in state.inputs(REVIEW) if state.slot(light).passed != state.slot(light).revision}
    async with work.step("acceptance") as step:
        # A frame restates the body, so code checks it again at every review.
        frames = {light for light in state.lights if state.slot(light).frame}
        found = await problems_in_code(work, article, fresh | frames)
        answers = []
        for reading in await gather_paid(_readings(work, article, fresh)):
            found += reading.problems
            answers += reading.answers
        verdict = await _verdict(work, article, fresh, found, answers)
        faults = sorted({problem.light or "the brief" for problem in verdict.problems})
        step.decision = f"problems in {', '.join(faults)}" if faults else "accepted"
    rejections = tuple((problem.light, problem.note + _whereabouts(problem, article)) for problem in verdict.problems)
    return Result(CommitReview(REVIEW, work.token, tuple(verdict.passed), rejections), {REVIEW: verdict})


def _readings(work: Work, article: Article, fresh: set[str]) -> list[Awaitable[Reading]]:
    """All at once, and of work that code has turned down too, so that one round of rework mends everything."""
    asked: list[Awaitable[Reading]] = []
    for section in article.sections:
        asked += [_only(judge(work, section, placed)) for placed in section.figures if placed.light in fresh]
        if work.engine == "model" and section.text and {text_light(section.id), spec_light(section.id)} & fresh:
            asked.append(_only(model.review_section(work, section)))
    if work.engine == "model":
        asked.append(read_as_editor(work, article, fresh))
    return asked


async def _only(problems: Awaitable[list[Problem]]) -> Reading:
    return Reading(await problems, [])


def _whereabouts(problem: Problem, article: Article) -> str:
    """A model cannot find “two” by its offset, so it is given the sentence."""
    text = next((s.text for s in article.sections if text_light(s.id) == problem.light), None)
    if article.engine == "quote" or not (text and problem.span) or len(problem.quote) > 30:
        return ""
    spans = (statement.span for statement in statements(text.markdown))
    return next((f" It is in: {text.markdown[a:b]}" for a, b in spans if a <= problem.span[0] < b), "")


async def _verdict(
    work: Work, article: Article, fresh: set[str], found: list[Problem], answers: list[Answer]
) -> Verdict:
    told = {problem.reason for problem in found if problem.kind == "requirement"}
    found = [problem for problem in found if problem.kind != "brief" or problem.reason not in told]
    distinct = list({problem.id: problem for problem in found}.values())
    problems = [problem for problem in distinct if problem.id not in work.state.waived]
    waived = [problem for problem in distinct if problem.id in work.state.waived]
    still_waived = [old for old in article.waived if old.light in work.state.lights and old.light not in fresh]
    passed = fresh - {problem.light for problem in problems}
    return Verdict(
        problems=problems,
        waived=list({problem.id: problem for problem in [*still_waived, *waived]}.values()),
        requirements=answers,
        passed=sorted(passed),
        unverified=[] if article.sourced else await asyncio.to_thread(unverified_numbers, article),
        notices=[judged_by(work)] if any(section.figures for section in article.sections) else [],
    )


DUTY = Duty("reviewer", tasks, perform, warm=warm, chores=[tend_schedule])
