"""What a person can do to a job. Each is one event on the board, which the agents then see for themselves."""

import asyncio
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from blackboard.board import Output
from blackboard.evidence import Archive
from blackboard.view import JobView
from pressroom.part import Part
from pressroom.sending_back import lights_for, refuse_unfollowable
from specs import events, limits
from specs.brief import File
from specs.errors import BadInput, NotFound
from specs.lights import BRIEF, REVIEW
from specs.names import Role


class Corrections(Part):
    async def rework(self, job: str, section: str | None = None, *, note: str, to: Role | None = None) -> None:
        """Sends back a section's text, its figures (`to="visual"`), its spec (`to="planner"`), or the plan."""
        view = await self.view(job)
        lights, note = lights_for(view.state, section, to), _checked(note)
        await refuse_unfollowable(view, lights, note)
        await self.board.apply(job, events.Rework(lights, note, profile=await self.profile_for(view.state)))

    async def replace_sources(self, job: str, paths: Sequence[Path], note: str | None = None) -> bool:
        """Replaces the sources of the same names. False if nothing differs, in which case nothing is redone."""
        from pressroom_agents.sources.intake import load_files
        from pressroom_agents.sources.read import read

        view = await self.view(job)
        brief = await view.brief()
        sources, files = list(brief.sources), {}
        for path in paths:
            given, contents, _ = await asyncio.to_thread(load_files, [path], base=Path.cwd())
            for file in given:
                if file.sha not in {source.sha for source in sources}:
                    at = _namesake(view, sources, Path(path) / file.name if Path(path).is_dir() else Path(path))
                    data = contents[file.sha]
                    await asyncio.to_thread(read, sources[at].name, data)  # a file that can't be read replaces nothing
                    sources[at], files[file.sha] = File(name=sources[at].name, sha=file.sha), data
        if not files:
            if note:
                await self.rework(job, note=note)
            return bool(note)
        if note:
            await refuse_unfollowable(view, lights_for(view.state, None, None), note := _checked(note))
        profile = await self.profile_for(view.state)
        event = events.ReplaceSource(view.state.slot(BRIEF).revision, note, profile=profile)
        await self.board.apply(
            job, event, Output(work={BRIEF: brief.model_copy(update={"sources": sources})}, files=files)
        )
        return True

    async def retry(self, job: str) -> None:
        """Continues a job that failed, was blocked or was cancelled, from what is done."""
        await self.board.apply(job, events.Retry(profile=await self.profile_for(await self.board.state(job))))

    async def cancel(self, job: str) -> None:
        await self.board.apply(job, events.Cancel())

    async def delete(self, job: str) -> None:
        """Removes a job with its evidence and its files, or one piece of evidence. Folders that were written stay."""
        if re.fullmatch("e[0-9a-f]{12}", job):
            await Archive(self.board.redis).forget(job)
        else:
            await self.board.delete(job)

    async def waive(self, job: str, problem: str) -> None:
        """Lets one open problem stand, on the record. With none left, the job is accepted."""
        view = await self.view(job)
        verdict = await view.verdict()
        waived = [found for found in verdict.problems if found.id == problem]
        remaining = [found for found in verdict.problems if found.id != problem]
        if not waived:
            named = ", ".join(found.id for found in remaining) or "none"
            raise NotFound(f"Job {job} has no open problem {problem!r}. Its open problems: {named}.")
        settled = {found.light for found in waived if found.light} - {found.light for found in remaining}
        verdict = verdict.model_copy(update={"problems": remaining, "waived": [*verdict.waived, waived[0]]})
        event = events.Waive(problem, view.state.slot(REVIEW).revision, tuple(settled), len(remaining))
        await self.board.apply(job, event, Output(work={REVIEW: verdict}))


def _checked(note: str) -> str:
    if not note.strip():
        raise BadInput("The note is empty. Say what should change.")
    if len(note) > limits.NOTE_CHARACTERS:
        raise BadInput(f"The note has {len(note):,} characters. Shorten it to {limits.NOTE_CHARACTERS:,}.")
    return note.strip()


def _namesake(view: JobView, sources: list[File], path: Path) -> int:
    """The source whose name shares the longest ending with the path."""

    def shared(source: File) -> int:
        pairs = list(zip(reversed(PurePosixPath(source.name).parts), reversed(path.absolute().parts), strict=False))
        return next((n for n, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))

    best = max(map(shared, sources), default=0)
    matches = [at for at, source in enumerate(sources) if shared(source) == best]
    whole = [at for at in matches if len(PurePosixPath(sources[at].name).parts) == best]
    if best and len(whole or matches) == 1:
        return (whole or matches)[0]
    if len(sources) == 1 and PurePosixPath(sources[0].name).suffix == path.suffix:
        return 0
    names = ", ".join(sources[at].name for at in matches[:8]) or "it has none"
    raise BadInput(
        f"Cannot tell which source of job {view.job} {path.name} replaces. Give it that one's name ({names})."
    )
