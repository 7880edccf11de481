"""Shelves on the board. A shelf owns its files as a job does, so each stays for as long as either needs it."""

from collections.abc import Callable, Mapping

from blackboard import keys
from blackboard.board import Board
from blackboard.connection import Command, Guard
from specs.errors import NotFound
from specs.shelf import Shelf

NAMED = 20  # shelves in a message


class Shelves:
    def __init__(self, board: Board) -> None:
        self._redis = board.redis

    async def everything(self) -> list[Shelf]:
        stored = await self._redis.call("HVALS", keys.SHELVES)
        return sorted(map(Shelf.model_validate_json, stored), key=lambda shelf: shelf.name)

    async def read(self, name: str) -> tuple[Shelf, Guard]:
        """With the guard that holds while it is unchanged, and so while its files are on the board."""
        if stored := await self._redis.call("HGET", keys.SHELVES, name):
            return Shelf.model_validate_json(stored), (("HGET", keys.SHELVES, name), stored)
        names = ", ".join(shelf.name for shelf in (await self.everything())[:NAMED])
        known = f"The shelves are: {names}." if names else "Make one with `pressroom shelf add`."
        raise NotFound(f"There is no shelf “{name[:100]}” on this board. {known}")

    async def jobs(self, name: str) -> list[str]:
        return sorted(job.decode() for job in await self._redis.call("SMEMBERS", keys.shelf_jobs(name)))

    async def change(self, name: str, changed: Callable[[Shelf], Shelf], data: Mapping[str, bytes]) -> Shelf:
        """`data` has the bytes of the files that are new to it. A shelf with no file is no more."""
        while True:
            stored = await self._redis.call("HGET", keys.SHELVES, name)
            old = Shelf.model_validate_json(stored) if stored else Shelf(name=name)
            new = changed(old)
            had, has = ({file.sha for file in shelf.files} for shelf in (old, new))
            writes = [*_listing(new), *_owning(name, has - had, data)]
            guards: list[Guard] = [(("HGET", keys.SHELVES, name), stored or "")]
            for sha in had - has:
                owners = await self._redis.call("SCARD", keys.owners(sha))
                guards.append((("SCARD", keys.owners(sha)), owners))
                writes.append(("SREM", keys.owners(sha), _owner(name)))
                if owners == 1:
                    writes.append(("DEL", keys.file(sha)))
            if await self._redis.commit(guards, writes):
                return new


def _listing(shelf: Shelf) -> list[Command]:
    if shelf.files:
        return [("HSET", keys.SHELVES, shelf.name, shelf.model_dump_json())]
    return [("HDEL", keys.SHELVES, shelf.name), ("DEL", keys.shelf_jobs(shelf.name))]


def _owning(name: str, hashes: set[str], data: Mapping[str, bytes]) -> list[Command]:
    writes: list[Command] = []
    for sha in hashes:
        writes += [("HSETNX", keys.file(sha), "data", data[sha]), ("SADD", keys.owners(sha), _owner(name))]
    return writes


def _owner(name: str) -> str:
    return f"shelf:{name}"
