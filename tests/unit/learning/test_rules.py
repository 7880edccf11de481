"""Which rules a contract takes."""

import pytest

from pressroom_agents.planner.contract import settle
from pressroom_agents.planner.rules import in_scope, remarks_on, with_rules
from specs.brief import Brief, File
from specs.finding import Finding, Scope

SOURCES = [File(name="ferry.md", sha="0")]


def adopted(rule, role="writer", **scope):
    return Finding(id="f1", rule=rule, scope=Scope(role=role, **scope), support=[], status="adopted")


def contract_of(findings, request="Write a report on the ferry line.", engine="quote", **fields):
    brief = Brief(request=request, **{"sources": SOURCES, **fields})
    settled = settle(brief, engine)
    rules = in_scope(findings, brief, settled)
    contract = with_rules(settled, rules)
    return contract, remarks_on(contract, rules, engine)


def test_only_rules_in_scope_are_taken_and_each_names_its_finding():
    findings = [adopted("shorter", language="en"), adopted("longer", language="zh-TW"), adopted("drop x", kind="sales")]
    contract, remarks = contract_of(findings)
    assert [(rule.text, rule.finding) for rule in contract.rules] == [("shorter", "f1")]
    assert remarks == []


@pytest.mark.parametrize(
    "rule, brief",
    [
        ("shorter", {"words": 500}),
        ("shorter", {"request": "Write 500 words on the ferry line."}),
        ("drop fares", {"request": "Write a report on the ferry line and its fares."}),
        ("drop fares", {"sections": ["History", "Fares"]}),
        ("刪掉票價", {"request": "介紹渡輪的歷史與票價。"}),
        ("focus on fares", {"request": "Write a report on the ferry line. Don't mention fares."}),
    ],
)
def test_the_brief_wins_over_a_rule(rule, brief):
    contract, [remark] = contract_of([adopted(rule)], **brief)
    assert contract.rules == []
    assert rule in remark and "the brief says otherwise" in remark


def test_a_brief_that_rules_a_topic_out_does_not_overrule_dropping_it():
    contract, _ = contract_of([adopted("drop fares")], "Write a report on the ferry line. Don't mention fares.")
    assert contract.rules


def test_a_house_style_wins_over_an_adopted_rule():
    contract, _ = contract_of([adopted("Use bullet points")], rules=["Never use bullet points."], engine="model")
    assert [rule.text for rule in contract.rules] == ["Never use bullet points."]


def test_a_rule_that_needs_a_model_is_named_when_there_is_none():
    style = ["Keep it short. Sound cheerful."]
    [remark] = contract_of([], rules=style)[1]
    assert "“Sound cheerful.”" in remark
    assert contract_of([], rules=style, engine="model")[1] == []
    assert contract_of([], rules=["Leave out the charts."])[1]


@pytest.mark.parametrize("strict", ["Do not redraw the car; only change the background.", "原車不可重畫，只換背景"])
def test_only_this_brief_can_turn_on_strict_preservation(strict):
    photo = {"images": [File(name="car.png", sha="1")], "sources": [], "engine": "model"}
    assert contract_of([], strict, **photo)[0].picture.strict
    ruled, _ = contract_of([adopted(strict, "visual")], "Make a sales photo of this car.", rules=[strict], **photo)
    assert len(ruled.rules) == 2
    assert not ruled.picture.strict
