"""From what a model wrote to a typed value. Wrapping is forgiven; a missing or doubtful part never is."""

import asyncio
import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from pressroom_agents.models.failures import REJECTED, Failure

T = TypeVar("T", bound=BaseModel)

_OPEN, _CLOSE = r"<think(?:ing)?>", r"</think(?:ing)?>"
_STRING = r'"(?:[^"\\]++|\\.)*+"'
# No bare quote lies between the tag and the object, so the tag is not inside one of an object's strings.
_THOUGHT_ENDS = re.compile(rf'{_CLOSE}(?=[^"<]*?\{{\s*+")')
_OUTSIDE = re.compile(rf'{_OPEN}|{_CLOSE}|\[\s*+\{{\s*+"|\{{(?=\s*+(?:["}}]|$))')
_INSIDE = re.compile(rf'{_STRING}|["{{}}]', re.S)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.S)
# An article about reasoning models may show the tags as code.
_TAG_OR_CODE = re.compile(rf"^```.*?(?:^```|\Z)|`[^`\n]*+`|({_OPEN})|({_CLOSE})", re.S | re.M)
_FENCED = re.compile(r"\s*+```(?:markdown|md|text)?[ \t]*+\n((?:(?!```).)*+)```\s*+", re.S)


async def checked(value: T, check: Callable[[T], None] | None) -> T:
    """The value, unless its caller's check raises ValueError, which rejects the reply."""
    try:
        if check:
            await asyncio.to_thread(check, value)
    except ValueError as error:
        raise Failure(REJECTED, str(error)) from None
    return value


def read_reply(text: str, output: type[T]) -> tuple[T, str]:
    """The value, and the clean JSON that gives it. Raises ValueError in words that the model can act on."""
    try:
        written = _TRAILING_COMMA.sub(r"\1", _only_object(text))
        fields = json.loads(written, strict=False, object_pairs_hook=_fields)
        given = set(fields)
        value, clean = _validated(fields, output)
    except json.JSONDecodeError as error:
        near = error.doc[max(0, error.pos - 30) : error.pos + 30]
        raise ValueError(f"It is not valid JSON: {error.msg}, near {near!r}.") from None
    except RecursionError:
        raise ValueError("It is nested too deeply.") from None
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5]]
        raise ValueError("; ".join(faults)) from None
    # Defaults must not turn {} or {"issues": [...]} into a verdict with no problems.
    names = {field.alias or name for name, field in output.model_fields.items()}
    if (missing := names - given) and (not given or given - names):
        raise ValueError(f"It lacks these fields: {', '.join(sorted(missing))}.")
    return value, clean


def _validated(fields: dict[str, Any], output: type[T]) -> tuple[T, str]:
    """Where a field cannot be left out, null stands for its default. Not for a list, which can say that it is empty."""
    try:
        return _as_json(fields, output)
    except ValidationError as error:
        for fault in error.errors():
            if fault["input"] is None and fault["type"] != "list_type":
                _remove_null(fields, fault["loc"])
    return _as_json(fields, output)


def _as_json(fields: dict[str, Any], output: type[T]) -> tuple[T, str]:
    clean = json.dumps(fields, ensure_ascii=False, allow_nan=False)
    return output.model_validate_json(clean), clean


def _remove_null(holder: Any, path: tuple[int | str, ...]) -> None:
    """A path also names the members of unions, which are not in the data."""
    for step in path:
        if isinstance(holder, list) and isinstance(step, int):
            holder = holder[step]
        elif isinstance(holder, dict) and step in holder:
            if holder[step] is None:
                del holder[step]
                return
            holder = holder[step]


def _only_object(text: str) -> str:
    position = max((match.end() for match in _THOUGHT_ENDS.finditer(text)), default=0)
    found: set[str] = set()
    while match := _OUTSIDE.search(text, position):
        position = match.end()
        if match[0][0] == "[":
            raise ValueError("It is a JSON array, and must be an object.")
        if match[0] == "{":
            position = _end_of_object(text, match.start())
            found.add(text[match.start() : position])
        elif match[0].startswith("</"):
            found.clear()  # drafts made while thinking
        elif closed := re.compile(_CLOSE).search(text, position):
            position = closed.end()
        else:
            break
    if len(found) != 1:
        raise ValueError(f"It holds {len(found) or 'no'} JSON objects, and must hold exactly one.")
    return found.pop()


def _end_of_object(text: str, start: int) -> int:
    depth = 0
    for token in _INSIDE.finditer(text, start):
        if token[0] == '"':
            break
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    raise ValueError("The JSON object is never closed. Escape each double quote inside a string.")


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {name: _cleaned(value) for name, value in pairs}
    if len(fields) < len(pairs):
        raise ValueError("It gives a field twice.")
    return fields


def _cleaned(value: Any) -> Any:
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return _without_thoughts(_unfenced(value)) if isinstance(value, str) else value


def _unfenced(text: str) -> str:
    return fenced[1].strip() if (fenced := _FENCED.fullmatch(text)) else text


def _without_thoughts(text: str) -> str:
    kept: list[str] = []
    position, thinking = 0, False
    for match in _TAG_OR_CODE.finditer(text):
        if match[1] and not thinking:
            kept.append(text[position : match.start()])
            thinking = True
        elif match[2]:
            if not thinking:
                kept.clear()  # the chat template wrote the opening tag, so all before this is thought
            position, thinking = match.end(), False
    if thinking:
        raise ValueError("A field holds reasoning in a <think> tag. Give only the answer.")
    return _unfenced("".join([*kept, text[position:]])).strip() if position else text
