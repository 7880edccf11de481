"""What happened in a job, step by step."""

from specs.names import Layer, Role
from specs.record import Record


class Call(Record):
    """One request to a model. It never holds a key."""

    model: str
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    prompt: str = ""
    reply: str = ""
    error: str | None = None


class Step(Record):
    layer: Layer
    role: Role
    light: str
    started: float  # seconds since the epoch
    seconds: float
    decision: str
    call: Call | None = None
