"""Orders of events that break a naive board, staged over real processes by holding the model's replies."""

import asyncio

from tests.support.office import Gate, once, redone
from tests.support.openai_server import Reply
from tests.support.redis_server import until

FAULT = {"kind": "claim", "quote": "", "reason": "Nothing bears this out."}


async def test_a_note_sent_while_the_text_is_being_written_is_not_lost(desk, tmp_path):
    desk.answer(SectionText=(old := Gate("Harbour")))
    job = await desk.begin(tmp_path)
    await old.reached()
    await desk.rework(job, "s2", note="Mind the breakwater.")
    old.open()
    await desk.accepted(job)
    assert "Mind the breakwater." in desk.calls("SectionText", "Harbour")[-1].user


async def test_a_note_sent_during_the_review_is_not_lost(desk, tmp_path):
    desk.answer(ArticleVerdict=(review := Gate()))
    job = await desk.begin(tmp_path)
    await review.reached()
    await desk.rework(job, "s2", note="Mind the breakwater.")
    review.open()
    assert (await desk.accepted(job)).sections[1].revision == 2


async def test_a_figure_of_a_text_that_was_sent_back_is_never_accepted(desk, tmp_path):
    desk.answer(Chains=(stale := Gate(then=lambda _, usual: usual | {"title": "Stale drawing"})))
    job = await desk.begin(tmp_path)
    await stale.reached()
    await desk.rework(job, "s3", note="Other steps.")
    stale.open()
    assert "Stale" not in (await desk.accepted(job)).sections[2].figures[0].figure.caption


async def test_the_review_does_not_start_again_while_a_rejected_spec_is_redone(desk, tmp_path):
    flaw = {"section": 1, "to": "planner", "quote": "", "reason": "Off the brief."}
    desk.answer(ArticleVerdict=once(lambda _, usual: usual | {"problems": [flaw]}), SectionBrief=(planning := Gate()))
    job = await desk.begin(tmp_path)
    await planning.reached()
    await asyncio.sleep(1.2)  # longer than a poll
    lights = await desk.lights(job)
    assert (lights["text:s1"], lights["review"], len(desk.calls("ArticleVerdict"))) == ("done", "pending", 1)
    planning.open()
    await desk.accepted(job)


async def test_the_same_bytes_after_a_rejection_are_reviewed_again(desk, tmp_path):
    first = {}
    desk.answer(
        SectionText=lambda request, usual: first.setdefault(request.user.partition("Write section ")[2][0], usual),
        SectionVerdict=lambda request, _: {"problems": [FAULT]} if '"Harbour' in request.user else None,
    )
    assert (await desk.ended(await desk.begin(tmp_path))).outcome == "needs_attention"


async def test_two_notes_on_one_light_both_arrive(desk, tmp_path):
    await desk.accepted(job := await desk.begin(tmp_path))
    desk.answer(SectionText=(writing := Gate()))
    await desk.rework(job, "s1", note="First wish.")
    await writing.reached()
    await desk.rework(job, "s1", note="Second wish.")
    await desk.accepted(job)
    writing.open()
    assert all(wish in desk.calls("SectionText")[-1].user for wish in ("First wish.", "Second wish."))


async def test_a_note_follows_its_section_when_the_plan_reorders_and_is_reported_when_it_removes(desk, tmp_path):
    before = await desk.accepted(job := await desk.begin(tmp_path))
    planning = Gate(then=lambda _, usual: usual | {"sections": [{"id": "s3"}, {"id": "s1"}]})
    desk.answer(Plan=planning)
    await desk.rework(job, note="Reorder.")
    await planning.reached()
    await desk.rework(job, "s1", note="For the origins.")
    await desk.rework(job, "s2", note="For the harbour.")
    planning.open()
    after = await desk.accepted(job)
    assert redone(before, after) == {"text:s1", "text:s2", "figure:s2"}
    assert "For the origins." in desk.calls("SectionText", "Origins")[-1].user
    assert not any("For the harbour." in call.user for call in desk.calls("SectionText"))
    assert any("For the harbour." in remark for remark in after.remarks)


async def test_a_spec_sent_back_during_a_replan_is_redone_after_it(desk, tmp_path):
    await desk.accepted(job := await desk.begin(tmp_path))
    desk.answer(Plan=(planning := Gate()))
    await desk.rework(job, note="Look again.")
    await planning.reached()
    await desk.rework(job, "s2", to="planner", note="Another angle.")
    planning.open()
    assert (await desk.accepted(job)).sections[1].spec.goal == "Take another angle"
    assert desk.calls("SectionBrief")[0].started > planning.held[0].ended


async def test_cancel_hangs_up_on_the_model_and_retry_goes_on_from_what_is_done(desk, tmp_path):
    desk.answer(SectionText=(writing := Gate("Origins")))
    job = await desk.begin(tmp_path)
    await desk.lights(job, text_s2="done", figure_s1="done", figure_s2="done", figure_s3="done")
    await desk.cancel(job)
    await asyncio.to_thread(until, lambda: writing.held[0].aborted)
    writing.open()
    cancelled = await desk.article(job)
    assert (cancelled.outcome, cancelled.sections[0].text) == ("cancelled", None)
    await desk.retry(job)
    assert redone(cancelled, await desk.accepted(job)) == {"text:s1"}


async def test_a_failed_light_ends_the_job_with_the_rest_kept(desk, tmp_path):
    desk.answer(SectionText=lambda request, _: Reply(refusal="No.") if 'section 2, "' in request.user else None)
    failed = await desk.ended(job := await desk.begin(tmp_path))
    assert (failed.outcome, failed.layer) == ("failed", "execution")
    assert (await desk.trace(job)).layers[0].layer == "execution"
    desk.answer()
    await desk.retry(job)
    assert redone(failed, await desk.accepted(job)) == {"text:s2"}
