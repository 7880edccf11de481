import tomllib
from pathlib import Path

import pytest

from pressroom_agents.language import locale
from pressroom_agents.language.cldr import tag_of
from pressroom_agents.language.figure_words import say
from pressroom_agents.language.locale import locale_of, served, tabled
from pressroom_agents.language.words import count_words
from specs.errors import Blocked


def phrases(tag):
    table = tomllib.loads((Path(locale.__file__).with_name("tables") / f"{tag}.toml").read_text("utf-8"))
    flat = {f"figure_words.{key}": value for key, value in table["figure_words"].items()}
    for key, value in table["words"].items():
        flat |= {f"{key}.{inner}": each for inner, each in value.items()} if isinstance(value, dict) else {key: value}
    return {key: value for key, value in flat.items() if not key.startswith("places.")}


@pytest.mark.parametrize("tag", tabled())
def test_every_table_has_every_phrase_with_the_same_blanks(tag):
    english, own = phrases("en"), phrases(tag)
    assert own.keys() == english.keys()
    assert [key for key in own if own[key].count("{") != english[key].count("{")] == []
    assert locale_of(tag).font.file.exists()


@pytest.mark.parametrize(
    ("spelled", "tag"),
    [
        ("German", "de"),
        ("Deutsch", "de"),
        ("pt_br", "pt-BR"),
        ("日文", "ja"),
        ("zh", "zh-TW"),
        ("Chinese (Traditional)", "zh-TW"),
        ("zh-Hans", "zh-CN"),
        ("简体中文", "zh-CN"),
        ("Elvish", None),
        ("", None),
    ],
)
def test_a_language_is_named_by_tag_or_by_name(spelled, tag):
    assert tag_of(spelled) == tag


@pytest.mark.parametrize(
    ("tag", "written"),
    [
        ("en", "−1,234,567.46"),
        ("de", "−1.234.567,46"),
        ("fr", "−1\u202f234\u202f567,46"),
        ("en-IN", "−12,34,567.46"),
    ],
)
def test_numbers_are_written_as_the_language_writes_them(tag, written):
    assert locale_of(tag).number(-1234567.455, 2) == written


def test_a_fraction_keeps_its_sign_and_a_rounded_zero_has_none():
    assert [locale_of("de").number(-0.4, places) for places in (1, 0)] == ["−0,4", "0"]


def test_a_region_has_its_language_s_wording():
    assert (locale_of("de-AT").words.sources, locale_of("de-AT").notice) == ("Quellen", "")
    assert locale_of("zh-HK").words.sources == "資料來源"


def test_a_language_with_no_table_gets_signs_and_the_requester_is_told():
    polish = locale_of(served("pl", "model"))
    assert (polish.prompt_name, polish.words.figure, say("pl", "highest", "7")) == ("Polish", "{}. ", "↑ 7")
    assert "no wording of its own in Polish" in polish.notice


@pytest.mark.parametrize(
    ("tag", "engine", "reason"),
    [
        ("ar", "model", "cannot write Arabic: it has no font"),
        ("tlh", "model", "cannot write “Klingon”"),
        ("de", "quote", "Writing in German needs a model"),
    ],
)
def test_a_language_that_cannot_be_served_is_blocked_by_name(tag, engine, reason):
    with pytest.raises(Blocked, match=reason):
        served(tag, engine)


def test_the_quote_engine_writes_a_region_s_language():
    assert (served("en-GB", "quote"), served("en-GB", "model")) == ("en", "en-GB")


def test_japanese_is_counted_in_characters_and_german_in_words():
    assert count_words("売上は 2024 年に増えました。", "ja") == 11
    assert count_words("Der Umsatz wuchs um 1.234,5 Euro.", "de") == 6
