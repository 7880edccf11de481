"""Jobs on the board. Each change is `specs.transition.step`, written in one step unless someone else wrote first."""

from __future__ import annotations

import asyncio
import hashlib
import json
import secrets
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from blackboard import keys, ledger
from blackboard.connection import Command, Connection, Guard, flatten, keys_of
from specs.errors import BadInput, NotFound
from specs.lights import PLAN
from specs.state import JobState

if TYPE_CHECKING:
    from specs.events import Event
    from specs.record import Record
    from specs.trace import Step

FORMAT = 2
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_job_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(6))


def derived_job_id(*parts: str) -> str:
    """The same for the same parts. It is longer than a drawn id, since a clash could not be drawn again."""
    drawn = hashlib.sha256("\n".join(parts).encode()).digest()[:10]
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in drawn)


@dataclass(frozen=True)
class Output:
    """What is stored in the same step as an event."""

    author: str = "person"
    work: Mapping[str, Record] = field(default_factory=dict)  # by light
    files: Mapping[str, bytes] = field(default_factory=dict)  # by hash
    steps: Sequence[Step] = ()
    held: Collection[str] = ()  # hashes of files that are on the board already, and now this job's too

    def writes(self, state: JobState) -> Iterator[Command]:
        for light, record in self.work.items():
            name = f"{light}@{state.slot(light).revision}"
            yield ("HSET", keys.job(state.id, "work"), name, record.model_dump_json())
            yield ("HSET", keys.job(state.id, "authors"), name, f"{self.author} {time.time():.3f}")
        for sha, data in self.files.items():
            yield ("HSETNX", keys.file(sha), "data", data)
        for sha in {*self.files, *self.held}:
            yield ("SADD", keys.owners(sha), state.id)
            yield ("SADD", keys.job(state.id, "files"), sha)
        for step in self.steps:
            yield ("RPUSH", keys.job(state.id, "trace"), step.model_dump_json())


@dataclass(frozen=True)
class Origin:
    """Where a brief is taken from, in the same step that makes its job."""

    guards: Sequence[Guard] = ()
    writes: Sequence[Command] = ()


