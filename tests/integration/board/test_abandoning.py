"""A job whose `run` has gone costs nothing until a person takes it up."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from blackboard.following import following, is_abandoned
from blackboard.presence import Member
from pressroom_agents.runtime.agent import Agent
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.runtime.submission import submit
from specs import events
from specs.brief import Brief, Submission

SETTINGS = Settings.load({})


async def run_job(board, request):
    return await submit(board, SETTINGS, Submission(Brief(request=request), {}), folder="")


async def interrupt(board, job):
    with pytest.raises(asyncio.CancelledError):
        async with following(board, job):
            raise asyncio.CancelledError


@asynccontextmanager
async def planner(board, guest):
    """Yields a queue of the jobs that it starts on."""
    started = asyncio.Queue()

    async def perform(work):
        started.put_nowait(work.job)
        await asyncio.Event().wait()

    duty = Duty("planner", lambda state: state.ready_for("planner"), perform)
    serving = asyncio.create_task(
        Agent(duty, board, SETTINGS, None, Member("planner", SETTINGS.profile, guest, "")).serve()
    )
    try:
        yield started
    finally:
        serving.cancel()
        await asyncio.gather(serving, return_exceptions=True)


@pytest.mark.parametrize("guest", [True, False])
async def test_agents_pass_over_an_interrupted_run_until_it_is_followed_again(board, guest):
    abandoned = await run_job(board, "Explain tides.")
    await interrupt(board, abandoned)
    edited = await run_job(board, "Explain the tides.")
    async with planner(board, guest) as started, following(board, edited):
        assert await started.get() == edited
        assert (await board.state(abandoned)).lights["plan"] == "pending"
        async with following(board, abandoned):
            assert await started.get() == abandoned


async def test_a_person_who_acts_on_an_abandoned_job_takes_it_up(board):
    job = await run_job(board, "Explain tides.")
    await interrupt(board, job)
    assert await is_abandoned(board, await board.state(job))
    assert not await is_abandoned(board, await board.apply(job, events.Retry()))


async def test_a_job_that_was_only_submitted_needs_no_follower(board):
    job = await submit(board, SETTINGS, Submission(Brief(request="Explain tides."), {}))
    await interrupt(board, job)
    assert not await is_abandoned(board, await board.state(job))
