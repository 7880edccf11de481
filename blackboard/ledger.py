"""A job's state as Redis holds it, and the writes that take it from one state to the next."""

import json
from collections.abc import Iterator
from typing import Any

from blackboard import keys
from blackboard.connection import Command
from specs.state import Ending, JobState, Note, Refusal, Slot, Snapshot, Terms

_BLANK = vars(Slot())


def _encode(state: JobState) -> str:
    kept = {name: getattr(state, name) for name in ("terms", "order", "rounds", "waived", "ending", "version")}
    kept["slots"] = _lean(state.slots)
    if state.before_note:
        kept["before_note"] = vars(state.before_note) | {"slots": _lean(state.before_note.slots)}
    if state.refused:
        kept["refused"] = state.refused
    return json.dumps(kept, default=vars, ensure_ascii=False, separators=(",", ":"))


def _lean(slots: dict[str, Slot]) -> dict[str, dict[str, Any]]:
    return {
        light: {name: value for name, value in vars(slot).items() if value != _BLANK[name]}
        for light, slot in slots.items()
    }


def _snapshot(stored: dict[str, Any]) -> Snapshot:
    return Snapshot(
        note=stored["note"],
        lights=stored["lights"],
        slots={light: _slot(slot) for light, slot in stored["slots"].items()},
        order=tuple(stored["order"]),
        rounds=stored["rounds"],
        ending=stored["ending"] and Ending(**stored["ending"]),
    )


def _slot(stored: dict[str, Any]) -> Slot:
    notes = {name: tuple(map(_note, stored.pop(name, ()))) for name in ("notes", "undone")}
    stop = stored.pop("stop", None)
    return Slot(**stored, notes=notes["notes"], undone=notes["undone"], stop=stop and Ending(**stop))


def _note(stored: dict[str, Any]) -> Note:
    followed_in = tuple(stored.pop("followed_in", ()))
    return Note(**stored, followed_in=followed_in)


def _pairs(reply: list[bytes]) -> dict[str, Any]:
    return {name.decode(): value.decode() for name, value in zip(reply[::2], reply[1::2], strict=True)}


def decode(job: str, lights: list[bytes], ledger: bytes, leases: list[bytes], held: list[bytes]) -> JobState:
    stored, shown = json.loads(ledger), _pairs(lights)
    working = {light for light, status in shown.items() if status == "working"}
    return JobState(
        id=job,
        terms=Terms(**stored["terms"]),
        lights=shown,
        slots={light: _slot(slot) for light, slot in stored["slots"].items()},
        leases={light: token for light, token in _pairs(leases).items() if light in working},
        expired=frozenset(working - {light.decode() for light in held}),
        order=tuple(stored["order"]),
        rounds=stored["rounds"],
        waived=tuple(stored["waived"]),
        ending=stored["ending"] and Ending(**stored["ending"]),
        before_note=_snapshot(stored["before_note"]) if "before_note" in stored else None,
        refused=tuple(Refusal(**refusal) for refusal in stored.get("refused", ())),
        version=stored["version"],
    )


def writes(before: JobState | None, after: JobState, expiry: int) -> Iterator[Command]:
    """`expiry` is when new leases run out."""
    job = after.id
    summary = ("version", after.version, "outcome", after.outcome or "")
    # First, because Redis refuses a script for lack of memory only at its first write.
    yield ("HSET", keys.job(job, "ledger"), *summary, "state", _encode(after))
    lights, leases = (before.lights, before.leases) if before else ({}, {})
    for light in lights.keys() - after.lights.keys():
        yield ("HDEL", keys.job(job, "lights"), light)
    for light, status in after.lights.items():
        if lights.get(light) != status:
            yield ("HSET", keys.job(job, "lights"), light, status)
    for light in leases.keys() - after.leases.keys():
        yield ("HDEL", keys.job(job, "leases"), light)
        yield ("ZREM", keys.LEASES, f"{job} {light}")
    for light, token in after.leases.items() - leases.items():
        yield ("HSET", keys.job(job, "leases"), light, token)
        yield ("ZADD", keys.LEASES, expiry, f"{job} {light}")
    if not before and after.terms.shelf:
        yield ("SADD", keys.shelf_jobs(after.terms.shelf), job)
    if not before and after.terms.fingerprint:
        yield ("HSET", keys.RESUMABLE, after.terms.fingerprint, job)
    elif before and before.terms.fingerprint and not after.terms.fingerprint:
        yield ("HDEL", keys.RESUMABLE, before.terms.fingerprint)
    if not before or before.ending != after.ending:
        if before:
            yield from _unlist(before)
        else:
            yield ("ZADD", keys.STUDIES if after.terms.study else keys.JOBS, after.terms.created, job)
        yield from _list(after)
    yield ("PUBLISH", keys.WAKE, job)


def erasure(state: JobState, evidence: list[bytes]) -> Iterator[Command]:
    """Takes a job out of every index, and its evidence with it."""
    yield from _unlist(state)
    yield ("HDEL", keys.RESUMABLE, state.terms.fingerprint or "")
    yield ("ZREM", keys.STUDIES if state.terms.study else keys.JOBS, state.id)
    if state.terms.shelf:
        yield ("SREM", keys.shelf_jobs(state.terms.shelf), state.id)
    for piece in evidence:
        yield ("HDEL", keys.EVIDENCE, piece)
    for light in state.leases:
        yield ("ZREM", keys.LEASES, f"{state.id} {light}")
    yield ("PUBLISH", keys.WAKE, state.id)


def _list(state: JobState) -> Iterator[Command]:
    if not state.outcome:
        yield ("ZADD", keys.LIVE, state.terms.created, state.id)
    elif not state.terms.study:
        yield ("HINCRBY", keys.OUTCOMES, state.outcome, 1)
        if state.terms.folder is None and not state.terms.batch:  # a batch is delivered whole
            yield ("SADD", keys.UNDELIVERED, state.id)


def _unlist(state: JobState) -> Iterator[Command]:
    if not state.outcome:
        yield ("ZREM", keys.LIVE, state.id)
    elif not state.terms.study:
        yield ("HINCRBY", keys.OUTCOMES, state.outcome, -1)
        yield ("SREM", keys.UNDELIVERED, state.id)
