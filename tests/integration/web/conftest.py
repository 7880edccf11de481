from contextlib import asynccontextmanager

import httpx2
import pytest

from pressroom.api import Pressroom
from pressroom.web.access import Access
from pressroom.web.app import web_app


@pytest.fixture
async def press(redis_url, tmp_path):
    async with Pressroom({"PRESSROOM_REDIS_URL": redis_url, "PRESSROOM_HOME": str(tmp_path)}) as press:
        yield press


@pytest.fixture
def connect(press):
    """A client of the whole application, in this process."""

    @asynccontextmanager
    async def connect(host="127.0.0.1", **access):
        async with (
            web_app(press, Access(host, **access)) as app,
            httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://127.0.0.1:8000") as client,
        ):
            yield client

    return connect
