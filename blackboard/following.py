"""Whether anybody still waits for a job that `run` submitted. Agents leave an abandoned one alone."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from blackboard import keys
from blackboard.board import Board, exists
from blackboard.connection import Command
from specs.errors import BoardUnavailable
from specs.state import JobState

RENEWALS_A_LEASE = 3


@asynccontextmanager
async def following(board: Board, job: str) -> AsyncIterator[None]:
    """If the block is interrupted or its process dies, the job is abandoned until someone takes it up again."""
    if not _is_of_a_run(await board.state(job)):
        yield
        return
    followed, follower = keys.job(job, "followed"), keys.job(job, "follower")
    marks: list[Command] = [("SET", followed, 1), ("SET", follower, 1, "PX", board.lease_ms)]

    async def renew() -> None:
        while True:
            await asyncio.sleep(board.lease_ms / 1000 / RENEWALS_A_LEASE)
            with suppress(BoardUnavailable):
                await board.redis.commit([exists(job)], marks)

    await board.redis.commit([exists(job)], [*marks, ("PUBLISH", keys.WAKE, job)])
    renewing, ended = asyncio.create_task(renew()), [follower]
    try:
        yield
        ended.append(followed)
    finally:
        renewing.cancel()
        with suppress(BoardUnavailable):
            await board.redis.call("DEL", *ended)


async def is_abandoned(board: Board, state: JobState) -> bool:
    if state.settled or not _is_of_a_run(state):
        return False
    # A job of a batch is followed through its batch, unless someone follows the job itself.
    for job in filter(None, [state.id, state.terms.batch]):
        followed, follower = await board.redis.call("MGET", keys.job(job, "followed"), keys.job(job, "follower"))
        if followed or follower:
            return not follower
    return False


def _is_of_a_run(state: JobState) -> bool:
    return state.terms.folder is not None and not state.terms.study
