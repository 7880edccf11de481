"""Each stand-in replies as its service does, in the words of that service's documentation, source or users' reports."""

import asyncio
import json
import time

import pytest
from pydantic import BaseModel, Field

from blackboard.calls import Calls
from blackboard.waits import waits_of
from pressroom_agents.models import hosts, waits
from specs.errors import Failed, Fatal
from specs.state import JobState, Slot, Terms
from tests.support.asking import GOOD, in_turn, prompt
from tests.support.openai_server import Reply, png

FACTS = [f"Fact number {n} says that the tide comes in twice a day." for n in range(200)]
RESPONSES = {"PRESSROOM_API": "responses"}
LLAMA_CPP = {"/v1/models": {"data": [{"id": "smol.gguf", "owned_by": "llamacpp", "meta": {"n_ctx": 2048}}]}}
SHARED_CONTEXT_FULL = {"code": 500, "message": "Context size has been exceeded.", "type": "server_error"}


def chunk(finish_reason=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}


def routed_error(code, kind):
    """OpenRouter's, in the middle of a stream."""
    error = {"code": code, "message": "Provider returned error", "metadata": {"error_type": kind}}
    return Reply(events=[chunk(content='{"te'), {**chunk("error"), "error": error}])


def streamed_error(headers=None, **error):
    """The Responses API's, after a 200."""
    failed = {"status": "failed", "error": None, "incomplete_details": None, "output": [], "usage": None}
    events = [{"type": "response.failed", "response": failed}, {"type": "error", "error": {"message": "No.", **error}}]
    return Reply(events=events, headers=headers or {})


def gemini_quota(period):
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier", "quotaValue": "20"}
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [violation]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.2s"},
    ]
    error = {"code": 429, "message": "You exceeded your current quota.", "status": "RESOURCE_EXHAUSTED"}
    return Reply(status=429, error=[{**error, "details": details}])


def anthropic_error(status, kind, message, **more):
    return Reply(status=status, error={"type": kind, "message": message, **more})


WRITTEN = [chunk(content=json.dumps(GOOD)), chunk("stop")]
CUT_OFF = Reply('{"text": "Fi', finish_reason="length")
BUSY = {
    "Bedrock": Reply("Too many tokens, please wait before trying again.", status=429),
    "Anthropic": Reply(
        "This request would exceed the rate limit for your organization of 20,000 input tokens per minute. "
        "Please reduce the prompt length or the maximum tokens requested, or try again later.",
        status=429,
        code="rate_limit_error",
    ),
    "Anthropic overloaded": Reply(status=529, error={"type": "overloaded_error", "message": "Overloaded"}),
    "llama.cpp": Reply(status=500, error=SHARED_CONTEXT_FULL),
    "llama.cpp midway": Reply(events=[chunk(content='{"te'), {"error": SHARED_CONTEXT_FULL}]),
    "OpenRouter": Reply(
        status=402,
        error={
            "message": "This request would exceed your available credits given your current in-flight requests.",
            "code": 402,
            "metadata": {"reason": "in_flight_budget_exhausted", "limit_source": "openrouter_in_flight_budget"},
        },
    ),
    "Groq's own check": Reply("Failed to generate JSON.", status=400, code="json_validate_failed"),
    "a limit on the output": CUT_OFF,
}


@pytest.mark.parametrize("name", BUSY)
async def test_a_passing_error_is_tried_again_with_all_the_evidence(open_desk, name):
    desk = await open_desk(in_turn(BUSY[name], BUSY[name], GOOD))
    assert await desk.ask(prompt(facts=FACTS)) == "Fine."
    assert FACTS[-1] in desk.server.requests[-1].user


