"""An agent outlives any outage of Redis."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from specs.errors import BoardUnavailable

T = TypeVar("T")
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 0.25  # seconds
log = structlog.get_logger()


async def through_outages(action: Callable[[], Awaitable[T]]) -> T:
    """Starts the action again until the board lets it finish."""
    pause = FIRST_PAUSE
    while True:
        try:
            return await action()
        except BoardUnavailable as error:
            if pause == FIRST_PAUSE:
                log.warning("waiting for the board", reason=str(error))
            await asyncio.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)
