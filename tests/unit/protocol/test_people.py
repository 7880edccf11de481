"""What a person wrote, approved, removed or restored stands until a person changes it."""

import pytest

from specs import events
from specs.errors import BadInput, Conflict, WouldDiscard
from specs.events import Shape
from tests.support.job import CHART, DIAGRAM, TEXT, Job


@pytest.fixture
def job():
    return Job().plan(s1=CHART, s2=DIAGRAM).write_all().review()


@pytest.fixture
def edited(job):
    job.apply(events.Edit("text:s1"))
    return job.review()


def notes(job, light):
    return [note.text for note in job.state.slot(light).standing_notes]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (events.EditOutline, {"order": ("s2",)}),
        (events.EditOutline, {"order": ("s1", "s2"), "edited": ("s1",)}),
        (events.Rework, {"lights": ("text:s1",), "note": "Shorter.", "afresh": True}),
    ],
    ids=["removed", "new goal or length", "written anew"],
)
def test_a_step_that_would_set_aside_a_persons_text_says_so_first(edited, kind, fields):
    with pytest.raises(WouldDiscard, match="text:s1"):
        edited.apply(kind(**fields))
    edited.apply(kind(**fields, discard=True))
    assert "text:s1" not in edited.lights or not edited.state.slot("text:s1").by_hand


def test_a_removed_section_comes_back_as_it_was(edited):
    before = edited.state.slot("text:s1")
    edited.apply(events.EditOutline(("s2",), discard=True))
    edited.apply(events.EditOutline(("s1", "s2")))
    after = edited.state.slot("text:s1")
    assert (after.revision, after.by_hand, edited.not_done()) == (before.revision, True, {"review": "pending"})


def test_a_note_on_the_goal_leaves_a_hand_written_text_alone(edited):
    edited.rework("spec:s1", "Rename it.")
    edited.specify("s1", Shape(text=False, figures=(False,)))
    assert edited.lights["text:s1"] == "done"


def test_a_hand_written_text_is_still_a_persons_after_a_small_note(edited):
    edited.rework("text:s1", "Mend the date.")
    assert edited.write_all().review("text:s1").state.outcome == "needs_attention"


def test_the_reviewer_who_objects_to_an_approved_outline_raises_a_problem():
    job = Job(hold=True).plan(s1=TEXT)
    job.apply(events.Approve())
    assert job.write_all().review("plan").state.outcome == "needs_attention"
    assert job.lights["plan"] == "done"


def test_a_new_brief_replaces_an_edited_outline_only_after_a_question(job):
    job.apply(events.EditOutline(("s2", "s1")))
    job.apply(events.ReviseBrief())
    with pytest.raises(WouldDiscard, match="outline"):
        job.apply(events.ReviseBrief(terms=job.state.terms))


def test_a_restore_brings_back_exactly_the_notes_behind_its_revision(job):
    job.rework("figure:s1", "Line chart.")
    job.write_all().apply(events.Restore("figure:s1", 1))
    job.rework("figure:s1", "Since 2020.")
    assert notes(job, "figure:s1") == ["Since 2020."]
    job.write_all().apply(events.Restore("figure:s1", 2))
    assert notes(job, "figure:s1") == ["Line chart."]


def test_a_restored_diagram_outlasts_a_new_text_and_is_checked_against_it(job):
    job.apply(events.Restore("figure:s2", 1))
    job.review("text:s2").do("text:s2")
    assert (job.lights["figure:s2"], job.state.slot("figure:s2").passed) == ("done", 0)


def test_a_removed_figure_stays_out_until_it_is_restored(job):
    job.apply(events.RemoveFigure("figure:s2"))
    job.review("spec:s2").specify("s2", DIAGRAM)
    assert job.write_all().review().state.outcome == "accepted" and "figure:s2" not in job.lights
    job.apply(events.Restore("figure:s2", 1))
    assert job.lights["figure:s2"] == "done"


def test_a_section_is_not_left_with_nothing():
    job = Job().plan(s1=Shape(False, (False,))).write_all()
    with pytest.raises(BadInput, match="all that its section holds"):
        job.apply(events.RemoveFigure("figure:s1"))


@pytest.mark.parametrize(
    "step",
    [
        events.Edit("text:s1", seen={"text:s1": 1}),
        events.Restore("text:s1", 1, seen={"text:s1": 1}),
        events.Rework(("text:s1",), "Shorter.", seen={"text:s1": 1}),
    ],
)
def test_a_change_made_against_an_older_revision_is_a_conflict(edited, step):
    with pytest.raises(Conflict):
        edited.apply(step)


def test_an_edit_does_not_swallow_a_note_that_is_still_to_be_followed(job):
    job.rework("text:s1", "Name the harbour.")
    with pytest.raises(WouldDiscard, match="Name the harbour"):
        job.apply(events.Edit("text:s1"))
