import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from pressroom_agents.models.reply import read_reply


class Finding(BaseModel):
    text: str = ""


class Review(BaseModel):
    text: str = ""
    problems: list[Finding] = []


WHOLE = '{"text": "A, } \\"b\\" ,]", "problems": [{"text": "wrong"}]}'
DRAFT = '{"problems": []}'


@pytest.mark.parametrize(
    "reply",
    [
        WHOLE,
        f"```json\n{WHOLE}\n```",
        f'Here is the "review" of {{this}}:\n{WHOLE}\nHope that helps!',
        WHOLE.replace('"wrong"}]', '"wrong",},\n],'),
        f'<think>Perhaps {DRAFT}, or {{"a </think>\n{WHOLE}',
        f"Perhaps {DRAFT}. No.</think>Here: ```json\n{WHOLE}```",
        f'<thinking>{DRAFT}</thinking>The "answer": {WHOLE}',
        f"{WHOLE}\n{WHOLE}",
    ],
)
def test_wrapping_is_forgiven(reply):
    value, clean = read_reply(reply, Review)
    assert value == Review.model_validate_json(WHOLE) == Review.model_validate_json(clean)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("<think>Plan it.</think>\nThe tide turns.", "The tide turns."),
        ("Plan {it}.</think>\n\n潮水轉向。", "潮水轉向。"),
        ("One. <think>Hm.</think>Two.", "One. Two."),
        ("```markdown\nThe tide turns.\n```", "The tide turns."),
        ("<think>Hm.</think>\n```\nThe tide turns.\n```", "The tide turns."),
        ("Models write `<think>` and `</think>`.", None),
        ("Like so:\n\n```xml\n<think>Hm.</think>\n```", None),
        ("```python\nprint(1)\n```", None),
    ],
)
def test_reasoning_and_fences_leave_string_fields_but_code_stays(written, kept):
    value, _ = read_reply(json.dumps({"text": written, "problems": [{"text": written}]}), Review)
    assert value.text == value.problems[0].text == (kept or written)


@pytest.mark.parametrize(
    "reply",
    [
        "None of the figures match.",
        "{}",
        '{"approved": false}',
        '{"text": "Bad.", "issues": ["wrong"]}',
        '{"problems": [{"text": "wrong"}], "problems": []}',
        '{"problems": null}',
        '[{"text": "wrong"}]',
        f"{DRAFT} or rather {WHOLE}",
        f"<think>{DRAFT}",
        f"{DRAFT}</think> I cannot tell.",
        '{"text": "<think>Let me"}',
        '{"text": "\\ud800"}',
        '{"text":' + "[" * 5000 + "]" * 5000 + "}",
    ],
    ids=lambda reply: reply[:40],
)
def test_a_doubtful_reply_is_never_read_as_a_default(reply):
    with pytest.raises(ValueError):
        read_reply(reply, Review)


def test_no_truncation_of_a_reply_is_valid():
    for end in range(len(WHOLE)):
        with pytest.raises(ValueError):
            read_reply(WHOLE[:end], Review)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text('{}[]",:\\ \n潮a'))
def test_any_text_in_a_field_survives_the_repairs(text):
    assert read_reply(f"Sure:\n{json.dumps({'text': text})[:-1]},}}", Review)[0].text == text
