"""A person's note, from the planner's reading of it to the work that follows, or to the job put back."""

from tests.support.office import once, redone


def read_as(to=(), terms=(), cannot=""):
    return lambda *_: {"to": list(to), "terms": list(terms), "cannot": cannot}


async def test_a_note_on_a_section_goes_to_the_part_of_it_that_the_planner_names(desk, tmp_path):
    job = await desk.begin(tmp_path)
    before = await desk.accepted(job)
    # The first reading reaches past the section that the note was sent to, and is asked for again.
    replies = iter([read_as(["text:s1"]), read_as(["figure:s2"])])
    desk.answer(NoteReading=lambda *_: next(replies)())
    await desk.rework(job, "s2", note="Bars would be clearer.")
    after = await desk.accepted(job)
    assert redone(before, after) == {"figure:s2"}
    assert "Bars would be clearer." in [answer.asked for answer in after.requirements]


async def test_a_note_that_says_whom_it_is_for_is_not_read_by_the_planner(desk, tmp_path):
    job = await desk.begin(tmp_path)
    before = await desk.accepted(job)
    await desk.rework(job, "s2", note="Bars would be clearer.", to="writer")
    assert redone(before, await desk.accepted(job)) == {"text:s2"}
    assert not desk.calls("NoteReading")


async def test_a_note_changes_the_readers_of_every_text_and_redraws_no_chart(desk, tmp_path):
    job = await desk.begin(tmp_path, front="audience: school children\n")
    before = await desk.accepted(job)
    written = len(desk.calls("SectionText"))
    desk.answer(NoteReading=read_as(terms=[{"readers": "executives"}]))
    await desk.rework(job, note="this is for executives")
    assert redone(before, await desk.accepted(job)) == {"text:s1", "text:s2", "text:s3", "figure:s3"}
    for call in desk.calls("SectionText")[written:]:
        assert "Readers: executives" in call.user and "school children" not in call.user


async def test_a_note_that_cannot_be_followed_leaves_the_job_as_it_was_and_says_why(desk, tmp_path):
    job = await desk.begin(tmp_path)
    before = await desk.accepted(job)
    desk.answer(NoteReading=once(read_as(cannot="Publishing is a command of its own.")))
    await desk.rework(job, note="Post it on our blog.")
    after = await desk.accepted(job)
    assert (after.sections, after.requirements) == (before.sections, before.requirements)
    assert "“Post it on our blog.”" in after.refused[0] and "a command of its own" in after.refused[0]