async def test_slots_that_share_a_context_get_fewer_calls_at_once_from_every_process(open_desk):
    def answer(request):
        time.sleep(0.03)
        return BUSY["llama.cpp"] if desk.server.active > 2 else GOOD

    desk = await open_desk(answer)
    desks = [desk, desk.another()]
    await asyncio.gather(*(desks[n % 2].ask(prompt(facts=FACTS), revision=n) for n in range(12)))
    assert all(FACTS[-1] in request.user for request in desk.server.requests)
    assert await desk.board.redis.call("HGET", "pressroom:calls:ceiling", "limit")


async def test_the_cause_behind_a_routers_error_is_quoted(open_desk):
    metadata = {"raw": "This endpoint is closed in your region.", "provider_name": "Somewhere"}
    error = {"message": "Provider returned error", "code": 400, "metadata": metadata}
    desk = await open_desk(in_turn(Reply(status=400, error=error)))
    with pytest.raises(Failed, match="closed in your region"):
        await desk.ask()


@pytest.mark.parametrize("cut", [CUT_OFF, routed_error(400, "max_tokens_exceeded")])
async def test_a_reply_cut_off_by_a_providers_default_is_given_room(open_desk, cut):
    desk = await open_desk(lambda request: GOOD if request.body.get("max_tokens", 2048) > 2048 else cut)
    assert await desk.ask() == await desk.ask(revision=1) == "Fine."
    assert len(desk.server.requests) == 3


async def test_room_that_an_account_cannot_afford_goes_before_any_evidence_does(open_desk):
    too_large = Reply("Request too large for model `m` on tokens per minute (TPM): Limit 8000.", status=413)
    desk = await open_desk(in_turn(CUT_OFF, too_large, GOOD))
    await desk.ask(prompt(facts=FACTS))
    assert ["max_tokens" in request.body for request in desk.server.requests] == [False, True, False]
    assert FACTS[-1] in desk.server.requests[-1].user


async def test_the_output_limit_goes_by_whichever_name_the_server_takes(open_desk):
    said = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    refusal = Reply(status=400, error={"message": said, "param": "max_tokens", "code": "unsupported_parameter"})
    env = {"PRESSROOM_OUTPUT_TOKENS": "9000", "PRESSROOM_REASONING_EFFORT": "low"}
    desk = await open_desk(lambda request: refusal if "max_tokens" in request.body else GOOD, env)
    await desk.ask()
    body = desk.server.requests[-1].body
    assert (body["max_completion_tokens"], body["reasoning_effort"]) == (9000, "low")


async def test_keep_alive_comments_and_hidden_reasoning_are_not_silence(open_desk):
    comments = Reply(events=[": OPENROUTER PROCESSING\n\n"] * 12 + WRITTEN, seconds=1.8)
    thinking = Reply(events=[chunk(role="assistant"), "".join(f"data: {json.dumps(c)}\n\n" for c in WRITTEN)])
    thinking.seconds = 0.6
    desk = await open_desk(in_turn(comments, thinking), {"PRESSROOM_TIMEOUT_SECONDS": "0.3"})
    await asyncio.gather(desk.ask(), desk.ask(revision=1))
    assert not any(request.aborted for request in desk.server.requests if request.reply)


async def test_a_call_that_was_given_up_counts_its_prompt(open_desk):
    desk = await open_desk(in_turn(Reply(stall=True), GOOD), {"PRESSROOM_TIMEOUT_SECONDS": "0.2"})
    await desk.ask(prompt(facts=FACTS))
    assert (await desk.steps())[0].call.input_tokens > 2000


async def test_thinking_that_is_only_in_the_total_is_counted(open_desk):
    usage = {"prompt_tokens": 15, "completion_tokens": 18, "total_tokens": 1175}
    desk = await open_desk(in_turn(Reply(events=[*WRITTEN, {"choices": [], "usage": usage}])))
    await desk.ask()
    assert (await desk.usage()).output_tokens == 1160


@pytest.mark.parametrize("ending", [chunk(content=""), chunk("abort")], ids=["Ollama", "vLLM"])
async def test_a_stream_that_just_ends_is_the_servers_fault(open_desk, ending):
    desk = await open_desk(in_turn(Reply(events=[chunk(content='{"text": "Fi'), ending])))
    with pytest.raises(Failed, match=r"keeps failing at its server.*broke off"):
        await desk.ask()


