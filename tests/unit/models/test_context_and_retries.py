import time
from email.utils import formatdate

import pytest
from pydantic import BaseModel, Field

from pressroom_agents.models import failures
from pressroom_agents.models.diagnosis import diagnose
from pressroom_agents.models.schema import schema_of
from pressroom_agents.models.tokens import context_tokens, estimate_tokens
from pressroom_agents.runtime.settings import Settings


@pytest.mark.parametrize(
    ("env", "tokens"),
    [
        ({}, 256_000),
        ({"OPENAI_BASE_URL": "http://localhost:11434/v1"}, 4096),
        ({"OPENAI_BASE_URL": "https://ollama.example/v1"}, 4096),
        ({"OPENAI_BASE_URL": "https://ollama.com/v1"}, 128_000),
        ({"OPENAI_BASE_URL": "http://localhost:8080/v1"}, 128_000),
        ({"OPENAI_BASE_URL": "http://localhost:11434/v1", "PRESSROOM_CONTEXT_TOKENS": "16000"}, 16_000),
    ],
)
def test_the_context_is_small_by_default_where_the_server_would_cut_in_silence(env, tokens):
    assert context_tokens(Settings.load(env)) == tokens


def test_chinese_and_digits_take_more_tokens_than_as_many_letters():
    assert estimate_tokens("潮" * 100) >= estimate_tokens("7" * 100) > 3 * estimate_tokens("tide " * 20)


def test_a_lean_schema_keeps_fields_named_title_and_their_descriptions():
    class Outline(BaseModel):
        """For programmers."""

        title: str = Field("Untitled", description="Short")

    assert schema_of(Outline) == '{"properties":{"title":{"description":"Short","type":"string"}},"type":"object"}'


def test_retry_after_may_be_a_date_milliseconds_or_nonsense():
    def wait(**headers):
        return diagnose(429, "", {k.replace("_", "-"): v for k, v in headers.items()}).retry_after

    assert 100 < wait(retry_after=formatdate(time.time() + 200, usegmt=True)) <= 200
    assert (wait(retry_after_ms="1500"), wait(retry_after="soon"), wait(retry_after="nan")) == (1.5, 0, 0)


def test_pauses_grow_to_a_ceiling_and_then_end():
    tries = failures.Tries()
    *pauses, last = [tries.pause_after(failures.Failure(failures.RATE_LIMIT)) for _ in range(12)]
    assert pauses[:6] == sorted(pauses[:6])
    assert max(pauses) <= failures.LONGEST_PAUSE
    assert sum(pauses) > 60
    assert last is None
