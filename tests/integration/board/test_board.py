"""The board's own guarantees, on fakeredis and on a real server."""

import asyncio

import pytest
from fakeredis import FakeAsyncRedis

from blackboard import keys
from blackboard.arrivals import Arrivals
from blackboard.board import Board, Output
from blackboard.connection import Connection
from blackboard.files import Files
from blackboard.index import Index
from blackboard.presence import Lease, Member, Presence
from blackboard.view import JobView
from specs import events
from specs.brief import Brief, digest
from specs.errors import NotFound
from specs.state import Ending, Terms
from specs.text import Text
from specs.transition import Stale, new_job
from tests.support.job import TEXT

WRITER = Member("writer", "p", False, "w")


@pytest.fixture(params=["fake", "real"])
async def board(request, redis_url):
    board = Board(Connection(FakeAsyncRedis(), "fake")) if request.param == "fake" else await Board.open(redis_url)
    yield board
    await board.close()


async def create(board, job="j", files=(), origin=None, **terms):
    output = Output(work={"brief": Brief(request="r")}, files={digest(data): data for data in files})
    return await board.create(new_job(job, Terms("quote", **terms)), output, origin)


async def planned(board, sections=1):
    await create(board)
    order = tuple(f"s{n + 1}" for n in range(sections))
    await board.apply("j", events.Claim({"plan": "t"}))
    await board.apply("j", events.CommitPlan("plan", "t", order, dict.fromkeys(order, TEXT)))


async def test_the_lights_are_one_hash_of_plain_words(board):
    await planned(board)
    assert await board.redis.call("HGETALL", "pressroom:job:j:lights") == {
        b"plan": b"done",
        b"spec:s1": b"done",
        b"text:s1": b"pending",
        b"review": b"pending",
    }


async def test_of_many_claims_at_once_one_wins_and_steps_on_other_lights_all_land(board):
    await planned(board, sections=8)
    rivals = [Board(board.redis) for _ in range(8)]
    claims = [rival.apply("j", events.Claim({"text:s1": f"t{n}"})) for n, rival in enumerate(rivals)]
    assert sum(isinstance(ended, Stale) for ended in await asyncio.gather(*claims, return_exceptions=True)) == 7
    await asyncio.gather(*(r.apply("j", events.Claim({f"text:s{n}": f"u{n}"})) for n, r in enumerate(rivals[1:], 2)))
    assert len((await board.state("j")).leases) == 8


async def test_a_lease_runs_out_unless_renewed_and_late_work_stores_nothing(board):
    await planned(board)
    board.lease_ms = -1
    await board.apply("j", events.Claim({"text:s1": "old"}))
    assert await Index(board).expired() == [("j", "text:s1")]
    board.lease_ms = 60_000
    assert not await Presence(board).beat(WRITER, [Lease("j", "text:s1", "old")])
    assert not (await board.state("j")).due("text:s1")
    board.lease_ms = -1
    await Presence(board).beat(WRITER, [Lease("j", "text:s1", "old")])
    await board.apply("j", events.Claim({"text:s1": "new"}))
    assert await Presence(board).beat(WRITER, [Lease("j", "text:s1", "old")]) == {"old"}
    state = await board.apply("j", events.Commit("text:s1", "new"), Output("writer", {"text:s1": Text(markdown="new")}))
    for token in ("old", "new"):
        with pytest.raises(Stale):
            await board.apply("j", events.Commit("text:s1", token), Output("writer", {"text:s1": Text(markdown="x")}))
    assert (await JobView(board, state).text("s1")).markdown == "new"


async def test_a_queue_entry_becomes_one_job_however_many_planners_see_it(board):
    await board.redis.call("LPUSH", keys.QUEUE, "first", "second")
    entry, origin = await Arrivals(board).next_entry(1)
    assert (entry, await board.redis.call("LLEN", keys.QUEUE)) == (b"first", 2)
    assert [await create(board, job, origin=origin) for job in "ab"] == ["a", None]
    assert await board.redis.call("LRANGE", keys.QUEUE, 0, -1) == [b"second"]


async def test_the_same_run_finds_its_job_until_it_is_cancelled_or_its_result_is_written(board):
    assert [await create(board, job, fingerprint="f") for job in "ab"] == ["a", "a"]
    await board.apply("a", events.Cancel())
    assert await create(board, "c", fingerprint="f") == "c"
    assert await Index(board).counts() == {"queued": 0, "live": 1, "cancelled": 1}
    await board.apply("c", events.Claim({"plan": "t"}))
    await board.apply("c", events.Halt("plan", "t", Ending("failed")))
    assert await create(board, "d", fingerprint="f") == "c"
    await board.apply("c", events.Collect())
    assert await create(board, "d", fingerprint="f") == "d"


async def test_a_file_leaves_with_its_last_owner(board):
    await create(board, "a", [b"shared", b"own"])
    await create(board, "b", [b"shared"])
    await board.delete("a")
    assert await Files(board).data(digest(b"shared")) == b"shared"
    with pytest.raises(NotFound):
        await Files(board).data(digest(b"own"))
    await board.delete("b")
    assert await board.redis.call("KEYS", "*") == [keys.FORMAT.encode()]
