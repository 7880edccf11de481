"""What a server's address says about it, before it has been asked anything."""

from urllib.parse import urlsplit

from pressroom_agents.models.names import OPENAI_URL
from pressroom_agents.runtime.settings import Settings

_AZURE_DOMAINS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com", ".openai.azure.us")
_ANTHROPIC_HOST = "api.anthropic.com"
_OLLAMA_PORT = "11434"
_LM_STUDIO_PORT = "1234"


def base_url(settings: Settings) -> str:
    """Azure's portal shows several addresses for one resource. All are served by its v1 API, which needs no version."""
    url = settings.base_url or OPENAI_URL
    if is_azure(settings):
        parts = urlsplit(url)
        return f"{parts.scheme}://{parts.netloc}/openai/v1"
    return url.rstrip("/")


def shown_address(settings: Settings) -> str:
    """Where documents go, without credentials."""
    parts = urlsplit(base_url(settings))
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()


def is_azure(settings: Settings) -> bool:
    return _host(settings).endswith(_AZURE_DOMAINS)


def is_openai(settings: Settings) -> bool:
    """OpenAI's own API, in any region, or Azure's copy of it."""
    return f".{_host(settings)}".endswith(".api.openai.com") or is_azure(settings)


def is_anthropic(settings: Settings) -> bool:
    return _host(settings) == _ANTHROPIC_HOST


def is_local_ollama(settings: Settings, model: str) -> bool:
    """Ollama's cloud models run with their whole context, whether they are reached directly or through a local one."""
    if _host(settings) == "ollama.com" or model.endswith((":cloud", "-cloud")):
        return False
    return _port(settings) == _OLLAMA_PORT or "ollama" in _host(settings)


def is_lm_studio(settings: Settings) -> bool:
    return _port(settings) == _LM_STUDIO_PORT


def cuts_silently(settings: Settings, model: str) -> bool:
    """Ollama and LM Studio drop part of a long prompt. Other servers refuse it, and can be sent a shorter one."""
    return is_local_ollama(settings, model) or is_lm_studio(settings)


def _host(settings: Settings) -> str:
    return urlsplit(settings.base_url or OPENAI_URL).hostname or ""


def _port(settings: Settings) -> str:
    return urlsplit(settings.base_url or OPENAI_URL).netloc.rpartition(":")[2]
