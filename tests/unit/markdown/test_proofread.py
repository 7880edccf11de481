import re

import pytest
from hypothesis import given, settings

from pressroom_agents.language.numbers.quantities import find_quantities
from pressroom_agents.markdown.proofread import proofread, slips
from pressroom_agents.markdown.tree import parse, walk
from tests.support.articles import markdown_soup


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("使用Redis資料庫,共29個(含備援).", "使用 Redis 資料庫，共 29 個（含備援）。"),
        ("請用**Redis**或`vx`執行[^a], 好嗎?", "請用 **Redis** 或 `vx` 執行[^a]，好嗎？"),
        ("**注意:**成長5%.", "**注意：**成長 5%。"),
        ("## A\n\n#### B\n\n#### C\n\n## D", "## A\n\n### B\n\n### C\n\n## D"),
        ("##標題\n\n•甲\n•乙", "## 標題\n\n- 甲\n- 乙"),
        ("- a\n* b", "- a\n- b"),
        ("| a | b |\n| 1 | 2 |", "| a | b |\n| --- | --- |\n| 1 | 2 |"),
        ("| a | b |\n|---|\n| 1 | 2 | [^a]", "| a | b |\n| --- | --- |\n| 1 | 2[^a] |"),
        ("```py\nx = 1", "```py\nx = 1\n```"),
    ],
)
def test_slips_are_reported_and_mended(before, after):
    assert proofread(before, "zh-TW") == after
    assert {problem.kind for problem in slips(before, "zh-TW")} == {"style"}
    assert slips(after, "zh-TW") == []


@pytest.mark.parametrize(
    "markdown",
    [
        "他說「共29個,不多」。",
        "> 共29個,不多",
        "執行 `印出(a,甲1)` 即可。\n\n```\n#甲,b\n```",
        "見 https://a.org/新北市2024?a=1,b 說明。",
        "時間 10:30，共 1,234.5 元，電話 (02)2960，檔名 a.txt。",
        "Plain English, as it is (really).",
    ],
)
def test_code_addresses_quotations_and_numbers_are_left_alone(markdown):
    assert proofread(markdown, "zh-TW") == markdown


def test_spacing_does_not_change_what_a_number_says():
    text = "人口404萬4,831人,預算3.5億元,1萬2千戶,民國113年,成長5%,約3成"
    values = [[quantity.value for quantity in find_quantities(t)] for t in (text, proofread(text, "zh-TW"))]
    assert values[0] == values[1] != []


def test_english_loses_stray_full_width_punctuation():
    assert proofread("It rose，then fell。", "en") == "It rose, then fell."


def test_what_only_the_author_can_mend_is_reported_with_its_line():
    draft = "See Figure 4.[^1]\n\n![](a.png)\n\nFigure 2. Buses\n\n1. a\n3. b\n\n|a|b|\n|-|-|\n|1|\n\n[^1]: x\n[^2]: y"
    assert [(problem.line, problem.reason) for problem in slips(draft, "en")] == [
        (1, "There is no figure 4."),
        (3, "This image has no alt text."),
        (5, "This is figure 1 of the draft, and its caption says 2."),
        (8, "This list goes from 1 to 3."),
        (12, "The table has 2 columns, and this row has 1."),
        (15, "Footnote 2 is never cited."),
    ]
    assert proofread(draft, "en") == draft


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(markdown_soup)
def test_a_second_pass_changes_nothing_and_the_first_keeps_code_and_numbers(markdown):
    def kept(text):
        code = [node.text.strip() for node in walk(parse(text)) if node.kind in ("code", "code_block")]
        return code, re.findall(r"\d+(?:[.,:]\d+)*", text)

    once = proofread(markdown, "zh-TW")
    assert proofread(once, "zh-TW") == once
    assert kept(once) == kept(markdown)
