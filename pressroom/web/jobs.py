"""Starting a job, reading it, and changing its course."""

import asyncio
from dataclasses import replace
from typing import Any

from pydantic import Field
from starlette.datastructures import UploadFile
from starlette.requests import Request

from pressroom.api import Pressroom
from pressroom.web.replies import Routes, parsed
from pressroom_agents.sources.intake import uploaded_brief
from specs import limits
from specs.errors import BadInput
from specs.names import Language, Role
from specs.record import Record

routes = Routes()


class Choices(Record):
    """Fields of the form, which outrank the brief's front matter."""

    language: Language | None = None
    words: int | None = Field(default=None, ge=1, le=limits.WORDS)
    hold: bool = False


class Rework(Record):
    note: str
    section: str | None = None
    to: Role | None = None


@routes.on("POST", "/api/jobs")
async def submit(press: Pressroom, request: Request) -> dict[str, Any]:
    uploads: dict[str, bytes] = {}
    async with request.form(max_files=limits.FILES, max_fields=10) as form:
        fields = {name: value for name, value in form.items() if isinstance(value, str) and value}
        for file in form.getlist("files"):
            if isinstance(file, UploadFile) and file.filename:
                if file.filename in uploads:
                    raise BadInput(f"Two files are named {file.filename}. Rename one of them.")
                uploads[file.filename] = await file.read(limits.FILE_BYTES + 1)  # enough for intake to refuse it
    chosen = parsed(Choices, fields).model_dump(exclude_unset=True)
    made = await asyncio.to_thread(uploaded_brief, fields.get("brief", ""), uploads)
    return {"job": await press.submit(replace(made, brief=made.brief.model_copy(update=chosen)))}


@routes.on("GET", "/api/jobs/{job}")
async def report(press: Pressroom, request: Request, job: str) -> dict[str, Any]:
    return await press.report(job)


@routes.on("DELETE", "/api/jobs/{job}")
async def delete(press: Pressroom, request: Request, job: str) -> None:
    await press.delete(job)


@routes.on("POST", "/api/jobs/{job}/rework")
async def rework(press: Pressroom, request: Request, job: str) -> None:
    asked = parsed(Rework, await request.body())
    await press.rework(job, asked.section, note=asked.note, to=asked.to)


@routes.on("POST", "/api/jobs/{job}/retry")
async def retry(press: Pressroom, request: Request, job: str) -> None:
    await press.retry(job)


@routes.on("POST", "/api/jobs/{job}/cancel")
async def cancel(press: Pressroom, request: Request, job: str) -> None:
    await press.cancel(job)


@routes.on("POST", "/api/jobs/{job}/approve")
async def approve(press: Pressroom, request: Request, job: str) -> None:
    await press.approve(job)


@routes.on("POST", "/api/jobs/{job}/problems/{problem}/waive")
async def waive(press: Pressroom, request: Request, job: str, problem: str) -> None:
    await press.waive(job, problem)


@routes.on("GET", "/api/jobs/{job}/trace")
async def trace(press: Pressroom, request: Request, job: str) -> dict[str, Any]:
    """Without prompts and replies, which can run to megabytes. `pressroom trace --json` has them."""
    texts = {"layers": {"__all__": {"steps": {"__all__": {"call": {"prompt", "reply"}}}}}}
    return (await press.trace(job)).model_dump(exclude=texts)
