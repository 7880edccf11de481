"""The tools that any caller gets. Docstrings and descriptions here are what a client's model reads."""

import asyncio
import time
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
from pressroom.mcp.fetching import PIECES, Fetched, WrittenPiece, fetched, only, written
from pressroom.mcp.progress import Jobs, Progress, Submitted, advice, wait
from pressroom.mcp.uploads import Attachments, Files, contents
from pressroom_agents.sources.intake import uploaded_brief
from specs import limits
from specs.batch import Piece
from specs.errors import BadInput, NotFound
from specs.names import Citations

LONGEST_WAIT = 50  # seconds; clients commonly give up on a call after 60

JobId = Annotated[str, Field(max_length=64, description="The id from ask, submit or list_jobs")]
Draft = Annotated[str, Field(min_length=1, max_length=limits.DRAFT_BYTES, description="The text itself, as Markdown")]
Start = Annotated[int, Field(ge=1, description="`next_start` of the page before")]
Seconds = Annotated[float, Field(ge=0, le=LONGEST_WAIT, description="The longest wait; 0 only looks")]
Shelf = Annotated[str | None, Field(max_length=64, description="A shelf whose files are sources too; see list_shelves")]
Follows = Annotated[
    str | None,
    Field(max_length=64, description="The job that this continues: its sources and what was said carry over"),
]
Each = Annotated[
    str | None,
    Field(max_length=255, description="The name of a table among the sources, to make one piece for each matching row"),
]
Discard = Annotated[
    bool, Field(description="Go ahead though a person's own edits are set aside. Only when the user has agreed to that")
]
Request = Annotated[
    str,
    Field(
        description="What the user wants, in their own words and language, with any message that they pasted. It may "
        "open with YAML front matter between `---` lines: `words`, `sections` (a count or a list of headings), "
        '`language`, `audience`, `sources` for URLs, and for photos `crop: "1:1"`, `label: TEXT` and `blur: [[x, y, '
        "width, height]]`. To give a file a special part, name it under `mask`, `background`, `rules` (a house style), "
        "`previous` (an earlier article), `voice` or `private`. A name means one of the files sent, never a path."
    ),
]


class Tools:
    def __init__(self, press: Pressroom) -> None:
        self._press = press

    async def ask(
        self,
        context: Context[None, Any],
        brief: Request,
        files: Files = (),
        attachments: Attachments = (),
        shelf: Shelf = None,
        follows: Follows = None,
        each: Each = None,
        seconds: Seconds = 45,
    ) -> Annotated[CallToolResult, Fetched]:
        """Get a checked answer, post, reply or edited photo in one call. It starts a job, waits, and returns what fetch
        would. If `outcome` is null the job goes on: call fetch with `seconds`, and don't ask again. Pass its `job` as
        `follows` when the user continues the same conversation."""
        started = time.monotonic()
        job = (await self.submit(brief, files, attachments, shelf, follows, each)).job
        return await self.fetch(context, job, seconds=seconds - (time.monotonic() - started))

    async def submit(
        self,
        brief: Request,
        files: Files = (),
        attachments: Attachments = (),
        shelf: Shelf = None,
        follows: Follows = None,
        each: Each = None,
    ) -> Submitted:
        """Start a long job, such as an article or a batch of pieces, from a brief with its sources and photos. Returns
        a job id at once; then call follow. Facts and charts come from the files, so pass each whole and unchanged."""
        uploads = await contents(self._press.settings, files, attachments)
        chosen = {key: value for key, value in {"shelf": shelf, "follows": follows, "each": each}.items() if value}
        submission = await asyncio.to_thread(uploaded_brief, brief, uploads, chosen)
        return Submitted(job=await self._press.submit(submission), notices=submission.brief.notices)

    async def follow(self, context: Context[None, Any], job: JobId, seconds: Seconds = 25) -> Progress:
        """Wait until a job ends or the time is up, and show where each section stands. If `outcome` is null and `held`
        is false, call it again. The job goes on whether or not it is followed."""
        await wait(self._press, context, job, seconds)
        return await Progress.of(self._press, job)

    async def fetch(
        self,
        context: Context[None, Any],
        job: JobId,
        section: Annotated[str | None, Field(max_length=16, description="Only this one, such as s2")] = None,
        images: Annotated[bool, Field(description="False leaves the images out")] = True,
        citations: Annotated[Citations | None, Field(description="For the footnotes of `markdown`")] = None,
        start: Start = 1,
        seconds: Seconds = 0,
    ) -> Annotated[CallToolResult, Fetched]:
        """Get a job's text with its requirements, open problems and remarks, and then each figure as an image. A batch
        gives a page of its pieces. For a job that still runs after `seconds`, this is the work so far."""
        await wait(self._press, context, job, seconds)
        view = await self._press.view(job)
        article = only(await view.article(), section) if section else await view.article()
        pictures = await view.images(article) if images else {}
        pieces = [await self._written(piece) for piece in article.pieces[start - 1 : start - 1 + PIECES]]
        next_start = start + PIECES if start + PIECES <= len(article.pieces) else None
        next_step = await advice(self._press, view.state)
        return await asyncio.to_thread(fetched, article, pictures, next_step, citations, pieces, next_start)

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
        discard: Discard = False,
    ) -> Progress:
        """Send one part of a job back with a note. That part is redone and reviewed, and the rest is kept. Returns at
        once; then call fetch with `seconds`. The note is kept as the user's feedback, so send only what they asked."""
        await self._press.rework(job, section, note=note, to=to, discard=discard)
        return await Progress.of(self._press, job)

    async def mend(
        self,
        job: JobId,
        files: Files = (),
        attachments: Attachments = (),
        remove: Annotated[Sequence[str], Field(description="The names of sources to take away")] = (),
        request: Annotated[str | None, Field(description="New words for the brief, with no front matter")] = None,
        discard: Discard = False,
    ) -> Progress:
        """Change a job's sources or reword its brief, as when it is blocked or a file was wrong. A file replaces the
        source of its name, or else is added. Only what rests on the change is redone. Then call follow."""
        uploads = await contents(self._press.settings, files, attachments)
        if not await self._press.mend(job, uploads=uploads, remove=remove, request=request, discard=discard):
            raise BadInput(f"Nothing differs from what job {job} has, so nothing was redone.")
        return await Progress.of(self._press, job)

    async def translate(
        self, job: JobId, to: Annotated[str, Field(max_length=64, description="A language's name or BCP 47 tag")]
    ) -> Submitted:
        """Start a new job with the same outline, evidence and figures in another language. Then call follow."""
        return Submitted(job=await self._press.translate(job, to), notices=[])

    async def check(self, draft: Draft, files: Files = (), attachments: Attachments = ()) -> Checked:
        """Check any draft against its sources: numbers, quotations and links that they don't bear out, and slips of
        style. It uses no model and stores nothing. It does not judge claims that have no number or quotation."""
        if not files and not attachments:
            raise BadInput("Give the draft's sources, as 'files' or 'attachments'.")
        sources = await contents(self._press.settings, files, attachments)
        return Checked.of(await asyncio.to_thread(check_uploads, draft, sources))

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

    async def _written(self, piece: Piece) -> WrittenPiece:
        article = None
        with suppress(NotFound):
            article = await self._press.article(piece.job)
        return await asyncio.to_thread(written, piece, article)
