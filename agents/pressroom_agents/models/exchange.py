"""One request to a model, and whatever has come back so far."""

import time
from dataclasses import dataclass, field

from pressroom_agents.models.tokens import estimate_tokens


@dataclass
class Exchange:
    """Filled in as the reply arrives, so that a call that fails or is cancelled can still be traced and counted."""

    model: str
    prompt: str  # as the trace shows it
    size: int  # the prompt's tokens, by estimate
    remark: str = ""
    sent: float = field(default_factory=time.monotonic)
    heard: float | None = None  # when the model last wrote anything
    pieces: list[str] = field(default_factory=list)
    thought_tokens: int = 0
    refusal: str = ""
    finish_reason: str | None = None
    usage: tuple[int, int] | None = None  # tokens in and out, if the server said

    @property
    def text(self) -> str:
        # A stream may split a surrogate pair between two pieces.
        return "".join(self.pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    @property
    def tokens(self) -> tuple[int, int]:
        if self.usage:
            return self.usage
        return (self.size, estimate_tokens(self.text) + self.thought_tokens) if self.heard else (0, 0)
