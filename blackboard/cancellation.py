"""redis-py sends through `asyncio.wait_for`, which on Python 3.11 drops a cancellation that comes as the send ends."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def cancellable() -> Iterator[None]:
    """Raises a cancellation that was asked for inside the block, even if the block carried on."""
    task = asyncio.current_task()
    before = task.cancelling() if task else 0
    try:
        yield
    finally:
        if task and task.cancelling() > before:
            raise asyncio.CancelledError
