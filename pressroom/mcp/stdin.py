"""Standard input for a server that must be able to stop while its client still holds the pipe open."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


async def lines() -> AsyncIterator[str]:
    """Read on a daemon thread. The SDK's own reader keeps the process alive, signal or not, until the next line."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[str] = asyncio.Queue()

    def read() -> None:
        with (
            suppress(RuntimeError),  # the loop has closed
            open(0, encoding="utf-8", errors="replace", closefd=False) as stdin,
        ):
            try:
                for line in stdin:
                    loop.call_soon_threadsafe(arrived.put_nowait, line)
            finally:
                loop.call_soon_threadsafe(arrived.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    while line := await arrived.get():
        yield line
