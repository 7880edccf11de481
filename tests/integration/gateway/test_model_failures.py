import asyncio

import pytest

from specs.errors import Failed, Fatal, Unable
from tests.support.asking import GOOD, in_turn, prompt
from tests.support.openai_server import Reply
from tests.support.redis_server import free_port

FACTS = [f"Fact number {n} says that the tide comes in twice a day." for n in range(200)]
TOO_LONG = Reply("This model's maximum context length is 900 tokens.", status=400, code="context_length_exceeded")

# A bad reply, the calls that are made if it never changes, and what the job is told.
PASSING = {
    "rate limit": (Reply("Slow down.", status=429), 12, "rate-limited.*PRESSROOM_MAX_CALLS"),
    "server error": (Reply("Oops.", status=500), 8, "keeps failing"),
    "dropped connection": (Reply(GOOD, drop=True), 8, "keeps failing"),
    "empty": ("", 5, "empty"),
    "prose": ("I think it is fine.", 5, "no readable reply"),
    "wrong shape": ({"text": 5}, 5, "text: Input should be a valid string"),
    "truncated": (Reply({"text": "Looks whole."}, finish_reason="length"), 3, "cut off"),
    "runaway": (Reply('{"text": "' + "again " * 500, endless=True), 3, "would not stop"),
    "refusal": (Reply(refusal="I cannot help with that."), 2, "refused.*cannot help"),
    "filtered": (Reply({"text": "Half"}, finish_reason="content_filter"), 2, "refused"),
}


@pytest.mark.parametrize("name", PASSING)
async def test_a_passing_failure_is_tried_again_and_a_lasting_one_fails_the_task(open_desk, name):
    reply, tries, words = PASSING[name]
    desk = await open_desk(in_turn(reply, GOOD, reply))
    assert await desk.ask() == "Fine."
    with pytest.raises(Failed, match=words) as caught:
        await desk.ask(revision=1)
    of_the_model = name in ("empty", "prose", "wrong shape", "truncated", "runaway")
    assert (type(caught.value), caught.value.layer) == (Unable if of_the_model else Failed, "execution")
    assert len(desk.server.requests) == (await desk.usage()).calls == 2 + tries


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply("You exceeded your quota.", status=429, code="insufficient_quota"), "no quota"),
        (Reply("Come back tomorrow.", status=429, headers={"retry-after": "86400"}), "no quota"),
        (Reply("Pay first.", status=402), "no quota"),
        (Reply("API key not valid.", status=400), "OPENAI_API_KEY"),
        (Reply("No access.", status=403), "OPENAI_API_KEY and PRESSROOM_MODEL"),
        (Reply('model "m" not found, try pulling it first', status=404), "Check PRESSROOM_MODEL"),
        (Reply("404 page not found", status=404), "OPENAI_BASE_URL"),
        (Reply(GOOD, headers={"content-type": "text/html"}), "OPENAI_BASE_URL"),
        (Reply("image input is not supported - hint: provide the mmproj", status=500), "PRESSROOM_VISION_MODEL"),
        (Reply("this model is missing data required for image input", status=500), "PRESSROOM_VISION_MODEL"),
    ],
)
async def test_what_no_retry_can_mend_stops_the_job_after_one_call(open_desk, reply, words):
    desk = await open_desk(in_turn(reply))
    with pytest.raises(Fatal, match=words):
        await desk.ask()
    assert len(desk.server.requests) == 1


@pytest.mark.parametrize("key", ["sk-wrong-0123456789", "sk-wrong-0123456789“", "sk-wrong-01234\n56789"])
async def test_a_bad_key_is_named_and_never_shown(open_desk, key):
    desk = await open_desk(in_turn(GOOD), {"OPENAI_API_KEY": key}, key="sk-right")
    with pytest.raises(Fatal, match="OPENAI_API_KEY") as caught:
        await desk.ask()
    assert "sk-wrong" not in f"{caught.value} {await desk.steps()}"


@pytest.mark.parametrize("url", ["http://127.0.0.1:{port}/v1", "127.0.0.1:{port}/v1", "http://127.0.0.1:port/v1"])
async def test_a_server_that_is_not_there_stops_the_job(open_desk, url):
    desk = await open_desk(in_turn(GOOD), {"OPENAI_BASE_URL": url.format(port=free_port())})
    with pytest.raises(Fatal, match="OPENAI_BASE_URL"):
        await desk.ask()


