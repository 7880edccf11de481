"""Why a working light is waiting on a model."""

from collections.abc import Mapping
from typing import Literal

from blackboard import keys
from blackboard.board import Board, exists
from blackboard.connection import Command
from specs.state import JobState

WaitReason = Literal[
    "slot",  # as many calls as are allowed are under way
    "rate_limit",  # the server is rate-limited or overloaded
    "outage",  # the server failed, and is tried again
    "silence",  # the call was sent, and the model has written nothing for a while
]


async def report_waits(board: Board, job: str, reasons: Mapping[str, WaitReason], keep: float) -> None:
    """`reasons` are by light, and lapse after `keep` seconds."""
    key, keep_ms = keys.job(job, "waits"), int(keep * 1000)
    lapse = await board.redis.now() + keep_ms
    writes: list[Command] = [("ZADD", key, lapse, f"{light} {reason}") for light, reason in reasons.items()]
    await board.redis.commit([exists(job)], [*writes, ("PEXPIRE", key, keep_ms)])


async def waits_of(board: Board, state: JobState) -> dict[str, str]:
    """The latest reason of each light that is waiting."""
    if not state.leases:
        return {}
    reports = await board.redis.call("ZRANGEBYSCORE", keys.job(state.id, "waits"), await board.redis.now(), "+inf")
    pairs = (report.decode().split() for report in reports)
    return {light: reason for light, reason in pairs if light in state.leases}
