"""What the reviewer's model is shown, and what code makes of its answer. The answers are written by hand here."""

import pytest

from pressroom_agents.reviewer.fact_question import FactQuestion, SectionVerdict
from pressroom_agents.runtime.numbering import Numbering
from specs.fact import Query
from tests.support.verifying import passage, row, verification

MT = "million tonnes"
INDIA = row("India", year=2018, co2=(2654.101, MT), coal=(1702.7, MT))
CAR = row("Altis", 售價=(688000, "元"), 狀態=0)


def asked(markdown, *facts, **options):
    question = FactQuestion(verification(markdown, *facts, **options))
    return question, Numbering(question.facts)


def shown(markdown, *facts, **options):
    question, numbering = asked(markdown, *facts, **options)
    return question.prompt(numbering).input


def outcome(markdown, *facts, **answer):
    question, numbering = asked(markdown, *facts)
    problems, supports = question.outcome(SectionVerdict.model_validate(answer), numbering)
    return [problem.quote for problem in problems], [support.state for support in supports]


def test_each_figure_stands_beside_what_it_is_a_value_of():
    prompt = shown("India emitted 1,703 Mt in all, 64% of it coal.[1]", INDIA, formulas={"64%": "1702.7 / 2654.101"})
    assert "India emitted 1,703 Mt⟦1⟧ in all" in prompt
    assert "⟦1⟧ 1,703 Mt ← 1702.7 million tonnes (India, 2018, coal) [1]" in prompt
    assert "⟦2⟧ 64% = 1702.7 / 2654.101 = 0.641535" in prompt


def test_a_query_and_what_it_assumes_are_shown():
    query = Query(sql="SELECT co2 * 3.67 FROM t", assumed=["3.67"])
    prompt = shown("It was 2,654 Mt.[1]", INDIA.model_copy(update={"query": query}))
    assert query.sql in prompt and "ASSUMED: 3.67" in prompt


def test_a_flag_or_a_quotation_that_no_source_has_is_pointed_out():
    draft = 'Pass `--retries` or `--turbo`. The author said, "Nobody should ever need more than this."'
    prompt = shown(draft, "Use --retries.").partition("</draft>")[2]
    assert "--turbo" in prompt and "Nobody should ever" in prompt and "--retries" not in prompt


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"evidence": [{"figure": 1, "lines": [1], "formula": "1702.7 / 2654.101 * 100"}]}, ([], ["confirmed"])),
        ({"evidence": [{"figure": 1, "lines": [1]}]}, (["64%"], ["unconfirmed"])),
        ({"evidence": [{"figure": 1, "lines": [1], "formula": "64"}]}, (["64%"], ["unconfirmed"])),
        ({"evidence": [{"figure": 1, "lines": [1], "formula": "2654.101 / 1702.7"}]}, (["64%"], ["unconfirmed"])),
        ({"no_claim": [1]}, (["64%"], ["unconfirmed"])),
        ({"no_claim": [9]}, (["64%"], ["unconfirmed"])),
        ({"problems": [{"quote": "Coal made 64%⟦1⟧", "reason": "No."}]}, (["Coal made 64%"], ["unconfirmed"])),
    ],
)
def test_a_models_word_alone_confirms_nothing(answer, expected):
    assert outcome("Coal made 64% of it.[1]", INDIA, **answer) == expected


@pytest.mark.parametrize(
    "draft",
    [
        "刷十次、刷一百次，門都不會開。[1]",
        "依序等 1、2、4、8、16 秒，五次加起來是 31 秒。",
        "我可以給您 67 萬，定價是 68.8 萬。[1]",
        "定價 68.8 萬[1]，您出的 60 萬沒辦法。",
    ],
)
def test_an_idiom_an_example_and_an_offer_survive(draft):
    question, numbering = asked(draft, CAR)
    figures = [n for n, one in enumerate(verification(draft, CAR).supports, 1) if one.state != "confirmed"]
    problems, supports = question.outcome(SectionVerdict(no_claim=figures), numbering)
    assert problems == [] and "no_claim" in [support.state for support in supports]


def test_a_count_must_name_as_many_things_as_it_says():
    draft = "Two countries, China and India, lead."
    assert outcome(draft, counts=[{"figure": 1, "items": ["China", "India"]}]) == ([], ["confirmed"])
    assert outcome(draft, counts=[{"figure": 1, "items": ["China"]}])[0] == ["Two"]
    assert outcome(draft, counts=[{"figure": 1, "items": ["China", "Peru"]}])[0] == ["Two"]


def test_silence_sends_back_a_small_count_only_where_it_is_cited():
    assert outcome("Two things stand out.", CAR) == ([], ["no_claim"])
    assert outcome("Two cars match.[1]", CAR) == (["Two"], ["unconfirmed"])


def test_a_model_may_read_a_hedge_or_a_unit_that_code_cannot():
    draft = "Es sind rund 3.000 Stunden.[1]"
    question, numbering = asked(draft, "It takes 3,120 hours.", language="de")
    assert question.outcome(SectionVerdict(), numbering)[0] != []
    assert question.outcome(SectionVerdict(evidence=[{"figure": 1, "lines": [1]}]), numbering)[0] == []


def test_a_model_is_told_once_what_code_does_not_accept():
    question, numbering = asked("Coal made 64% of it.[1]", INDIA)
    with pytest.raises(ValueError, match="Figure 1: You have not answered"):
        question.check(SectionVerdict(), numbering)
    question.check(SectionVerdict(), numbering)


def test_a_fault_is_placed_in_its_own_sentence():
    question, numbering = asked("It is red. It has **a sunroof**[1] and is in stock.", passage("It is sold."))
    verdict = SectionVerdict(problems=[{"quote": "a sunroof and is in stock.", "reason": "It is sold.[1]"}])
    [problem], _ = question.outcome(verdict, numbering)
    assert problem.sentence == "It has **a sunroof** and is in stock."
    assert problem.reason == "It is sold. (notes.md, line 1)"
