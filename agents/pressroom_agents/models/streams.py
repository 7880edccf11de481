"""The HTTP client under the SDK's model classes. They ask for a whole reply, and it is gathered here from a stream.

A stream shows that a slow model is alive, and lets us hang up on a runaway. The SDK's own streaming would hide
keep-alive comments and why a reply ended, and builds typed events for every token.
"""

import json
import time
from collections.abc import AsyncIterator
from contextvars import ContextVar
from typing import Any

import httpx2
import openai

from pressroom_agents.models import failures
from pressroom_agents.models.diagnosis import diagnose
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure

THOUGHT_TOKENS = 40_000
_BYTES_A_TOKEN = 4
_ENDINGS = ("response.completed", "response.incomplete", "response.failed")

under_way: ContextVar[Exchange | None] = ContextVar("under_way", default=None)


class GatheringClient(openai.DefaultAsyncHttpxClient):
    """Fills in the exchange that is `under_way`. Any other request passes through untouched."""

    answered = False  # whether the server has ever answered as a model's server does

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if not (exchange := under_way.get()):
            return await super().send(request, **options)
        options["stream"] = True
        response = await super().send(request, **options)
        try:
            if not response.is_success:
                await response.aread()
                return response
            if "html" in response.headers.get("content-type", ""):
                raise Failure(failures.OUTAGE if self.answered else failures.NO_API, "it sent a web page")
            self.answered = True
            reader_class = _Responses if request.url.path.endswith("/responses") else _Completions
            reader = reader_class(exchange, response.headers)
            await reader.read(response)
            _require_whole(exchange)
            return httpx2.Response(200, json=reader.whole(), request=request)
        except (ValueError, TypeError, AttributeError, LookupError) as error:
            raise Failure(failures.OUTAGE, f"its answer is not a model's reply: {error}") from None
        finally:
            await response.aclose()


class _Listened(httpx2.AsyncByteStream):
    """Notes every byte, for comments that keep a connection open never become events."""

    def __init__(self, stream: Any, exchange: Exchange) -> None:
        self._stream, self._exchange = stream, exchange

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._exchange.heard = time.monotonic()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


