"""One question, run once as an Agents SDK agent with a typed output, on the SDK's model class for the server's API."""

import asyncio
import base64
import json
import logging
import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import anyio
import httpx2
import openai
from agents import (
    Agent,
    AgentOutputSchemaBase,
    ModelSettings,
    OpenAIChatCompletionsModel,
    OpenAIResponsesModel,
    RunConfig,
    Runner,
    UserError,
    set_tracing_disabled,
)
from agents.strict_schema import ensure_strict_json_schema
from openai.types.shared import Reasoning
from pydantic import BaseModel

from pressroom_agents.models import failures, hosts
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure
from pressroom_agents.models.features import Features, Form
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.question import Question
from pressroom_agents.models.reply import T, read_reply
from pressroom_agents.models.schema import (
    closed,
    has_bounds,
    has_optional_fields,
    nullable_schema_of,
    schema_of,
    unbounded,
)
from pressroom_agents.models.server import Server, media_type
from pressroom_agents.models.tokens import MODEST_CONTEXT
from pressroom_agents.runtime.settings import Settings

STEADY_TEMPERATURE = 0.1

set_tracing_disabled(True)  # or the SDK would upload every prompt to OpenAI
logging.getLogger("openai.agents").setLevel(logging.CRITICAL)  # the gateway logs each failure, with its cause


class _Output(AgentOutputSchemaBase):
    """Strict mode needs every field. OpenAI enforces nothing without it; other servers do, and can reply less."""

    def __init__(self, output: type[BaseModel], short_lists: bool, always_strict: bool) -> None:
        self._output = output
        self._schema, self._strict = closed(json.loads(schema_of(output, short_lists))), False
        with suppress(UserError):  # such as a dict with free keys
            if not has_optional_fields(self._schema):
                self._schema, self._strict = ensure_strict_json_schema(self._schema), True
            elif always_strict:
                self._schema, self._strict = ensure_strict_json_schema(nullable_schema_of(output)), True
        self.has_bounds = has_bounds(self._schema)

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


_output = lru_cache(maxsize=256)(_Output)


class Asker:
    """Remembers what each model's server turned out to lack, and leaves that out from then on."""

    def __init__(self, server: Server, settings: Settings, name: str) -> None:
        self._server, self._settings, self._name = server, settings, name
        self._features: defaultdict[str, Features] = defaultdict(partial(Features, settings))

    async def ask(self, question: Question[T], exchange: Exchange) -> tuple[T, str]:
        """The reply as a value and as clean JSON."""
        features, name = self._features[question.model], question.output.__name__
        bounded = _output(question.output, question.short_lists, False).has_bounds
        form = features.form(name, room=question.context.tokens - question.size, bounded=bounded)
        try:
            with self._server.asking(exchange):
                return await _run(self._name, self._server.client, question, form, self._settings)
        except Failure as failure:
            if failure.kind in (failures.UNREADABLE, failures.EMPTY) and exchange.heard and not exchange.finish_reason:
                # Ollama ends the stream without a word when its runner dies.
                raise Failure(failures.OUTAGE, "the reply broke off") from None
            if _was_cut_off(failure, exchange, question):
                features.note_cut_off()
            elif features.do_without(failure, form, name):
                raise Failure(failures.UNSUPPORTED, failure.detail) from None
            raise

    async def ask_in_time(self, question: Question[T], exchange: Exchange) -> T:
        """For a command that has no job, and so no gateway to watch the time."""
        seconds = self._settings.timeout_seconds
        try:
            async with asyncio.timeout(seconds):
                reply, _ = await self.ask(question, exchange)
        except TimeoutError:
            raise Failure(failures.STALL, f"no whole reply in {seconds:g} s") from None
        return reply


def rehearse(settings: Settings) -> None:
    """Blocking. The SDK and its client each load more at their first use, which no job should wait for."""

    class Nothing(BaseModel):
        pass

    async def refused() -> None:
        transport = httpx2.MockTransport(lambda request: httpx2.Response(400))
        async with openai.AsyncOpenAI(api_key="none", http_client=httpx2.AsyncClient(transport=transport)) as client:
            question = Question("none", Prompt("pressroom_agents.models", "probe", {}), Nothing)
            with suppress(openai.BadRequestError):
                await _run("rehearsal", client, question, Features(settings).form("", 1), settings)

    anyio.run(refused)


