"""The lights of a batch."""

from specs import events
from specs.state import Ending
from tests.support.job import Job


def batch(*jobs):
    job = Job()
    job.apply(events.CommitBatch("plan", job.claim("plan"), jobs))
    return job


def test_a_batch_ends_only_when_its_jobs_are_all_made_and_have_all_ended():
    job = batch("a", "b")
    job.claim("rows")
    job.apply(events.MemberChanged("a", Ending("accepted")))
    job.expire("rows")
    job.apply(events.MemberChanged("b", Ending("failed", reason="No photo.")))
    assert (job.state.ending, job.state.ready_for("planner")) == (None, ["rows"])
    job.do("rows")
    assert (job.state.outcome, job.not_done()) == ("needs_attention", {"job:b": "failed"})


def test_a_batch_is_live_again_with_any_of_its_jobs():
    job = batch("a")
    job.do("rows")
    job.apply(events.MemberChanged("a", Ending("accepted")))
    assert job.state.outcome == "accepted"
    job.apply(events.MemberChanged("a"))
    assert job.state.outcome is None
    assert not any(job.state.ready_for(role) for role in ("planner", "writer", "visual", "reviewer"))


def test_a_cancelled_batch_stays_so_while_its_jobs_end():
    job = batch("a")
    job.do("rows")
    job.apply(events.Cancel())
    job.apply(events.MemberChanged("a", Ending("cancelled")))
    assert job.state.outcome == "cancelled"
