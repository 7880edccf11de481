import asyncio
import json
import subprocess
import sys
from contextlib import AsyncExitStack

import pytest

from blackboard.board import Board
from blackboard.calls import Calls
from specs.errors import Blocked, Failed, Fatal
from tests.support.asking import GOOD, Desk, in_turn, prompt
from tests.support.openai_server import Reply, png
from tests.support.redis_server import RedisServer, until

LIVE = {"PRESSROOM_LIVE_IMAGES": "1"}


async def test_a_request_carries_a_lean_named_schema_and_no_sampling_parameters(open_desk):
    desk = await open_desk(in_turn(GOOD))
    assert await desk.ask() == "Fine."
    [request] = desk.server.requests
    assert set(request.body) == {"model", "messages", "response_format", "stream", "stream_options"}
    assert (request.output, request.user) == ("Answer", "Topic: tides")
    # A server that enforces a schema as a grammar does not show it to the model.
    assert request.system.startswith("You write one sentence.")
    assert '"text":{"type":"string"}' in request.system
    assert request.schema == {
        "type": "object",
        "properties": {"text": {"type": "string"}},
        "required": ["text"],
        "additionalProperties": False,
    }


def test_importing_the_gateway_does_not_load_the_sdk():
    code = "import sys, pressroom_agents.models.gateway; print({'agents', 'openai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


async def test_pictures_reach_the_model_as_pictures_and_stay_out_of_the_trace(open_desk):
    desk = await open_desk(in_turn(GOOD))
    await desk.ask(prompt(images=[png("red"), png("blue")]))
    assert desk.server.requests[0].images == [png("red"), png("blue")]
    [step] = await desk.steps()
    assert step.call.prompt == "You write one sentence.\n\nTopic: tides\n\n[2 picture(s)]"


async def test_a_retaken_task_replays_its_reply_even_one_that_took_two_askings(open_desk):
    desk = await open_desk(in_turn("no idea", GOOD, {"text": "New."}))
    assert await desk.ask() == await desk.another().ask() == "Fine."
    assert len(desk.server.requests) == (await desk.usage()).calls == 2


@pytest.mark.parametrize(
    "change", [{"revision": 1}, {"question": prompt("moons")}, {"question": prompt(images=[png()])}, {"model": "n"}]
)
async def test_another_revision_prompt_picture_or_model_is_asked_afresh(open_desk, change):
    desk = await open_desk(in_turn(GOOD, {"text": "New."}))
    await desk.ask()
    assert await desk.ask(**change) == "New."


async def test_every_call_is_traced_counted_and_priced(open_desk):
    desk = await open_desk(in_turn(Reply("busy", status=503), "?", GOOD), {"PRESSROOM_PRICES": "m=2/10"})
    await desk.ask()
    billed = desk.server.requests[1:]
    sent, received = sum(r.input_tokens for r in billed), sum(r.output_tokens for r in billed)
    usage, steps = await desk.usage(), await desk.steps()
    assert (usage.calls, usage.input_tokens, usage.output_tokens) == (3, sent, received)
    assert usage.cost == pytest.approx((sent * 2 + received * 10) / 1e6)
    assert [step.decision for step in steps] == ["failed", "failed", "answered"]
    assert (steps[0].call.error, steps[2].call.reply) == ("server error: 503: busy", json.dumps(GOOD))
    await desk.ask(model="unpriced", revision=1)
    assert (await desk.usage()).cost is None


async def test_tokens_are_estimated_where_the_server_reports_none(open_desk):
    desk = await open_desk(in_turn(Reply(GOOD, usage=False)))
    await desk.ask()
    usage = await desk.usage()
    assert usage.input_tokens > usage.output_tokens > 0


