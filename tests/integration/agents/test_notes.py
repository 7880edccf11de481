"""A person's note, from the planner's reading of it to the work that follows, or to the job put back."""

from tests.support.office import Gate, once, redone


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


async def test_a_note_that_changes_the_language_changes_the_contract_before_anything_is_rewritten(desk, tmp_path):
    job = await desk.begin(tmp_path)
    await desk.accepted(job)
    translating = read_as(terms=[{"write_in": "zh-TW", "quote": "Traditional Chinese"}])
    desk.answer(NoteReading=translating, Plan=(planning := Gate()))
    await desk.rework(job, note="translate it to Traditional Chinese")
    await planning.reached()
    lights = await desk.lights(job, plan="working")
    assert {status for light, status in lights.items() if light.startswith(("text", "figure"))} == {"rework"}
    assert (await desk.article(job)).language == "zh-TW" and "繁體中文" in planning.held[0].user
    await desk.cancel(job)
    planning.open()


async def test_a_note_answers_the_question_that_a_brief_was_blocked_with(desk, tmp_path):
    def asking(request, usual):
        question = {"question": "Which?", "quotes": ["in verse", "in prose"]}
        return None if "Prose, please." in request.user else usual | {"terms": [question]}

    desk.answer(Reading=asking)
    job = await desk.begin(tmp_path, request="Write about the ferry in verse. Write it in prose.")
    assert (await desk.ended(job)).reason.endswith("Which?")
    await desk.rework(job, note="Prose, please.")
    await desk.accepted(job)


async def test_a_reading_that_quotes_words_which_are_not_in_the_brief_is_asked_for_again_and_never_used(desk, tmp_path):
    desk.answer(Reading=lambda _, usual: usual | {"terms": [{"search_web": "google it"}]})
    ended = await desk.ended(await desk.begin(tmp_path))
    assert not (await (await desk.view(ended.job)).plan()).contract.web
    assert "“google it” is not in the brief" in desk.calls("FirstPlan")[-1].user
