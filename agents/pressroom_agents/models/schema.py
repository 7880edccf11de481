"""A reply type as the JSON schema that a model is shown, and that its server enforces."""

import json
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

# Left to itself, a small model goes on adding to a list until its context is full.
SHORT_LIST = 12
_BOUNDS = (
    *("minItems", "maxItems", "minLength", "maxLength", "pattern", "format"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
)


class _Lean(GenerateJsonSchema):
    """Without titles, defaults and docstrings, which every call would pay for. A field's description stays."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().model_schema(schema)
        found.pop("title", None)
        found.pop("description", None)
        return found


class _Bounded(_Lean):
    def list_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().list_schema(schema)
        found.setdefault("maxItems", max(SHORT_LIST, found.get("minItems", 0)))
        return found


class _Nullable(_Lean):
    """For OpenAI's strict mode, where no field may be left out: null stands for the default."""

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        inner = schema["schema"]
        if inner["type"] in ("list", "nullable"):
            return self.generate_inner(inner)
        return self.nullable_schema({"type": "nullable", "schema": inner})


@lru_cache(maxsize=256)  # some reply types are made for one job
def schema_of(output: type[BaseModel], short_lists: bool = False) -> str:
    """Fields with defaults may be left out, which keeps replies short."""
    schema = output.model_json_schema(schema_generator=_Bounded if short_lists else _Lean)
    return json.dumps(_own_fields_first(schema), ensure_ascii=False, separators=(",", ":"))


def nullable_schema_of(output: type[BaseModel]) -> dict[str, Any]:
    return _own_fields_first(output.model_json_schema(schema_generator=_Nullable))


def has_optional_fields(schema: dict[str, Any]) -> bool:
    objects = [schema, *schema.get("$defs", {}).values()]
    return any(len(each.get("required", ())) < len(each.get("properties", ())) for each in objects)


def closed(schema: dict[str, Any]) -> dict[str, Any]:
    """With no fields but those that it names."""
    for each in [schema, *schema.get("$defs", {}).values()]:
        if "properties" in each:
            each.setdefault("additionalProperties", False)
    return schema


def _own_fields_first(schema: dict[str, Any]) -> dict[str, Any]:
    """A union's members are told apart by their first field, as the prompts show them and OpenAI's strict mode asks."""
    for part in _parts(schema):
        names = [member["$ref"].rpartition("/")[2] for member in part.get("anyOf", ()) if "$ref" in member]
        members = [schema["$defs"][name] for name in names if "properties" in schema["$defs"][name]]
        uses = Counter(field for member in members for field in member["properties"])
        for member in members:
            order = sorted(member["properties"], key=uses.__getitem__)
            member["properties"] = {field: member["properties"][field] for field in order}
    return schema


def has_bounds(schema: dict[str, Any]) -> bool:
    return any(bound in part for part in _parts(schema) for bound in _BOUNDS)


def unbounded(schema: dict[str, Any]) -> dict[str, Any]:
    """A copy, for a server that enforces shapes but not sizes. The reply is still held to them when it is read."""
    schema = deepcopy(schema)
    for part in _parts(schema):
        for bound in _BOUNDS:
            part.pop(bound, None)
    return schema


def _parts(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The schema and every schema within it."""
    yield schema
    within = [*schema.get("$defs", {}).values(), *schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    if "items" in schema:
        within.append(schema["items"])
    for part in within:
        yield from _parts(part)
