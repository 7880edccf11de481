"""What a person can do to a job. Each is one event on the board, which the agents then see for themselves."""

import re
from collections.abc import Mapping

from blackboard.board import Output
from blackboard.evidence import Archive
from blackboard.log import rewrite_log
from blackboard.view import JobView
from pressroom.batches import Batches
from pressroom.part import Part, seen
from pressroom.sending_back import checked_note, lights_for, needs_reading, refuse_unfollowable
from specs import events
from specs.errors import NotFound
from specs.lights import NOTE, PLAN, REVIEW, kind_of, role_of, section_of
from specs.names import Role
from specs.requests import refuse_conflict
from specs.state import JobState
from specs.verdict import Problem, Verdict


class Corrections(Part):
    async def rework(
        self,
        job: str,
        section: str | None = None,
        *,
        note: str,
        to: Role | None = None,
        revisions: Mapping[str, int] | None = None,
        discard: bool = False,
    ) -> None:
        """Sends back a section's text, its figures (`to="visual"`), its spec (`to="planner"`), or the plan.

        `revisions` are those that the person was looking at, by light. A hand-written text is changed only where the
        note says, unless `discard` has it written anew.
        """
        view = await self.view(job)
        lights, note = lights_for(view.state, section, to), checked_note(note)
        await refuse_unfollowable(view, lights, note)
        afresh = _afresh(view.state, lights[0], discard)
        if not afresh and needs_reading(view.state, section, to):
            lights = (NOTE,)
        event = events.Rework(lights, note, afresh, section or "", seen=revisions or {}, discard=discard)
        await self.request(view.state, event)

    async def send_back(self, job: str, problem: str, *, revision: int | None = None, discard: bool = False) -> None:
        """Has an open problem mended by the agent whose work it is in, with no note to write.

        Here and in a waiver, `revision` is of the work that the problem is in, as the person saw it.
        """
        view = await self.view(job)
        found = await _open(view, problem)
        light = found.light or PLAN
        read = seen(light, revision)
        if role_of(light) == "planner":
            # Only a person's own note lets the planner change an outline that a person approved.
            section = section_of(light) or None
            await self.rework(job, section, note=found.note, to="planner", revisions=read, discard=discard)
            return
        afresh = _afresh(view.state, light, discard)
        read |= {REVIEW: view.state.slot(REVIEW).revision}
        event = events.Rework((light,), found.note, afresh, author="reviewer", seen=read, discard=discard)
        await self.request(view.state, event)

    async def retry(self, job: str) -> None:
        """Continues a job that failed, was blocked or was cancelled, from what is done."""
        state = await self.board.state(job)
        if state.is_batch:
            await Batches(self.client).retry(state)
        else:
            await self.request(state, events.Retry())

    async def cancel(self, job: str) -> None:
        await Batches(self.client).cancel_members(await self.board.apply(job, events.Cancel()))

    async def delete(self, job: str) -> None:
        """Removes a job with its evidence and its files, or one piece of evidence. Folders that were written stay."""
        if re.fullmatch("e[0-9a-f]{12}", job):
            await Archive(self.board.redis).forget(job)
        else:
            await Batches(self.client).before_deleting(await self.board.state(job))
            await self.board.delete(job)
        await rewrite_log(self.board.redis)

    async def waive(self, job: str, problem: str, *, revision: int | None = None) -> None:
        """Lets one open problem stand, on the record. With none left, the job is accepted."""
        view = await self.view(job)
        await self._decide(view, await _open(view, problem), revision, waived=True)

    async def unwaive(self, job: str, problem: str, *, revision: int | None = None) -> None:
        """Takes a waiver back, so that its problem is open again."""
        view = await self.view(job)
        if not (found := next((each for each in (await view.verdict()).waived if each.id == problem), None)):
            raise NotFound(f"Job {job} has no waived problem {problem!r}.")
        await self._decide(view, found, revision, waived=False)

    async def _decide(self, view: JobView, problem: Problem, revision: int | None, *, waived: bool) -> None:
        # The event names the review that this view holds, so a change after this check is refused too.
        refuse_conflict(view.state, seen(problem.light or PLAN, revision))
        verdict = _decided(await view.verdict(), problem, waived)
        others = [id for id in view.state.waived if id != problem.id]
        event = events.Waive(
            view.state.slot(REVIEW).revision,
            waived=(*others, problem.id) if waived else tuple(others),
            light=problem.light,
            open_in=tuple(each.light for each in verdict.problems),
        )
        await self.board.apply(view.job, event, Output(work={REVIEW: verdict}))


def _afresh(state: JobState, light: str, discard: bool) -> bool:
    """Quoting cannot change a text here and there: it can only start again from the sources."""
    return discard or (state.terms.engine == "quote" and kind_of(light) == "text")


async def _open(view: JobView, problem: str) -> Problem:
    problems = (await view.verdict()).problems
    if found := next((each for each in problems if each.id == problem), None):
        return found
    named = ", ".join(each.id for each in problems) or "none"
    raise NotFound(f"Job {view.job} has no open problem {problem!r}. Its open problems: {named}.")


def _decided(verdict: Verdict, problem: Problem, waived: bool) -> Verdict:
    still_open = [each for each in verdict.problems if each.id != problem.id]
    standing = [each for each in verdict.waived if each.id != problem.id]
    if waived:
        standing.append(problem)
    else:
        still_open.append(problem)
    status = "waived" if waived else "unmet"
    requirements = [
        answer.model_copy(update={"status": status})
        if (problem.kind, problem.quote) == ("requirement", answer.asked)
        else answer
        for answer in verdict.requirements
    ]
    return verdict.model_copy(update={"problems": still_open, "waived": standing, "requirements": requirements})