async def test_the_responses_api_gets_effort_a_limit_and_pictures_and_stores_nothing(open_desk):
    env = {**RESPONSES, "PRESSROOM_OUTPUT_TOKENS": "9000", "PRESSROOM_REASONING_EFFORT": "high"}
    desk = await open_desk(in_turn(GOOD), env)
    assert await desk.ask(prompt(images=[png()])) == "Fine."
    [request] = desk.server.requests
    assert (request.kind, request.output, request.images) == ("responses", "Answer", [png()])
    sent = [request.body[name] for name in ("reasoning", "max_output_tokens", "store", "stream")]
    assert sent == [{"effort": "high"}, 9000, False, True]
    assert (await desk.usage()).input_tokens == request.input_tokens


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply(GOOD, finish_reason="length"), "cut off.*PRESSROOM_OUTPUT_TOKENS"),
        (Reply(refusal="I cannot help with that."), "refused.*cannot help"),
        (Reply(events=[{"type": "error", "code": "rate_limit_exceeded", "message": "Slow down."}]), "rate-limited"),
        (Reply(events=[{"type": "error", "error": {"code": "insufficient_quota", "message": "No."}}]), "no quota"),
    ],
)
async def test_the_responses_api_fails_in_the_same_ways(open_desk, reply, words, caplog):
    desk = await open_desk(in_turn(reply), RESPONSES)
    with pytest.raises(Failed, match=words):
        await desk.ask()
    assert not caplog.records


@pytest.mark.parametrize(
    ("kind", "code"), [("too_many_requests", "no_capacity"), ("service_unavailable_error", "server_is_overloaded")]
)
async def test_an_overload_inside_a_stream_is_known_as_one_and_costs_nothing(open_desk, kind, code):
    desk = await open_desk(in_turn(streamed_error(type=kind, code=code)), RESPONSES)
    with pytest.raises(Failed, match=r"rate-limited|overloaded"):
        await desk.ask()
    assert (await desk.usage()).input_tokens == 0


@pytest.mark.parametrize(
    ("reply", "env"),
    [
        (streamed_error({"retry-after": "0.2"}, type="too_many_requests", code="rate_limit_exceeded"), RESPONSES),
        (gemini_quota("Minute"), {}),
    ],
    ids=["Azure", "Gemini"],
)
async def test_a_wait_is_honoured_wherever_the_server_names_it(open_desk, reply, env):
    desk = await open_desk(in_turn(reply, GOOD), env)
    await desk.ask()
    first, second = desk.server.requests
    assert second.started - first.started >= 0.2


SPEND_CAP = {"details": {"error_code": "enforced_spend_limit_reached"}}


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (gemini_quota("Day"), "no quota"),
        (anthropic_error(429, "rate_limit_error", "Paused.", **SPEND_CAP), "no quota"),
        (anthropic_error(400, "invalid_request_error", "You have reached your specified API usage limits."), "quota"),
        (anthropic_error(404, "not_found_error", "model: m"), "Check PRESSROOM_MODEL"),
        (routed_error(400, "token_limit_exceeded"), "no quota"),
    ],
)
async def test_a_spent_quota_or_an_unknown_model_stops_the_job_at_once(open_desk, reply, words):
    desk = await open_desk(in_turn(reply))
    with pytest.raises(Fatal, match=words):
        await desk.ask()
    assert len(desk.server.requests) == 1


FLAGGED = {"code": 403, "message": "Your input was flagged.", "metadata": {"reasons": ["x"], "flagged_input": "…"}}


