"""Tokens against an issuer on loopback."""

import asyncio
import time

import pytest
from jwt.utils import base64url_encode

from pressroom.web import oauth
from pressroom.web.oauth import Issuer
from specs.errors import BadInput
from tests.support.issuer import LoopbackIssuer, new_key

PUBLIC = "https://press.test"
AUDIENCE = f"{PUBLIC}/mcp"


@pytest.fixture
def issuer():
    with LoopbackIssuer() as issuer:
        yield issuer


@pytest.fixture
def later(monkeypatch):
    """Moves the clock by which keys age."""
    passed = []
    monkeypatch.setattr(oauth, "monotonic", lambda: sum(passed))
    return passed.append


def trusting(url, **settings):
    given = {"OAUTH_ISSUER": url, "PUBLIC_URL": PUBLIC, "OAUTH_SUBJECTS": "editor, chief", **settings}
    return Issuer.from_env({f"PRESSROOM_{name}": value for name, value in given.items() if value})


async def test_only_a_current_token_that_the_issuer_signed_for_this_server_and_user_passes(issuer):
    verifier, secret = trusting(issuer.url), b"a secret that anyone can read in the key set"
    issuer.published.append({"kty": "oct", "kid": "shared", "k": base64url_encode(secret).decode()})
    assert await verifier.verifies(issuer.token(AUDIENCE))
    assert await verifier.verifies(issuer.token(["another", AUDIENCE], sub="chief"))
    refused = {
        "another audience": issuer.token("https://other.test/mcp"),
        "no audience": issuer.token(None),
        "another issuer": issuer.token(AUDIENCE, iss="https://other.test"),
        "expired": issuer.token(AUDIENCE, exp=time.time() - 120),
        "never expires": issuer.token(AUDIENCE, exp=None),
        "not yet valid": issuer.token(AUDIENCE, nbf=time.time() + 120),
        "another user": issuer.token(AUDIENCE, sub="stranger"),
        "no user": issuer.token(AUDIENCE, sub=None),
        "another key": issuer.token(AUDIENCE, key=new_key()),
        "unsigned": issuer.token(AUDIENCE, algorithm="none"),
        "a shared secret": issuer.token(AUDIENCE, key=secret, kid="shared", algorithm="HS256"),
        "a key of another type": issuer.token(AUDIENCE, kid="shared"),
        "nested without end": base64url_encode(b"[" * 40_000).decode() + ".e30.e30",
        **{text: text for text in ("", "a.b.c", "權杖", "e30.e30.", "W10.W10.W10")},
    }
    assert [why for why, token in refused.items() if await verifier.verifies(token)] == []


async def test_a_scope_must_be_granted_whole(issuer):
    verifier = trusting(issuer.url, OAUTH_SUBJECTS="", OAUTH_SCOPE="press", OAUTH_AUDIENCE="api://press")
    assert await verifier.verifies(issuer.token("api://press", sub="anyone", scope="openid press"))
    assert await verifier.verifies(issuer.token("api://press", scp=["press"]))
    assert not await verifier.verifies(issuer.token("api://press", scope="pressure"))
    assert not await verifier.verifies(issuer.token("api://press"))
    assert not await verifier.verifies(issuer.token(AUDIENCE, scope="press"))


async def test_a_new_key_is_learned_and_a_withdrawn_one_stops_working(issuer, later):
    verifier, old = trusting(issuer.url), issuer.token(AUDIENCE)
    assert await verifier.verifies(issuer.token(AUDIENCE, kid=""))
    issuer.rotate("RS256")
    later(oauth.FETCH_SECONDS)
    assert await verifier.verifies(issuer.token(AUDIENCE)) and await verifier.verifies(old)
    del issuer.published[0]
    later(oauth.FRESH_SECONDS)
    assert not await verifier.verifies(old)


@pytest.mark.parametrize("down", [False, True])
async def test_a_flood_of_bad_tokens_asks_the_issuer_once(issuer, later, down):
    verifier, issuer.down = trusting(issuer.url), down
    for _ in range(2):
        assert not any(
            await asyncio.gather(*(verifier.verifies(issuer.token(AUDIENCE, kid=f"{n}")) for n in range(50)))
        )
    assert issuer.requests.count(issuer.discovery) == 1


async def test_known_keys_outlast_a_short_outage_but_not_a_long_one(issuer, later):
    verifier, token = trusting(issuer.url), issuer.token(AUDIENCE)
    assert await verifier.verifies(token)
    issuer.down = True
    later(oauth.FRESH_SECONDS)
    assert await verifier.verifies(token)
    later(oauth.STALE_SECONDS)
    assert not await verifier.verifies(token)
    issuer.down = False
    later(oauth.FETCH_SECONDS)
    assert await verifier.verifies(token)


async def test_an_issuer_with_a_path_is_discovered_by_either_standard():
    with LoopbackIssuer("/realms/desk") as issuer:
        assert await trusting(issuer.url).verifies(issuer.token(AUDIENCE))
        issuer.discovery = "/.well-known/oauth-authorization-server/realms/desk"
        assert await trusting(issuer.url).verifies(issuer.token(AUDIENCE))


async def test_an_issuer_that_goes_by_another_name_is_not_trusted_and_the_log_gives_the_name(issuer, caplog):
    issuer.description["issuer"] += "/"
    assert not await trusting(issuer.url).verifies(issuer.token(AUDIENCE))
    assert f"it calls itself {issuer.url}/" in caplog.text


def test_a_client_is_told_where_to_sign_in():
    verifier = trusting("https://id.test/", OAUTH_SCOPE="press")
    assert (verifier.metadata["resource"], verifier.metadata["authorization_servers"]) == (
        AUDIENCE,
        ["https://id.test/"],
    )
    where = f"{PUBLIC}/.well-known/oauth-protected-resource/mcp"
    assert verifier.challenge == f'Bearer resource_metadata="{where}", scope="press"'
    assert trusting("") is None


@pytest.mark.parametrize(
    ("url", "settings", "named"),
    [
        ("http://id.test", {}, "PRESSROOM_OAUTH_ISSUER"),
        ("id.test", {}, "PRESSROOM_OAUTH_ISSUER"),
        ("https://id.test", {"PUBLIC_URL": ""}, "PRESSROOM_PUBLIC_URL"),
        ("https://id.test", {"OAUTH_SUBJECTS": ""}, "PRESSROOM_OAUTH_SUBJECTS"),
        ("https://id.test", {"OAUTH_SCOPE": '"press"'}, "PRESSROOM_OAUTH_SCOPE"),
    ],
)
def test_unsafe_or_incomplete_settings_are_refused_by_name(url, settings, named):
    with pytest.raises(BadInput, match=named):
        trusting(url, **settings)
