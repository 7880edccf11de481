import pytest

from pressroom_agents.sources.stated import stated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write 700 words on the cup. It holds 350 ml. Is it safe?", ["It holds 350 ml."]),
        ("List price is $56. List the colours.", ["List price is $56."]),
        ("Mention that we opened in 2019.", ["we opened in 2019."]),
        ("Fix this: the price is $5.", ["the price is $5."]),
        ("# Cups\nCover Q1 2026: sales, costs, and risks. Keep it under 300 words.", []),
        ("This section is too long. It should have 3 examples.", []),
        ("請寫一篇800字的介紹。杯子容量是350毫升。", ["杯子容量是350毫升。"]),
        ("請補充：2024年營收為3.5億元。改短一點", ["2024年營收為3.5億元。"]),
    ],
)
def test_statements_are_facts_and_requests_are_not(text, expected):
    assert [(fact.source, fact.text) for fact in stated("note", text)] == [("note", each) for each in expected]
