"""The HTTP side of an OpenAI-compatible server. Whatever goes wrong leaves here as a Failure, and is never retried."""

import asyncio
import base64
import io
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx2
import openai

from pressroom_agents.models import failures
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure
from pressroom_agents.runtime.settings import Settings

OPENAI = "https://api.openai.com/v1"
THOUGHT_TOKENS = 40_000


def media_type(image: bytes) -> str:
    return "image/png" if image.startswith(b"\x89PNG") else "image/jpeg"


class Server:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._answered = False
        # Silence is timed by SilenceTimer, which knows of other calls in the server's queue.
        timeout = httpx2.Timeout(None, connect=10)
        with self._failures():
            self._client = openai.AsyncOpenAI(
                base_url=settings.base_url or OPENAI, api_key=settings.api_key or "none", max_retries=0, timeout=timeout
            )

    def load_images_api(self) -> None:
        """Blocking: the client imports each API at its first use."""
        _ = self._client.images

    async def close(self) -> None:
        await self._client.close()

    async def chat(self, body: dict[str, Any], exchange: Exchange, most_tokens: int) -> None:
        """Reads the reply into `exchange` as plain JSON: typed events would cost more CPU than all the rest."""
        self._need_key()
        with self._failures():
            response = await self._client.post("/chat/completions", body=body, cast_to=httpx2.Response, stream=True)
            try:
                kind = response.headers.get("content-type", "")
                if "html" in kind:
                    raise Failure(failures.OUTAGE if self._answered else failures.NO_API, "it sent a web page")
                self._answered = True
                if "event-stream" in kind:
                    await _read_stream(response, exchange, most_tokens)
                else:
                    _take(json.loads(await response.aread()), "message", exchange)
            except (ValueError, TypeError, AttributeError, LookupError) as error:
                raise Failure(failures.OUTAGE, f"its answer is not a chat completion: {error}") from None
            finally:
                await response.aclose()

    async def paint(self, prompt: str, references: Sequence[bytes], exchange: Exchange) -> bytes:
        self._need_key()
        images, model = self._client.images, exchange.model
        # GPT Image models always send the bytes, and refuse to be asked for them.
        encoding: Any = openai.omit if "gpt-image" in model else "b64_json"
        files = [(f"{n}.{media_type(photo)[6:]}", photo, media_type(photo)) for n, photo in enumerate(references, 1)]
        with self._failures():
            if files:
                image = files if len(files) > 1 else files[0]
                fidelity: Any = "high" if model in ("gpt-image-1", "gpt-image-1.5") else openai.omit
                reply = await images.edit(
                    model=model, prompt=prompt, image=image, response_format=encoding, input_fidelity=fidelity
                )
            else:
                reply = await images.generate(model=model, prompt=prompt, response_format=encoding)
        self._answered, exchange.heard = True, time.monotonic()
        if usage := getattr(reply, "usage", None):
            exchange.usage = usage.input_tokens or 0, usage.output_tokens or 0
        return await asyncio.to_thread(_picture, reply)

    async def models(self) -> list[str]:
        self._need_key()
        with self._failures():
            listed = await self._client.get("/models", cast_to=object)
        return [entry.get("id", "") for entry in listed.get("data") or []] if isinstance(listed, dict) else []

    def _need_key(self) -> None:
        key = self._settings.api_key or ""
        if not (key.isascii() and key.isprintable()):
            raise Failure(failures.BAD_KEY, "it has a character that no key has")
        if not key and not self._settings.base_url:
            raise Failure(failures.BAD_KEY, "none is set; a local server needs OPENAI_BASE_URL instead")

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise _refused(error.status_code, error.body, error.response.headers) from None
        except httpx2.InvalidURL:
            raise Failure(failures.NO_API, "it is not a URL") from None
        except (openai.APIConnectionError, httpx2.RequestError, json.JSONDecodeError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else error
            if isinstance(cause, httpx2.UnsupportedProtocol):
                raise Failure(failures.NO_API, "it must start with http:// or https://") from None
            # A server that has answered before is probably restarting, and is given longer.
            absent = isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError)
            kind = failures.UNREACHABLE if absent and not self._answered else failures.OUTAGE
            raise Failure(
                kind, f"{self._client.base_url.netloc.decode()}: {str(cause) or type(cause).__name__}"
            ) from None


def _refused(status: int, error: object, headers: Any) -> Failure:
    if isinstance(error, list) and error:  # as Gemini sends it
        error = error[0].get("error") if isinstance(error[0], dict) else error[0]
    fields = error if isinstance(error, dict) else {"message": error or ""}
    code = " ".join(str(fields.get(name) or "") for name in ("code", "type", "param"))
    return failures.classify(status, str(fields.get("message", fields)), code, headers)


async def _read_stream(response: httpx2.Response, exchange: Exchange, most_tokens: int) -> None:
    """Hanging up bounds a runaway reply. A token limit would not do: it counts reasoning, and has two names."""
    written, opening = 0, ""
    async for event in httpx2.EventSource(response):
        if not event.data or event.data == "[DONE]":
            continue
        piece = _take(json.loads(event.data), "delta", exchange)
        opening = opening or piece.lstrip()[:1]
        written += len(piece.encode(errors="replace"))
        aloud = 0 if opening in "{`" else THOUGHT_TOKENS  # unless the reply opens as JSON, it may open with reasoning
        if written / 4 > most_tokens + aloud or exchange.thought_tokens > THOUGHT_TOKENS:
            raise Failure(failures.RUNAWAY, "It ran on far too long. Keep to the length asked for, and do not repeat.")


def _take(chunk: dict[str, Any], part: str, exchange: Exchange) -> str:
    if error := chunk.get("error"):
        status = error.get("code") if isinstance(error, dict) else None
        raise _refused(status if isinstance(status, int) else 500, error, {})
    if (usage := chunk.get("usage")) and usage.get("prompt_tokens"):
        exchange.usage = int(usage["prompt_tokens"]), int(usage.get("completion_tokens") or 0)
    choice = (chunk.get("choices") or [{}])[0]
    said = choice.get(part) or {}
    piece = said.get("content") or ""
    if isinstance(piece, list):  # Mistral's reasoning models send typed parts
        piece = "".join(item.get("text", "") for item in piece)
    thought = said.get("reasoning_content") or said.get("reasoning") or ""
    exchange.pieces.append(str(piece))
    exchange.thought_tokens += (len(thought) + 3) // 4
    exchange.refusal += said.get("refusal") or ""
    exchange.finish_reason = choice.get("finish_reason") or exchange.finish_reason
    if said.get("content") or thought or exchange.finish_reason:
        exchange.heard = time.monotonic()
    return str(piece)


def _picture(reply: Any) -> bytes:
    from PIL import Image

    try:
        data = base64.b64decode(reply.data[0].b64_json)
        Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"]).load()
    except (AttributeError, LookupError, TypeError, ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        raise Failure(failures.NO_PICTURE, "the reply holds no whole PNG, JPEG or WebP as b64_json") from None
    return data
