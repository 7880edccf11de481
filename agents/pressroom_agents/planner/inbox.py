"""Briefs that arrive by themselves: on the queue, or dropped into inbox/. A bad one becomes a failed job."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import structlog
from watchfiles import awatch

from blackboard.arrivals import Arrivals, Drop
from blackboard.board import Board, Origin, new_job_id
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.runtime.submission import submit
from pressroom_agents.sources.encoding import decode
from pressroom_agents.sources.intake import load_brief, parse_brief
from specs import limits
from specs.brief import Brief, Submission, digest
from specs.errors import BadInput, BoardUnavailable
from specs.events import Cancel

SETTLE_MS = 1500  # of quiet in the whole folder, so that a brief's sources have arrived too
ARRIVING_SECONDS = 600  # until then, a change to its files means they were incomplete, and the job starts afresh
NEVER = 1e12
log = structlog.get_logger()


async def tend_queue(board: Board, settings: Settings) -> None:
    def parse(entry: bytes) -> Submission:
        return parse_brief(decode(entry), root=settings.inbox)

    while True:
        if found := await Arrivals(board).next_entry(seconds=10):
            entry, origin = found
            submission = await asyncio.to_thread(_or_refused, partial(parse, entry), entry)
            if job := await _take(board, settings, submission, origin):
                log.info("took a brief from the queue", job=job)


async def tend_inbox(board: Board, settings: Settings) -> None:
    inbox = settings.inbox
    while True:
        try:
            inbox.mkdir(parents=True, exist_ok=True)
            watched, scanned = inbox.stat().st_ino, False
            # The first time-out stands for start-up: the watch is running by then, so no file falls between the two.
            async for changes in awatch(
                inbox, step=SETTLE_MS, debounce=600_000, rust_timeout=1000, yield_on_timeout=True
            ):
                if changes or not scanned:
                    await _take_dropped(board, settings)
                    scanned = True
                if not inbox.exists() or inbox.stat().st_ino != watched or any(p == str(inbox) for _, p in changes):
                    break  # the folder itself was replaced
        except (OSError, ExceptionGroup) as error:  # watchfiles gives up at a file name that is not UTF-8
            log.warning("watching the inbox afresh", inbox=str(inbox), reason=repr(error))
            await asyncio.sleep(1 if isinstance(error, ExceptionGroup) else 10)


async def _take_dropped(board: Board, settings: Settings) -> None:
    """Files stay where they are, and each version of a brief becomes a job once."""
    inbox, arrivals = settings.inbox, Arrivals(board)
    texts, taken = await asyncio.to_thread(_candidates, inbox), await arrivals.taken(inbox)
    for path in taken.keys() - texts.keys():
        await arrivals.forget(path)
    read: dict[Path, Submission] = {}
    for path, data in texts.items():
        if not (last := taken.get(path)) or last.text != digest(data) or last.until > time.time():
            read[path] = await asyncio.to_thread(_or_refused, partial(load_brief, path, root=inbox), data)
    for path, submission in read.items():
        brief, last, text = submission.brief, taken.get(path), digest(texts[path])
        # A refused brief is looked at again whenever the folder changes, as its sources may yet arrive.
        until = NEVER if brief.refused else time.time() + ARRIVING_SECONDS
        now = Drop(text, "" if brief.refused else digest(brief.model_dump_json().encode()), until)
        if any(text in other.files for other_path, other in read.items() if other_path != path):
            await arrivals.pass_over(path, Drop(text, "", 0))  # it is a source of another brief
        elif not last or (last.text, last.whole) != (now.text, now.whole):
            job = new_job_id()
            if await _take(board, settings, submission, arrivals.dropped(path, last, replace(now, job=job)), job):
                log.info("took a brief from the inbox", job=job)
            if last and last.job and last.text == text:
                with suppress(BadInput):  # it was made from files that were still arriving
                    await board.apply(last.job, Cancel())


async def _take(
    board: Board, settings: Settings, submission: Submission, origin: Origin, job: str | None = None
) -> str | None:
    """A brief that names a shelf or a job which is not there becomes a failed job too."""
    try:
        return await submit(board, settings, submission, origin=origin, job=job)
    except BoardUnavailable:
        raise
    except BadInput as error:
        refused = Submission(Brief(request=submission.brief.request, refused=str(error)))
        return await submit(board, settings, refused, origin=origin, job=job)


def _candidates(inbox: Path) -> dict[Path, bytes]:
    """Markdown and text files at the top, and `brief.md` in a folder of its own."""
    found = {}
    for path in sorted([*inbox.glob("*"), *inbox.glob("*/brief.*")]):
        if path.suffix.lower() not in (".md", ".markdown", ".txt") or path.name.startswith((".", "~")):
            continue
        if not path.resolve().is_relative_to(inbox.resolve()) or not path.is_file():
            continue
        try:
            with path.open("rb") as file:
                found[path] = file.read(limits.BRIEF_BYTES + 1)
        except OSError as error:
            log.warning("cannot read a file in the inbox", file=repr(path.name), reason=error.strerror)
    return found


def _or_refused(load: Callable[[], Submission], text: bytes) -> Submission:
    try:
        return load()
    except Exception as error:  # whatever it is, this brief must not hold up those behind it
        reason = str(error) if isinstance(error, BadInput) else f"The brief could not be read: {error!r}"
        readable = reason.encode(errors="backslashreplace").decode()
        return Submission(Brief(request=text.decode(errors="backslashreplace"), refused=readable))
