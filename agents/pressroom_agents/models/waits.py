"""Tells the board why a task is waiting on a model, so that a light that stays `working` explains itself."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from blackboard.board import Board
from blackboard.waits import WaitReason, report_waits
from pressroom_agents.models.exchange import Exchange
from specs.errors import BoardUnavailable

REPORT_SECONDS = 2  # a shorter wait is not worth a write
SILENT_SECONDS = 10


@dataclass(eq=False)
class Wait:
    job: str
    light: str
    cause: WaitReason | Exchange | None = None  # an exchange, while its call is under way
    since: float = field(default_factory=time.monotonic)

    @property
    def reason(self) -> WaitReason | None:
        now = time.monotonic()
        if isinstance(self.cause, Exchange):
            return "silence" if now - (self.cause.worked or self.cause.sent) >= SILENT_SECONDS else None
        return self.cause if now - self.since >= REPORT_SECONDS else None


class Waits:
    """A report lapses unless it is renewed, so neither an answer nor a crash needs to take it back."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._open: set[Wait] = set()
        self._reporter: asyncio.Task[None] | None = None

    @contextmanager
    def of(self, job: str, light: str) -> Iterator[Wait]:
        wait = Wait(job, light)
        self._open.add(wait)
        if not self._reporter or self._reporter.done():
            self._reporter = asyncio.create_task(self._report())
        try:
            yield wait
        finally:
            self._open.discard(wait)

    async def close(self) -> None:
        if self._reporter:
            self._reporter.cancel()
            await asyncio.gather(self._reporter, return_exceptions=True)

    async def _report(self) -> None:
        while self._open:
            await asyncio.sleep(REPORT_SECONDS)
            by_job: dict[str, dict[str, WaitReason]] = {}
            for wait in self._open:
                if reason := wait.reason:
                    by_job.setdefault(wait.job, {})[wait.light] = reason
            with suppress(BoardUnavailable):
                for job, reasons in by_job.items():
                    await report_waits(self._board, job, reasons, keep=2 * REPORT_SECONDS)
