import pytest

from pressroom_agents.quote.instruction import instructions
from pressroom_agents.quote.wishes import ALIKE, likeness, wishes


def relation(one, other):
    pairs = [(a, b) for a in wishes(one) for b in wishes(other)]
    assert pairs
    if any(a.opposes(b) for a, b in pairs):
        assert any(b.opposes(a) for a, b in pairs)
        return "opposite"
    return "same" if any(likeness(a.key, b.key) >= ALIKE for a, b in pairs) else "unrelated"


@pytest.mark.parametrize(
    "one, other",
    [
        ("Make it shorter", "Too long, please shorten."),
        ("shorter", "請寫短一點"),
        ("Use metric units.", "Please use metric units throughout"),
        ("The intro is too long", "Shorten the intro"),
        ("Don't use exclamation marks", "No exclamation marks please!"),
        ("Avoid jargon, acronyms or slang", "Don't use jargon, acronyms or slang"),
        ("不要使用驚嘆號", "請不要用驚嘆號！"),
        ("語氣太正式", "語氣輕鬆一點"),
    ],
)
def test_rewordings_are_the_same_wish(one, other):
    assert relation(one, other) == "same"


@pytest.mark.parametrize(
    "one, other",
    [
        ("shorter", "longer"),
        ("shorter", "Never shorten a section."),
        ("短一點", "Prefer long, detailed sections with full context."),
        ("Use bullet points", "Don't use bullet points"),
        ("Use lists", "Use tables instead of lists"),
        ("Use emoji", "Never use emoji in client reports for banks"),
        ("drop prices", "Always mention prices."),
        ("Too many examples", "Not enough examples"),
        ("使用條列式", "不要使用條列式"),
    ],
)
def test_opposite_wishes_are_told(one, other):
    assert relation(one, other) == "opposite"


@pytest.mark.parametrize(
    "one, other",
    [
        ("Use a bar chart", "Use a line chart"),
        ("longer", "Write short sentences"),
        ("Add a summary", "Avoid jargon in the summary"),
        ("shorter", "Explain the long-term trend"),
        ("短一點", "說明成長的原因"),
        ("Keep it to 100 words", "Keep it to 200 words"),
    ],
)
def test_wishes_that_only_share_words_are_unrelated(one, other):
    assert relation(one, other) == "unrelated"


@pytest.mark.parametrize("note", ["Too long", "太長了", "shorter, and drop the prices", "短一點，刪掉價格"])
def test_the_rules_made_of_a_note_ask_the_quote_engine_for_the_same(note):
    assert [asked for wish in wishes(note) for asked in instructions(wish.rule)] == instructions(note) != []


def test_a_note_that_names_nothing_holds_no_wish():
    assert wishes("Please try again.") == wishes("請重寫") == []
