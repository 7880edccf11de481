"""How much a model can read at once, and how much of that a text takes."""

from pressroom_agents.models import hosts
from pressroom_agents.runtime.settings import Settings

IMAGE_TOKENS = 1000
SMALL_CONTEXT = 8192  # a model with no more than this is held to short lists
MODEST_CONTEXT = 32_768  # a model with more is taken to be an able one
_SILENT_SERVER_CONTEXT = 4096
_HOSTED_CONTEXT = 128_000
_OPENAI_CONTEXT = 256_000
_DIGITS = b"0123456789"


def estimate_tokens(text: str) -> int:
    """On the high side for any tokenizer: a token is 3.6 letters, one digit, or 0.8 of a Chinese character."""
    plain = text.encode("ascii", errors="ignore")
    digits = len(plain) - len(plain.translate(None, _DIGITS))
    return round((len(plain) - digits) / 3.6 + digits + (len(text) - len(plain)) * 1.25)


def context_tokens(settings: Settings, model: str = "") -> int:
    """The most that a prompt and its reply may take together, by the setting or else by a guess.

    A task asks `Work.context_tokens`, which prefers the server's own word to the guess.
    """
    if settings.context_tokens:
        return settings.context_tokens
    if hosts.cuts_silently(settings, model):
        return _SILENT_SERVER_CONTEXT
    return _OPENAI_CONTEXT if hosts.is_openai(settings) else _HOSTED_CONTEXT
