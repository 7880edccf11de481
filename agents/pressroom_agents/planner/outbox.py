"""Jobs that have ended appear in outbox/, a folder each."""

import asyncio
from contextlib import suppress

import structlog

from blackboard.board import Board
from blackboard.index import Index
from blackboard.view import JobView
from pressroom_agents.runtime.delivery import deliver
from pressroom_agents.runtime.settings import Settings
from specs.errors import BoardUnavailable, NotFound

log = structlog.get_logger()


async def tend_outbox(board: Board, settings: Settings) -> None:
    index = Index(board)
    async with index.changes(seconds=2) as changed:
        while True:
            for job in await index.undelivered():
                try:
                    with suppress(NotFound):
                        state = await board.state(job)
                        await deliver(JobView(board, state), settings.outbox / job)
                        await index.delivered(state)
                except BoardUnavailable:
                    raise
                except Exception as error:  # it stays undelivered, and is tried again
                    log.error("cannot write to the outbox", job=job, reason=str(error))
                    await asyncio.sleep(2)
            await changed()
