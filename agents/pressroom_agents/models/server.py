"""The HTTP side of an OpenAI-compatible server. Whatever goes wrong leaves here as a Failure, and is never retried."""

import asyncio
import base64
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx2
import openai

from pressroom_agents.models import failures, hosts
from pressroom_agents.models.diagnosis import diagnose
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure
from pressroom_agents.models.streams import GatheringClient, under_way
from pressroom_agents.runtime.settings import Settings

CONNECT_SECONDS = 10
_ANTHROPIC_VERSION = "2023-06-01"
_ANTHROPIC_LONGEST_PAGE = 1000
_NO_KEY = "none is set; a key in the shell is not sent to an address that only .env names"


def media_type(image: bytes) -> str:
    return "image/png" if image.startswith(b"\x89PNG") else "image/jpeg"


class Server:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # Silence is timed by SilenceTimer, which knows of other calls in the server's queue.
        timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
        self._http = GatheringClient()
        with self._failures():
            self.client = openai.AsyncOpenAI(
                base_url=hosts.base_url(settings),
                api_key=settings.api_key or "none",
                max_retries=0,
                timeout=timeout,
                http_client=self._http,
            )

    def load_images_api(self) -> None:
        """Blocking: the client imports each API at its first use."""
        _ = self.client.images

    async def close(self) -> None:
        await self.client.close()

    @contextmanager
    def asking(self, exchange: Exchange) -> Iterator[None]:
        """What `client` sends within the block fills in the exchange."""
        token = under_way.set(exchange)
        try:
            with self._paid_for(exchange):
                yield
        finally:
            under_way.reset(token)

    async def paint(self, prompt: str, references: Sequence[bytes], exchange: Exchange) -> bytes:
        images, model = self.client.images, exchange.model
        # GPT Image models always send the bytes, and refuse to be asked for them.
        encoding: Any = openai.omit if "gpt-image" in model or hosts.is_openai(self._settings) else "b64_json"
        files = [(f"{n}.{media_type(photo)[6:]}", photo, media_type(photo)) for n, photo in enumerate(references, 1)]
        with self._paid_for(exchange):
            if files:
                image = files if len(files) > 1 else files[0]
                reply = await images.edit(model=model, prompt=prompt, image=image, response_format=encoding)
            else:
                reply = await images.generate(model=model, prompt=prompt, response_format=encoding)
        self._http.answered = True
        if usage := getattr(reply, "usage", None):
            exchange.usage = usage.input_tokens or 0, usage.output_tokens or 0
        return await asyncio.to_thread(_picture, reply)

    async def models(self) -> object:
        if not hosts.is_anthropic(self._settings):
            return await self.get("/models")
        # Its list belongs to its own API, which takes the key in another header and sends 20 models unless asked.
        headers: dict[str, Any] = {
            "Authorization": openai.omit,
            "x-api-key": self.client.api_key,
            "anthropic-version": _ANTHROPIC_VERSION,
        }
        return await self.get("/models", {"headers": headers, "params": {"limit": _ANTHROPIC_LONGEST_PAGE}})

    async def get(self, path: str, options: openai.RequestOptions | None = None) -> object:
        self._need_key()
        with self._failures():
            return await self.client.get(path, cast_to=object, options=options or {})

    async def post(self, path: str, body: dict[str, Any]) -> object:
        self._need_key()
        with self._failures():
            return await self.client.post(path, body=body, cast_to=object)

    @contextmanager
    def _paid_for(self, exchange: Exchange) -> Iterator[None]:
        try:
            self._need_key()
            with self._failures():
                yield
        except Failure as failure:
            # The Responses API opens its stream before it says that it is too busy.
            exchange.turned_away = not exchange.heard or (failure.kind.overload and not exchange.worked)
            raise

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
            failure = diagnose(error.status_code, error.body, error.response.headers)
            if failure.kind is failures.BAD_KEY and not self._settings.api_key:
                failure.detail = _NO_KEY
            raise failure from None
        except httpx2.InvalidURL:
            raise Failure(failures.NO_API, "it is not a URL") from None
        except (openai.APIConnectionError, httpx2.RequestError, json.JSONDecodeError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else error
            if isinstance(cause, httpx2.UnsupportedProtocol):
                raise Failure(failures.NO_API, "it must start with http:// or https://") from None
            # A server that has answered before is probably restarting, and is given longer.
            absent = isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError)
            kind = failures.UNREACHABLE if absent and not self._http.answered else failures.OUTAGE
            raise Failure(
                kind, f"{self.client.base_url.netloc.decode()}: {str(cause) or type(cause).__name__}"
            ) from None


def _picture(reply: Any) -> bytes:
    from PIL import Image

    try:
        data = base64.b64decode(reply.data[0].b64_json)
        Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"]).load()
    except (AttributeError, LookupError, TypeError, ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        raise Failure(failures.NO_PICTURE, "the reply holds no whole PNG, JPEG or WebP as b64_json") from None
    return data
