from pathlib import Path

from pressroom import doctor
from pressroom.client import Client
from pressroom_agents.models.names import IMAGE_MODEL
from pressroom_agents.models.probe import probe
from pressroom_agents.runtime.settings import Settings
from tests.support.openai_server import OpenAIServer


def able(request):
    return {"ready": True} if request.output == "Readiness" else {"look_ups": [{"sql": "SELECT count(*) FROM crates"}]}


async def test_the_doctor_names_where_documents_go_and_tries_what_a_job_needs(redis_url, monkeypatch):
    listing = {"/v1/models": {"data": [{"id": "m", "max_model_len": 40960}]}}
    monkeypatch.setenv("OPENAI_API_KEY", "sk-from-the-shell")
    with OpenAIServer(able, pages=listing) as server:
        Path(".env").write_text(f"PRESSROOM_MODEL=m\nOPENAI_BASE_URL={server.url}\nPRESSROOM_REDIS_URL={redis_url}\n")
        found = {what: (ok, detail) for what, ok, detail in await doctor.examine(Client())}
    assert server.url in found["engine"][1]
    assert "OPENAI_API_KEY is not used" in found["key"][1]
    assert not any("sk-from" in str(request.headers) for request in server.requests)
    assert "It made a look-up. Its context is 40,960 tokens, as the server says." in found["model m"][1]
    assert [found[what][0] for what in ("look-up", "diagram", "PDF")] == [True] * 3


async def test_the_probe_tries_each_model_and_paints_nothing():
    with OpenAIServer(lambda request: {"ready": True}, models=["m", "gone-2"], json_schema=False) as server:
        env = {"PRESSROOM_MODEL": "m", "PRESSROOM_WRITER_MODEL": "gone", "PRESSROOM_LIVE_IMAGES": "1"}
        found = await probe(Settings.load({**env, "OPENAI_BASE_URL": server.url}))
    assert [line[:2] for line in found] == [
        ("model m", True),
        ("model gone", False),
        ("vision model m", True),
        (f"image model {IMAGE_MODEL}", False),
    ]
    assert "no usable look-up" in found[0][2]
    assert "PRESSROOM_WRITER_MODEL" in found[1][2]
    assert "does not list it. The nearest that it lists: gone-2" in found[1][2]
    assert {request.kind for request in server.requests} == {"completions"}
    assert server.requests[-1].images
    assert await probe(Settings.load({})) == []