@pytest.mark.parametrize(
    ("reply", "env"),
    [
        (Reply(status=403, error=FLAGGED), {}),
        (routed_error(400, "content_policy_violation"), {}),
        (streamed_error(code="bio_policy"), RESPONSES),
    ],
)
async def test_moderation_is_a_refusal_and_not_a_fault_of_the_key_or_the_server(open_desk, reply, env):
    desk = await open_desk(in_turn(reply), env)
    with pytest.raises(Failed, match=r"refused.*Reword the brief"):
        await desk.ask()


@pytest.mark.parametrize(
    ("said", "env"),
    [
        ('"m" does not support thinking', {}),
        ("Unsupported parameter: 'reasoning.effort' is not supported with this model.", RESPONSES),
    ],
    ids=["Ollama", "OpenAI"],
)
async def test_a_model_that_does_not_reason_is_asked_with_no_effort(open_desk, said, env):
    def answer(request):
        return Reply(said, status=400) if {"reasoning", "reasoning_effort"} & set(request.body) else GOOD

    desk = await open_desk(answer, {**env, "PRESSROOM_REASONING_EFFORT": "low"})
    assert await desk.ask() == await desk.ask(revision=1) == "Fine."
    assert len(desk.server.requests) == 3


async def test_an_output_limit_never_pushes_evidence_out_of_the_context(open_desk):
    def vllm(request):
        too_long = Reply("This model's maximum context length is 16384 tokens.", status=400)
        return too_long if request.input_tokens + request.body["max_tokens"] > 16384 else GOOD

    pages = {"/v1/models": {"data": [{"id": "m", "max_model_len": 16384}]}}
    desk = await open_desk(vllm, {"PRESSROOM_OUTPUT_TOKENS": "16000"}, pages=pages)
    await desk.ask(prompt(facts=FACTS))
    [request] = desk.server.requests
    assert FACTS[-1] in request.user


async def test_anthropic_is_listed_in_its_own_way_and_gets_the_schema_in_words(open_desk, monkeypatch):
    def listing(request):
        sent = [request.headers.get(name) for name in ("x-api-key", "anthropic-version", "authorization")]
        return {"data": [{"id": "m", "max_input_tokens": 1_000_000}] if sent == ["key", "2023-06-01", None] else []}

    refusal = Reply("response_format.json_schema.strict: Input should be True", status=400)
    monkeypatch.setattr(hosts, "_ANTHROPIC_HOST", "127.0.0.1")
    desk = await open_desk(
        lambda request: refusal if "response_format" in request.body else GOOD,
        {"OPENAI_API_KEY": "key"},
        pages={"/v1/models?limit=1000": listing},
    )
    assert await desk.gateway.context_tokens() == 1_000_000
    await desk.ask(output=Sparse)
    assert [request.output for request in desk.server.requests] == ["Sparse"]


async def test_a_routing_suffix_does_not_hide_a_models_context(open_desk):
    pages = {"/v1/models": {"data": [{"id": "a/m", "context_length": 32768}]}}
    desk = await open_desk(in_turn(GOOD), {"PRESSROOM_MODEL": "a/m:nitro"}, pages=pages)
    assert await desk.gateway.context_tokens() == 32768


async def test_a_model_that_only_the_responses_api_serves_is_asked_there(open_desk):
    refusal = Reply("This model is only supported in v1/responses and not in v1/chat/completions.", status=404)
    desk = await open_desk(lambda request: GOOD if request.kind == "responses" else refusal)
    assert await desk.ask() == await desk.ask(revision=1) == "Fine."
    assert [request.kind for request in desk.server.requests] == ["completions", "responses", "responses"]


class Note(BaseModel):
    weight: int = 3


class Sparse(BaseModel):
    text: str
    notes: list[Note] = []
    tags: list[str] = Field([], max_length=30)


