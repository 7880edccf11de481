"""The rules of the lights, and the orders of events that break a naive board."""

import pytest

from pressroom_agents.writer.duty import tasks as writer_tasks
from specs import events, limits
from specs.errors import BadInput
from specs.events import Shape
from specs.state import Ending
from specs.transition import Stale
from tests.support.job import CHART, DIAGRAM, TEXT, Job


@pytest.fixture
def planned():
    return Job().plan(s1=CHART, s2=DIAGRAM)


@pytest.fixture
def drafted(planned):
    return planned.write_all()


def test_a_chart_starts_with_its_text_and_a_diagram_after_it(planned):
    assert planned.state.ready_for("writer") == ["text:s1", "text:s2"]
    assert planned.state.ready_for("visual") == ["figure:s1"]
    planned.do("text:s2")
    assert planned.state.ready_for("visual") == ["figure:s1", "figure:s2"]


def test_the_review_cannot_be_claimed_before_everything_is_done(planned):
    planned.do("text:s1", "text:s2", "figure:s1")
    with pytest.raises(Stale):
        planned.claim("review")
    planned.do("figure:s2")
    assert planned.review().state.outcome == "accepted"


@pytest.mark.parametrize(
    ("rejected", "due"),
    [
        ("text:s1", {"text:s1": "rework"}),
        ("text:s2", {"text:s2": "rework", "figure:s2": "pending"}),
        ("figure:s1", {"figure:s1": "rework"}),
        ("spec:s1", {"spec:s1": "rework"}),
        ("plan", {"plan": "rework"}),
    ],
)
def test_a_rejection_reaches_only_its_scope_and_holds_the_review(drafted, rejected, due):
    drafted.review(rejected)
    assert drafted.not_done() == {**due, "review": "pending"}
    assert not drafted.state.ready("review")


def test_a_new_spec_resets_its_section_alone(drafted):
    drafted.review("spec:s1").specify("s1", CHART)
    assert drafted.not_done() == {"text:s1": "pending", "figure:s1": "pending", "review": "pending"}


def test_a_new_plan_redoes_only_changed_sections_and_never_reuses_an_id(drafted):
    drafted.review("plan").plan(["s3", "s1"], s3=TEXT)
    assert drafted.not_done() == {"text:s3": "pending", "review": "pending"}
    assert not drafted.state.lights_of("s2")
    drafted.rework("plan")
    assert drafted.plan(["s1"]).state.new_section_ids(1) == ["s4"]


def test_a_waiting_figure_sends_its_text_to_the_front_and_is_cleared_by_its_commit(planned):
    planned.do("text:s2")
    planned.apply(events.Wait("figure:s2", planned.claim("figure:s2"), "name the steps"))
    assert (planned.lights["figure:s2"], planned.lights["text:s2"]) == ("waiting", "rework")
    assert writer_tasks(planned.state) == ["text:s2", "text:s1"]
    planned.do("text:s2")
    assert planned.lights["figure:s2"] == "pending"


def test_waiting_is_bounded(planned):
    planned.do("text:s1", "figure:s1")
    for _ in range(limits.WAITS + 1):
        planned.do("text:s2")
        planned.apply(events.Wait("figure:s2", planned.claim("figure:s2"), "thin"))
    assert planned.not_done() == {"review": "pending"} and "thin" in planned.state.undrawn()["figure:s2"]
    assert planned.review("figure:s2").state.outcome == "needs_attention"
    planned.apply(events.Retry())
    assert (planned.lights["figure:s2"], planned.state.undrawn()) == ("pending", {})


def test_rework_is_bounded_and_a_person_resets_the_bound(drafted):
    for _ in range(limits.REVIEW_ROUNDS + 1):
        drafted.write_all().review("text:s1")
    assert drafted.state.outcome == "needs_attention"
    drafted.rework("text:s1")
    assert drafted.write_all().review("text:s1").state.outcome is None


def test_a_failed_light_ends_the_job_once_nothing_can_run_and_retry_keeps_the_rest(planned):
    planned.apply(events.Halt("text:s2", planned.claim("text:s2"), Ending("failed", reason="no")))
    assert planned.state.outcome is None
    assert planned.write_all().state.ending == Ending("failed", "execution", "no")
    planned.apply(events.Retry())
    assert planned.not_done() == {"text:s2": "pending", "figure:s2": "pending", "review": "pending"}


