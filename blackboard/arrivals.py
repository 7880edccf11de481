"""Briefs that are not jobs yet: entries of the queue, and files dropped into inbox/."""

import json
import os
from dataclasses import astuple, dataclass
from pathlib import Path

from blackboard import keys
from blackboard.board import Board, Origin


@dataclass(frozen=True)
class Drop:
    """The version of a dropped file that became a job."""

    text: str  # the hash of the brief
    whole: str  # and of the brief with its files
    until: float  # when changes to those files stop counting
    job: str = ""

    def __str__(self) -> str:
        return json.dumps(astuple(self))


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

    async def taken(self, inbox: Path) -> dict[Path, Drop]:
        stored = await self._redis.call("HGETALL", keys.INBOX)
        drops = {Path(os.fsdecode(path)): Drop(*json.loads(drop)) for path, drop in stored.items()}
        return {path: drop for path, drop in drops.items() if path.is_relative_to(inbox)}

    @staticmethod
    def dropped(path: Path, last: Drop | None, now: Drop) -> Origin:
        return Origin(
            [(("HGET", keys.INBOX, bytes(path)), str(last or ""))], [("HSET", keys.INBOX, bytes(path), str(now))]
        )

    async def pass_over(self, path: Path, drop: Drop) -> None:
        await self._redis.call("HSET", keys.INBOX, bytes(path), str(drop))

    async def forget(self, path: Path) -> None:
        await self._redis.call("HDEL", keys.INBOX, bytes(path))
