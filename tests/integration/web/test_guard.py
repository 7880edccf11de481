import re
from types import SimpleNamespace

import pytest

from pressroom.web import guard
from pressroom.web.app import PARTS
from pressroom.web.token import Token
from specs import limits

SECRET = "0123456789abcdefghijklmn"
TOKEN, BEARER, PAGE = Token.chosen(SECRET), {"Authorization": f"Bearer {SECRET}"}, {"X-Pressroom": "1"}
BRIEF = {"brief": "Write about ferries."}
EVERYTHING = [("POST", "/mcp")] + [
    (min(route.methods), re.sub(r"\{.*?\}", "1", route.path)) for part in PARTS for route in part.routes
]


async def statuses(client, headers):
    return {(await client.request(method, path, headers=headers)).status_code for method, path in EVERYTHING}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example:8000"}, 421),
        ({"Host": "localhost.rebound.example"}, 421),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
async def test_another_name_or_site_is_refused_everywhere_even_with_the_token(connect, headers, status):
    for access in ({}, {"token": TOKEN}):
        async with connect(**access) as client:
            assert await statuses(client, BEARER | headers) == {status}


@pytest.mark.parametrize(
    "headers",
    [{}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {TOKEN.digest}"}]
    + [{"Cookie": f"pressroom-8000={value}"} for value in (SECRET, "99999999999.00", "")],
)
async def test_without_the_token_only_the_empty_page_and_the_health_check_answer(connect, headers):
    async with connect(token=TOKEN) as client:
        assert await statuses(client, PAGE | headers) == {401}
        assert (await client.get("/static/%2e%2e/token.py")).status_code == 404
        assert (await client.get("/healthz", headers={"Host": "web.internal"})).text == "ok"
        policy = (await client.get("/")).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


async def test_a_cookie_opens_the_page_but_not_a_plain_form_nor_mcp(connect, press):
    async with connect(token=TOKEN) as client:
        cookie = (await client.post("/api/session", headers=BEARER)).headers["Set-Cookie"]
        assert "HttpOnly" in cookie and "SameSite=strict" in cookie and SECRET not in cookie
        assert (await client.post("/api/jobs", data=BRIEF)).status_code == 403
        assert (await client.post("/mcp", headers=PAGE)).status_code == 401
        assert not (await press.overview())["jobs"]
        assert (await client.post("/api/jobs", data=BRIEF, headers=PAGE)).status_code == 200
        assert "Set-Cookie" not in (await client.post("/api/session", headers=PAGE)).headers


async def test_signing_out_ends_the_session_for_whoever_still_holds_its_cookie(connect):
    async with connect(token=TOKEN) as client:
        held = {"Cookie": (await client.post("/api/session", headers=BEARER)).headers["Set-Cookie"].split(";")[0]}
        assert (await client.get("/api/findings", headers=held)).status_code == 200
        await client.delete("/api/session", headers=PAGE)
        assert (await client.get("/api/findings", headers=held)).status_code == 401
        await client.post("/api/session", headers=BEARER)
        assert (await client.get("/api/findings")).status_code == 200


async def test_behind_a_proxy_the_public_address_is_its_own_and_the_cookie_is_secure(connect):
    async with connect(token=TOKEN, public_url="https://press.example") as client:
        for host in ("press.example", "127.0.0.1:8000"):
            headers = BEARER | {"Host": host, "Origin": "https://press.example"}
            assert "Secure" in (await client.post("/api/session", headers=headers)).headers["Set-Cookie"]


async def test_an_oauth_client_reaches_mcp_and_nothing_else(connect):
    async def verifies(bearer):
        return bearer == "granted"

    issuer = SimpleNamespace(verifies=verifies, metadata={"resource": "r"}, challenge='Bearer resource_metadata="m"')
    granted = {"Authorization": "Bearer granted"}
    async with connect(issuer=issuer) as client:
        assert (await client.post("/mcp")).headers["WWW-Authenticate"] == issuer.challenge
        assert (await client.get("/.well-known/oauth-protected-resource/mcp")).json() == issuer.metadata
        assert (await client.post("/mcp", headers=granted)).status_code != 401
        assert (await client.post("/api/findings/f1/adopt", headers=granted)).status_code == 401


async def test_a_body_past_the_limit_is_refused_without_being_read_to_its_end(connect, monkeypatch):
    monkeypatch.setattr(guard, "UPLOAD_BYTES", limits.MB)
    sent = []

    async def endless():
        yield b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
        while True:
            sent.append(100_000)
            yield b"x" * 100_000

    headers = PAGE | {"Content-Type": "multipart/form-data; boundary=b"}
    async with connect() as client:
        declared = await client.post("/api/jobs", content=endless(), headers=headers | {"Content-Length": str(10**9)})
        assert (declared.status_code, sent) == (413, [])
        assert (await client.post("/api/jobs", content=endless(), headers=headers)).status_code == 413
        assert sum(sent) < 2 * limits.MB
        long = await client.post("/api/jobs/x/rework", content=b" " * (guard.BODY_BYTES + 1), headers=PAGE)
        assert long.status_code == 413