async def test_optional_fields_may_be_left_out_and_in_strict_mode_null_is_the_default(open_desk):
    seen = []
    desk = await open_desk(in_turn(GOOD, {**GOOD, "notes": [{"weight": None}], "tags": []}))
    await desk.ask(output=Sparse)
    await desk.another(**RESPONSES).ask(output=Sparse, revision=1, check=seen.append)
    loose, strict = (request.format for request in desk.server.requests)
    assert (loose["strict"], loose["schema"]["required"]) == (False, ["text"])
    assert (strict["strict"], strict["schema"]["required"]) == (True, ["text", "notes", "tags"])
    assert {"type": "null"} in strict["schema"]["$defs"]["Note"]["properties"]["weight"]["anyOf"]
    assert seen[0].notes == [Note(weight=3)]


async def test_a_small_model_gets_bounded_lists_and_what_it_did_not_see_is_a_remark(open_desk):
    desk = await open_desk(in_turn(GOOD), pages=LLAMA_CPP)
    await desk.ask(prompt(facts=FACTS), output=Sparse, revision=1)
    [request] = desk.server.requests
    assert [request.schema["properties"][name]["maxItems"] for name in ("notes", "tags")] == [12, 30]
    assert request.body["return_progress"]

    async def remarks(revision):
        state = JobState(desk.job, Terms("model"), {"text:s1": "done"}, {"text:s1": Slot(revision)})
        return await Calls(desk.board).cut_remarks(state)

    [remark] = await remarks(1)
    assert f"did not see {sum(fact not in request.user for fact in FACTS)} of 200" in remark
    assert await remarks(2) == []


@pytest.mark.parametrize(
    ("kind", "pages", "tokens"),
    [
        (None, LLAMA_CPP, 2048),
        (None, {"/v1/models": {"data": [{"id": "n", "max_model_len": 9}, {"id": "m", "max_model_len": 40960}]}}, 40960),
        (None, {"/v1/models": {"data": [{"id": "m", "context_length": 1048576}]}}, 1048576),
        (None, {"/v1/models": [{"id": "m", "context_length": 131072}]}, 131072),
        (None, {"/v1/models": "nonsense"}, 128_000),
        (
            "OLLAMA",
            {"/api/generate": {}, "/api/ps": {"models": [{"name": "m:latest", "context_length": 32768}]}},
            32768,
        ),
        ("LM_STUDIO", {"/api/v0/models": {"data": [{"id": "m", "loaded_context_length": 16384}]}}, 16384),
        ("LM_STUDIO", {"/api/v0/models": {"data": [{"id": "m", "max_context_length": 131072}]}}, 4096),
    ],
)
async def test_the_context_is_what_the_server_says(open_desk, monkeypatch, kind, pages, tokens):
    desk = await open_desk(in_turn(GOOD), pages=pages)
    if kind:
        monkeypatch.setattr(hosts, f"_{kind}_PORT", desk.server.url.removesuffix("/v1").rpartition(":")[2])
    assert await desk.gateway.context_tokens() == tokens


@pytest.mark.parametrize(
    ("reply", "reasons"),
    [
        (Reply(stall=True), {"text:s1": "silence", "text:s2": "slot"}),
        (Reply(status=429, headers={"retry-after": "60"}), {"text:s1": "rate_limit", "text:s2": "rate_limit"}),
    ],
)
async def test_the_board_says_why_a_task_is_waiting(open_desk, monkeypatch, reply, reasons):
    monkeypatch.setattr(waits, "REPORT_SECONDS", 0.05)
    monkeypatch.setattr(waits, "SILENT_SECONDS", 0.05)
    desk = await open_desk(in_turn(reply), {"PRESSROOM_MAX_CALLS": "1"})
    state = JobState(desk.job, Terms("model"), {}, leases=dict.fromkeys(reasons, "token"))
    asking = [asyncio.create_task(desk.ask())]
    while not desk.server.requests:
        await asyncio.sleep(0.01)
    asking.append(asyncio.create_task(desk.ask(light="text:s2")))
    async with asyncio.timeout(30):
        while await waits_of(desk.board, state) != reasons:
            await asyncio.sleep(0.01)
        for task in asking:
            task.cancel()
        while await waits_of(desk.board, state):
            await asyncio.sleep(0.01)
