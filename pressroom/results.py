"""What a job has made: its article, report, folder, trace, exports and posts."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blackboard.posts import Posts
from pressroom.part import Part
from pressroom.tracing import Trace, summarise
from pressroom_agents.runtime.delivery import deliver
from specs.article import Article
from specs.errors import BadInput, Conflict
from specs.events import Collect
from specs.names import WITH_DRAFT, Citations

if TYPE_CHECKING:
    from pressroom.publishing.published import Published


class Results(Part):
    async def article(self, job: str) -> Article:
        """As far as it has got."""
        return await (await self.view(job)).article()

    async def report(self, job: str) -> dict[str, Any]:
        """What report.json holds."""
        from pressroom_agents.formats.report import report

        return report(await self.article(job))

    async def folder(self, job: str, out: Path | None = None) -> Path:
        """`out`, else where `run` was told to put the job, else its folder in outbox/."""
        return Path(out or (await self.board.state(job)).terms.folder or self.settings.outbox / job)

    async def write(self, job: str, out: Path | None = None) -> Article:
        view = await self.view(job)
        article = await deliver(view, await self.folder(job, out))
        if view.state.ending and view.state.terms.fingerprint:
            await self.board.apply(job, Collect())
        return article

    async def trace(self, job: str) -> Trace:
        view = await self.view(job)
        return summarise(view.state, await view.trace())

    async def export(self, job: str, to: str, out: Path, *, citations: Citations | None = None) -> list[Path]:
        from pressroom_agents.formats.export import export

        view = await self.view(job)
        article = await view.article()
        if written := [piece for piece in article.pieces if piece.outcome in WITH_DRAFT]:
            made = [await self.export(piece.job, to, Path(out, piece.folder), citations=citations) for piece in written]
            return [path for paths in made for path in paths]
        try:
            return await asyncio.to_thread(export, article, await view.images(article), to, Path(out), citations)
        except OSError as error:
            raise BadInput(f"Cannot write {out}: {error.strerror or error}. Choose another --out.") from None

    async def publish(
        self,
        job: str,
        to: str,
        *,
        live: bool = False,
        dry_run: bool = False,
        discard: bool = False,
        citations: Citations | None = None,
        version: str | None = None,
    ) -> "Published":
        """Makes or updates the job's one post there: a draft, unless `live`.

        `version`, which `posts` gives, names the article as the person read it. No other is sent.
        """
        from pressroom.publishing.publish import publish
        from pressroom.publishing.published import work_of

        view = await self.view(job)
        if view.state.is_batch:
            raise BadInput(f"Job {job} is a batch. Publish its jobs one by one.")
        article = await view.article()
        if version not in (None, work_of(article)):
            raise Conflict("The article has changed since you read it. Nothing was sent.")
        images = await view.images(article)
        posts = Posts(self.board, job)
        async with posts.alone():
            return await publish(
                article,
                images,
                to,
                env=self.client.environment,
                memory=posts,
                live=live,
                dry_run=dry_run,
                discard=discard,
                citations=citations,
            )

    async def posts(self, job: str) -> dict[str, Any]:
        """The job's posts as they last stood, and whether one is being sent now. It asks no platform."""
        from pressroom.publishing.published import Sent, work_of

        memory, work, found = Posts(self.board, job), work_of(await self.article(job)), []
        for key, stored in sorted((await memory.everything()).items()):
            sent = Sent.read(stored)
            if sent.post or sent.creating:
                standing = {"outdated": sent.work != work, "unanswered": sent.creating is not None}
                found.append({"platform": key.split()[0], "url": sent.url, "status": sent.status, **standing})
        return {"posts": found, "sending": await memory.under_way(), "version": work}
