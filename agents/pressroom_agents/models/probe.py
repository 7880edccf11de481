"""For `pressroom doctor`: whether each configured model answers. It costs a few dozen tokens, and paints nothing."""

import asyncio
import io
import time
from typing import TYPE_CHECKING

from pydantic import BaseModel

from pressroom_agents.models import failures
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure
from pressroom_agents.models.listing import context_of, is_named, listed_models
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.question import Question
from pressroom_agents.runtime.settings import Settings

if TYPE_CHECKING:
    from pressroom_agents.models.agent import Asker
    from pressroom_agents.models.server import Server


class Readiness(BaseModel):
    ready: bool


async def probe(settings: Settings) -> list[tuple[str, bool, str]]:
    """What was tried, whether it worked, and a line about it. Empty where no model is configured."""
    chat = [("model", model) for model in dict.fromkeys(settings.models.values())]
    vision = [("vision model", settings.vision_model)] if settings.vision_model else []
    image = [("image model", settings.image_model)] if settings.live_images else []
    return [await _probe(use, model, settings) for use, model in [*chat, *vision, *image]]


async def _probe(use: str, model: str, settings: Settings) -> tuple[str, bool, str]:
    from pressroom_agents.models.agent import Asker
    from pressroom_agents.models.server import Server

    what, started = f"{use} {model}", time.monotonic()
    try:
        server = Server(settings)
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                if use == "image model":
                    return what, True, await _listed(server, model)
                context = await context_of(server, settings, model)
                await _answers(Asker(server, settings, "doctor"), model, [_swatch()] if use == "vision model" else [])
        except TimeoutError:
            raise Failure(failures.STALL, f"no whole reply in {settings.timeout_seconds:g} s") from None
        finally:
            await server.close()
    except Failure as failure:
        return what, False, failure.explained(model, settings)
    seconds = time.monotonic() - started
    return what, True, f"answered in {seconds:.1f} s; prompts are fitted to {context.tokens:,} tokens"


async def _answers(asker: "Asker", model: str, images: list[bytes]) -> None:
    question = Question(model, Prompt("pressroom_agents.models", "probe", {}, images=images), Readiness)
    tries = failures.Tries()
    while True:
        try:
            await asker.ask(question, Exchange(model, "", 0))
            return
        except Failure as failure:
            # Only what the gateway would mend at once. A person is waiting.
            if failure.kind not in (failures.UNSUPPORTED, failures.UNREADABLE) or tries.pause_after(failure) is None:
                raise


async def _listed(server: "Server", model: str) -> str:
    if (listed := await listed_models(server)) and not any(is_named(name, model) for name in listed):
        raise Failure(failures.NO_MODEL)
    return "the server lists it; no picture was made" if listed else "the server lists no models; no picture was made"


def _swatch() -> bytes:
    from PIL import Image

    Image.new("RGB", (64, 64), "white").save(out := io.BytesIO(), "PNG")
    return out.getvalue()
