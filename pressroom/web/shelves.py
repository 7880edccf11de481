"""Shelves: sources that stay on the board."""

from typing import Any

from starlette.requests import Request

from pressroom.api import Pressroom
from pressroom.web.files import uploads_in
from pressroom.web.replies import Routes, body_of
from specs import limits
from specs.record import Record

routes = Routes()


class Removal(Record):
    names: list[str] = []  # none removes the shelf


@routes.on("GET", "/api/shelves")
async def shelves(press: Pressroom, request: Request) -> list[dict[str, Any]]:
    """Finding the jobs that are out of date reads each, so it is done only for `?outdated`."""
    found = await press.shelves()
    if "outdated" not in request.query_params:
        return found
    return [shelf | {"outdated": await press.outdated(shelf["name"])} for shelf in found]


@routes.on("POST", "/api/shelves/{name}")
async def add(press: Pressroom, request: Request, name: str) -> dict[str, Any]:
    async with request.form(max_files=limits.FILES) as form:
        uploads, private = await uploads_in(form), form.get("private") == "true"
    return await press.add_to_shelf(name, uploads=uploads, private=private)


@routes.on("DELETE", "/api/shelves/{name}")
async def remove(press: Pressroom, request: Request, name: str) -> dict[str, Any]:
    return await press.remove_from_shelf(name, (await body_of(Removal, request)).names)


@routes.on("POST", "/api/shelves/{name}/refresh")
async def refresh(press: Pressroom, request: Request, name: str) -> list[str]:
    return await press.refresh(name)
