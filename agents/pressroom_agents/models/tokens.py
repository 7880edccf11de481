"""How much a model can read at once, and how much of that a text takes."""

from urllib.parse import urlsplit

from pressroom_agents.runtime.settings import Settings

IMAGE_TOKENS = 1000
_OLLAMA, _LM_STUDIO = 11434, 1234
_DIGITS = b"0123456789"


def estimate_tokens(text: str) -> int:
    """On the high side for any tokenizer: a token is 3.6 letters, one digit, or 0.8 of a Chinese character."""
    plain = text.encode("ascii", errors="ignore")
    digits = len(plain) - len(plain.translate(None, _DIGITS))
    return round((len(plain) - digits) / 3.6 + digits + (len(text) - len(plain)) * 1.25)


def cuts_silently(settings: Settings) -> bool:
    """Ollama and LM Studio drop part of a long prompt. Other servers refuse it, and can be sent a shorter one."""
    host, _, port = urlsplit(settings.base_url or "").netloc.rpartition("@")[2].rpartition(":")
    return port in (str(_OLLAMA), str(_LM_STUDIO)) or "ollama" in (host or port)


def context_tokens(settings: Settings) -> int:
    """The most that a prompt and its reply may take together."""
    if settings.context_tokens:
        return settings.context_tokens
    if cuts_silently(settings):
        return 4096
    return 128_000 if settings.base_url else 256_000
