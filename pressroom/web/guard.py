"""What every request passes first: Host, Origin, authentication, CSRF and size, in that order."""

import re

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pressroom.web.access import Access
from pressroom.web.replies import refusal
from specs import limits

CSRF_HEADER = "X-Pressroom"  # no other site can make a browser send it, since no CORS preflight is ever granted
UPLOAD_BYTES = limits.JOB_BYTES + 2 * limits.MB  # a job's files, with the brief and the form around them
BODY_BYTES = 2 * limits.MB

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_UPLOADS = re.compile(r"/mcp|/api/(jobs|jobs/\w+/brief|files/read|research|shelves/[^/]+)")
_SHELL = ("/static/", "/.well-known/")  # with "/": the same for everyone, and holding nothing from the board


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        limit = UPLOAD_BYTES if _UPLOADS.fullmatch(scope["path"]) else BODY_BYTES
        app = await self._refusal(Request(scope), limit) or RequestBodyLimitMiddleware(self._app, limit)
        await app(scope, receive, send_with_headers)

    async def _refusal(self, request: Request, limit: int) -> Response | None:
        path, headers, access = request.scope["path"], request.headers, self._access
        if path == "/healthz":  # a platform's probe uses a name of its own
            return None
        if not access.answers_to(host := headers.get("host", "")):
            return refusal(
                request, 421, "This server does not answer to that name. Set PRESSROOM_PUBLIC_URL to its address."
            )
        if path == "/" or path.startswith(_SHELL):
            return None
        foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if foreign or ("origin" in headers and not access.is_own(headers["origin"], host)):
            return refusal(
                request, 403, "Requests from other sites are refused. Open the page at this server's own address."
            )
        if not await self._is_known(request):
            return self._challenge(request)
        deliberate = path == "/mcp" or CSRF_HEADER in headers or bearer(request)
        if request.method not in ("GET", "HEAD") and not deliberate:
            return refusal(
                request, 403, f"A request that changes something needs a token, or the header `{CSRF_HEADER}: 1`."
            )
        if int(headers.get("content-length", 0)) > limit:
            return refusal(request, 413, f"The request is over {limit // limits.MB} MB. Send less.")
        return None

    async def _is_known(self, request: Request) -> bool:
        access, secret = self._access, bearer(request)
        if access.open or (access.token and secret and access.token.matches(secret)):
            return True
        # An OAuth client gets the tools alone: the page's API can also adopt rules, publish and delete.
        if request.scope["path"] == "/mcp":
            return bool(access.issuer and secret and await access.issuer.verifies(secret))
        return not secret and access.admits(cookie(request))

    def _challenge(self, request: Request) -> Response:
        issuer = self._access.issuer if request.scope["path"] == "/mcp" else None
        if issuer or self._access.token:
            response = refusal(request, 401, "The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`.")
        else:
            response = refusal(
                request, 401, "This server lets in only MCP clients. Set PRESSROOM_TOKEN to use the page."
            )
        response.headers["WWW-Authenticate"] = issuer.challenge if issuer else "Bearer"
        return response


def bearer(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def cookie(request: Request) -> str:
    return request.cookies.get(cookie_name(request), "")


def cookie_name(request: Request) -> str:
    """A host's ports share their cookies, so two servers on one machine need a name each."""
    port = request.headers["host"].rpartition(":")[2]
    return f"pressroom-{port}" if port.isdecimal() else "pressroom"
