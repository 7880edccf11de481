"""Files on their way into a job: whether each can be used, and what Pressroom takes from it."""

import asyncio
from typing import Any

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response

from blackboard.view import JobView
from pressroom.api import Pressroom
from pressroom.taken import taken_from_uploads
from pressroom.web.replies import Routes, body_of
from pressroom_agents.sources import formats
from pressroom_agents.sources.encoding import decode
from pressroom_agents.sources.folders import why_not_uploaded
from pressroom_agents.sources.front_matter import check_brief_size
from specs import limits
from specs.errors import BadInput, NotFound
from specs.record import Record

SHOWN = 300  # passages, and rows of each table; `pressroom read` has them all

routes = Routes()


class Names(Record):
    names: list[str]


async def uploads_in(form: FormData) -> dict[str, bytes]:
    uploads: dict[str, bytes] = {}
    for file in form.getlist("files"):
        if isinstance(file, UploadFile) and file.filename:
            if file.filename in uploads:
                raise BadInput(f"Two files are named {file.filename}. Rename one of them.")
            uploads[file.filename] = await file.read(limits.TABLE_FILE_BYTES + 1)  # enough for intake to refuse it
    return uploads


async def file_of(view: JobView, sha: str) -> bytes:
    if not await view.owns(sha):
        raise NotFound(f"Job {view.job} has no such file.")
    return await view.file(sha)


@routes.on("POST", "/api/files/kinds")
async def kinds(press: Pressroom, request: Request) -> list[str]:
    """For each name, `document`, `image`, or why such a file is left out."""
    return [why_not_uploaded(name) or _kind(name) for name in (await body_of(Names, request)).names]


@routes.on("POST", "/api/files/text")
async def text(press: Pressroom, request: Request) -> dict[str, str]:
    """A brief's file, in any encoding that the command line would read."""
    data = await request.body()
    check_brief_size(len(data))
    return {"text": decode(data, "The brief")}


@routes.on("POST", "/api/files/read")
async def read(press: Pressroom, request: Request) -> dict[str, Any]:
    async with request.form(max_files=1) as form:
        uploads, roles = await uploads_in(form), form.getlist("roles")
    wanted = {"speaker_notes": "speaker_notes" in roles, "hidden": "hidden" in roles}
    taken = await asyncio.to_thread(taken_from_uploads, uploads, **wanted)
    return {
        "notices": taken["notices"],
        "passages": taken["passages"][:SHOWN],
        "count": len(taken["passages"]),
        "tables": list(map(_first_rows, taken["tables"])),
    }


@routes.on("GET", "/api/jobs/{job}/files/{sha}")
async def stored(press: Pressroom, request: Request, job: str, sha: str) -> Response:
    data = await file_of(await press.view(job), sha)
    return Response(data, media_type="application/octet-stream", headers={"Content-Disposition": "attachment"})


def _kind(name: str) -> str:
    if formats.is_image(name):
        return "image"
    return "document" if formats.suffix(name) in formats.READERS else "format"


def _first_rows(table: dict[str, Any]) -> dict[str, Any]:
    described = {key: table[key] for key in ("place", "title", "columns", "scanned", "count")}
    return described | {"rows": table["rows"][:SHOWN]}
