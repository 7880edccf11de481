"""A trace in pages of bounded size."""

from pydantic import Field

from pressroom.tracing import Trace
from specs.errors import NotFound
from specs.names import Layer, Outcome, Role
from specs.record import Record
from specs.trace import Call, Step

STEPS = 40  # a page
DECISION_CHARACTERS = 400
EXCHANGE_CHARACTERS = 8000  # of a prompt, and of a reply


class LayerTotal(Record):
    layer: Layer
    stopped: bool = Field(description="This layer stopped the job")
    seconds: float
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None = Field(description="US dollars, where prices are set")
    decision: str


class Line(Record):
    step: int
    layer: Layer
    role: Role
    light: str
    seconds: float
    decision: str
    model: str | None = Field(description="Set if the step is a call to a model")


class TracePage(Record):
    job: str
    outcome: Outcome | None
    layer: Layer | None
    reason: str | None
    layers: list[LayerTotal] = Field(description="The one that stopped the job comes first")
    steps: list[Line] = Field(description="In order of their start")
    next_start: int | None = Field(description="The `start` of the next page, if there is one")
    call: Call | None = Field(description="The prompt and reply of the step that was asked for")


def page(trace: Trace, start: int, step: int | None) -> TracePage:
    """Steps are numbered from 1. With `step`, the page holds that one alone."""
    steps = sorted((each for layer in trace.layers for each in layer.steps), key=lambda each: each.started)
    if step and step > len(steps):
        raise NotFound(f"Job {trace.job} has no step {step}. It has {len(steps)}.")
    numbers = [step] if step else range(start, min(start + STEPS, len(steps) + 1))
    call = steps[step - 1].call if step else None
    return TracePage(
        **trace.model_dump(exclude={"layers"}),
        layers=[
            LayerTotal(
                **layer.model_dump(exclude={"steps", "decision", "seconds"}),
                seconds=round(layer.seconds, 3),
                decision=_cut(layer.decision, DECISION_CHARACTERS),
            )
            for layer in trace.layers
        ],
        steps=[_line(number, steps[number - 1]) for number in numbers],
        next_start=start + STEPS if not step and start + STEPS <= len(steps) else None,
        call=call and _exchange(call),
    )


def _line(number: int, step: Step) -> Line:
    return Line(
        **step.model_dump(include={"layer", "role", "light"}),
        step=number,
        seconds=round(step.seconds, 3),
        decision=_cut(step.decision, DECISION_CHARACTERS),
        model=step.call.model if step.call else None,
    )


def _exchange(call: Call) -> Call:
    texts = call.model_dump(include={"prompt", "reply", "error"}, exclude_none=True)
    return call.model_copy(update={name: _cut(text, EXCHANGE_CHARACTERS) for name, text in texts.items()})


def _cut(text: str, most: int) -> str:
    """From the middle, as a prompt's task comes last."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]} [{len(text) - most:,} characters left out] {text[-most // 2 :]}"
