import pytest

from pressroom_agents.quote.instruction import chart_mark, instructions
from pressroom_agents.quote.wishes import wishes


def relation(one, other):
    pairs = [(a, b) for a in wishes(one) for b in wishes(other)]
    assert pairs
    if any(a.opposes(b) for a, b in pairs):
        return "opposite"
    return "same" if any(a.key == b.key for a, b in pairs) else "unknown"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Make it shorter", "Too long, please shorten.", "same"),
        ("shorter", "請寫短一點", "same"),
        ("Use metric units.", "use metric units!", "same"),
        ("shorter", "longer", "opposite"),
        ("drop prices", "Focus on the price.", "opposite"),
        ("Use bar charts", "圖表一律用折線圖", "opposite"),
        ("drop prices", "less on prices", "unknown"),
        ("Don't be afraid to use humour", "Use humour", "unknown"),
        ("shorter", "Explain the long-term trend", "unknown"),
    ],
)
def test_code_compares_only_what_the_closed_list_reads_and_exact_words(one, other, expected):
    assert relation(one, other) == expected


@pytest.mark.parametrize("note", ["Too long", "太長了", "shorter, and drop the prices", "短一點，刪掉價格"])
def test_the_rules_made_of_a_note_ask_the_quote_engine_for_the_same(note):
    assert [asked for wish in wishes(note) for asked in instructions(wish.rule)] == instructions(note) != []


@pytest.mark.parametrize(("note", "case"), [("Make it a line chart", "over time"), ("改成折線圖", "隨時間")])
def test_a_rule_for_lines_is_learned_for_series_over_time_alone(note, case):
    [wish] = wishes(note)
    assert case in wish.rule and chart_mark(wish.rule) == "line"
