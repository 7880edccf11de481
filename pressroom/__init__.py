"""Pressroom: a brief and its sources in, a checked and illustrated article out. docs/commands.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pressroom.api import Pressroom, run
    from pressroom.checking import check
    from pressroom_agents.sources.intake import load_brief
    from specs.errors import BadInput, Blocked, Conflict, PressroomError, WouldDiscard

__all__ = [
    "BadInput",
    "Blocked",
    "Conflict",
    "Pressroom",
    "PressroomError",
    "WouldDiscard",
    "check",
    "load_brief",
    "run",
]

# Loaded on first use, because every command and every agent imports this package.
_HOMES = {
    "Pressroom": "pressroom.api",
    "run": "pressroom.api",
    "check": "pressroom.checking",
    "load_brief": "pressroom_agents.sources.intake",
    **dict.fromkeys(["BadInput", "Blocked", "Conflict", "PressroomError", "WouldDiscard"], "specs.errors"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pressroom' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
