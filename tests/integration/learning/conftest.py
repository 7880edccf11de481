"""The Python API on a real Redis, with the agents as tasks of the test's own loop."""

import asyncio
from contextlib import AsyncExitStack
from importlib import import_module

import pytest

from blackboard.presence import Member, Presence
from pressroom.api import Pressroom
from pressroom_agents.models.gateway import Gateway
from pressroom_agents.runtime.agent import Agent
from specs.names import ROLES
from tests.support.newsroom import Newsroom
from tests.support.openai_server import OpenAIServer


@pytest.fixture
def newsroom():
    return Newsroom(
        Lessons=lambda *_: {"lessons": []}, SecondLook=lambda *_: {"unsupported": [], "against": [], "same_as": ""}
    )


@pytest.fixture
def server(newsroom):
    with OpenAIServer(newsroom) as server:
        yield server


@pytest.fixture
async def opened(redis_url, tmp_path):
    async def stop(task, gateway):
        task.cancel()
        await asyncio.wait([task])
        await gateway.close()

    async def open(roles=ROLES, **settings):
        env = {"PRESSROOM_REDIS_URL": redis_url, "PRESSROOM_HOME": str(tmp_path), **settings}
        press = await stack.enter_async_context(Pressroom(env))
        for role in roles:
            member = Member(role, press.settings.profile, True, f"test/{role}/{press.settings.profile}")
            gateway, duty = Gateway(press.board, press.settings, role), import_module(f"pressroom_agents.{role}.duty")
            await Presence(press.board).beat(member)
            task = asyncio.create_task(Agent(duty.DUTY, press.board, press.settings, gateway, member).serve())
            stack.push_async_callback(stop, task, gateway)
        return press

    async with AsyncExitStack() as stack:
        yield open


@pytest.fixture
async def press(opened):
    """With no model."""
    return await opened()


@pytest.fixture
async def modelled(opened, server):
    return await opened(PRESSROOM_MODEL="simulated", OPENAI_BASE_URL=server.url)