def _was_cut_off(failure: Failure, exchange: Exchange, question: Question[T]) -> bool:
    """By a limit on the output, not by the context. Groq reports it as a reply that failed its check."""
    stopped_early = failure.kind is failures.TRUNCATED or (failure.kind is failures.UNREADABLE and exchange.turned_away)
    return stopped_early and not question.filled_context(exchange)


async def _run(
    name: str, client: openai.AsyncOpenAI, question: Question[T], form: Form, settings: Settings
) -> tuple[T, str]:
    responses = "responses" in form
    output = _output(question.output, question.short_lists, responses)
    instructions = question.instructions
    # OpenAI shows its models the schema. Other servers enforce it unseen, as a grammar, or ignore it.
    sent_whole = "json_schema" in form and ("bounds" in form or not output.has_bounds)
    if not (responses and sent_whole):
        instructions += "\n\n" + _about_schema(output.name(), question)
    model_class = OpenAIResponsesModel if responses else OpenAIChatCompletionsModel
    agent = Agent[None](
        name=name,
        instructions=instructions,
        model=model_class(question.model, client),
        model_settings=_model_settings(question, form, output, settings),
        output_type=output,
    )
    items = _items(question)
    if responses and "json_object" in form:  # which is refused unless the input itself says "JSON"
        items.append({"role": "user", "content": "Reply in JSON."})
    result = await Runner.run(agent, items, max_turns=1, run_config=RunConfig(tracing_disabled=True))
    answer: tuple[T, str] = result.final_output
    return answer


def _about_schema(name: str, question: Question[T]) -> str:
    variables = {"name": name, "schema": schema_of(question.output, question.short_lists)}
    return Prompt("pressroom_agents.models", "schema", variables).instructions


def _model_settings(question: Question[T], form: Form, output: _Output, settings: Settings) -> ModelSettings:
    body = _reply_format(form, output)
    limit = form.output_tokens
    if "stream" in form:
        body["stream"] = True
    if "stream_options" in form:
        body["stream_options"] = {"include_usage": True}
    if "stream" in form and question.context.llama_cpp:
        body["return_progress"] = True
    if "chat" in form and "max_completion_tokens" in form:
        body["max_completion_tokens"], limit = limit, None
    effort: Any = settings.reasoning_effort
    # Large reasoning models refuse a temperature.
    is_steady = question.prompt.steady and question.context.tokens <= MODEST_CONTEXT and not hosts.is_openai(settings)
    return ModelSettings(
        temperature=STEADY_TEMPERATURE if is_steady else None,
        max_tokens=limit,
        reasoning=Reasoning(effort=effort) if "effort" in form else None,
        # OpenAI keeps every request for a month unless it is told not to. Some other servers refuse the field.
        store=False if "responses" in form or hosts.is_openai(settings) else None,
        extra_body=body,
    )


def _reply_format(form: Form, output: _Output) -> dict[str, Any]:
    """In place of the SDK's, which is always a schema and always has the same name."""
    enforced = output.json_schema() if "bounds" in form else unbounded(output.json_schema())
    schema = {"name": output.name(), "strict": output.is_strict_json_schema(), "schema": enforced}
    field = "text" if "responses" in form else "response_format"
    wanted: dict[str, Any]
    if "json_schema" in form:
        wanted = {"type": "json_schema", **(schema if "responses" in form else {"json_schema": schema})}
    elif "json_object" in form:
        wanted = {"type": "json_object"}
    else:
        return {field: openai.omit}
    return {field: {"format": wanted} if "responses" in form else wanted}


def _items(question: Question[T]) -> list[Any]:
    text = question.input
    if question.correction and not question.earlier:  # many chat templates refuse two user turns in a row
        text += f"\n\n{question.correction}"
    urls = [f"data:{media_type(image)};base64,{base64.b64encode(image).decode()}" for image in question.prompt.images]
    pictures = [{"type": "input_image", "image_url": url, "detail": "auto"} for url in urls]
    items = [{"role": "user", "content": [{"type": "input_text", "text": text}, *pictures] if urls else text}]
    if question.earlier:
        items += [{"role": "assistant", "content": question.earlier}, {"role": "user", "content": question.correction}]
    return items
