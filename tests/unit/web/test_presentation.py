import re

import pytest

from pressroom.tracing import summarise
from pressroom.web.app import STATIC
from pressroom.web.difference import difference
from pressroom.web.proof import Proofs
from pressroom.web.wording import Reader
from pressroom_agents.formats.report import report
from specs.article import Article, Section
from specs.fact import Cell, Fact
from specs.state import Ending, JobState, Terms
from specs.text import Formula, Text
from specs.trace import Call, Step
from specs.verdict import Proof, Support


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
    formulas = [Formula(figure="515", expression="910 - 395")]
    text = Text(markdown="Diesel fell by 515 from 2019 to 2024.[^a][^b]", facts=facts, formulas=formulas)
    sections = [Section(id="s1", heading="Fuel", text=text, revision=1)]
    article = Article(job="j", title="T", language="en", kind="analysis", engine="model", created=0, sections=sections)
    proof = Proofs().make(article, JobState("j", Terms("model"), {}))
    name = re.search(r'data-mark="([\w-]+)">515<', proof["sections"][0]["html"])[1]
    assert proof["numbers"][name]["formula"] == "910 - 395"
    assert proof["numbers"][name]["values"] == ["910 (2019, Diesel)", "395 (2024, Diesel)"]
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


def test_the_page_and_the_report_show_what_the_review_found():
    fact = Fact(id="a", source="terms.md", place="line 1", text="The price is $900.")
    offer = Support(quote="$850", span=(9, 13), facts=["a"], formula="900 - 50", result=850, assumed=["50"])
    idiom = Support(quote="ten times", span=(15, 24), state="no_claim")
    found = Proof(revision=1, quantities=[offer, idiom], facts=[fact])
    sections = [Section(id="s1", heading="", text=Text(markdown="I can do $850, ten times over."), proof=found)]
    article = Article(job="j", title="T", language="en", kind="sales", engine="model", created=0, sections=sections)
    proof = Proofs().make(article, JobState("j", Terms("model"), {}))
    assert [(one["state"], one["assumed"]) for one in proof["numbers"].values()] == [
        ("confirmed", ["50"]),
        ("no_claim", []),
    ]
    assert proof["facts"]["a"]["text"] == fact.text
    listed = report(article)
    assert [[one["quote"] for one in listed[key]] for key in ("assumed", "no_claim")] == [["$850"], ["ten times"]]


def test_what_a_frame_restates_is_shown_without_its_markup():
    row, sentence = "| **China** | 55.9% |", "**India added 268 Mt."
    body = f"{sentence} It grew.**\n\n| Country | Share |\n|---|---|\n{row}"
    supports = [Support(quote="56%", span=(0, 3), restates=row), Support(quote="268", span=(8, 11), restates=sentence)]
    sections = [
        Section(id="s1", heading="", text=Text(markdown="56% and 268."), proof=Proof(revision=1, quantities=supports)),
        Section(id="s2", heading="", text=Text(markdown=body)),
    ]
    article = Article(job="j", title="T", language="en", kind="analysis", engine="model", created=0, sections=sections)
    numbers = Proofs().make(article, JobState("j", Terms("model"), {}))["numbers"]
    assert [one["restates"] for one in numbers.values()] == ["Country: China · Share: 55.9%", "India added 268 Mt."]
