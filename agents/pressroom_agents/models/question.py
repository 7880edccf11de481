"""What is put to a chat model: a prompt cut to fit, and after a bad reply, what was wrong with it."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic

from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import REJECTED, UNREADABLE, Failure
from pressroom_agents.models.listing import Context
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.reply import T
from pressroom_agents.models.schema import schema_of
from pressroom_agents.models.tokens import IMAGE_TOKENS, SMALL_CONTEXT, estimate_tokens
from specs.brief import digest

_UNKNOWN = Context(1_000_000, "guess")
_FULL = 0.9  # of the context, allowing for our estimates
# A reply has run away at several times its expected length, and some slack that is less where a model is small.
_RUNAWAY_TIMES = 4
_RUNAWAY_SLACK = 4000
_SLACK_OF_CONTEXT = 1 / 16


@dataclass(frozen=True)
class Question(Generic[T]):
    model: str
    prompt: Prompt
    output: type[T]
    context: Context = _UNKNOWN
    earlier: str = ""  # the reply that was wrong
    correction: str = ""

    @cached_property
    def instructions(self) -> str:
        return self.prompt.instructions

    @cached_property
    def input(self) -> str:
        return self.prompt.input

    @cached_property
    def size(self) -> int:
        words = self.instructions + self.input + self.earlier + self.correction + schema_of(self.output)
        return estimate_tokens(words) + IMAGE_TOKENS * len(self.prompt.images)

    @property
    def identity(self) -> str:
        parts = [self.model, self.instructions, self.input, schema_of(self.output), *map(digest, self.prompt.images)]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    @property
    def transcript(self) -> str:
        pictures = f"[{len(self.prompt.images)} picture(s)]" if self.prompt.images else ""
        return "\n\n".join(filter(None, [self.instructions, self.input, pictures, self.correction]))

    @property
    def items(self) -> int:
        """How much of the material that may go is still there."""
        return len(self.prompt.variables[self.prompt.shrink]) if self.prompt.shrink else 0

    @property
    def short_lists(self) -> bool:
        return self.context.tokens <= SMALL_CONTEXT

    @property
    def most_tokens(self) -> float:
        slack = min(_RUNAWAY_SLACK, self.context.tokens * _SLACK_OF_CONTEXT)
        return _RUNAWAY_TIMES * self.prompt.reply_tokens + slack

    @property
    def fits(self) -> bool:
        return self.size + min(self.prompt.reply_tokens, self.context.tokens // 2) <= self.context.tokens

    def filled_context(self, exchange: Exchange) -> bool:
        return sum(exchange.tokens) >= _FULL * self.context.tokens

    def shorter(self) -> "Question[T] | None":
        if self.earlier:
            return replace(self, earlier="")
        prompt = self.prompt.shorter()
        return replace(self, prompt=prompt) if prompt else None

    def fitted(self) -> "Question[T]":
        """Short enough for the context, or else as short as it gets."""
        question = self
        while not question.fits and (shorter := question.shorter()):
            question = shorter
        return question

    def corrected(self, failure: Failure, reply: str) -> "Question[T]":
        correction = f"Your last reply could not be used. {failure.detail}\nSend the whole JSON object, corrected."
        return replace(self, earlier=reply if failure.kind in (UNREADABLE, REJECTED) else "", correction=correction)
