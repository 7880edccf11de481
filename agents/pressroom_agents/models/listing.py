"""What a server says about one of its models."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pressroom_agents.models import hosts
from pressroom_agents.models.failures import Failure
from pressroom_agents.models.tokens import context_tokens
from pressroom_agents.runtime.settings import Settings

if TYPE_CHECKING:
    from pressroom_agents.models.server import Server

LISTING_SECONDS = 10
_CONTEXT_FIELDS = (
    "n_ctx",  # llama.cpp, under `meta`
    "max_model_len",  # vLLM
    "context_length",  # OpenRouter, Together; Ollama's running models
    "context_window",  # Groq
    "max_context_length",  # Mistral
    "max_input_tokens",  # Anthropic
)


@dataclass(frozen=True)
class Context:
    tokens: int
    origin: Literal["setting", "server", "guess"]
    llama_cpp: bool = False  # which can report its progress through a long prompt


async def context_of(server: "Server", settings: Settings, model: str) -> Context:
    """A server that cannot be asked leaves the guess. If it is really down, the call that follows will say so."""
    entry: dict[str, Any] = {}
    if not hosts.is_openai(settings):  # whose list gives no sizes
        with suppress(Failure, TimeoutError):
            entry = await _entry(server, settings, model)
    llama_cpp = entry.get("owned_by") == "llamacpp"
    if settings.context_tokens:
        return Context(settings.context_tokens, "setting", llama_cpp)
    if told := _size_in(entry):
        return Context(told, "server", llama_cpp)
    return Context(context_tokens(settings, model), "guess", llama_cpp)


async def listed_models(server: "Server") -> list[str]:
    async with asyncio.timeout(LISTING_SECONDS):
        return [str(entry.get("id")) for entry in _entries(await server.models(), "data")]


def is_named(listed: object, model: str) -> bool:
    """Ollama adds a tag to a bare name, and Gemini a prefix. OpenRouter does not list its routing suffixes."""
    unrouted = model.removesuffix(":nitro").removesuffix(":floor")
    return listed in (unrouted, f"{model}:latest", f"models/{model}")


async def _entry(server: "Server", settings: Settings, model: str) -> dict[str, Any]:
    root = hosts.base_url(settings).removesuffix("/v1")
    if hosts.is_local_ollama(settings, model):
        # Its context depends on the machine, and is known once the model is loaded, which an empty request does.
        async with asyncio.timeout(settings.timeout_seconds):
            await server.post(f"{root}/api/generate", {"model": model, "stream": False})
            return _named(_entries(await server.get(f"{root}/api/ps"), "models"), model)
    async with asyncio.timeout(LISTING_SECONDS):
        if hosts.is_lm_studio(settings):
            # Its `max_context_length` is what the model could be loaded with, not what it was.
            entry = _named(_entries(await server.get(f"{root}/api/v0/models"), "data"), model)
            return {"context_length": entry.get("loaded_context_length")}
        entries = _entries(await server.models(), "data")
    if len(entries) == 1 and entries[0].get("owned_by") == "llamacpp":  # which answers to any name
        return entries[0]
    return _named(entries, model)


def _entries(listing: object, field: str) -> list[dict[str, Any]]:
    found = listing.get(field) if isinstance(listing, dict) else listing
    return [entry for entry in found if isinstance(entry, dict)] if isinstance(found, list) else []


def _named(entries: list[dict[str, Any]], model: str) -> dict[str, Any]:
    return next((entry for entry in entries if is_named(entry.get("id") or entry.get("name"), model)), {})


def _size_in(entry: dict[str, Any]) -> int | None:
    if isinstance(entry.get("meta"), dict):
        entry = entry | entry["meta"]
    sizes = (entry.get(name) for name in _CONTEXT_FIELDS)
    return next((size for size in sizes if isinstance(size, int) and size > 0), None)
