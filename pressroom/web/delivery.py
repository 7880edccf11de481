"""Taking a job away: downloads and posts."""

import asyncio
import io
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from pressroom.api import Pressroom
from pressroom.publishing.published import Published
from pressroom.web.replies import Routes, parsed
from specs.names import Citations
from specs.record import Record

_NAME_CHARACTERS = 60

routes = Routes()


class Edition(Record):
    citations: Citations | None = None


class Post(Edition):
    to: str
    live: bool = False
    dry_run: bool = False
    discard: bool = False
    version: str | None = None  # of the article, as it was read


@routes.on("GET", "/api/jobs/{job}/download/{format}")
async def download(press: Pressroom, request: Request, job: str, format: str) -> Response:
    """`folder`, or a format of `export`. Whatever is not a single document comes as a zip."""
    citations = parsed(Edition, request.query_params).citations
    with TemporaryDirectory(prefix="pressroom-") as scratch:
        out = Path(scratch)
        await (press.write(job, out) if format == "folder" else press.export(job, format, out, citations=citations))
        suffix, data = await asyncio.to_thread(_packed, out, format in ("folder", "hugo", "jekyll"))
    ending = f"-{format}{suffix}" if suffix == ".zip" else suffix
    title = "-".join(re.findall(r"\w+", (await press.board.state(job)).terms.title))[:_NAME_CHARACTERS] or job
    # Never shown in the page's own origin, whatever it holds.
    headers = {
        "Content-Disposition": f"attachment; filename=\"{job}{ending}\"; filename*=UTF-8''{quote(title + ending)}"
    }
    return Response(data, media_type="application/octet-stream", headers=headers)


@routes.on("POST", "/api/jobs/{job}/publish")
async def publish(press: Pressroom, request: Request, job: str) -> Published:
    post = parsed(Post, await request.body())
    return await press.publish(
        job,
        post.to,
        live=post.live,
        dry_run=post.dry_run,
        discard=post.discard,
        citations=post.citations,
        version=post.version,
    )


@routes.on("GET", "/api/jobs/{job}/posts")
async def posts(press: Pressroom, request: Request, job: str) -> dict[str, Any]:
    return await press.posts(job)


def _packed(folder: Path, is_tree: bool) -> tuple[str, bytes]:
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    if len(files) == 1 and not is_tree:
        return files[0].suffix, files[0].read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files:
            archive.write(path, path.relative_to(folder))
    return ".zip", packed.getvalue()
