"""Requests into records, and results and errors into JSON."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from pressroom.api import Pressroom
from pressroom.messages.wording import recognised
from pressroom.web.wording import Reader, language_of
from specs.errors import BadInput, Blocked, BoardUnavailable, Conflict, NotFound, PressroomError, WouldDiscard
from specs.record import Record

R = TypeVar("R", bound=Record)
Handler = Callable[..., Awaitable[Any]]

_STATUS = {
    NotFound: 404,
    BoardUnavailable: 503,
    Conflict: 409,
    WouldDiscard: 409,
    BadInput: 400,
    Blocked: 409,
    PressroomError: 502,
}


class Change(Record):
    """What every change may carry."""

    revision: int | None = None  # that it was made against
    discard: bool = False


class Routes(list[Route]):
    """A handler takes the Python API, the request and its path's parts, and returns a response or a value."""

    def on(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                press: Pressroom = request.app.state.press
                try:
                    result = await handler(press, request, **request.path_params)
                except PressroomError as error:
                    status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
                    said = _refused(press.settings.redact(str(error))) | {"kind": type(error).__name__}
                    return _json((await reader_of(request)).worded(said), status)
                except HTTPException as error:
                    return refusal(request, error.status_code, error.detail)
                except ClientDisconnect:
                    return refusal(request, 400, "The request was cut short.")
                if isinstance(result, Response):
                    return result
                return _json({} if result is None else (await reader_of(request)).worded(result))

            self.append(Route(path, endpoint, methods=[method]))
            return handler

        return add


async def reader_of(request: Request) -> Reader:
    language, job = language_of(request), request.path_params.get("job")
    if language and job:
        with suppress(NotFound, BoardUnavailable):
            board = request.app.state.press.board
            return Reader(language, await board.headings(await board.state(job)))
    return Reader(language)


def refusal(request: Request, status: int, message: str) -> Response:
    return _json(Reader(language_of(request)).worded(_refused(message)), status)


def _refused(message: str) -> dict[str, Any]:
    """With the code and values of its first sentence, which names the cause."""
    cause = recognised(message)
    return {"error": message, "code": cause.code, "values": cause.values}


async def body_of(kind: type[R], request: Request) -> R:
    """A request whose every field is optional may have no body."""
    return parsed(kind, await request.body() or b"{}")


def parsed(kind: type[R], given: bytes | Mapping[str, Any]) -> R:
    """From a JSON body, a form or a query."""
    try:
        return kind.model_validate_json(given) if isinstance(given, bytes) else kind.model_validate(dict(given))
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{'.'.join(map(str, first['loc'])) or 'The request'}: {first['msg']}.") from None


def _json(value: Any, status: int = 200) -> Response:
    return Response(to_json(value, inf_nan_mode="null"), status, media_type="application/json")
