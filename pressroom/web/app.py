"""Every address that the server answers, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from pressroom.api import Pressroom
from pressroom.mcp.server import http_app
from pressroom.web import briefs, delivery, editing, files, findings, jobs, live, session, shelves
from pressroom.web.access import Access
from pressroom.web.feed import Feed
from pressroom.web.guard import Guard
from pressroom_agents.formats.page import stylesheet

STATIC = Path(__file__).with_name("static")
PARTS = (session, live, briefs, files, jobs, editing, delivery, findings, shelves)


@asynccontextmanager
async def web_app(press: Pressroom, access: Access) -> AsyncIterator[ASGIApp]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and a module then won't load
    async with http_app(press) as mcp, Feed(press).running() as feed:
        fixed: dict[str, Response] = {
            "/": HTMLResponse((STATIC / "index.html").read_bytes()),
            "/healthz": PlainTextResponse("ok"),
            "/static/css/article.css": Response(stylesheet(), media_type="text/css"),
        }
        if access.issuer:
            metadata = JSONResponse(access.issuer.metadata)
            fixed |= {f"/.well-known/oauth-protected-resource{end}": metadata for end in ("", "/mcp")}
        app = Starlette(
            routes=[
                *(Route(path, response, methods=["GET"]) for path, response in fixed.items()),
                *(route for part in PARTS for route in part.routes),
                Route("/mcp", mcp),
                Mount("/static", StaticFiles(directory=STATIC)),
            ]
        )
        app.state.press, app.state.access, app.state.feed = press, access, feed
        yield Guard(app, access)
