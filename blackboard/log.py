"""Redis's log of writes, which holds whatever was ever stored until it is rewritten."""

import asyncio
from typing import Any

from blackboard.connection import Connection, Refused
from specs.errors import PressroomError

POLL_SECONDS = 0.02


async def rewrite_log(redis: Connection) -> None:
    """After a deletion. A managed server may not allow it, and then rewrites its log in its own time."""
    try:
        if not (await _when_idle(redis)).get("aof_enabled"):
            return
        await redis.call("BGREWRITEAOF")
    except Refused as refusal:
        if "in progress" not in str(refusal):  # otherwise it began after the deletion, and will do
            return
    if (await _when_idle(redis)).get("aof_last_bgrewrite_status") != "ok":
        raise PressroomError(
            "It is deleted from the board, but its text is still in Redis's log, which could not be rewritten. "
            "That needs as much free disk as the other jobs take. The next deletion tries again."
        )


async def _when_idle(redis: Connection) -> dict[str, Any]:
    while True:
        info: dict[str, Any] = await redis.call("INFO", "persistence")
        if not (info.get("aof_rewrite_in_progress") or info.get("aof_rewrite_scheduled")):
            return info
        await asyncio.sleep(POLL_SECONDS)
