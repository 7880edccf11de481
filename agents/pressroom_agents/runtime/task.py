"""One task from claim to commit: whatever happens in it becomes an event."""

import time

import structlog

from blackboard.board import Output
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.outages import through_outages
from pressroom_agents.runtime.work import Result, TooThin, Work
from specs.errors import Blocked, BoardUnavailable, Failed, Fatal, NoteRefused, NotFound, PressroomError, Stop
from specs.events import Halt, Refuse, Wait
from specs.lights import layer_of, role_of
from specs.names import WITH_DRAFT
from specs.state import Ending
from specs.transition import Stale

log = structlog.get_logger()


async def attempt(duty: Duty, work: Work) -> Result:
    # The gateway replays stored replies, so starting again after an outage pays for nothing twice.
    return await through_outages(lambda: _perform(duty, work))


async def commit(work: Work, result: Result) -> None:
    output = Output(role_of(work.light), result.work, result.files, work.steps)
    try:
        state = await through_outages(lambda: work.board.apply(work.job, result.event, output))
    except (Stale, NotFound):
        log.info("too late; dropped", job=work.job, light=work.light)
        return
    log.info(state.lights.get(work.light, "done"), job=work.job, light=work.light)
    if state.ending:
        why = {"reason": state.ending.reason} if state.ending.reason else {}
        log.info(f"job {state.outcome}", job=work.job, **why)


async def _perform(duty: Duty, work: Work) -> Result:
    started = time.time()
    work.steps.clear()
    try:
        if _lacks_model(work):
            raise Blocked(
                f"This job was submitted for a model, and the {duty.role} has none. "
                f"Set PRESSROOM_MODEL where the agents run, then `pressroom retry {work.job}`."
            )
        return await duty.perform(work)
    except BoardUnavailable:
        raise
    except TooThin as thin:
        work.trace_step("execution", started, f"waiting: {thin}")
        return Result(Wait(work.light, work.token, str(thin)))
    except Stop as error:
        stop = error
    except PressroomError as error:
        stop = Failed(str(error))
    except Exception as error:
        log.exception("unexpected error", job=work.job, light=work.light)
        stop = Failed(f"The {duty.role} hit an unexpected {type(error).__name__} on {work.light}: {error}")
    layer, reason = stop.layer or layer_of(work.light), work.settings.redact(str(stop))
    if _refuses_a_note(work, stop):
        work.trace_step(layer, started, f"the note was refused: {reason}")
        return Result(Refuse(work.light, work.token, reason))
    ending = Ending("blocked" if isinstance(stop, Blocked) else "failed", layer, reason)
    work.trace_step(layer, started, f"{ending.outcome}: {reason}")
    return Result(Halt(work.light, work.token, ending, at_once=isinstance(stop, Blocked | Fatal)))


def _refuses_a_note(work: Work, stop: Stop) -> bool:
    """A job that had a draft and is blocked after a note is blocked by that note, unless this agent lacks its model."""
    before = work.state.before_note
    had_draft = bool(before and before.ending and before.ending.outcome in WITH_DRAFT)
    return isinstance(stop, NoteRefused) or (isinstance(stop, Blocked) and had_draft and not _lacks_model(work))


def _lacks_model(work: Work) -> bool:
    return work.engine == "model" and work.settings.engine != "model"
