"""What code makes of a model's reading of a brief. The readings are model-written."""

import pytest

from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner.contract.briefing import Briefing
from pressroom_agents.planner.contract.reading import Reading
from specs.brief import Brief, File
from specs.errors import Blocked
from specs.finding import Finding, Scope

SOURCES = [File(name="old.md", sha="1"), File(name="new.md", sha="2")]


class SecondReader:
    def __init__(self, asks="", forbids=""):
        self.reply, self.prompts = {"asks": asks, "forbids": forbids}, []

    async def ask(self, prompt, output, *, check, **_):
        self.prompts.append(prompt)
        check(reply := output(**self.reply))
        return reply


async def settled(request, *terms, kind="analysis", language="en", adopted=(), second=None, **fields):
    briefing = Briefing(Brief(request=request, **{"sources": SOURCES, **fields}), adopted)
    reading = Reading.model_validate({"kind": kind, "language": language, "terms": terms})
    briefing.check(reading)
    return await briefing.settle(second, reading)


def adopted(rule, **scope):
    return Finding(id=f"f-{rule}", rule=rule, scope=Scope(**scope), support=[], status="adopted")


def asked(contract):
    return [requirement.asked for requirement in contract.requirements]


@pytest.mark.parametrize(
    "request_",
    [
        "Review this 5,000-word essay and give me a short summary.",
        "Our handbook has 12 chapters. Write a one-page summary.",
        "介紹台灣的二十四節氣",
        "Draft our incident response plan",
        "Can we afford a second warehouse? Give me a detailed analysis with a recommendation.",
        "Write a blog post on how to make better product photos.",
        "Write a piece on how pensioners are using the internet.",
    ],
)
async def test_no_word_of_a_brief_binds_unless_the_model_read_it_so(request_):
    found = await settled(request_)
    assert (found.kind, found.words, found.words_asked, found.section_count) == ("analysis", 800, False, None)
    assert not found.web and not found.picture


@pytest.mark.parametrize(
    ("bound", "words", "firm"), [("implied", 40, False), ("about", 40, True), ("at_most", 34, True)]
)
async def test_a_tweet_has_a_tweets_length(bound, words, firm):
    term = {"words": 40, "bound": bound, "quote": "a tweet"}
    found = await settled("Write a tweet about the launch", term, kind="sales")
    assert (found.kind, found.words, found.words_asked) == ("sales", words, firm)


async def test_the_language_is_the_one_asked_for_or_the_briefs_own_and_is_never_swapped():
    assert (await settled("Report on the club, in German.", {"write_in": "de", "quote": "in German"})).language == "de"
    assert (await settled("クラブについて書いて", language="ja")).language == "ja"
    assert (await settled("介绍这个俱乐部", language="zh-Hans")).language == "zh-CN"
    with pytest.raises(Blocked, match="Amharic"):
        await settled("Write it in Amharic.", {"write_in": "am", "quote": "in Amharic"})


async def test_options_win_over_the_reading():
    terms = [{"words": 300, "bound": "about", "quote": "300-word"}, {"search_web": "search the web"}]
    options = {"words": 900, "sections": ["A", "B"], "web": False}
    found = await settled("Write a 300-word ad, and search the web.", *terms, kind="sales", **options)
    assert (found.words, found.headings, found.web) == (900, ["A", "B"], False)


@pytest.mark.parametrize(
    ("term", "complaint"),
    [
        ({"search_web": "search the web"}, "“search the web” is not in the brief"),
        ({"fact": "the club … Write about"}, "not in the brief"),
        ({"words": 90, "bound": "about", "quote": "…"}, "empty"),
        ({"words": 0, "bound": "about", "quote": "the club"}, "at least 1"),
        ({"headings": ["History", "Money"]}, "not in the brief"),
        ({"write_in": "clubbish", "quote": "the club"}, "no language"),
        ({"files": ["other.md"], "are": "private", "quote": "the club"}, "no file"),
        ({"overruled": 1, "quote": "the club"}, "no rule 1"),
    ],
)
async def test_a_reading_that_code_cannot_verify_is_asked_for_again(term, complaint):
    with pytest.raises(ValueError, match=complaint):
        await settled("Write about the club.", term)


async def test_a_brief_that_contradicts_itself_is_blocked_with_the_question():
    term = {"question": "Which length do you want?", "quotes": ["under 100 words", "at least 900 words"]}
    with pytest.raises(Blocked, match=r"“under 100 words” and “at least 900 words”\. Which length"):
        await settled("Keep it under 100 words. It must have at least 900 words.", term)


