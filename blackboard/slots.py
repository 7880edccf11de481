"""One process's share of the limit on concurrent calls. Its keys exist only while a call is wanted."""

import asyncio
import itertools
import secrets
import time
from contextlib import suppress
from typing import Literal

from blackboard import keys
from blackboard.board import Board
from specs.errors import BoardUnavailable

RETRY_SECONDS = 0.1

Ending = Literal["answered", "overloaded", "crowded", "release"]


class Slots:
    """`want` and `release` only take note, so cancellation cannot interrupt them. One task tells Redis, in order."""

    def __init__(self, board: Board) -> None:
        self._redis = board.redis
        # Waiters look for lapsed leases as they renew their own, so together these come to one lease.
        self._lease_ms, self._renewal = board.lease_ms * 3 // 4, board.lease_ms / 4000
        self._process, self._numbers = secrets.token_hex(6), itertools.count()
        self._limit = 0
        self._granted: dict[str, asyncio.Event] = {}
        self._endings: dict[str, Ending] = {}  # until Redis has been told
        self._untold: dict[str, None] = {}  # in order
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    def want(self, job: str, limit: int) -> tuple[str, asyncio.Event]:
        self._limit = limit
        self._tasks = self._tasks or [asyncio.create_task(self._keep()), asyncio.create_task(self._listen())]
        token = f"{self._process} {next(self._numbers)} {job}"
        self._granted[token] = asyncio.Event()
        self._note(token)
        return token, self._granted[token]

    def release(self, token: str, ending: Ending) -> None:
        del self._granted[token]
        self._endings[token] = ending
        self._note(token)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks = []
        if self._untold:
            with suppress(BoardUnavailable):
                await self._tell()

    def _note(self, *tokens: str) -> None:
        self._untold.update(dict.fromkeys(tokens))
        self._changed.set()

    def _grant(self, token: str) -> None:
        if granted := self._granted.get(token):
            granted.set()

    async def _keep(self) -> None:
        renew_at = time.monotonic() + self._renewal
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(renew_at - time.monotonic() if self._granted else None):
                    await self._changed.wait()
            if time.monotonic() >= renew_at:
                renew_at = time.monotonic() + self._renewal
                self._note(*self._granted)
            self._changed.clear()
            try:
                if self._untold:
                    await self._tell()
            except BoardUnavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def _tell(self) -> None:
        tokens, self._untold = self._untold, {}
        wishes = [part for token in tokens for part in (self._wish(token), token)]
        try:
            granted = await self._redis.run("slots", keys.SLOTS, [self._limit, self._lease_ms, keys.GRANTED, *wishes])
        except BaseException:
            self._note(*tokens)
            raise
        for wish, token in zip(wishes[::2], wishes[1::2], strict=True):
            if wish not in ("want", "hold"):
                self._endings.pop(token, None)
        for token in granted:
            self._grant(token.decode())

    def _wish(self, token: str) -> str:
        if token not in self._granted:
            return self._endings.get(token, "release")
        return "hold" if self._granted[token].is_set() else "want"

    async def _listen(self) -> None:
        while True:
            with suppress(BoardUnavailable):
                async with self._redis.listen(keys.GRANTED + self._process) as grants:
                    self._note(*self._granted)  # to learn of grants made while nobody listened
                    async for token in grants:
                        self._grant(token)
            await asyncio.sleep(RETRY_SECONDS)
