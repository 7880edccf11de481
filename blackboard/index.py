"""Finding jobs without scanning keys."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from blackboard import keys
from blackboard.board import Board, unchanged
from specs.errors import BoardUnavailable
from specs.state import JobState


def _names(reply: list[bytes]) -> list[str]:
    return [name.decode() for name in reply]


class Index:
    def __init__(self, board: Board) -> None:
        self._redis = board.redis

    def hints(self) -> AbstractAsyncContextManager[AsyncIterator[str]]:
        """The ids of jobs whose lights change. A hint carries nothing else, and losing one costs a poll."""
        return self._redis.listen(keys.WAKE)

    @asynccontextmanager
    async def changes(self, job: str | None = None, seconds: float = 1) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """A function that returns once a light (of one job, or of any) may have changed since it last returned."""
        hinted = asyncio.Event()

        async def listen(hints: AsyncIterator[str]) -> None:
            with suppress(BoardUnavailable):  # the caller's next read reports it
                async for hint in hints:
                    if job in (None, hint):
                        hinted.set()

        async def changed() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await hinted.wait()
            hinted.clear()

        async with self.hints() as hints:
            listener = asyncio.create_task(listen(hints))
            try:
                yield changed
            finally:
                listener.cancel()
                await asyncio.wait([listener])

    async def live(self, start: int = 0, count: int | None = None) -> list[str]:
        """Oldest first."""
        return _names(await self._redis.call("ZRANGE", keys.LIVE, start, start + count - 1 if count else -1))

    async def newest(self, count: int, start: int = 0) -> list[str]:
        return _names(await self._redis.call("ZREVRANGE", keys.JOBS, start, start + count - 1))

    async def expired(self) -> list[tuple[str, str]]:
        """Each job and light whose lease has run out."""
        found = _names(await self._redis.call("ZRANGEBYSCORE", keys.LEASES, "-inf", await self._redis.now()))
        return [(job, light) for job, light in map(str.split, found)]

    async def counts(self) -> dict[str, int]:
        """How many briefs are queued, how many jobs are live, and how many ended each way."""
        ended = await self._redis.call("HGETALL", keys.OUTCOMES)
        return {
            "queued": await self._redis.call("LLEN", keys.QUEUE),
            "live": await self._redis.call("ZCARD", keys.LIVE),
            **{outcome.decode(): int(count) for outcome, count in sorted(ended.items()) if int(count)},
        }

    async def undelivered(self) -> list[str]:
        return _names(await self._redis.call("SMEMBERS", keys.UNDELIVERED))

    async def delivered(self, state: JobState) -> None:
        """Counts only if the job is still as it was when it was written out."""
        await self._redis.commit([unchanged(state)], [("SREM", keys.UNDELIVERED, state.id)])

    async def is_undelivered(self, job: str) -> bool:
        return bool(await self._redis.call("SISMEMBER", keys.UNDELIVERED, job))
