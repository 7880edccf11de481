"""Findings on the board. Every write names the version that it read, so research never undoes a person's decision."""

from collections.abc import Iterable, Iterator, Sequence

from blackboard import keys
from blackboard.connection import Command, Connection, Guard
from specs.finding import Finding


class Findings:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def read(self) -> tuple[dict[str, Finding], int]:
        """All of them by id, and the version to save with."""
        version = int(await self._redis.call("GET", keys.FINDINGS_VERSION) or 0)
        return {finding.id: finding for finding in await self._stored(keys.FINDINGS)}, version

    async def adopted(self) -> list[Finding]:
        """Without their support and countercheck, which no job needs."""
        return await self._stored(keys.ADOPTED)

    async def rejected_among(self, ids: Sequence[str]) -> set[str]:
        flags = await self._redis.call("SMISMEMBER", keys.REJECTED, *ids) if ids else []
        return {id for id, rejected in zip(ids, flags, strict=True) if rejected}

    async def save(
        self, version: int, changed: Iterable[Finding], *, dropped: Iterable[str] = (), resting_on: Iterable[str] = ()
    ) -> bool:
        """False, with nothing written, if the findings have changed or evidence in `resting_on` has gone."""
        guards: list[Guard] = [(("GET", keys.FINDINGS_VERSION), version or "")]
        guards += [(("HEXISTS", keys.EVIDENCE, piece), 1) for piece in resting_on]
        writes = [command for finding in changed for command in _writes(finding)]
        writes += [("HDEL", keys.FINDINGS, id) for id in dropped]
        return not writes or await self._redis.commit(guards, [*writes, ("INCR", keys.FINDINGS_VERSION)])

    async def _stored(self, key: str) -> list[Finding]:
        found = map(Finding.model_validate_json, await self._redis.call("HVALS", key))
        return sorted(found, key=lambda finding: finding.id)


def _writes(finding: Finding) -> Iterator[Command]:
    yield ("HSET", keys.FINDINGS, finding.id, finding.model_dump_json())
    if finding.status == "adopted":
        rule = finding.model_copy(update={"support": [], "countercheck": None})
        yield ("HSET", keys.ADOPTED, finding.id, rule.model_dump_json())
    else:
        yield ("HDEL", keys.ADOPTED, finding.id)
    for status, key in (("rejected", keys.REJECTED), ("paused", keys.PAUSED)):
        yield ("SADD" if finding.status == status else "SREM", key, finding.id)
