"""Finding jobs and briefs without scanning keys."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager

from blackboard import keys
from blackboard.board import Board, unchanged
from specs.state import JobState


def _names(reply: list[bytes]) -> list[str]:
    return [name.decode() for name in reply]


class Index:
    def __init__(self, board: Board) -> None:
        self._redis = board.redis

    def hints(self) -> AbstractAsyncContextManager[AsyncIterator[str]]:
        """The ids of jobs whose lights change. A hint carries nothing else, and losing one costs a poll."""
        return self._redis.listen(keys.WAKE)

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

    async def next_brief(self, seconds: float) -> bytes | None:
        """The oldest entry of the queue, which stays there until `Board.create` makes its job."""
        entry: bytes | None = await self._redis.call("BLMOVE", keys.QUEUE, keys.QUEUE, "RIGHT", "RIGHT", seconds)
        return entry

    async def undelivered(self, count: int = 100) -> list[str]:
        return _names(await self._redis.call("SRANDMEMBER", keys.UNDELIVERED, count))

    async def delivered(self, state: JobState) -> None:
        """Counts only if the job is still as it was when it was written out."""
        await self._redis.commit([unchanged(state)], [("SREM", keys.UNDELIVERED, state.id)])
