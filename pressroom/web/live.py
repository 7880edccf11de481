"""The stream that a page listens to: the list of jobs, or one job's lights and article."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import Any

from sse_starlette import EventSourceResponse
from starlette.requests import Request

from blackboard.presence import Presence
from pressroom.api import Pressroom
from pressroom.web.feed import Key, Source
from pressroom.web.proof import Proofs
from pressroom.web.replies import Routes

LISTED_JOBS = 100

routes = Routes()


@routes.on("GET", "/api/events")
async def board_events(press: Pressroom, request: Request) -> EventSourceResponse:
    return _stream(request, {("board", None): partial(_board, press)})


@routes.on("GET", "/api/jobs/{job}/events")
async def job_events(press: Pressroom, request: Request, job: str) -> EventSourceResponse:
    proofs, shown = Proofs(), None

    async def article() -> dict[str, Any] | None:
        nonlocal shown
        view = await press.view(job)
        if view.state.version == shown:
            return None
        made = await asyncio.to_thread(proofs.make, await view.article(), view.state)
        shown = view.state.version
        return made

    return _stream(request, {("lights", job): partial(_lights, press, job), ("article", job): article})


def _stream(request: Request, sources: Mapping[Key, Source]) -> EventSourceResponse:
    return EventSourceResponse(request.app.state.feed.events(sources), send_timeout=30)


async def _board(press: Pressroom) -> dict[str, Any]:
    overview = await press.overview(LISTED_JOBS)
    return {"jobs": overview["jobs"], "agents": sorted(set(overview["agents"])), "engine": press.settings.engine}


async def _lights(press: Pressroom, job: str) -> dict[str, Any]:
    status = await press.status(job)
    del status["redis_cli"]  # of use only on the server
    return status | {"agents": sorted({member.role for member in await Presence(press.board).members()})}
