"""Research in code, and eligibility, with no board."""

import pytest

from pressroom_agents.reviewer.research.study import counterchecked, survey
from specs.finding import Evidence, Inquiry, Scope, eligibility, evidence_id


def piece(job, text, kind="note", *, light="text:s1", language="en", job_kind="analysis", role="writer", **more):
    scope = Scope(kind=job_kind, language=language, role=role)
    id = evidence_id(job, light, text)
    return Evidence(id=id, kind=kind, case=job, job=job, name=light, text=text, scope=scope, **more)


def by_id(pieces):
    return {each.id: each for each in pieces}


def study(pieces, known=(), **asked):
    inquiry = Inquiry(**asked)
    return list(counterchecked(*survey(by_id(pieces), known, inquiry), inquiry).values())


def lacks(finding, pieces, adopted=()):
    return "; ".join(eligibility(finding, by_id(pieces), adopted).lacks)


def decided(finding, status):
    return finding.model_copy(update={"status": status})


SHORTER = [piece("a", "Make it shorter."), piece("b", "too long")]


def test_a_supported_and_counterchecked_finding_is_an_eligible_candidate():
    [finding] = study(SHORTER)
    assert (finding.rule, finding.status) == ("Make it shorter.", "candidate")
    assert finding.scope == Scope(kind="analysis", language="en", role="writer")
    assert not lacks(finding, SHORTER)


def test_a_finding_without_a_countercheck_is_not_eligible():
    [finding] = study(SHORTER)
    assert "no countercheck" in lacks(finding.model_copy(update={"countercheck": None}), SHORTER)


def test_a_single_case_is_not_eligible_however_often_it_says_so():
    pieces = [piece("a", "shorter", light=f"text:s{n}") for n in range(5)]
    [finding] = study(pieces)
    assert "has 1" in lacks(finding, pieces)


def test_eligibility_follows_the_evidence_that_is_left():
    [finding] = study(SHORTER)
    assert "has 1" in lacks(finding, SHORTER[:1])
    assert study([], [finding]) == []


@pytest.mark.parametrize("kind", ["accepted", "document"])
def test_generic_old_evidence_never_becomes_a_finding(kind):
    assert study([piece(job, "Always use bullet points.", kind) for job in "abcde"]) == []


def test_a_note_that_states_a_figure_is_no_rule():
    assert study([piece(job, "Revenue was 5 million in 2024.") for job in "ab"]) == []


def test_the_scope_is_no_wider_than_the_evidence():
    [finding] = study([*SHORTER, piece("c", "短一點", language="zh-TW")])
    assert finding.scope == Scope(kind="analysis", role="writer")


def test_an_opposite_note_stands_against_it_only_in_its_scope_and_while_it_exists():
    longer = piece("c", "longer")
    [finding] = study([*SHORTER, longer])
    assert "contradiction" in lacks(finding, [*SHORTER, longer])
    assert not lacks(finding, SHORTER)
    elsewhere = [*SHORTER, piece("c", "longer", job_kind="sales")]
    assert not lacks(study(elsewhere)[0], elsewhere)


def test_an_adopted_rule_stands_against_its_opposite():
    rule = decided(study([piece(job, "longer") for job in "xy"])[0], "adopted")
    [finding] = [found for found in study(SHORTER, [rule]) if found.status == "candidate"]
    assert "contradiction" in lacks(finding, SHORTER, {rule.id})
    assert not lacks(finding, SHORTER)


def test_a_house_style_objects_until_a_person_researches_without_it():
    known = study(SHORTER, house_style=["Use British spelling.", "Make it longer."])
    assert [case.text for case in known[0].countercheck.against] == ["Make it longer."]
    assert lacks(study(SHORTER, known, scheduled=True)[0], SHORTER)
    assert not lacks(study(SHORTER, known)[0], SHORTER)


def test_recurring_problems_become_a_finding_about_their_kind():
    pieces = [piece(job, f"“{n}%”: no source says so.", "problem", problem="claim") for job, n in [("a", 7), ("b", 9)]]
    [finding] = study([*pieces, piece("c", "Dead link.", "problem", problem="link")])
    assert "Claim" in finding.rule and "%" not in finding.rule
    assert not lacks(finding, pieces)


def test_studying_again_changes_nothing_and_new_evidence_joins_the_same_finding():
    known = study(SHORTER)
    assert study(SHORTER, known) == known
    [grown] = study([*SHORTER, piece("c", "be more concise")], known)
    assert (grown.id, len(grown.support)) == (known[0].id, 3)


def test_a_rejected_finding_does_not_come_back_reworded_or_in_another_scope():
    rejected = decided(study([piece(job, "Don't mention the sponsors") for job in "ab"])[0], "rejected")
    later = [piece(job, "Please drop sponsors", job_kind="sales") for job in "cd"]
    assert study(later)
    assert [finding.id for finding in study(later, [rejected])] == [rejected.id]


def test_an_adopted_rule_never_widens_by_itself():
    rule = decided(study(SHORTER)[0], "adopted")
    pieces = [*SHORTER, *(piece(job, "短一點", language="zh-TW") for job in "cd")]
    found = study(pieces, [rule])
    assert [(f.status, f.scope.language) for f in found] == [("adopted", "en"), ("candidate", "zh-TW")]
    assert study(pieces, found) == found
