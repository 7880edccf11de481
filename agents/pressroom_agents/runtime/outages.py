"""An agent outlives any outage of Redis."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from specs.errors import BoardUnavailable

T = TypeVar("T")
log = structlog.get_logger()


async def through_outages(action: Callable[[], Awaitable[T]]) -> T:
    """Starts the action again until the board lets it finish."""
    pause = 0.05
    while True:
        try:
            return await action()
        except BoardUnavailable as error:
            if pause == 0.05:
                log.warning("waiting for the board", reason=str(error))
            await asyncio.sleep(pause)
            pause = min(pause * 2, 0.25)
