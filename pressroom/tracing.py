"""A job's trace, layer by layer."""

import time

from specs.names import LAYERS, Layer, Outcome
from specs.record import Record
from specs.state import JobState
from specs.trace import Step


class LayerTrace(Record):
    layer: Layer
    stopped: bool  # this layer stopped the job
    seconds: float  # for which any of its steps was running
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    decision: str  # its last
    steps: list[Step]


class Trace(Record):
    job: str
    outcome: Outcome | None
    layer: Layer | None
    reason: str | None
    started: float  # when the job was submitted
    seconds: float  # from then until its last step ended, or until now while it is live
    waiting: float  # the part of that in no recorded step: for an agent, a turn at the model or a person
    calls: int
    failed_calls: int
    layers: list[LayerTrace]  # the one that stopped the job, then the others in order


def summarise(state: JobState, steps: list[Step]) -> Trace:
    stopped, reason = (state.ending.layer, state.ending.reason) if state.ending else (None, None)
    layers = []
    for layer in sorted(LAYERS, key=lambda layer: layer != stopped):
        own = [step for step in steps if step.layer == layer]
        if not own and layer != stopped:
            continue
        calls = [step.call for step in own if step.call]
        costs = [call.cost for call in calls if call.input_tokens or call.cost is not None]
        decided = sorted((step for step in own if not step.call), key=lambda step: step.started + step.seconds)
        layers.append(
            LayerTrace(
                layer=layer,
                stopped=layer == stopped,
                seconds=_busy(own),
                calls=len(calls),
                input_tokens=sum(call.input_tokens for call in calls),
                output_tokens=sum(call.output_tokens for call in calls),
                cost=sum(filter(None, costs)) if costs and None not in costs else None,
                decision=reason if layer == stopped and reason else (decided or own)[-1].decision,
                steps=own,
            )
        )
    started = state.terms.created
    ended = max((step.started + step.seconds for step in steps), default=started) if state.settled else time.time()
    seconds, made = max(ended - started, _busy(steps)), [step.call for step in steps if step.call]
    return Trace(
        job=state.id,
        outcome=state.outcome,
        layer=stopped,
        reason=reason,
        started=started,
        seconds=seconds,
        waiting=seconds - _busy(steps),
        calls=len(made),
        failed_calls=sum(call.error is not None for call in made),
        layers=layers,
    )


def _busy(steps: list[Step]) -> float:
    """Steps overlap, so their times don't add up. They come in order of their start."""
    total = until = 0.0
    for step in steps:
        end = step.started + step.seconds
        total += max(end - max(step.started, until), 0)
        until = max(until, end)
    return total
