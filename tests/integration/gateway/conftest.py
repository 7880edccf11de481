from contextlib import AsyncExitStack
from functools import partial

import pytest

from pressroom_agents.models import failures
from tests.support.asking import Desk


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(failures, "FIRST_PAUSE", 0.0001)


@pytest.fixture
async def open_desk(board):
    async with AsyncExitStack() as stack:
        yield partial(Desk.open, stack, board)
