"""An opening or an ending is written from the finished body."""

import pytest

from specs import events
from specs.events import Shape
from specs.transition import Stale
from tests.support.job import CHART, TEXT, Job

FRAME = Shape(True, frame=True)


@pytest.fixture
def job():
    return Job().plan(s1=FRAME, s2=TEXT, s3=CHART, s4=FRAME)


def test_frames_are_due_once_no_body_text_is_unfinished_and_wait_for_no_figure(job):
    assert job.state.ready_for("writer") == ["text:s2", "text:s3"]
    job.do("text:s2")
    assert job.state.ready_for("writer") == ["text:s3"]
    job.do("text:s3")
    assert job.state.ready_for("writer") == ["text:s1", "text:s4"]


def test_a_frame_waits_for_a_section_that_is_still_a_sketch():
    job = Job().plan(s1=FRAME, s2=None)
    assert job.state.ready_for("writer") == []
    job.specify("s2", TEXT)
    job.do("text:s2")
    assert job.state.ready_for("writer") == ["text:s1"]


def test_sending_back_the_body_voids_a_frame_being_written_and_leaves_a_finished_one(job):
    job.do("text:s2", "text:s3", "text:s4")
    token = job.claim("text:s1")
    job.rework("text:s2")
    assert (job.lights["text:s1"], job.lights["text:s4"]) == ("pending", "done")
    with pytest.raises(Stale):
        job.apply(events.Commit("text:s1", token))
