"""The lights of a batch: `rows`, which makes its jobs, and one for each job, which that job's own steps set."""

from dataclasses import replace

from specs import events, limits, moves
from specs.errors import BadInput
from specs.lights import PLAN, REVIEW, ROWS, Status, member_light
from specs.state import Ending, JobState


def plan(state: JobState, event: events.CommitBatch) -> None:
    moves.finish(state, PLAN)
    moves.remove(state, REVIEW)  # each job has its own
    moves.make_due(state, ROWS)
    for job in event.jobs:
        moves.show(state, member_light(job), "waiting")
    if state.terms.hold or len(event.jobs) > limits.BATCH_UNASKED:
        state.terms = replace(state.terms, hold=True)
        moves.show(state, PLAN, "waiting")


def mirror(state: JobState, event: events.MemberChanged) -> None:
    light = member_light(event.job)
    if light not in state.lights:
        return
    if event.deleted:
        moves.remove(state, light)
    else:
        moves.amend(state, light, stop=event.ending)
        moves.show(state, light, _status(event.ending))
    is_live = not (event.ending or event.deleted)
    if is_live or state.outcome != "cancelled":
        state.ending = None


def ending(state: JobState) -> Ending | None:
    """A batch ends with the last of its jobs."""
    if stop := state.slot(ROWS).stop:
        return stop
    statuses = [state.lights[member_light(job)] for job in state.members]
    if state.lights[ROWS] != "done" or "waiting" in statuses:
        return None
    short = len(statuses) - statuses.count("done")
    if not short:
        return Ending("accepted")
    return Ending("needs_attention", "acceptance", f"Not every job of the batch was accepted: {short} fell short.")


def require_allowed(state: JobState, event: events.Request) -> None:
    if state.is_batch and not isinstance(event, events.Approve | events.Retry):
        raise BadInput(f"Job {state.id} is a batch. Change one of its jobs, or submit it again.")


def _status(ending: Ending | None) -> Status:
    if not ending:
        return "waiting"
    if ending.outcome == "accepted":
        return "done"
    return "blocked" if ending.outcome == "blocked" else "failed"
