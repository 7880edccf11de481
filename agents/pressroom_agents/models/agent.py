"""One question, run once as an Agents SDK agent with a typed output, over Chat Completions."""

import base64
import json
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, NoReturn

import anyio
from agents import (
    Agent,
    AgentOutputSchemaBase,
    Model,
    ModelResponse,
    RunConfig,
    Runner,
    Usage,
    UserError,
    set_tracing_disabled,
)
from agents.models.chatcmpl_converter import Converter
from agents.strict_schema import ensure_strict_json_schema
from openai.types.responses import ResponseOutputMessage, ResponseOutputText
from pydantic import BaseModel

from pressroom_agents.models import failures
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure
from pressroom_agents.models.question import Question, schema_of
from pressroom_agents.models.reply import T, read_reply
from pressroom_agents.models.server import Server, media_type

set_tracing_disabled(True)  # or the SDK would upload every prompt to OpenAI

# What a request can do without, and the words in which servers turn each down.
_FEATURES = {
    "stream_options": re.compile(r"stream_options|include_usage", re.I),
    "json_schema": re.compile(r"response.format|schema|structured.output|grammar|guided", re.I),
    "json_object": re.compile(r"response.format|json.(object|mode)", re.I),
    "stream": re.compile(r"\bstream(ing)?\b", re.I),
}
_OBEDIENCE = "obedience"  # lacked by a server that takes a schema and ignores it


class _Output(AgentOutputSchemaBase):
    def __init__(self, output: type[BaseModel]) -> None:
        self._output = output
        try:
            self._schema, self._strict = ensure_strict_json_schema(json.loads(schema_of(output))), True
        except UserError:  # such as a dict with free keys
            self._schema, self._strict = json.loads(schema_of(output)), False

    def is_plain_text(self) -> bool:
        return False

    def name(self) -> str:
        return re.sub(r"\W", "_", self._output.__name__, flags=re.A)[:64]

    def json_schema(self) -> dict[str, Any]:
        return self._schema

    def is_strict_json_schema(self) -> bool:
        return self._strict

    def validate_json(self, json_str: str) -> tuple[BaseModel, str]:
        try:
            return read_reply(json_str, self._output)
        except ValueError as error:
            raise Failure(failures.UNREADABLE, str(error)) from None


_output = cache(_Output)


class _Model(Model):
    """The SDK's own adapter hides why a reply ended, and builds typed events for every token that it streams."""

    def __init__(self, complete: Callable[[list[Any]], Awaitable[str]]) -> None:
        self._complete = complete

    async def get_response(self, system_instructions: str | None, input: Any, *_: Any, **__: Any) -> ModelResponse:
        system = [{"role": "system", "content": system_instructions}] if system_instructions else []
        text = await self._complete([*system, *Converter.items_to_messages(input)])
        content = ResponseOutputText(type="output_text", text=text, annotations=[])
        message = ResponseOutputMessage(id="", type="message", role="assistant", status="completed", content=[content])
        return ModelResponse(output=[message], usage=Usage(), response_id=None)

    def stream_response(self, *_: Any, **__: Any) -> NoReturn:
        raise UserError("A reply is used only once it is whole, so run the agent with Runner.run.")


async def _run(name: str, instructions: str, items: list[Any], model: _Model, output: _Output) -> Any:
    agent = Agent[None](name=name, instructions=instructions, model=model, output_type=output)
    return (await Runner.run(agent, items, max_turns=1, run_config=RunConfig(tracing_disabled=True))).final_output


def rehearse() -> None:
    """Blocking. The SDK and the HTTP client each load more at their first use, which no job should wait for."""

    class Nothing(BaseModel):
        pass

    async def complete(messages: list[Any]) -> str:
        return "{}"

    anyio.run(_run, "rehearsal", "", [{"role": "user", "content": ""}], _Model(complete), _Output(Nothing))


class Asker:
    """Remembers what each model's server turned out to lack, and leaves that out from then on."""

    def __init__(self, server: Server, name: str) -> None:
        self._server, self._name = server, name
        self._lacks: defaultdict[str, set[str]] = defaultdict(set)

    async def ask(self, question: Question[T], exchange: Exchange) -> tuple[T, str]:
        """The reply as a value and as clean JSON."""
        output, lacks = _output(question.output), self._lacks[question.model]
        features = {name for name in _FEATURES if name not in lacks}
        features -= {"json_object"} if "json_schema" in features else set()
        features -= set() if "stream" in features else {"stream_options"}
        instructions = question.instructions
        if lacks & {"json_schema", _OBEDIENCE}:
            instructions += (
                f"\n\nReply with one JSON object and nothing else. It must match the JSON schema `{output.name()}`:\n"
                + schema_of(question.output)
            )

        async def complete(messages: list[Any]) -> str:
            body = {"model": question.model, "messages": messages, **_options(features, output)}
            await self._server.chat(body, exchange, most_tokens=4000 + 4 * question.prompt.reply_tokens)
            return _whole_text(exchange)

        try:
            answer: tuple[T, str] = await _run(self._name, instructions, _items(question), _Model(complete), output)
        except Failure as failure:
            if failure.kind is failures.UNREADABLE:
                lacks.add(_OBEDIENCE)
            elif lacking := _turned_down(failure, features):
                lacks.add(lacking)
                raise Failure(failures.UNSUPPORTED, failure.detail) from None
            raise
        return answer


def _turned_down(failure: Failure, features: set[str]) -> str | None:
    # Some servers turn a feature down with a 500, but the 500 of a broken stream says "stream" too.
    outright = failure.kind is failures.BAD_REQUEST or (
        failure.kind is failures.OUTAGE and re.search(r"support|implement|grammar|schema", failure.detail)
    )
    named = (name for name, words in _FEATURES.items() if name in features and words.search(failure.detail))
    return next(named, None) if outright else None


def _options(features: set[str], output: _Output) -> dict[str, Any]:
    schema = {"name": output.name(), "strict": output.is_strict_json_schema(), "schema": output.json_schema()}
    options: dict[str, tuple[str, Any]] = {
        "json_schema": ("response_format", {"type": "json_schema", "json_schema": schema}),
        "json_object": ("response_format", {"type": "json_object"}),
        "stream": ("stream", True),
        "stream_options": ("stream_options", {"include_usage": True}),
    }
    return dict(option for name, option in options.items() if name in features)


def _items(question: Question[T]) -> list[Any]:
    text = question.input
    if question.correction and not question.earlier:  # many chat templates refuse two user turns in a row
        text += f"\n\n{question.correction}"
    urls = [f"data:{media_type(image)};base64,{base64.b64encode(image).decode()}" for image in question.prompt.images]
    parts = [{"type": "input_text", "text": text}, *({"type": "input_image", "image_url": url} for url in urls)]
    items = [{"role": "user", "content": parts if urls else text}]
    if question.earlier:
        items += [{"role": "assistant", "content": question.earlier}, {"role": "user", "content": question.correction}]
    return items


def _whole_text(exchange: Exchange) -> str:
    if exchange.refusal or (exchange.finish_reason or "").startswith("content_filter"):
        raise Failure(failures.REFUSAL, exchange.refusal or "the provider's content filter stopped it")
    if exchange.finish_reason == "length":
        raise Failure(failures.TRUNCATED, "It reached the length limit. Be more concise.")
    if exchange.finish_reason == "error":
        raise Failure(failures.OUTAGE, "the reply broke off")
    if not (text := exchange.text).strip():
        raise Failure(failures.EMPTY)
    return text
