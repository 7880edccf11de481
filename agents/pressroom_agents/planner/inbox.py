"""Briefs that arrive by themselves: on the queue, or dropped into inbox/. A bad one becomes a failed job."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

import structlog
from watchfiles import awatch

from blackboard.arrivals import Arrivals
from blackboard.board import Board
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.runtime.submission import submit
from pressroom_agents.sources.encoding import decode
from pressroom_agents.sources.intake import load_brief, parse_brief
from specs import limits
from specs.brief import Brief, Submission, digest
from specs.errors import BadInput

SETTLE_MS = 700  # of quiet in the whole folder, so that a brief's sources have arrived too
log = structlog.get_logger()


async def tend_queue(board: Board, settings: Settings) -> None:
    def parse(entry: bytes) -> Submission:
        return parse_brief(decode(entry), root=settings.inbox)

    while True:
        if found := await Arrivals(board).next_entry(seconds=10):
            entry, origin = found
            submission = await asyncio.to_thread(_or_refused, partial(parse, entry), entry)
            if job := await submit(board, settings, submission, origin=origin):
                log.info("took a brief from the queue", job=job)


async def tend_inbox(board: Board, settings: Settings) -> None:
    inbox = settings.inbox
    seen: set[str] | None = None
    try:
        inbox.mkdir(parents=True, exist_ok=True)
        # The first time-out stands for start-up: the watch is running by then, so no file falls between the two.
        async for changes in awatch(inbox, step=SETTLE_MS, debounce=600_000, rust_timeout=1000, yield_on_timeout=True):
            if changes or seen is None:
                present = await _take_dropped(board, settings)
                for name in (seen or set()) - present:
                    await Arrivals(board).forget(name)
                seen = present
    except OSError as error:
        log.error("cannot watch the inbox", inbox=str(inbox), reason=str(error))


async def _take_dropped(board: Board, settings: Settings) -> set[str]:
    """Files stay where they are, and each version of one becomes a job once. Returns the names of those present."""
    inbox, arrivals = settings.inbox, Arrivals(board)
    texts = await asyncio.to_thread(_candidates, inbox)
    new: list[tuple[str, str, Submission]] = []
    for name, text in texts.items():
        if (taken := await arrivals.taken(name)) != digest(text):
            load = partial(load_brief, inbox / name, root=inbox)
            new.append((name, taken, await asyncio.to_thread(_or_refused, load, text)))
    for name, taken, submission in new:
        # A refused brief is tried again at each change of the folder, as its sources may yet arrive.
        version = digest(texts[name]) + (" refused" if submission.brief.refused else "")
        if any(digest(texts[name]) in other.files for other_name, _, other in new if other_name != name):
            await arrivals.pass_over(name, digest(texts[name]))  # it is a source of another brief
        elif version != taken:
            job = await submit(board, settings, submission, origin=arrivals.dropped(name, taken, version))
            log.info("took a brief from the inbox", job=job, file=name)
    return set(texts)


def _candidates(inbox: Path) -> dict[str, bytes]:
    """Markdown and text files at the top, and `brief.md` in a folder of its own."""
    found = {}
    for path in sorted([*inbox.glob("*"), *inbox.glob("*/brief.*")]):
        if path.suffix.lower() not in (".md", ".markdown", ".txt") or path.name.startswith((".", "~")):
            continue
        if not path.resolve().is_relative_to(inbox.resolve()) or not path.is_file():
            continue
        try:
            with path.open("rb") as file:
                found[path.relative_to(inbox).as_posix()] = file.read(limits.BRIEF_BYTES + 1)
        except OSError as error:
            log.warning("cannot read a file in the inbox", file=path.name, reason=error.strerror)
    return found


def _or_refused(load: Callable[[], Submission], text: bytes) -> Submission:
    try:
        return load()
    except Exception as error:  # whatever it is, this brief must not hold up those behind it
        reason = str(error) if isinstance(error, BadInput) else f"The brief could not be read: {error!r}"
        return Submission(Brief(request=text.decode(errors="backslashreplace"), refused=reason))
