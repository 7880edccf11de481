"""Studies: entries with one `research` light. Whoever starts one removes it. Light to import, for `status`."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from blackboard import keys
from blackboard.board import Board, Origin, Output, new_job_id
from specs.errors import NotFound
from specs.lights import BRIEF, RESEARCH
from specs.names import Engine
from specs.state import JobState, Slot, Terms

if TYPE_CHECKING:
    from specs.finding import Inquiry

ABANDONED_SECONDS = 6 * 3600  # a study this old has lost the process that started it


class Studies:
    def __init__(self, board: Board) -> None:
        self._board, self._redis = board, board.redis

    async def start(self, inquiry: Inquiry, engine: Engine, profile: str, origin: Origin | None = None) -> str | None:
        """None if the origin's guards no longer hold."""
        for study in await self._redis.call("ZRANGEBYSCORE", keys.STUDIES, 0, time.time() - ABANDONED_SECONDS):
            await self.remove(study.decode())
        terms = Terms(engine, profile=profile, title="Research", created=time.time(), study=True)
        state = JobState(new_job_id(), terms, {RESEARCH: "pending"}, {BRIEF: Slot(revision=1)})
        return await self._board.create(state, Output(work={BRIEF: inquiry}), origin)

    async def remove(self, study: str) -> None:
        with suppress(NotFound):
            await self._board.delete(study)

    async def turn(self, seconds: float) -> Origin | None:
        """This interval's turn, which only one reviewer can take. None if it is taken, or there is nothing to study."""
        last, now = await self._redis.call("GET", keys.STUDIED), await self._redis.now()
        if (last and now - int(last) < seconds * 1000) or not await self._redis.call("EXISTS", keys.EVIDENCE):
            return None
        return Origin([(("GET", keys.STUDIED), last or ""), (("EXISTS", keys.QUEUE), 0)], [("SET", keys.STUDIED, now)])

    async def live(self) -> int:
        studies = await self._redis.call("ZRANGE", keys.STUDIES, 0, -1)
        scores = await self._redis.call("ZMSCORE", keys.LIVE, *studies) if studies else []
        return sum(score is not None for score in scores)

    async def learned(self) -> dict[str, int]:
        """How much evidence, and how many findings, there are. `rules` are the adopted findings."""
        findings = await self._redis.call("HLEN", keys.FINDINGS)
        rules, rejected = await self._redis.call("HLEN", keys.ADOPTED), await self._redis.call("SCARD", keys.REJECTED)
        paused = await self._redis.call("SCARD", keys.PAUSED)
        return {
            "evidence": await self._redis.call("HLEN", keys.EVIDENCE),
            "findings": findings,
            "candidates": findings - rules - rejected - paused,
            "rejected": rejected,
            "rules": rules,
        }
