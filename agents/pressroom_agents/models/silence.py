"""When to give up on a silent call."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from blackboard.calls import Calls
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import STALL, Failure
from specs.errors import BoardUnavailable

# Multiples of the time-out.
THINKING = 5  # for a call that the server has taken up and not begun to answer, as reasoning may be hidden
KEPT_ALIVE = 15  # for a connection that is kept open while nothing is written


class SilenceTimer:
    """Only silence is timed, so a slow model is never cut off while it writes.

    A local server answers one call at a time and says nothing to the rest. So a call that has lasted a while tells
    the board that it is being answered, and a call that has heard nothing waits for as long as those ahead of it do.
    """

    def __init__(self, calls: Calls, seconds: float) -> None:
        self._calls, self._seconds = calls, seconds
        self._watchers: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def watching(self, exchange: Exchange, *, doubled: bool) -> AsyncIterator[None]:
        limit, ended = self._seconds * (2 if doubled else 1), asyncio.Event()
        try:
            async with asyncio.timeout(None) as deadline:
                watcher = asyncio.create_task(self._watch(exchange, limit, deadline, ended))
                self._watchers.add(watcher)
                watcher.add_done_callback(self._watchers.discard)
                try:
                    yield
                finally:
                    ended.set()
        except TimeoutError:
            raise Failure(STALL, f"nothing for {time.monotonic() - (exchange.worked or exchange.sent):.3g} s") from None

    async def close(self) -> None:
        for watcher in self._watchers:
            watcher.cancel()
        await asyncio.gather(*self._watchers, return_exceptions=True)

    async def _watch(self, exchange: Exchange, limit: float, deadline: asyncio.Timeout, ended: asyncio.Event) -> None:
        tick, told, moved = self._seconds / 4, None, exchange.sent
        while not ended.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(tick):
                    await ended.wait()
            now = time.monotonic()
            with suppress(BoardUnavailable):
                if exchange.worked != told and now - exchange.sent >= tick:
                    told = exchange.worked
                    await self._calls.report_progress(now - exchange.sent, keep=2 * self._seconds)
                if not exchange.worked and now - moved >= limit:
                    # Servers do not keep strict order, so calls sent a little later count as ahead too.
                    quiet = await self._calls.since_progress(sent_ago=now - exchange.sent - self._seconds)
                    moved = max(moved, now - quiet)
            if _has_stalled(exchange, moved, limit) and not ended.is_set():
                deadline.reschedule(0)
                return


def _has_stalled(exchange: Exchange, queue_moved: float, limit: float) -> bool:
    now = time.monotonic()
    if now - (exchange.worked or queue_moved) >= KEPT_ALIVE * limit:
        return True
    if exchange.heard and not exchange.pieces:
        limit *= THINKING
    return now - max(exchange.heard or 0, queue_moved) >= limit
