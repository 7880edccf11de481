"""Every address that the server answers, behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from pressroom.api import Pressroom
from pressroom.web.access import Access
from pressroom.web.guard import Guard

STATIC = Path(__file__).with_name("static")


@asynccontextmanager
async def web_app(press: Pressroom, access: Access) -> AsyncIterator[ASGIApp]:
    from pressroom.mcp.server import http_app

    async with http_app(press) as mcp:
        routes: list[BaseRoute] = [Route("/healthz", PlainTextResponse("ok")), Route("/mcp", mcp)]
        if access.issuer:
            metadata = JSONResponse(access.issuer.metadata)
            routes += [Route(f"/.well-known/oauth-protected-resource{end}", metadata) for end in ("", "/mcp")]
        yield Guard(Starlette(routes=routes), access)
