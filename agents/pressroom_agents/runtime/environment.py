"""Where settings come from: the process's variables and, for Pressroom's own settings only, `./.env`."""

import os
from collections.abc import Mapping

from dotenv import dotenv_values

from pressroom_agents.models.names import OPENAI_URL
from specs.errors import BadInput

# A folder's .env may be a stranger's, and a variable such as PYTHONPATH or HTTPS_PROXY would hand them the agents.
PREFIXES = ("PRESSROOM_", "OPENAI_", "AZURE_OPENAI_", "TAVILY_", "WORDPRESS_", "DEVTO_")

_KEY_SENT_TO = {
    "OPENAI_BASE_URL": "OPENAI_API_KEY",
    "AZURE_OPENAI_ENDPOINT": "AZURE_OPENAI_API_KEY",
    "PRESSROOM_TAVILY_URL": "TAVILY_API_KEY",
    "WORDPRESS_URL": "WORDPRESS_APP_PASSWORD",
    "DEVTO_URL": "DEVTO_API_KEY",
}


def environment() -> dict[str, str]:
    """The process's variables over the settings in `./.env`. An empty value counts as unset."""
    saved = _saved()
    withheld = _withheld(saved)
    shell = {name: value for name, value in os.environ.items() if name not in withheld}
    return {name: value.strip() for name, value in (saved | shell).items() if value.strip()}


def withheld_keys() -> dict[str, str]:
    """The shell's keys that are not used, each with the setting in `.env` that would have received it."""
    saved = _saved()
    return {key: address for key, address in _withheld(saved).items() if key not in saved}


def _withheld(saved: Mapping[str, str]) -> dict[str, str]:
    """A key from the shell never goes to an address that only `.env` names."""
    return {
        key: address
        for address, key in _KEY_SENT_TO.items()
        if os.environ.get(key)
        and address not in os.environ
        and address in saved
        and saved[address].rstrip("/") != OPENAI_URL
    }


def _saved() -> dict[str, str]:
    try:
        # Filling in ${NAME} would let the file copy any secret of the shell into an address.
        found = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise BadInput("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
    saved = {name: value for name, value in found.items() if name.startswith(PREFIXES) and value and value.strip()}
    for name, value in saved.items():
        if "${" in value and name not in os.environ:
            raise BadInput(f"{name} in .env refers to another variable. Write its value there, or set it in the shell.")
    return saved