class _Reader:
    def __init__(self, exchange: Exchange, headers: httpx2.Headers) -> None:
        self._exchange = exchange
        self._headers = headers  # Azure sends Retry-After with a 200, and the rate limit inside the stream
        self._bytes = 0
        self._opening = ""

    async def read(self, response: httpx2.Response) -> None:
        self._exchange.heard = time.monotonic()
        response.stream = _Listened(response.stream, self._exchange)
        if "event-stream" not in response.headers.get("content-type", ""):
            self._take_whole(json.loads(await response.aread()))
            return
        async for event in httpx2.EventSource(response):
            if event.data and event.data != "[DONE]":
                self._take_event(json.loads(event.data))

    def whole(self) -> dict[str, Any]:
        """The reply as the server would have sent it unstreamed."""
        raise NotImplementedError

    def _take_event(self, event: dict[str, Any]) -> None:
        raise NotImplementedError

    def _take_whole(self, body: dict[str, Any]) -> None:
        raise NotImplementedError

    def _write(self, piece: str = "", thought: str = "") -> None:
        exchange = self._exchange
        if piece or thought:
            exchange.worked = time.monotonic()
        if piece:
            exchange.pieces.append(piece)
        exchange.thought_tokens += -(-len(thought) // _BYTES_A_TOKEN)
        self._bytes += len(piece.encode(errors="replace"))
        self._opening = self._opening or piece.lstrip()[:1]
        # Unless the reply opens as JSON, it may open with reasoning.
        aloud = 0 if self._opening in "{`" else THOUGHT_TOKENS
        if self._bytes / _BYTES_A_TOKEN > exchange.most_tokens + aloud or exchange.thought_tokens > THOUGHT_TOKENS:
            raise Failure(failures.RUNAWAY, "It ran on far too long. Keep to the length asked for, and do not repeat.")

    def _count(self, usage: dict[str, Any] | None, sent_field: str, received_field: str) -> None:
        if usage and (sent := int(usage.get(sent_field) or 0)):
            # Gemini counts its thinking in the total alone.
            received = max(int(usage.get(received_field) or 0), int(usage.get("total_tokens") or 0) - sent)
            self._exchange.usage = sent, received


class _Completions(_Reader):
    def whole(self) -> dict[str, Any]:
        message = {"role": "assistant", "content": self._exchange.text}
        return {"id": "", "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}

    def _take_event(self, event: dict[str, Any]) -> None:
        if event.get("prompt_progress"):
            self._exchange.worked = time.monotonic()
        self._take(event, "delta")

    def _take_whole(self, body: dict[str, Any]) -> None:
        self._take(body, "message")

    def _take(self, chunk: dict[str, Any], part: str) -> None:
        exchange = self._exchange
        choice = (chunk.get("choices") or [{}])[0]
        if error := chunk.get("error") or choice.get("error"):
            raise diagnose(None, error, self._headers)
        self._count(chunk.get("usage"), "prompt_tokens", "completion_tokens")
        said = choice.get(part) or {}
        piece = said.get("content") or ""
        thought = said.get("reasoning_content") or said.get("reasoning") or ""
        if isinstance(piece, list):  # Mistral's reasoning models send typed parts
            exchange.worked = time.monotonic()
            piece = "".join(item.get("text", "") for item in piece)
        exchange.refusal += said.get("refusal") or ""
        exchange.finish_reason = choice.get("finish_reason") or exchange.finish_reason
        self._write(str(piece), thought)


class _Responses(_Reader):
    def whole(self) -> dict[str, Any]:
        content = [{"type": "output_text", "text": self._exchange.text, "annotations": []}]
        message = {"id": "", "type": "message", "role": "assistant", "status": "completed", "content": content}
        return {"id": "", "status": "completed", "output": [message]}

    def _take_event(self, event: dict[str, Any]) -> None:
        kind = event.get("type", "")
        if kind == "error" or event.get("error"):
            raise diagnose(None, event.get("error") or event, self._headers)
        if kind in _ENDINGS:
            self._take_whole(event["response"])
        elif kind == "response.output_text.delta":
            self._write(event["delta"])
        elif kind in ("response.reasoning_text.delta", "response.reasoning_summary_text.delta"):
            self._write(thought=event["delta"])

    def _take_whole(self, body: dict[str, Any]) -> None:
        exchange = self._exchange
        self._count(body.get("usage"), "input_tokens", "output_tokens")
        if error := body.get("error"):
            raise diagnose(None, error, self._headers)
        # Any message before the last is the model's commentary on its work.
        for message in [item for item in body["output"] if item["type"] == "message"][-1:]:
            exchange.pieces = [part.get("text", "") for part in message["content"]]
            exchange.refusal = "".join(part.get("refusal", "") for part in message["content"])
        reason = (body.get("incomplete_details") or {}).get("reason")
        if body["status"] == "completed":
            exchange.finish_reason = "stop"
        elif reason == "max_output_tokens":
            exchange.finish_reason = "length"
        else:
            exchange.finish_reason = reason or "error"


def _require_whole(exchange: Exchange) -> None:
    if exchange.refusal or (exchange.finish_reason or "").startswith("content_filter"):
        raise Failure(failures.REFUSAL, exchange.refusal or "the provider's content filter stopped it")
    if exchange.finish_reason == "length":
        raise Failure(failures.TRUNCATED, "It reached the length limit. Be more concise.")
    if exchange.finish_reason in ("error", "abort"):  # vLLM aborts its calls when it is paused
        raise Failure(failures.OUTAGE, "the reply broke off")
    if not exchange.text.strip():
        raise Failure(failures.EMPTY)
