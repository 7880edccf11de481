"""The form for a brief: it starts a job, mends one in place, or sends one again."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Json
from starlette.requests import Request

from blackboard.view import JobView
from pressroom.api import Pressroom
from pressroom.web.files import file_of, uploads_in
from pressroom.web.replies import Change, Routes, parsed
from pressroom_agents.sources.formats import is_image
from pressroom_agents.sources.intake import uploaded_brief
from specs import limits
from specs.brief import Brief, File, Submission
from specs.handling import Handling
from specs.lights import BRIEF

routes = Routes()

# A form shows these under their names in front matter.
_SETTINGS = {
    "language",
    "words",
    "sections",
    "audience",
    "kind",
    "web",
    "hold",
    "redraw",
    "label",
    "blur",
    "citations",
    "each",
}
_FILES = {"sources", "urls", "handling", "source_photos", "images", "masks", "background", "voice", "previous"}
# A job that is sent again has the files themselves, and is no part of a batch or a translation.
_ON_ITS_OWN: dict[str, object] = {"shelf": None, "shelved": [], "follows": None, "row": None, "original": None}
_FIELDS_OF_THEIR_OWN = ("language", "words", "hold")


class Form(Change):
    brief: str = ""
    settings: Json[dict[str, Any]] = {}  # any key of front matter, which says what each file is too
    like: str | None = None  # a job whose files are used again
    kept: Json[dict[str, str]] = {}  # those files: the hash of each, by name
    with_model: bool = False


@dataclass(frozen=True)
class _Filled:
    form: Form
    submission: Submission


@routes.on("POST", "/api/jobs")
async def submit(press: Pressroom, request: Request) -> dict[str, Any]:
    filled = await _filled(press, request)
    made = filled.submission
    if filled.form.like:
        made = replace(made, brief=made.brief.model_copy(update=_ON_ITS_OWN))
    return {"job": await press.submit(made)}


@routes.on("GET", "/api/jobs/{job}/brief")
async def brief(press: Pressroom, request: Request, job: str) -> dict[str, Any]:
    view = await press.view(job)
    stored = await view.brief()
    settings = stored.model_dump(include=_SETTINGS, exclude_defaults=True)
    if stored.crop:
        settings["crop"] = "{}:{}".format(*stored.crop)
    return {
        "brief": stored.request,
        "settings": settings,
        "urls": [{"name": url, "roles": _roles(stored.handling, url)} for url in stored.urls],
        "files": [
            {**file.model_dump(), "roles": roles, "image": is_image(file.name)} for file, roles in _files(stored)
        ],
        "revision": view.state.slot(BRIEF).revision,
    }


@routes.on("PUT", "/api/jobs/{job}/brief")
async def revise(press: Pressroom, request: Request, job: str) -> dict[str, bool]:
    filled = await _filled(press, request)
    form = filled.form
    changed = await press.revise(
        job, filled.submission, with_model=form.with_model, revision=form.revision, discard=form.discard
    )
    return {"changed": changed}


async def _filled(press: Pressroom, request: Request) -> _Filled:
    async with request.form(max_files=limits.FILES, max_fields=len(Form.model_fields) + 10) as sent:
        fields = {name: value for name, value in sent.items() if isinstance(value, str) and value}
        uploads = await uploads_in(sent)
    form = parsed(Form, fields)
    chosen = form.settings | {name: fields[name] for name in _FIELDS_OF_THEIR_OWN if name in fields}
    if not form.like:
        return _Filled(form, await asyncio.to_thread(uploaded_brief, form.brief, uploads, chosen))
    view = await press.view(form.like)
    uploads = {name: await file_of(view, sha) for name, sha in form.kept.items()} | uploads
    made = await asyncio.to_thread(uploaded_brief, form.brief, uploads, chosen)
    return _Filled(form, await _carried_over(view, made))


async def _carried_over(view: JobView, made: Submission) -> Submission:
    """With what the old brief holds and no form shows."""
    old, new = await view.brief(), made.brief
    shown = {name: getattr(new, name) for name in ("request", "crop", *_SETTINGS, *_FILES)}
    shown["rules"] = new.rules or old.rules
    if new.sources != old.sources:
        shown["notices"] = new.notices
    return replace(made, brief=old.model_copy(update=shown))


def _files(stored: Brief) -> list[tuple[File, list[str]]]:
    """Each file, with the keys of front matter that name it."""
    others = {
        "sources": stored.source_photos,
        "images": stored.images,
        "mask": stored.masks,
        "background": [stored.background] if stored.background else [],
        "voice": stored.voice,
        "previous": stored.previous,
    }
    sources = [(file, _roles(stored.handling, file.name)) for file in stored.sources]
    return [*sources, *((file, [key]) for key, files in others.items() for file in files)]


def _roles(handling: Handling, name: str) -> list[str]:
    return [key for key, names in handling if name in names] or ["sources"]