async def test_a_spent_budget_stops_the_job_and_a_raised_one_continues(open_desk):
    desk = await open_desk(in_turn({"text": "word " * 100}), {"PRESSROOM_JOB_TOKENS": "150"})
    await desk.ask()
    with pytest.raises(Fatal, match="PRESSROOM_JOB_TOKENS"):
        await desk.ask(prompt("moons"))
    richer = desk.another(PRESSROOM_JOB_TOKENS="1000")
    await richer.ask()
    await richer.ask(prompt("moons"))
    assert [request.user for request in desk.server.requests] == ["Topic: tides", "Topic: moons"]


async def test_a_reply_for_a_deleted_job_leaves_no_key(open_desk, board):
    desk = await open_desk(in_turn(Reply(GOOD, delay=0.2)))
    asking = asyncio.create_task(desk.ask())
    await asyncio.to_thread(until, lambda: desk.server.requests)
    await board.delete(desk.job)
    await asking
    await desk.gateway.close()
    assert await board.redis.call("KEYS", "*") == [b"pressroom:format"]


async def test_a_record_that_is_sent_twice_counts_once(open_desk, board):
    desk = await open_desk(in_turn(GOOD))
    await desk.ask()
    [step] = await desk.steps()
    for _ in range(2):
        await Calls(board).record(desk.job, "receipt", step, "request", b"{}")
    assert (await desk.usage()).calls == len(await desk.steps()) == 2


async def test_a_reply_that_arrives_while_redis_is_away_is_kept_though_its_task_is_cancelled():
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisServer(persistent=True))
        board = await Board.open(redis.url)
        stack.push_async_callback(board.close)
        desk = await Desk.open(stack, board, lambda request: redis.kill() or GOOD)
        checked = []
        asking = asyncio.create_task(desk.ask(check=checked.append))
        await asyncio.to_thread(until, lambda: checked)
        await asyncio.sleep(0.1)
        asking.cancel()
        await asyncio.to_thread(redis.start)
        assert await desk.ask() == await desk.another().ask() == "Fine."
        assert len(desk.server.requests) == (await desk.usage()).calls == 1


async def test_cancelling_hangs_up_frees_the_slot_and_is_traced(open_desk):
    desk = await open_desk(in_turn(Reply(stall=True), GOOD), {"PRESSROOM_MAX_CALLS": "1"})
    asking = asyncio.create_task(desk.ask())
    await asyncio.to_thread(until, lambda: desk.server.requests and desk.server.requests[0].reply)
    asking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asking
    await asyncio.to_thread(until, lambda: desk.server.requests[0].aborted)
    await desk.ask()
    assert [step.decision for step in await desk.steps()] == ["cancelled", "answered"]


async def test_photos_go_to_the_edits_endpoint_and_the_picture_is_replayed(open_desk):
    desk = await open_desk(in_turn(GOOD), LIVE, paint=in_turn(Reply("busy", status=500), png("gold")))
    photos = [png("red"), png("blue")]
    assert await desk.paint(*photos) == await desk.another().paint(*photos) == png("gold")
    await desk.paint()
    requests = desk.server.requests
    assert [(r.kind, r.images) for r in requests] == [("edits", photos), ("edits", photos), ("generations", [])]
    assert {request.user for request in requests} == {"A cup on a 木桌"}
    assert (await desk.steps())[1].call.reply == f"[a picture of {len(png('gold')):,} bytes]"


@pytest.mark.parametrize(
    ("reply", "words"),
    [(png()[:200], "no picture"), (Reply("Rejected.", status=400, code="moderation_blocked"), "refused")],
)
async def test_painting_gives_up_after_two_bad_replies(open_desk, reply, words):
    desk = await open_desk(in_turn(GOOD), LIVE, paint=in_turn(reply))
    with pytest.raises(Failed, match=f"{words}.*PRESSROOM_IMAGE_MODEL"):
        await desk.paint()
    assert len(desk.server.requests) == 2


async def test_nothing_is_painted_unless_live_images_are_on(open_desk):
    desk = await open_desk(in_turn(GOOD))
    with pytest.raises(Blocked, match="PRESSROOM_LIVE_IMAGES"):
        await desk.paint()
    assert not desk.server.requests
