"""Which rules a contract takes with no model."""

import pytest

from pressroom_agents.planner.contract.briefing import Briefing
from specs.brief import Brief, File
from specs.finding import Finding, Scope

SOURCES = [File(name="ferry.md", sha="0")]


def adopted(rule, role="writer", **scope):
    return Finding(id="f1", rule=rule, scope=Scope(role=role, **scope), support=[], status="adopted")


def contract_of(findings, request="Write a report on the ferry line.", **fields):
    brief = Brief(request=request, **{"sources": SOURCES, **fields})
    contract = Briefing(brief, findings).settle_without_model()
    return contract, contract.remarks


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
    contract, _ = contract_of([adopted("longer")], rules=["Keep it short."])
    assert [rule.text for rule in contract.rules] == ["Keep it short."]


def test_neither_of_two_rules_that_contradict_each_other_is_taken():
    contract, remarks = contract_of([], rules=["Use bar charts.", "Use line charts."])
    assert (contract.rules, len(remarks)) == ([], 2)


def test_a_rule_that_needs_a_model_is_named_and_not_taken():
    contract, [remark] = contract_of([], rules=["Keep it short. Sound cheerful."])
    assert "“Sound cheerful.”" in remark
    assert [rule.text for rule in contract.rules] == ["Keep it short."]
    assert contract_of([], rules=["Leave out the charts."])[1]
