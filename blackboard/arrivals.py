"""Briefs that are not jobs yet: entries of the queue, and files dropped into inbox/."""

from blackboard import keys
from blackboard.board import Board, Origin


class Arrivals:
    def __init__(self, board: Board) -> None:
        self._redis = board.redis

    async def next_entry(self, seconds: float) -> tuple[bytes, Origin] | None:
        """The oldest entry of the queue. It stays there until its job is made, so a crash in between loses nothing."""
        entry = await self._redis.call("BLMOVE", keys.QUEUE, keys.QUEUE, "RIGHT", "RIGHT", seconds)
        if entry is None:
            return None
        still_there = [(("EXISTS", keys.QUEUE), 1), (("LINDEX", keys.QUEUE, -1), entry)]
        return entry, Origin(still_there, [("RPOP", keys.QUEUE)])

    async def taken(self, name: str) -> str:
        """Which version of a dropped file became a job, or "" if none did."""
        return str((await self._redis.call("HGET", keys.INBOX, name) or b"").decode())

    @staticmethod
    def dropped(name: str, taken: str, version: str) -> Origin:
        return Origin([(("HGET", keys.INBOX, name), taken)], [("HSET", keys.INBOX, name, version)])

    async def forget(self, name: str) -> None:
        await self._redis.call("HDEL", keys.INBOX, name)

    async def pass_over(self, name: str, version: str) -> None:
        await self._redis.call("HSET", keys.INBOX, name, version)
