"""What the board knows of calls to models: stored replies, usage, and who may call now."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from blackboard import keys
from blackboard.board import Board, exists
from blackboard.connection import Command
from blackboard.slots import Ending, Slots
from specs.article import Usage
from specs.state import JobState
from specs.trace import Call, Step


@dataclass(frozen=True)
class Cut:
    """A reply was made from less material than its task had."""

    light: str
    revision: int
    left_out: int
    items: int


@dataclass
class HeldSlot:
    ending: Ending = "release"


class Calls:
    def __init__(self, board: Board) -> None:
        self._redis = board.redis
        self._slots = Slots(board)

    async def close(self) -> None:
        await self._slots.close()

    async def reply(self, job: str, request: str) -> bytes | None:
        stored: bytes | None = await self._redis.call("HGET", keys.job(job, "replies"), request)
        return stored

    async def record(
        self, job: str, receipt: str, step: Step, request: str, reply: bytes | None, cut: Cut | None = None
    ) -> None:
        """Stores a call's trace, usage and valid reply in one step: once a receipt, and never for a deleted job."""
        call, replies, usage = step.call or Call(model=""), keys.job(job, "replies"), keys.job(job, "usage")
        writes: list[Command] = [
            ("HSET", replies, f"receipt:{receipt}", 1, *(() if reply is None else (request, reply))),
            ("RPUSH", keys.job(job, "trace"), step.model_dump_json()),
            ("HINCRBY", usage, "calls", 1),
            ("HINCRBY", usage, "input_tokens", call.input_tokens),
            ("HINCRBY", usage, "output_tokens", call.output_tokens),
            ("HINCRBY", usage, "unpriced", 1) if call.cost is None else ("HINCRBYFLOAT", usage, "cost", call.cost),
        ]
        if cut:
            writes.append(("HSET", keys.job(job, "cuts"), f"{cut.light}@{cut.revision}", f"{cut.left_out} {cut.items}"))
        await self._redis.commit([exists(job), (("HEXISTS", replies, f"receipt:{receipt}"), 0)], writes)

    async def cut_remarks(self, state: JobState) -> list[str]:
        """For the requester: which of the job's present work was made from less than all its material."""
        cuts, remarks = await self._redis.call("HGETALL", keys.job(state.id, "cuts")), []
        for light in state.lights:
            if cut := cuts.get(f"{light}@{state.slot(light).revision}".encode()):
                left_out, items = cut.decode().split()
                remarks.append(
                    f"The model's context was too small for {light}, so it did not see {left_out} of {items} pieces "
                    "of material. A model with a larger context would see them all."
                )
        return remarks

    async def usage(self, job: str) -> Usage:
        fields = ("calls", "input_tokens", "output_tokens", "cost", "unpriced")
        calls, sent, received, cost, unpriced = await self._redis.call("HMGET", keys.job(job, "usage"), *fields)
        return Usage(
            calls=int(calls or 0),
            input_tokens=int(sent or 0),
            output_tokens=int(received or 0),
            cost=float(cost) if cost and not unpriced else None,
        )

    @asynccontextmanager
    async def slot(self, job: str, limit: int) -> AsyncIterator[HeldSlot]:
        """Waits until fewer than `limit` calls are under way on the whole board, or fewer still after an overload.

        0 is no limit.
        """
        held = HeldSlot()
        if not limit:
            yield held
            return
        token, granted = self._slots.want(job, limit)
        try:
            await granted.wait()
            yield held
        finally:
            self._slots.release(token, held.ending)

    async def report_progress(self, sent_ago: float, keep: float) -> None:
        """Says that the server is answering a call. Times are in seconds."""
        await self._redis.run("progress", [keys.PROGRESS], [int(sent_ago * 1000), int(keep * 1000)])

    async def since_progress(self, sent_ago: float) -> float:
        """Seconds since the server last answered any call that was sent at least that long ago."""
        quiet = await self._redis.run("progress", [keys.PROGRESS], [int(sent_ago * 1000)])
        return float("inf") if quiet is None else int(quiet) / 1000