async def test_retry_after_is_honoured(open_desk):
    desk = await open_desk(in_turn(Reply("Slow down.", status=429, headers={"retry-after": "0.3"}), GOOD))
    await desk.ask()
    first, second = desk.server.requests
    assert second.started - first.started >= 0.3


async def test_a_failed_check_is_shown_to_the_model_with_its_own_reply(open_desk):
    def check(answer):
        if answer.text != "Fine.":
            raise ValueError("Fact f9 does not exist.")

    desk = await open_desk(in_turn({"text": "See f9."}, GOOD, {"text": "See f9."}))
    assert await desk.ask(check=check) == "Fine."
    *_, earlier, correction = desk.server.requests[1].body["messages"]
    assert "See f9." in earlier["content"]
    assert "Fact f9 does not exist." in correction["content"]
    with pytest.raises(Failed, match="f9 does not exist"):
        await desk.ask(check=check, revision=1)


@pytest.mark.parametrize("lacking", ["json_schema", "streaming"])
async def test_a_missing_feature_is_done_without_and_remembered(open_desk, lacking):
    desk = await open_desk(in_turn(GOOD), **{lacking: False})
    await desk.ask()
    await desk.ask(revision=1)
    assert [(r.reply.status, r.output) for r in desk.server.requests] == [(s, "Answer") for s in (400, 200, 200)]


async def test_a_server_with_no_json_mode_at_all_gets_the_schema_in_words(open_desk):
    refusal = Reply("response_format is not supported", status=400)
    desk = await open_desk(lambda request: refusal if "response_format" in request.body else GOOD)
    assert await desk.ask() == "Fine."
    assert '"text":{"type":"string"}' in desk.server.requests[-1].system


async def test_a_prompt_is_fitted_to_the_context_before_it_is_sent(open_desk):
    desk = await open_desk(in_turn(GOOD), {"PRESSROOM_CONTEXT_TOKENS": "1500"})
    await desk.ask(prompt(facts=FACTS))
    [request], [step] = desk.server.requests, await desk.steps()
    assert 500 < request.input_tokens <= 1000
    assert FACTS[0] in request.user
    assert "of 200 pieces of material left out" in step.decision
    with pytest.raises(Failed, match="PRESSROOM_CONTEXT_TOKENS"):
        await desk.ask(prompt(" ".join(FACTS)))
    assert len(desk.server.requests) == 1


async def test_a_prompt_that_the_server_finds_too_long_shrinks_or_fails_clearly(open_desk):
    desk = await open_desk(lambda request: TOO_LONG if request.input_tokens > 900 else GOOD)
    assert await desk.ask(prompt(facts=FACTS)) == "Fine."
    made = len(desk.server.requests)
    with pytest.raises(Failed, match="PRESSROOM_CONTEXT_TOKENS"):
        await desk.ask(prompt(" ".join(FACTS)))
    assert len(desk.server.requests) == made + 1


@pytest.mark.parametrize("stall", [Reply(stall=True), Reply(GOOD, stall_midway=True)])
async def test_a_stalled_call_is_given_up_and_made_again(open_desk, stall):
    desk = await open_desk(in_turn(stall, GOOD), {"PRESSROOM_TIMEOUT_SECONDS": "0.3"})
    assert await desk.ask() == "Fine."
    assert (await desk.steps())[0].call.error.startswith("time-out")


async def test_a_server_that_always_stalls_fails_the_task(open_desk):
    desk = await open_desk(in_turn(Reply(stall=True)), {"PRESSROOM_TIMEOUT_SECONDS": "0.1"})
    with pytest.raises(Failed, match="PRESSROOM_TIMEOUT_SECONDS"):
        await desk.ask()


async def test_a_slow_call_and_those_queued_behind_it_in_another_process_are_each_made_once(open_desk):
    slow = Reply({"text": "slowly " * 20}, seconds=2.2)
    desk = await open_desk(in_turn(slow, GOOD), {"PRESSROOM_TIMEOUT_SECONDS": "1"}, one_slot=True)
    other = desk.another()
    first = asyncio.create_task(desk.ask())
    while not desk.server.requests:
        await asyncio.sleep(0.01)
    await asyncio.gather(first, *(other.ask(revision=n) for n in (1, 2, 3)))
    assert [request.aborted for request in desk.server.requests] == [False] * 4