class Board:
    def __init__(self, connection: Connection, lease_seconds: float = 6) -> None:
        self.redis = connection
        self.lease_ms = int(lease_seconds * 1000)
        # Tasks of one process take turns at a job, so that only other processes can make a step start again.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, url: str, lease_seconds: float = 6) -> Board:
        connection = Connection.to(url)
        try:
            found = int(await connection.call("GET", keys.FORMAT) or FORMAT)
            if found > FORMAT:
                raise BadInput(
                    f"The board at {connection.where} has format {found}, and this Pressroom reads up to {FORMAT}. "
                    "Upgrade Pressroom; the board was not touched."
                )
        except BaseException:
            await connection.close()
            raise
        return cls(connection, lease_seconds)

    async def close(self) -> None:
        await self.redis.close()

    async def risks(self) -> list[str]:
        """Settings of the server under which it could lose a job."""
        info, found = await self.redis.call("INFO"), []
        if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
            found.append("It evicts keys when full: set maxmemory-policy to noeviction.")
        if info.get("aof_enabled") == 0:
            found.append("It keeps no log of writes, so a crash loses jobs: set appendonly to yes.")
        return found

    async def try_scripts(self) -> None:
        """Runs one that reads several keys and one that writes, as every job does. It leaves nothing."""
        trial = new_job_id() + "-trial"
        with suppress(NotFound):
            await self.state(trial)
        scratch = keys.job(trial, "trace")
        await self.redis.commit([], [("SET", scratch, 1), ("DEL", scratch), ("PUBLISH", keys.WAKE, trial)])

    async def require_writable(self) -> None:
        """A full Redis still answers reads, so whoever only watches would wait for ever."""
        await self.redis.call("SET", keys.FORMAT, FORMAT, "NX")

    async def create(self, state: JobState, output: Output, origin: Origin | None = None) -> str | None:
        """The new job's id, or that of a job with the same fingerprint. None if another planner took the brief."""
        origin, twin = origin or Origin(), ("HGET", keys.RESUMABLE, state.terms.fingerprint or "")
        while True:
            guards: list[Guard] = [(("EXISTS", keys.job(state.id, "ledger")), 0), (twin, ""), *origin.guards]
            writes = [*ledger.writes(None, state, 0), *output.writes(state), ("SET", keys.FORMAT, FORMAT)]
            if await self.redis.commit(guards, [*writes, *origin.writes]):
                return state.id
            if live := await self.redis.call(*twin):
                return str(live.decode())
            if origin.guards:
                return None
            state = replace(state, id=new_job_id())

    async def state(self, job: str) -> JobState:
        return (await self._read(job))[0]

    async def headings(self, state: JobState) -> dict[str, str]:
        """By section id."""
        return {entry["id"]: entry["heading"] for entry in (await self._plan(state)).get("outline", [])}

    async def apply(self, job: str, event: Event, output: Output | None = None) -> JobState:
        """Raises `Stale` for an agent's step that no longer holds, and `BadInput` for a person's."""
        from blackboard import evidence
        from specs.events import Claim, Leased
        from specs.transition import step  # commands that only read never need the protocol

        output = output or Output()
        async with self._turns.setdefault(job, asyncio.Lock()):
            while True:
                before, now = await self._read(job)
                after = step(before, event)
                writes = [*ledger.writes(before, after, now + self.lease_ms), *output.writes(after)]
                if not isinstance(event, Claim | Leased):  # a person has taken the job up, were it abandoned
                    writes.append(("DEL", keys.job(job, "followed")))
                writes.append(("SET", keys.FORMAT, FORMAT))  # an older board now holds newer records
                if lessons := evidence.lessons(before, after, event, output.work):
                    writes += evidence.writes(after, lessons, (await self._plan(before)).get("contract", {}))
                if await self._commit(before, after, writes):
                    return after

    async def _commit(self, before: JobState, after: JobState, writes: list[Command]) -> bool:
        """When a job of a batch ends or is live again, its light in the batch changes in the same step."""
        from specs.events import MemberChanged
        from specs.transition import step

        guards, batch = [unchanged(before)], after.terms.batch
        if not batch or before.ending == after.ending:
            return await self.redis.commit(guards, writes)
        async with self._turns.setdefault(batch, asyncio.Lock()):
            with suppress(NotFound):
                whole, now = await self._read(batch)
                mirrored = step(whole, MemberChanged(after.id, after.ending))
                guards.append(unchanged(whole))
                writes = [*writes, *ledger.writes(whole, mirrored, now + self.lease_ms)]
            return await self.redis.commit(guards, writes)

    async def delete(self, job: str) -> None:
        first = [keys.job(job, "ledger"), keys.job(job, "files")]
        owned: Command = ("DEL", *(keys.job(job, part) for part in keys.PARTS))
        while True:
            state = await self.state(job)
            erasure = [owned, *ledger.erasure(state, await self.redis.call("SMEMBERS", keys.job(job, "evidence")))]
            files = [sha.decode() for sha in await self.redis.call("SMEMBERS", keys.job(job, "files"))]
            touched = [*first, *keys_of(erasure), *map(keys.file, files), *map(keys.owners, files)]
            if await self.redis.run("delete", touched, [job, state.version, keys.FILE, *flatten(erasure)]):
                return

    async def _plan(self, state: JobState) -> dict[str, Any]:
        """As plain JSON, so that showing the lights loads no schema. Empty until there is one."""
        plan = await self.redis.call("HGET", keys.job(state.id, "work"), f"{PLAN}@{state.slot(PLAN).revision}")
        return dict(json.loads(plan or "{}"))

    async def _read(self, job: str) -> tuple[JobState, int]:
        read = [keys.job(job, "lights"), keys.job(job, "ledger"), keys.job(job, "leases"), keys.LEASES]
        now, lights, stored, leases, held = await self.redis.run("read", read, [job])
        if not stored:
            raise NotFound(f"There is no job {job!r} on this board. `pressroom status` lists the jobs.")
        return ledger.decode(job, lights, stored, leases, held), now


def unchanged(state: JobState) -> Guard:
    return ("HGET", keys.job(state.id, "ledger"), "version"), state.version


def exists(job: str) -> Guard:
    return ("EXISTS", keys.job(job, "ledger")), 1
