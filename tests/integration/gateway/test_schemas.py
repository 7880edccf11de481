"""The roles' own reply types, as they are sent, against what the services allow of a schema."""

import json

import pytest
from pydantic import BaseModel, Field

from pressroom_agents.planner.model.replies import FirstPlan
from pressroom_agents.reviewer.editor import ArticleVerdict
from pressroom_agents.reviewer.fact_question import SectionVerdict
from pressroom_agents.runtime.look_ups import _answer_only
from pressroom_agents.visual.charts import ProseChart, TableChart
from pressroom_agents.writer.reply import SectionText
from specs.errors import Failed
from tests.support.asking import GOOD, in_turn
from tests.support.openai_server import Reply

RESPONSES = {"PRESSROOM_API": "responses"}
LOOKING = [FirstPlan, SectionText, SectionVerdict]
KEYWORDS = {
    *("$defs", "$ref", "type", "description", "enum", "const", "anyOf"),
    *("properties", "required", "additionalProperties", "items"),
    *("pattern", "minimum", "maximum", "minItems", "maxItems"),
}
# Azure's limits. OpenAI's are 5,000 and 10.
MOST_PROPERTIES = 100
MOST_LEVELS = 5


def strict_properties(part, definitions, level=1):
    """Holds a schema to the rules of strict mode, and counts its properties."""
    assert set(part) <= KEYWORDS
    if "$ref" in part:
        assert len(part) == 1
        return strict_properties(resolved(part, definitions), definitions, level)
    if "anyOf" in part:
        members = [resolved(member, definitions) for member in part["anyOf"]]
        first_keys = [next(iter(member["properties"])) for member in members if "properties" in member]
        assert len(set(first_keys)) == len(first_keys)
        return sum(strict_properties(member, definitions, level) for member in members)
    if part["type"] == "array":
        return strict_properties(part["items"], definitions, level)
    if part["type"] != "object":
        return 0
    assert level <= MOST_LEVELS
    assert (part["additionalProperties"], part["required"]) == (False, list(part["properties"]))
    return sum(1 + strict_properties(field, definitions, level + 1) for field in part["properties"].values())


def resolved(part, definitions):
    return definitions[part["$ref"].removeprefix("#/$defs/")] if "$ref" in part else part


async def test_each_roles_schema_keeps_the_rules_of_strict_mode(open_desk):
    desk = await open_desk(in_turn(Reply("Seen.", status=400)), RESPONSES)
    for output in [*LOOKING, *map(_answer_only, LOOKING), ArticleVerdict, TableChart, ProseChart]:
        with pytest.raises(Failed, match="Seen"):
            await desk.ask(output=output)
        request = desk.server.requests[-1]
        assert (request.format["strict"], request.schema["type"]) == (True, "object")
        assert strict_properties(request.schema, request.schema.get("$defs")) <= MOST_PROPERTIES


class Bounded(BaseModel):
    text: str
    pattern: list[str] = Field([], max_length=0)  # a field may have a keyword's name


NOT_PERMITTED = "Invalid schema for response_format 'Bounded': In context=(), 'maxItems' is not permitted."
INVALID_ARGUMENT = {"code": 400, "message": "Request contains an invalid argument.", "status": "INVALID_ARGUMENT"}


@pytest.mark.parametrize(
    ("refusal", "env"),
    [(Reply(NOT_PERMITTED, status=400), RESPONSES), (Reply(status=400, error=[INVALID_ARGUMENT]), {})],
    ids=["Azure", "Gemini"],
)
async def test_a_server_that_refuses_bounds_still_enforces_the_shape_and_code_the_bounds(open_desk, refusal, env):
    replies = in_turn({**GOOD, "pattern": ["one too many"]}, GOOD)
    desk = await open_desk(lambda asked: refusal if "maxItems" in json.dumps(asked.schema) else replies(asked), env)
    assert await desk.ask(output=Bounded) == "Fine."
    _, overrun, corrected = desk.server.requests
    assert list(overrun.schema["properties"]) == ["text", "pattern"]
    assert '"maxItems":0' in overrun.system
    assert "at most 0 items" in corrected.user


async def test_a_server_that_refuses_any_schema_is_asked_for_json(open_desk):
    desk = await open_desk(in_turn(GOOD), json_schema=False)
    assert await desk.ask(output=Bounded) == "Fine."
    assert desk.server.requests[-1].body["response_format"] == {"type": "json_object"}
