"""What publishing remembers about a job's posts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from blackboard import keys
from blackboard.board import Board, exists
from specs.errors import BadInput

PUBLISHING_SECONDS = 300


@dataclass(frozen=True)
class Posts:
    board: Board
    job: str

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Two first publications at once would make two posts."""
        key = keys.job(self.job, "publishing")
        if not await self.board.redis.call("SET", key, 1, "NX", "EX", PUBLISHING_SECONDS):
            raise BadInput(f"Job {self.job} is being published already. Try again in a few minutes.")
        try:
            yield
        finally:
            await self.board.redis.call("DEL", key)

    async def under_way(self) -> bool:
        return bool(await self.board.redis.call("EXISTS", keys.job(self.job, "publishing")))

    async def everything(self) -> dict[str, str]:
        stored = await self.board.redis.call("HGETALL", keys.job(self.job, "posts"))
        return {key.decode(): value.decode() for key, value in stored.items()}

    async def get(self, key: str) -> str | None:
        value = await self.board.redis.call("HGET", keys.job(self.job, "posts"), key)
        return value.decode() if value is not None else None

    async def set(self, key: str, value: str) -> None:
        await self.board.redis.commit([exists(self.job)], [("HSET", keys.job(self.job, "posts"), key, value)])
