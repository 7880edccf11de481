import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressroom_agents.language.words import count_words, language_of, sentences, terms, unwrap


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. A. Lee paid $4.5M in the U.S. last year.", "It worked."],
        ["They raised a Series B.", "Then they hired."],
        ["See No. 4 and Fig. 2.", "Call `a. B` now!", 'He said "Stop."', "Why?"],
        ["港口有25座碼頭。", "他問：「真的嗎？」", "是的！"],
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations_or_in_code(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("aB1 .!\n。「」`港"))
def test_sentences_hold_every_character_once(text):
    assert "".join("".join(text[start:end] for start, end in sentences(text)).split()) == "".join(text.split())


def test_terms_ignore_inflection_case_width_and_the_two_ways_to_write_tai():
    assert terms("The ROBOTS' running") == terms("robot runs")
    assert terms("臺北港的碼頭２５") == ["台北", "北港", "碼頭", "25"]


def test_chinese_is_counted_in_characters_and_may_borrow_english_words():
    assert count_words("It's a well-known 3.5 kg load.", "en") == 6
    assert count_words("用 Python 寫，很快。", "zh-TW") == 5
    assert (language_of("用 Redis Streams 做佇列"), language_of("A guide to 台北 for new people")) == ("zh-TW", "en")


def test_wrapped_chinese_joins_without_a_space():
    assert unwrap("台北\n港 and\n  more") == "台北港 and more"
