"""Work by hand: the outline, a section's text, and earlier revisions."""

import asyncio
from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from blackboard.view import Revision
from pressroom.api import Pressroom
from pressroom.outlines import Outline
from pressroom.web.difference import difference
from pressroom.web.proof import figure_url, shown_fact
from pressroom.web.replies import Change, Routes, body_of
from pressroom_agents.formats.edition import Edition
from pressroom_agents.language.locale import locale_of
from pressroom_agents.markdown.markup import citations, cite, strip_citations
from specs import limits
from specs.errors import BadInput, NotFound
from specs.figure import Figure
from specs.lights import text_light
from specs.text import Text

routes = Routes()


class EditedOutline(Outline):
    discard: bool = False


class Edit(Change):
    """An editor cites `[^1]`, `[^2]` and so on, which are places in `facts`."""

    markdown: str
    facts: list[str]


@routes.on("GET", "/api/jobs/{job}/outline")
async def outline(press: Pressroom, request: Request, job: str) -> Outline:
    return await press.outline(job)


@routes.on("PUT", "/api/jobs/{job}/outline")
async def edit_outline(press: Pressroom, request: Request, job: str) -> dict[str, int]:
    edited = await body_of(EditedOutline, request)
    return {"revision": await press.edit_outline(job, edited, discard=edited.discard)}


@routes.on("GET", "/api/jobs/{job}/text/{section}")
async def text(press: Pressroom, request: Request, job: str, section: str) -> dict[str, Any]:
    view = await press.view(job)
    written, spec, language = await view.text(section), await view.spec(section), (await view.plan()).contract.language
    # The article's own footnotes come first, so that the editor numbers them as the page does.
    cited = (await asyncio.to_thread(Edition, await view.article(), verbatim=True)).footnotes
    own = {fact.id: fact for fact in [*written.facts, *spec.facts]}
    facts = {note.fact.id: note.fact for note in cited} | own
    places = {id: str(n) for n, id in enumerate(facts, 1)}
    return {
        "markdown": await asyncio.to_thread(_recited, written.markdown, places),
        "facts": [shown_fact(fact, locale_of(language).words) | {"own": fact.id in own} for fact in facts.values()],
        "revision": view.state.slot(text_light(section)).revision,
    }


@routes.on("PUT", "/api/jobs/{job}/text/{section}")
async def edit_text(press: Pressroom, request: Request, job: str, section: str) -> None:
    edit = await body_of(Edit, request)
    if len(edit.markdown) > limits.BRIEF_BYTES:
        raise BadInput(f"A section's text cannot be longer than {limits.BRIEF_BYTES // 1024} KB. Shorten it.")
    ids = {str(n): id for n, id in enumerate(edit.facts, 1)}
    markdown = await asyncio.to_thread(_recited, edit.markdown, ids)
    await press.edit_text(job, section, markdown, edit.revision, discard=edit.discard)


@routes.on("GET", "/api/jobs/{job}/revisions/{light}")
async def revisions(press: Pressroom, request: Request, job: str, light: str) -> list[Revision]:
    return await press.revisions(job, light)


@routes.on("GET", "/api/jobs/{job}/revisions/{light}/{old:int}/{new:int}")
async def compare(press: Pressroom, request: Request, job: str, light: str, old: int, new: int) -> dict[str, Any]:
    works = [(number, await press.revision(job, light, number)) for number in (old, new)]
    if texts := [work.markdown for _, work in works if isinstance(work, Text)]:
        return {"text": await asyncio.to_thread(lambda: difference(*map(strip_citations, texts)))}
    shown = {"caption", "alt"}
    return {"figures": [{"url": figure_url(job, light, n), **work.model_dump(include=shown)} for n, work in works]}


@routes.on("GET", "/api/jobs/{job}/revisions/{light}/{number:int}/image")
async def image(press: Pressroom, request: Request, job: str, light: str, number: int) -> Response:
    figure = await press.revision(job, light, number)
    if not isinstance(figure, Figure):
        raise NotFound(f"{light} is not a figure.")
    png = await (await press.view(job)).file(figure.image)
    return Response(png, media_type="image/png", headers={"Cache-Control": "private, max-age=3600, immutable"})


@routes.on("POST", "/api/jobs/{job}/revisions/{light}/{number:int}/restore")
async def restore(press: Pressroom, request: Request, job: str, light: str, number: int) -> None:
    change = await body_of(Change, request)
    await press.restore(job, light, number, revision=change.revision, discard=change.discard)


@routes.on("DELETE", "/api/jobs/{job}/figures/{light}")
async def remove_figure(press: Pressroom, request: Request, job: str, light: str) -> None:
    change = await body_of(Change, request)
    await press.remove_figure(job, light, revision=change.revision, discard=change.discard)


def _recited(markdown: str, names: Mapping[str, str]) -> str:
    """A marker with no new name stays, for the reviewer to find."""
    pieces, position = [], 0
    for id, (start, end) in citations(markdown):
        pieces += [markdown[position:start], cite(names.get(id, id))]
        position = end
    return "".join(pieces) + markdown[position:]
