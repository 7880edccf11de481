"""The tools that any caller gets. Docstrings and descriptions here are what a client's model reads."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context
from mcp.types import CallToolResult
from pydantic import Field

from pressroom.api import Pressroom
from pressroom.checking import check_uploads
from pressroom.mcp import findings, tracing
from pressroom.mcp.checking import Checked
from pressroom.mcp.fetching import Fetched, fetched, only
from pressroom.mcp.progress import Jobs, Progress, Submitted, next_step
from pressroom.mcp.uploads import Upload, contents
from pressroom_agents.sources.intake import uploaded_brief
from specs import limits
from specs.state import JobState

LONGEST_WAIT = 50  # seconds; clients commonly give up on a call after 60

JobId = Annotated[str, Field(max_length=64, description="The id from submit or list_jobs")]
Draft = Annotated[str, Field(min_length=1, max_length=limits.DRAFT_BYTES, description="The text itself, as Markdown")]
Start = Annotated[int, Field(ge=1, description="`next_start` of the page before")]
_BRIEF = (
    "What to write or make, for whom, and which figures; it is written in the language of the brief. It may open with "
    "YAML front matter between `---` lines: `words`, `sections` (a count or a list of headings), `language` (such as en or "
    "zh-TW), `audience`, and `sources` for URLs. To give a file a special part, name it under `mask`, `background`, "
    "`rules` (a house style) or `previous` (an earlier article). A name means one of `files`, never a path."
)


class Tools:
    def __init__(self, press: Pressroom) -> None:
        self._press = press

    async def submit(
        self,
        brief: Annotated[str, Field(description=_BRIEF)],
        files: Annotated[Sequence[Upload], Field(max_length=limits.FILES, description="Sources and photos")] = (),
    ) -> Submitted:
        """Start an article or a picture from a brief, with its sources and photos. Returns a job id at once; then call
        follow. Facts and charts come from the files, so pass each whole and unchanged."""
        submission = await asyncio.to_thread(lambda: uploaded_brief(brief, contents(files)))
        return Submitted(job=await self._press.submit(submission), notices=submission.brief.notices)

    async def follow(
        self,
        context: Context[None, Any],
        job: JobId,
        seconds: Annotated[float, Field(ge=0, le=LONGEST_WAIT, description="The longest wait; 0 only looks")] = 25,
    ) -> Progress:
        """Wait until a job ends or the time is up, and show where each section stands. If `outcome` is null and `held`
        is false, call it again. The job goes on whether or not it is followed."""
        changes = 0

        async def report(state: JobState) -> None:
            nonlocal changes
            # Progress may only rise, and lights can be added or sent back, so it counts changes and has no total.
            changes += 1
            done = sum(status == "done" for status in state.lights.values())
            await context.report_progress(changes, message=f"{done} of {len(state.lights)} lights done")

        with suppress(TimeoutError):
            if seconds:
                await asyncio.wait_for(self._press.wait(job, report), seconds)
        return await self._progress(job)

    async def fetch(
        self,
        job: JobId,
        section: Annotated[str | None, Field(max_length=16, description="Only this one, such as s2")] = None,
        images: Annotated[bool, Field(description="False leaves the images out")] = True,
    ) -> Annotated[CallToolResult, Fetched]:
        """Get a job's article as Markdown with footnotes, with its open problems and notices. Each figure follows as an
        image, after a line with its file name. For a running job, this is the work so far."""
        view = await self._press.view(job)
        article = only(await view.article(), section) if section else await view.article()
        pictures = await view.images(article) if images else {}
        return await asyncio.to_thread(fetched, article, pictures, next_step(view.state))

    async def rework(
        self,
        job: JobId,
        section: Annotated[
            str | None,
            Field(max_length=16, description="Such as s2; s2.1 is its first figure; null plans the whole article anew"),
        ],
        note: Annotated[str, Field(description="What should change, as the user put it")],
        to: Annotated[
            Literal["writer", "visual", "planner"] | None,
            Field(description="writer: the text (the default); visual: the figures; planner: what the section covers"),
        ] = None,
    ) -> Progress:
        """Send one part of a job back with a note. That part is redone and reviewed, and the rest is kept. Returns at
        once; then call follow. The note is kept as the user's feedback, so send only what the user asked for."""
        await self._press.rework(job, section, note=note, to=to)
        return await self._progress(job)

    async def check(
        self,
        draft: Draft,
        files: Annotated[list[Upload], Field(min_length=1, max_length=limits.FILES, description="Its sources")],
    ) -> Checked:
        """Check any draft against its sources: numbers, quotations and links that they don't bear out, and slips of
        style. It uses no model and stores nothing. It does not judge claims that have no number or quotation."""
        return Checked.of(await asyncio.to_thread(lambda: check_uploads(draft, contents(files))))

    async def list_jobs(self, count: Annotated[int, Field(ge=1, le=100)] = 20) -> Jobs:
        """List the newest jobs with their ids and outcomes, and the agents that are running."""
        return Jobs.model_validate(await self._press.overview(count))

    async def read_trace(
        self,
        job: JobId,
        start: Start = 1,
        step: Annotated[int | None, Field(ge=1, description="Only this step, with its prompt and reply")] = None,
    ) -> tracing.TracePage:
        """See why a job stopped, or what it cost: time, tokens and the last decision of each layer, and a page of its
        steps."""
        return tracing.page(await self._press.trace(job), start, step)

    async def read_findings(self, start: Start = 1) -> findings.FindingsPage:
        """List what research into past jobs has found: candidate, adopted and rejected rules, with their evidence. Only
        a person can adopt one, on the web page or with `pressroom adopt`."""
        return findings.page(await self._press.findings(), start)

    async def _progress(self, job: str) -> Progress:
        return await Progress.of(self._press, await self._press.board.state(job))
