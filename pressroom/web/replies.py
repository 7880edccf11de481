"""Requests into records, and results and errors into JSON."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from pressroom.api import Pressroom
from specs.errors import BadInput, Blocked, BoardUnavailable, NotFound, PressroomError
from specs.record import Record

R = TypeVar("R", bound=Record)
Handler = Callable[..., Awaitable[Any]]

_STATUS = {NotFound: 404, BoardUnavailable: 503, BadInput: 400, Blocked: 409, PressroomError: 502}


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
                    return refusal(status, press.settings.redact(str(error)))
                except HTTPException as error:
                    return refusal(error.status_code, error.detail)
                except ClientDisconnect:
                    return refusal(400, "The request was cut short.")
                return result if isinstance(result, Response) else _json({} if result is None else result)

            self.append(Route(path, endpoint, methods=[method]))
            return handler

        return add


def refusal(status: int, message: str) -> Response:
    return _json({"error": message}, status)


def parsed(kind: type[R], given: bytes | Mapping[str, Any]) -> R:
    """From a JSON body, a form or a query."""
    try:
        return kind.model_validate_json(given) if isinstance(given, bytes) else kind.model_validate(dict(given))
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{'.'.join(map(str, first['loc'])) or 'The request'}: {first['msg']}.") from None


def _json(value: Any, status: int = 200) -> Response:
    return Response(to_json(value, inf_nan_mode="null"), status, media_type="application/json")
