"""What the lights do with a person's note, and with one that is refused."""

from dataclasses import replace

import pytest

from blackboard import ledger
from specs import events
from specs.contract import Contract, Requirement, Rule
from specs.requirements import answers, requirements_of, rules_followed
from specs.state import Refusal
from specs.transition import Stale
from specs.verdict import Answer, Verdict
from tests.support.job import CHART, TEXT, Job


def finished(*rejected):
    job = Job().plan(s1=TEXT, s2=CHART).write_all().review(*rejected)
    while not job.state.ending:
        job.write_all().review(*rejected)
    return job


def refuse(job, light):
    job.apply(events.Refuse(light, job.claim(light), "The data ends in 2024."))


def forward(job, *lights, plan=1):
    job.apply(events.Forward("note", job.claim("note"), lights, plan))


def test_an_unread_note_disturbs_no_work_until_the_planner_hands_it_on():
    job = finished()
    job.rework("note", "shorter")
    assert job.not_done() == {"note": "rework", "review": "pending"}
    forward(job, "text:s2")
    assert job.not_done() == {"text:s2": "rework", "review": "pending"}
    assert [note.text for note in job.state.slot("text:s2").open_notes] == ["shorter"]


def test_a_note_that_was_read_against_an_older_plan_is_read_again():
    job = finished()
    job.rework("note")
    forward(job, "text:s2", plan=0)
    assert job.not_done() == {"note": "rework", "review": "pending"}


def test_a_held_job_is_not_at_rest_while_a_note_is_unread_and_is_held_again_after_a_refusal():
    job = Job(hold=True).plan(s1=TEXT)
    job.rework("note")
    assert not job.state.settled
    refuse(job, "note")
    assert job.state.held


@pytest.mark.parametrize("rejected", [(), ("text:s1",)])
def test_a_refusal_at_any_later_step_restores_the_outcome_the_lights_and_every_revision(rejected):
    job = finished(*rejected)
    before = job.state
    job.rework("note", "Add a chart of 2030 to 2040.")
    forward(job, "plan")
    job.plan(order=["s2", "s3"], s2=TEXT, s3=CHART)
    job.do("text:s2")
    late = job.claim("text:s3")
    refuse(job, "figure:s3")
    after = job.state
    assert (after.ending, after.lights, after.order) == (before.ending, before.lights, before.order)
    assert all(after.slot(light) == slot for light, slot in before.slots.items())
    assert after.refused == (Refusal("Add a chart of 2030 to 2040.", "The data ends in 2024."),)
    assert after.new_section_ids(1) == ["s4"]
    with pytest.raises(Stale):
        job.apply(events.Commit("text:s3", late))


def test_of_two_notes_only_the_refused_one_is_taken_back():
    job = finished()
    job.rework("text:s1", "shorter")
    job.rework("figure:s2", "2030 to 2040")
    refuse(job, "figure:s2")
    assert job.not_done() == {"text:s1": "rework", "figure:s2": "pending", "review": "pending"}
    assert [refusal.note for refusal in job.state.refused] == ["2030 to 2040"]
    assert not job.state.slot("figure:s2").notes


def test_a_refusal_with_no_note_behind_it_blocks_the_job():
    job = Job().plan(s1=CHART)
    refuse(job, "figure:s1")
    assert (job.state.outcome, job.state.ending.reason) == ("blocked", "The data ends in 2024.")


def test_the_way_back_survives_the_board():
    job = finished("text:s1")
    job.rework("figure:s2")
    state = replace(job.state, refused=(Refusal("a", "b"),))
    stored = next(ledger.writes(None, state, 0))[-1]
    lights = [word.encode() for pair in state.lights.items() for word in pair]
    assert ledger.decode(state.id, lights, stored.encode(), [], []) == state


def test_notes_and_standing_rules_are_requirements_and_only_a_rule_that_was_met_counts_as_applied():
    rules = [Rule(text="Hide the plate."), Rule(text="No jargon."), Rule(text="Be rude.", finding="f1")]
    asked = [Requirement(asked="Write a post."), *(Requirement(asked=rule.text, origin="rule") for rule in rules)]
    contract = Contract(request="", kind="sales", language="en", words=50, rules=rules, requirements=asked)
    job = finished()
    job.rework("text:s2", "shorter")
    job.write_all().review()
    required = requirements_of(contract, job.state, rejected={"f1"})
    assert required == [*asked[:3], Requirement(asked="shorter", origin="note", section="s2")]
    given = [Answer(asked="Hide the plate.", status="waived"), Answer(asked="No jargon.", status="met")]
    answered = answers(required, Verdict(requirements=given), job.state)
    assert [answer.status for answer in answered] == ["unchecked", "waived", "met", "unchecked"]
    assert rules_followed(contract, answered, job.state) == [rules[1]]
