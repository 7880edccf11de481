import pytest

from pressroom.messages.message import PLACE, Message, Template, sentences
from pressroom.messages.wording import LANGUAGES, language_of_locale, wording
from tests.support.messages import catalogue, missing

NO_JOB = "There is no job 'k7' on this board. `pressroom status` lists the jobs."


def test_a_stored_sentence_gives_back_its_code_and_values():
    assert Template("{0} is over {1} MB.").read("a b.pdf is over 50 MB.") == Message(
        "{0} is over {1} MB.", ("a b.pdf", "50")
    )
    assert Template("{0} is over {1} MB.").read("It is under 50 MB.") is None


def test_quoted_words_never_end_a_sentence():
    assert sentences("“It rose. Then fell” is not there. Add it.") == ["“It rose. Then fell” is not there.", "Add it."]


def test_each_place_has_its_own_words():
    assert wording("en").word(NO_JOB) == NO_JOB
    assert wording("en", on_page=True).word(NO_JOB) == "There is no job 'k7' on this board."
    assert wording("zh-TW").word(NO_JOB) == "看板上沒有工作 'k7'。`pressroom status` 會列出所有工作。"


def test_words_that_no_template_made_are_shown_as_they_are():
    assert wording("zh-TW").word("A model said {0}.\n\nTwice.") == "A model said {0}.\n\nTwice."


def test_a_message_inside_another_is_worded_and_a_servers_own_words_are_not():
    said = "failed: The model m is rate-limited (Slow down. Now). Lower PRESSROOM_MAX_CALLS."
    assert wording("zh-TW").word(said) == "失敗：模型 m 受到速率限制 (Slow down. Now)。請調低 PRESSROOM_MAX_CALLS。"
    assert wording("zh-TW").word("Two things: one; and another.") == "Two things: one; and another."


def test_every_refusal_of_the_protocol_and_the_page_has_its_chinese():
    places = ("specs/", "pressroom/web/", "pressroom/publishing/")
    assert not [code for code, path in missing("zh-TW").items() if path.as_posix().startswith(places)]


def test_every_language_has_words_for_what_the_page_says_in_its_own_terms():
    assert catalogue("en")["page"].keys() == catalogue("zh-TW")["page"].keys()
    assert not [worded for worded in catalogue("en")["page"].values() if "`pressroom " in worded or " --" in worded]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_wording_uses_only_the_values_that_its_code_has(language):
    for table in catalogue(language).values():
        for code, worded in table.items():
            assert set(PLACE.findall(worded)) <= set(PLACE.findall(code)), code


def test_the_command_line_follows_the_first_locale_setting_that_is_set():
    assert language_of_locale({"LANG": "zh_TW.UTF-8"}) == "zh-TW"
    assert language_of_locale({"LANG": "zh_TW.UTF-8", "LC_ALL": "C"}) == "en"
    assert language_of_locale({}) == "en"
