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
    most_tokens: float = float("inf")  # of the reply, past which it has run away
    left_out: int = 0  # how many items of material went to make the prompt fit
    items: int = 0  # and how many there were
    sent: float = field(default_factory=time.monotonic)
    heard: float | None = None  # when the server last sent anything, if only to keep the connection open
    worked: float | None = None  # when the model last read, thought or wrote anything
    turned_away: bool = False  # so the call cost nothing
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
        """A call that we hung up on is paid for all the same."""
        if self.usage:
            return self.usage
        if self.turned_away:
            return 0, 0
        return self.size, estimate_tokens(self.text) + self.thought_tokens
