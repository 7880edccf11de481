"""Evidence on the board. A job's is written in the step that makes it and leaves with the job; a file's is given."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

from blackboard import keys
from blackboard.connection import Command, Connection
from specs import events
from specs.errors import NotFound
from specs.finding import JUDGED, Evidence, Scope, evidence_id
from specs.lights import NOTE, PLAN, REVIEW, role_of
from specs.record import Record
from specs.state import JobState
from specs.verdict import Verdict

EXCERPT = 600  # characters kept of a problem or a brief

Lesson = dict[str, Any]  # the fields of a piece of evidence that the event alone decides


def lessons(before: JobState, after: JobState, event: events.Event, work: Mapping[str, Record]) -> list[Lesson]:
    """What a step of a job leaves to learn from."""
    found: list[Lesson] = []
    if isinstance(event, events.Rework) and event.author == "person":
        found += [{"kind": "note", "name": light, "text": event.note} for light in event.lights if light != NOTE]
    elif isinstance(event, events.Forward) and after.slot(NOTE).notes != before.slot(NOTE).notes:
        found.append({"kind": "note", "name": event.lights[0], "text": before.slot(NOTE).notes[0].text})
    elif isinstance(event, events.ReviseBrief) and event.note:
        found.append({"kind": "note", "name": PLAN, "text": event.note})
    elif isinstance(event, events.CommitReview) and isinstance(verdict := work.get(REVIEW), Verdict):
        found += [
            {"kind": "problem", "name": problem.light, "text": problem.note[:EXCERPT], "problem": problem.kind}
            for problem in verdict.problems
            if problem.light and problem.kind in JUDGED
        ]
    if after.outcome == "accepted" and before.outcome != "accepted" and not after.terms.study:
        found.append({"kind": "accepted", "name": "", "text": ""})
    return found


def writes(state: JobState, found: list[Lesson], contract: Mapping[str, Any]) -> Iterator[Command]:
    for lesson in found:
        light, text = lesson["name"], lesson["text"]
        piece = Evidence(
            **{**lesson, "text": text or contract.get("request", "")[:EXCERPT]},
            id=evidence_id(state.id, lesson["kind"], light, text),
            case=state.id,
            job=state.id,
            scope=Scope(
                kind=contract.get("kind"), language=contract.get("language"), role=role_of(light) if light else None
            ),
            private=state.terms.engine != "model",
            created=time.time(),
        )
        yield ("HSETNX", keys.EVIDENCE, piece.id, piece.model_dump_json(exclude_defaults=True))
        yield ("SADD", keys.job(state.id, "evidence"), piece.id)


class Archive:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def everything(self) -> dict[str, Evidence]:
        """By id, oldest first. The refusals of the checks in code, which format 1 kept, are left out."""
        stored = map(Evidence.model_validate_json, await self._redis.call("HVALS", keys.EVIDENCE))
        pieces = [piece for piece in stored if not piece.problem or piece.problem in JUDGED]
        return {piece.id: piece for piece in sorted(pieces, key=lambda piece: (piece.created, piece.id))}

    async def add(self, piece: Evidence, image: bytes | None = None) -> bool:
        """False if the same content is already there."""
        stored: list[Command] = [("HSET", keys.EVIDENCE, piece.id, piece.model_dump_json(exclude_defaults=True))]
        if piece.image and image:
            stored += [("HSETNX", keys.file(piece.image), "data", image), ("SADD", keys.owners(piece.image), piece.id)]
        return await self._redis.commit([(("HEXISTS", keys.EVIDENCE, piece.id), 0)], stored)

    async def forget(self, id: str) -> None:
        """Takes back a file that was given."""
        if not (stored := await self._redis.call("HGET", keys.EVIDENCE, id)):
            raise NotFound(f"There is no evidence {id!r} on this board. `pressroom research --json` lists it all.")
        piece = Evidence.model_validate_json(stored)
        erased: list[Command] = [("HDEL", keys.EVIDENCE, id)]
        if piece.job:
            erased.append(("SREM", keys.job(piece.job, "evidence"), id))
        if piece.image:
            erased.append(("SREM", keys.owners(piece.image), id))
        await self._redis.commit([], erased)
        if piece.image:
            await self._redis.commit([(("EXISTS", keys.owners(piece.image)), 0)], [("DEL", keys.file(piece.image))])
