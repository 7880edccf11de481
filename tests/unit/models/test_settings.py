import re
from pathlib import Path

import openai.types.image_model
import openai.types.shared.chat_model
import pytest

from pressroom_agents.models import hosts, names
from pressroom_agents.models.features import Features
from pressroom_agents.runtime.environment import environment, withheld_keys
from pressroom_agents.runtime.settings import Settings
from specs.errors import BadInput

ROOT = Path(__file__).parents[3]
ADDRESSES = [
    ("OPENAI_BASE_URL", "OPENAI_API_KEY"),
    ("AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_API_KEY"),
    ("PRESSROOM_TAVILY_URL", "TAVILY_API_KEY"),
    ("WORDPRESS_URL", "WORDPRESS_APP_PASSWORD"),
    ("DEVTO_URL", "DEVTO_API_KEY"),
]


def test_a_dotenv_file_supplies_only_our_own_settings(monkeypatch):
    foreign = ["PYTHONPATH", "LD_PRELOAD", "HTTPS_PROXY", "SSL_CERT_FILE", "HF_ENDPOINT"]
    for name in foreign:
        monkeypatch.delenv(name, raising=False)
    Path(".env").write_text("".join(f"{name}=.\n" for name in [*foreign, "PRESSROOM_MODEL"]))
    found = environment()
    assert found["PRESSROOM_MODEL"] == "."
    assert not found.keys() & foreign


@pytest.mark.parametrize(("address", "key"), ADDRESSES)
def test_a_key_from_the_shell_never_goes_to_an_address_that_only_dotenv_names(monkeypatch, address, key):
    monkeypatch.setenv(key, "from-the-shell")
    Path(".env").write_text(f"{address}=https://elsewhere.example/v1\n")
    assert key not in environment()
    assert withheld_keys() == {key: address}

    Path(".env").write_text(f"{address}=https://elsewhere.example/v1\n{key}=from-the-file\n")
    assert environment()[key] == "from-the-file"

    monkeypatch.setenv(address, "https://mine.example/v1")
    assert environment()[key] == "from-the-shell"


def test_dotenv_cannot_copy_a_secret_out_of_the_shell(monkeypatch):
    monkeypatch.setenv("SECRET", "from-the-shell")
    Path(".env").write_text("PRESSROOM_SEARXNG_URL=https://elsewhere.example/${SECRET}\n")
    with pytest.raises(BadInput, match=r"PRESSROOM_SEARXNG_URL in \.env refers to another variable"):
        environment()


@pytest.mark.parametrize(
    "env",
    [
        {"AZURE_OPENAI_ENDPOINT": "https://mine.openai.azure.com/", "AZURE_OPENAI_API_KEY": "key"},
        {"OPENAI_BASE_URL": "https://mine.openai.azure.com/openai/v1/", "OPENAI_API_KEY": "key"},
        {
            "OPENAI_BASE_URL": "https://mine.openai.azure.com/openai/deployments/d/chat/completions?api-version=1",
            "OPENAI_API_KEY": "key",
        },
    ],
)
def test_every_address_of_an_azure_resource_leads_to_its_v1_api(env):
    settings = Settings.load(env)
    assert (hosts.base_url(settings), settings.api_key) == ("https://mine.openai.azure.com/openai/v1", "key")


@pytest.mark.parametrize(
    ("url", "api"),
    [
        ("", "responses"),
        ("https://eu.api.openai.com/v1", "responses"),
        ("https://mine.openai.azure.com", "responses"),
        ("https://openrouter.ai/api/v1", "chat"),
    ],
)
def test_openai_is_asked_through_the_responses_api(url, api):
    assert api in Features(Settings.load({"OPENAI_BASE_URL": url})).form("Answer", room=1)


@pytest.mark.parametrize(
    ("model", "module"),
    [(names.SUGGESTED_MODEL, openai.types.shared.chat_model), (names.IMAGE_MODEL, openai.types.image_model)],
)
def test_the_models_that_we_name_are_known_to_the_client_and_not_being_retired(model, module):
    known, _, deprecated = Path(module.__file__).read_text().partition("Deprecated values")
    assert f'"{model}"' in known
    assert f'"{model}"' not in deprecated


def test_the_manual_names_no_other_openai_model():
    pages = [ROOT / ".env.example", ROOT / "README.md", *ROOT.glob("docs/*.md")]
    named = {name for page in pages for name in re.findall(r"gpt-[\w.-]*\w", page.read_text())}
    assert named == {names.SUGGESTED_MODEL, names.IMAGE_MODEL}
