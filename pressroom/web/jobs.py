"""Reading a job, and changing its course."""

from typing import Any

from starlette.requests import Request

from pressroom.api import Pressroom
from pressroom.web.replies import Change, Routes, body_of
from specs.names import Role
from specs.record import Record

routes = Routes()


class Translation(Record):
    to: str


class Rework(Change):
    note: str
    section: str | None = None
    to: Role | None = None
    revisions: dict[str, int] = {}  # by light, as one note can reach several


@routes.on("GET", "/api/jobs/{job}")
async def report(press: Pressroom, request: Request, job: str) -> dict[str, Any]:
    return await press.report(job)


@routes.on("DELETE", "/api/jobs/{job}")
async def delete(press: Pressroom, request: Request, job: str) -> None:
    await press.delete(job)


@routes.on("POST", "/api/jobs/{job}/rework")
async def rework(press: Pressroom, request: Request, job: str) -> None:
    asked = await body_of(Rework, request)
    await press.rework(
        job, asked.section, note=asked.note, to=asked.to, revisions=asked.revisions, discard=asked.discard
    )


@routes.on("POST", "/api/jobs/{job}/retry")
async def retry(press: Pressroom, request: Request, job: str) -> None:
    await press.retry(job)


@routes.on("POST", "/api/jobs/{job}/with-model")
async def with_model(press: Pressroom, request: Request, job: str) -> None:
    await press.mend(job, with_model=True, discard=(await body_of(Change, request)).discard)


@routes.on("POST", "/api/jobs/{job}/translate")
async def translate(press: Pressroom, request: Request, job: str) -> dict[str, str]:
    return {"job": await press.translate(job, (await body_of(Translation, request)).to)}


@routes.on("POST", "/api/jobs/{job}/cancel")
async def cancel(press: Pressroom, request: Request, job: str) -> None:
    await press.cancel(job)


@routes.on("POST", "/api/jobs/{job}/approve")
async def approve(press: Pressroom, request: Request, job: str) -> None:
    await press.approve(job, (await body_of(Change, request)).revision)


@routes.on("POST", "/api/jobs/{job}/problems/{problem}/waive")
async def waive(press: Pressroom, request: Request, job: str, problem: str) -> None:
    await press.waive(job, problem, revision=(await body_of(Change, request)).revision)


@routes.on("DELETE", "/api/jobs/{job}/problems/{problem}/waive")
async def unwaive(press: Pressroom, request: Request, job: str, problem: str) -> None:
    await press.unwaive(job, problem, revision=(await body_of(Change, request)).revision)


@routes.on("POST", "/api/jobs/{job}/problems/{problem}/send-back")
async def send_back(press: Pressroom, request: Request, job: str, problem: str) -> None:
    change = await body_of(Change, request)
    await press.send_back(job, problem, revision=change.revision, discard=change.discard)


@routes.on("GET", "/api/jobs/{job}/trace")
async def trace(press: Pressroom, request: Request, job: str) -> dict[str, Any]:
    """Without prompts and replies, which can run to megabytes. `pressroom trace --json` has them."""
    texts = {"layers": {"__all__": {"steps": {"__all__": {"call": {"prompt", "reply"}}}}}}
    return (await press.trace(job)).model_dump(exclude=texts)