def test_an_expired_lease_is_taken_over_and_its_late_work_is_refused(planned):
    old = planned.claim("text:s1")
    assert not planned.state.ready("text:s1")
    planned.expire("text:s1")
    new = planned.claim("text:s1")
    with pytest.raises(Stale):
        planned.apply(events.Commit("text:s1", old))
    planned.apply(events.Commit("text:s1", new))
    with pytest.raises(Stale):
        planned.apply(events.Commit("text:s1", new))


def test_attempts_count_at_the_claim_but_not_when_a_lease_is_handed_back(planned):
    for _ in range(10):
        planned.apply(events.Release("text:s1", planned.claim("text:s1")))
    for _ in range(limits.ATTEMPTS):
        planned.claim("text:s1")
        assert planned.lights["text:s1"] == "working"
        planned.expire("text:s1")
    planned.claim("text:s1")
    assert planned.lights["text:s1"] == "failed"


@pytest.mark.parametrize(
    ("claimed", "event"),
    [
        ("text:s1", events.Rework(("text:s1",), "again")),
        ("figure:s2", events.Rework(("text:s2",), "again")),
        ("text:s1", events.Cancel()),
    ],
)
def test_work_begun_before_a_person_stepped_in_cannot_land(planned, claimed, event):
    planned.do("text:s2")
    token = planned.claim(claimed)
    planned.apply(event)
    with pytest.raises(Stale):
        planned.apply(events.Commit(claimed, token))


def test_a_review_begun_before_a_rework_cannot_accept(drafted):
    token = drafted.claim("review")
    drafted.rework("text:s1")
    with pytest.raises(Stale):
        drafted.apply(events.CommitReview("review", token, ()))


def test_rejected_work_is_never_taken_for_passed_work(drafted):
    drafted.review().rework("text:s1")
    drafted.do("text:s1")
    assert [n for n in drafted.state.inputs("review") if (s := drafted.state.slot(n)).passed != s.revision] == [
        "text:s1"
    ]


def test_notes_accumulate_and_a_persons_reach_every_later_redo(drafted):
    drafted.rework("text:s1", "first")
    drafted.rework("text:s1", "second")
    drafted.write_all().review("text:s1")
    assert [note.text for note in drafted.state.slot("text:s1").standing_notes] == ["first", "second", "no"]
    drafted.write_all()
    assert [note.text for note in drafted.state.slot("text:s1").standing_notes] == ["first", "second"]


def test_a_spec_sent_back_while_the_plan_is_worked_on_waits_and_is_not_lost(drafted):
    drafted.rework("plan")
    token = drafted.claim("plan")
    drafted.rework("spec:s1")
    assert not drafted.state.ready("spec:s1")
    drafted.apply(events.CommitPlan("plan", token, ("s1", "s2"), {"s1": TEXT}))
    assert drafted.lights["spec:s1"] == "rework"


def test_a_plan_rework_voids_a_spec_in_progress(drafted):
    drafted.rework("spec:s1")
    token = drafted.claim("spec:s1")
    drafted.rework("plan")
    assert drafted.lights["spec:s1"] == "rework"
    with pytest.raises(Stale):
        drafted.apply(events.CommitSpec("spec:s1", token, TEXT))


def test_a_corrected_source_keeps_the_work_that_still_stands(drafted):
    drafted.review().apply(events.ReviseBrief())
    drafted.plan(["s1", "s2"], s1=Shape(True, (False,), keep=frozenset({"text:s1"})))
    assert drafted.not_done() == {"figure:s1": "pending", "review": "pending"}


@pytest.mark.parametrize("rejected", ["text:s1", "spec:s1"])
def test_the_reviewer_cannot_have_a_persons_text_rewritten_but_the_person_can(drafted, rejected):
    drafted.apply(events.Edit("text:s1", seen={"text:s1": 1}))
    assert drafted.review(rejected).state.outcome == "needs_attention"
    assert drafted.lights["text:s1"] == "done"
    drafted.apply(events.Rework(("text:s1",), "again", afresh=True, discard=True))
    assert drafted.write_all().review("text:s1").lights["text:s1"] == "rework"


def test_an_edit_of_a_revision_that_has_been_replaced_is_refused(drafted):
    drafted.apply(events.Edit("text:s1", seen={"text:s1": 1}))
    with pytest.raises(BadInput, match="Someone else changed text:s1"):
        drafted.apply(events.Edit("text:s1", seen={"text:s1": 1}))


def test_a_held_job_writes_nothing_until_it_is_approved():
    job = Job(hold=True).plan(s1=CHART)
    assert job.state.held
    assert not any(job.state.ready(light) for light in job.lights)
    job.apply(events.Approve())
    assert job.write_all().review().state.outcome == "accepted"
