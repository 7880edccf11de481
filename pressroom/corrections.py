"""What a person can do to a job. Each is one event on the board, which the agents then see for themselves."""

import re
from collections.abc import Mapping

from blackboard.board import Output
from blackboard.evidence import Archive
from blackboard.log import rewrite_log
from blackboard.view import JobView
from pressroom.part import Part
from pressroom.sending_back import checked_note, lights_for, needs_reading, refuse_unfollowable
from specs import events
from specs.errors import NotFound
from specs.lights import NOTE, REVIEW, kind_of
from specs.names import Role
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
        # Quoting can only start again from the sources.
        afresh = discard or (view.state.terms.engine == "quote" and kind_of(lights[0]) == "text")
        if not afresh and needs_reading(view.state, section, to):
            lights = (NOTE,)
        event = events.Rework(lights, note, afresh, section or "", seen=revisions or {}, discard=discard)
        await self.request(view.state, event)

    async def retry(self, job: str) -> None:
        """Continues a job that failed, was blocked or was cancelled, from what is done."""
        await self.request(await self.board.state(job), events.Retry())

    async def cancel(self, job: str) -> None:
        await self.board.apply(job, events.Cancel())

    async def delete(self, job: str) -> None:
        """Removes a job with its evidence and its files, or one piece of evidence. Folders that were written stay."""
        if re.fullmatch("e[0-9a-f]{12}", job):
            await Archive(self.board.redis).forget(job)
        else:
            await self.board.delete(job)
        await rewrite_log(self.board.redis)

    async def waive(self, job: str, problem: str) -> None:
        """Lets one open problem stand, on the record. With none left, the job is accepted."""
        view = await self.view(job)
        verdict = await view.verdict()
        if not (found := next((each for each in verdict.problems if each.id == problem), None)):
            named = ", ".join(each.id for each in verdict.problems) or "none"
            raise NotFound(f"Job {job} has no open problem {problem!r}. Its open problems: {named}.")
        await self._decide(view, found, waived=True)

    async def unwaive(self, job: str, problem: str) -> None:
        """Takes a waiver back, so that its problem is open again."""
        view = await self.view(job)
        if not (found := next((each for each in (await view.verdict()).waived if each.id == problem), None)):
            raise NotFound(f"Job {job} has no waived problem {problem!r}.")
        await self._decide(view, found, waived=False)

    async def _decide(self, view: JobView, problem: Problem, *, waived: bool) -> None:
        verdict = _decided(await view.verdict(), problem, waived)
        others = [id for id in view.state.waived if id != problem.id]
        event = events.Waive(
            view.state.slot(REVIEW).revision,
            waived=(*others, problem.id) if waived else tuple(others),
            light=problem.light,
            open_in=tuple(each.light for each in verdict.problems),
        )
        await self.board.apply(view.job, event, Output(work={REVIEW: verdict}))


def _decided(verdict: Verdict, problem: Problem, waived: bool) -> Verdict:
    still_open = [each for each in verdict.problems if each.id != problem.id]
    standing = [each for each in verdict.waived if each.id != problem.id]
    (standing if waived else still_open).append(problem)
    status = "waived" if waived else "unmet"
    requirements = [
        answer.model_copy(update={"status": status})
        if (problem.kind, problem.quote) == ("requirement", answer.asked)
        else answer
        for answer in verdict.requirements
    ]
    return verdict.model_copy(update={"problems": still_open, "waived": standing, "requirements": requirements})