@pytest.mark.parametrize(
    ("second", "web"),
    [({"asks": "look online"}, True), ({}, False), ({"asks": "look online", "forbids": "Ferries"}, False)],
)
async def test_the_web_is_searched_only_if_a_second_call_that_sees_only_the_brief_agrees(second, web):
    reader = SecondReader(**second)
    found = await settled("Ferries: look online.", {"search_web": "look online"}, second=reader, rules=["Be bold."])
    assert (found.web, bool(found.remarks)) == (web, not web)
    assert reader.prompts[0].input == "<brief>\nFerries: look online.\n</brief>"


async def test_what_the_author_states_is_a_fact_in_its_whole_sentence_and_no_requirement():
    request = (
        "Write our update.\nResearch spending rose to $4M last year. 用戶數在三月達到5萬人。\n"
        "We did not open in 2019, so say so."
    )
    found = await settled(request, {"fact": "research spending … 5萬人"}, {"fact": "open in 2019"})
    assert [fact.text for fact in found.statements] == [
        "Research spending rose to $4M last year.",
        "用戶數在三月達到5萬人。",
        "We did not open in 2019, so say so.",
    ]
    assert asked(found) == ["Write our update.", "We did not open in 2019, so say so."]


async def test_a_customers_figure_bears_out_only_that_they_said_it():
    request = "客人 LINE 我：「那台 2021 的 CX-5，58 萬可以的話我今天就下訂。」幫我回他。"
    found = await settled(request, {"said": "客人 LINE 我…就下訂", "by": "客人"}, {"fact": "58 萬"}, kind="sales")
    [fact] = found.statements
    assert "58 萬" in fact.text and "said by 客人" in fact.context
    assert asked(found) == ["幫我回他。"]


async def test_each_sentence_list_item_and_second_deliverable_is_a_requirement():
    request = "# The club\nNever name any individual. Chart fees, and chart members.\n- a table of costs\n- no jargon"
    assert asked(await settled(request, {"also": "and chart members"})) == [
        "The club",
        "Never name any individual.",
        "Chart fees,",
        "and chart members.",
        "a table of costs",
        "no jargon",
    ]


async def test_a_long_brief_has_few_requirements_and_loses_none():
    request = " ".join(f"Cover topic {n} well." for n in range(500))
    found = asked(await settled(request))
    assert len(found) <= 40 and " ".join(found) == request


async def test_files_can_be_called_superseded_or_private():
    terms = [{"files": ["old.md"], "are": "superseded", "quote": "old one is stale"}, {"read_hidden": "hidden sheets"}]
    found = await settled("The old one is stale. Use hidden sheets too.", *terms)
    assert (found.superseded, found.private, found.hidden, found.speaker_notes) == (["old.md"], [], True, False)


async def test_a_rule_is_a_requirement_though_the_brief_shares_a_word_with_it():
    rule = adopted("Do not mention competitors.")
    found = await settled("Be careful, since competitors will read it.", adopted=[rule, adopted("Sell!", kind="sales")])
    assert [each.text for each in found.rules] == [rule.rule]
    assert (found.requirements[-1].asked, found.requirements[-1].origin) == (rule.rule, "rule")


async def test_rules_that_are_overruled_or_contradict_each_other_are_named_and_not_taken():
    rules = [adopted(text) for text in ("No tables.", "Be formal.", "Be chatty.", "Use emoji.")]
    terms = [{"overruled": 1, "quote": "Add a table"}, {"clash": [2, 3]}, {"clash": [4, 5]}]
    found = await settled("Add a table.", *terms, adopted=rules, rules=["Never use emoji."])
    assert [rule.text for rule in found.rules] == ["Never use emoji."]
    assert all(rule.rule in remark for rule, remark in zip(rules, found.remarks, strict=True))


def test_the_prompt_shows_the_rules_and_asks_for_nothing_that_an_option_has_set():
    briefing = Briefing(Brief(request="Write.", words=50), [adopted("Be brief.", kind="sales")])
    prompt = Prompt("pressroom_agents.planner", "contract", {"briefing": briefing})
    assert "Rule 1 (only for sales): Be brief." in prompt.input and "words = 50" in prompt.input
    assert '"bound"' not in prompt.instructions
