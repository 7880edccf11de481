import re

import pytest

from pressroom.tracing import summarise
from pressroom.web.app import STATIC
from pressroom.web.difference import difference
from pressroom.web.proof import Proofs
from pressroom.web.wording import Reader
from specs.article import Article, Section
from specs.fact import Cell, Fact
from specs.state import Ending, JobState, Terms
from specs.text import Text
from specs.trace import Call, Step


def test_the_pages_words_and_their_chinese_match_one_to_one():
    code = "".join(path.read_text("utf-8") for path in (STATIC / "js").glob("*.js"))
    chinese = dict(re.findall(r'(?m)^  "(.+?)": "(.+)",$', (STATIC / "js/zh-TW.js").read_text("utf-8")))
    assert set(re.findall(r'\bt\(\s*"(.+?)"', code)) == set(chinese)
    for english, translated in chinese.items():
        assert set(re.findall(r"\{\d\}|`.+?`", english)) == set(re.findall(r"\{\d\}|`.+?`", translated))


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("Fares rose by 5%.\n\nMore follows.", "Fares fell by 5%.", ["rose", "fell", "More follows."]),
        ("票價上漲了五成。", "票價下跌了五成。", ["上漲", "下跌"]),
        ("One thing entirely.", "Quite another matter.", ["One thing entirely.", "Quite another matter."]),
        ("word " * 4000 + "\n\nThe end.", "word " * 4000 + "\n\nAn end.", ["The end.", "An end."]),
    ],
    ids=["words", "characters", "rewritten", "long"],
)
def test_a_comparison_marks_only_what_changed(old, new, changes):
    runs = difference(old, new)
    assert [words.strip() for change, words in runs if change != "same"] == changes
    assert "".join(words for change, words in runs if change != "removed") == new


def test_a_derived_number_is_marked_and_comes_with_its_calculation():
    facts = [
        Fact(
            id=id, kind="row", source="fuel.csv", place=f"row {id}", text=f"Year: {year}; Diesel: {value}", cells=[cell]
        )
        for id, year, value in [("a", "2019", 910), ("b", "2024", 395)]
        for cell in [Cell(row=year, column="Diesel", text=str(value), value=value)]
    ]
    text = Text(markdown="Diesel fell by 515 from 2019 to 2024.[^a][^b]", facts=facts)
    sections = [Section(id="s1", heading="Fuel", text=text, revision=1)]
    article = Article(job="j", title="T", language="en", kind="analysis", engine="model", created=0, sections=sections)
    proof = Proofs().make(article, JobState("j", Terms("model"), {}))
    name = re.search(r'data-mark="([\w-]+)">515<', proof["sections"][0]["html"])[1]
    assert "395 − 910" in proof["numbers"][name]["calculation"]["text"]
    assert set(proof["numbers"][name]["facts"]) == set(proof["facts"]) == {"a", "b"}


def test_the_page_names_a_light_by_its_heading_and_leaves_peoples_words_alone():
    reader = Reader("en", {"s1": "Fares", "s2": ""})
    said = {"reason": "text:s1 and s2 differ on “s1”, see s1.csv.", "quote": "text:s1"}
    assert reader.worded(said) == said | {"reason": "The text of “Fares” and section 2 differ on “s1”, see s1.csv."}


def test_a_trace_accounts_for_waiting_and_for_calls_that_failed():
    state = JobState("j", Terms("model", created=100), {}, ending=Ending("failed", "contract", "No."))
    failed = {"layer": "contract", "role": "planner", "light": "plan", "decision": "failed"}
    steps = [Step(**failed, started=at, seconds=2, call=Call(model="m", error="429")) for at in (101, 110)]
    trace = summarise(state, steps)
    assert (trace.seconds, trace.waiting, trace.calls, trace.failed_calls) == (12, 8, 2, 2)
