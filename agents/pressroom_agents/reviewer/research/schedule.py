"""Research on the operator's schedule: once an interval among all reviewers, and only when no job is waiting."""

import asyncio
from contextlib import suppress
from functools import partial

import structlog

from blackboard.board import Board
from blackboard.index import Index
from blackboard.studies import Studies
from pressroom_agents.runtime.outages import through_outages
from pressroom_agents.runtime.settings import Settings
from specs.errors import NotFound
from specs.finding import Inquiry

LOOK_SECONDS = 10
log = structlog.get_logger()


async def tend_schedule(board: Board, settings: Settings) -> None:
    while interval := settings.research_hours * 3600:
        if study := await start_if_due(board, settings):
            await through_outages(partial(_see_out, board, study))
        await asyncio.sleep(min(max(interval / 10, 0.1), LOOK_SECONDS))


async def start_if_due(board: Board, settings: Settings) -> str | None:
    studies = Studies(board)
    if not (turn := await studies.turn(settings.research_hours * 3600)) or await _jobs_wait(board):
        return None
    return await studies.start(Inquiry(scheduled=True), settings.engine, settings.profile, turn)


async def _jobs_wait(board: Board) -> bool:
    """A job that is held for approval waits for a person, not for an agent."""
    for job in await Index(board).live():
        with suppress(NotFound):
            if not (await board.state(job)).settled:
                return True
    return False


async def _see_out(board: Board, study: str) -> None:
    with suppress(NotFound):
        while not (ending := (await board.state(study)).ending):
            await asyncio.sleep(0.2)
        if ending.reason:
            log.warning("scheduled research stopped", reason=ending.reason)
    await Studies(board).remove(study)
