"""What is put to a chat model: a prompt cut to fit, and after a bad reply, what was wrong with it."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Generic

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from pressroom_agents.models.failures import REJECTED, UNREADABLE, Failure
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.reply import T
from pressroom_agents.models.tokens import IMAGE_TOKENS, estimate_tokens
from specs.brief import digest


class _Lean(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


@cache
def schema_of(output: type[BaseModel]) -> str:
    """Without titles, defaults and docstrings, which every call would pay for. A field's description stays."""
    schema = output.model_json_schema(schema_generator=_Lean)
    for definition in [schema, *schema.get("$defs", {}).values()]:
        definition.pop("title", None)
        definition.pop("description", None)
    return json.dumps(schema, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Question(Generic[T]):
    model: str
    prompt: Prompt
    output: type[T]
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

    def fits(self, context: int) -> bool:
        return self.size + min(self.prompt.reply_tokens, context // 2) <= context

    def shorter(self) -> "Question[T] | None":
        if self.earlier:
            return replace(self, earlier="")
        prompt = self.prompt.shorter()
        return replace(self, prompt=prompt) if prompt else None

    def fitted(self, context: int) -> "Question[T]":
        """Short enough for the context, or else as short as it gets."""
        question = self
        while not question.fits(context) and (shorter := question.shorter()):
            question = shorter
        return question

    def corrected(self, failure: Failure, reply: str) -> "Question[T]":
        correction = f"Your last reply could not be used. {failure.detail}\nSend the whole JSON object, corrected."
        return replace(self, earlier=reply if failure.kind in (UNREADABLE, REJECTED) else "", correction=correction)
