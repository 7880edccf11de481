"""A browser trades the token for a cookie that no script can read."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pressroom.api import Pressroom
from pressroom.web.access import Access
from pressroom.web.guard import bearer, cookie, cookie_name
from pressroom.web.replies import Routes
from pressroom.web.token import SESSION_SECONDS
from pressroom_agents.sources import formats
from specs import limits

routes = Routes()


@routes.on("POST", "/api/session")
async def enter(press: Pressroom, request: Request) -> Response:
    """The guard has let the caller in. Only the token itself starts a session, so a cookie cannot renew itself."""
    access: Access = request.app.state.access
    response = JSONResponse(
        {
            "guarded": not access.open,
            "model": press.settings.models.get("writer"),
            "file_bytes": limits.FILE_BYTES,
            "table_bytes": dict.fromkeys(formats.LARGE_TABLES, limits.TABLE_FILE_BYTES),
            "job_bytes": limits.JOB_BYTES,
        }
    )
    if access.token and bearer(request):
        secure = request.headers.get("origin", "").startswith("https:")
        session = access.token.new_session()
        response.set_cookie(
            cookie_name(request), session, SESSION_SECONDS, secure=secure, httponly=True, samesite="strict"
        )
    return response


@routes.on("DELETE", "/api/session")
async def leave(press: Pressroom, request: Request) -> Response:
    """Ends the session here, since another window may hold the cookie or a stream that it opened."""
    access: Access = request.app.state.access
    if access.admits(session := cookie(request)):
        access.signed_out.add(session)
    response = JSONResponse({})
    response.delete_cookie(cookie_name(request), httponly=True, samesite="strict")
    return response
