"""People's decisions and mends, through the Python API and real agents."""

import pytest

from pressroom.api import Pressroom
from pressroom_agents.sources.intake import load_brief, uploaded_brief
from specs.errors import BadInput, Conflict, WouldDiscard
from tests.support import ferry
from tests.support.office import Gate, redone

MINE = "I have sailed on this line all my life, and I love it."


@pytest.fixture
async def quoting(desk):
    """The same board, for a user who has set no model."""
    async with Pressroom({"PRESSROOM_REDIS_URL": desk.office.redis.url}) as press:
        yield press


def changed(outline, place, **fields):
    sections = list(outline.sections)
    sections[place] = sections[place].model_copy(update=fields)
    return outline.model_copy(update={"sections": sections})


async def test_an_approved_outline_and_title_survive_a_reviewer_who_objects(desk, tmp_path):
    objection = {"section": 0, "quote": "", "reason": "The harbour needs a section, and the title is dull."}
    desk.answer(ArticleVerdict=lambda _, usual: usual | {"problems": [objection]})
    await desk.wait(job := await desk.begin(tmp_path, front="hold: true\n"))
    outline = await desk.outline(job)
    first, _, last = outline.sections
    await desk.edit_outline(job, outline.model_copy(update={"title": "Our ferry in 2031", "sections": [last, first]}))
    await desk.approve(job)
    article = await desk.ended(job)
    assert article.outcome == "needs_attention" and "plan" in {problem.light for problem in article.problems}

    (tmp_path / "more.md").write_text("A second harbour opens next spring.")
    desk.answer(Plan=lambda _, usual: {"title": "Theirs", "sections": [{"id": "s1", "heading": "Theirs"}]})
    await desk.mend(job, add=[tmp_path / "more.md"])
    article = await desk.ended(job)
    assert [article.title, *(s.heading for s in article.sections)] == ["Our ferry in 2031", last.heading, first.heading]
    assert (await desk.status(job))["title"] == "Our ferry in 2031"


async def test_hand_written_text_outlasts_a_note_a_removal_and_a_new_brief(desk, tmp_path):
    await desk.accepted(job := await desk.begin(tmp_path))
    await desk.edit_text(job, "s2", MINE)
    replies = iter([{"text": "All new words."}, {"edits": [{"old": "love", "new": "like"}]}])
    desk.answer(SectionText=lambda *_: next(replies, None))
    await desk.rework(job, "s2", note="Say like, not love.", to="writer")
    mine = (await desk.accepted(job)).sections[1].text.markdown
    assert mine == MINE.replace("love", "like")

    outline = await desk.outline(job)
    without = outline.model_copy(update={"sections": outline.sections[::2]})
    with pytest.raises(WouldDiscard):
        await desk.edit_outline(job, without)
    await desk.edit_outline(job, without, discard=True)
    outline = await desk.outline(job)
    await desk.edit_outline(job, outline.model_copy(update={"sections": [*outline.sections, *outline.removed]}))
    assert (await desk.accepted(job)).sections[2].text.markdown == mine

    await desk.edit_outline(job, changed(await desk.outline(job), 2, words=0), discard=True)
    assert (await desk.ended(job)).sections[2].text is None
    await desk.restore(job, "text:s2", 3)
    assert (await desk.ended(job)).sections[2].text.markdown == mine

    await desk.mend(job, request="Explain the ferry line to a child.", discard=True)
    assert mine in [section.text.markdown for section in (await desk.ended(job)).sections]
    assert "to a child" in (await (await desk.view(job)).plan()).contract.request


async def test_an_outline_that_makes_no_sense_or_is_out_of_date_is_refused(desk, tmp_path):
    await desk.wait(job := await desk.begin(tmp_path, front="hold: true\n"))
    outline = await desk.outline(job)
    with pytest.raises(BadInput, match="needs a goal"):
        await desk.edit_outline(job, changed(outline, 0, goal=""))
    with pytest.raises(BadInput, match="title is empty"):
        await desk.edit_outline(job, outline.model_validate(outline.model_dump() | {"title": "  "}))
    await desk.edit_outline(job, changed(outline, 0, heading="Theirs"))
    with pytest.raises(Conflict):
        await desk.edit_outline(job, changed(outline, 1, heading="Mine"))
    with pytest.raises(Conflict):
        await desk.approve(job, outline.revision)


async def test_a_problem_stays_through_a_cancel_and_its_waiver_covers_it_alone_and_can_be_undone(desk, tmp_path):
    await desk.accepted(job := await desk.begin(tmp_path))
    await desk.edit_text(job, "s2", loss := "It lost $7,700 last week.")
    (problem,) = (await desk.ended(job)).problems
    desk.answer(SectionText=(writing := Gate()))
    await desk.rework(job, "s1", note="Plainer.", to="writer")
    await desk.cancel(job)
    writing.open()
    assert (await desk.article(job)).problems == [problem]

    await desk.retry(job)
    await desk.ended(job)
    for decide in (desk.waive, desk.send_back):
        with pytest.raises(Conflict):
            await decide(job, problem.id, revision=1)
    await desk.waive(job, problem.id, revision=2)
    await desk.accepted(job)
    await desk.unwaive(job, problem.id)
    assert (await desk.ended(job)).problems == [problem]
    await desk.waive(job, problem.id)
    await desk.edit_text(job, "s2", f"{loss} Bills will rise by $7,700.")
    assert [found.sentence for found in (await desk.ended(job)).problems] == ["Bills will rise by $7,700."]


async def test_with_no_model_a_restore_undoes_its_note_and_a_problem_is_mended_from_its_card(desk, quoting, tmp_path):
    brief = ferry.write_brief(tmp_path, request="Explain the harbour and the fares. Chart diesel by year as bars.")
    before = await desk.accepted(job := await quoting.submit(load_brief(brief)))
    section = next(section for section in before.sections if section.figures)
    await quoting.rework(job, section.id, note="Make it a line chart.", to="visual")
    await desk.accepted(job)
    await quoting.restore(job, f"figure:{section.id}", 1)
    await quoting.rework(job, section.id, note="Since 2021.", to="visual")
    (placed,) = [figure for each in (await desk.accepted(job)).sections for figure in each.figures]
    assert (placed.figure.chart.mark, placed.figure.chart.axis[0]) == ("bar", "2021")

    await quoting.edit_text(job, "s1", "The hall holds 999 people.")
    (problem,) = (await desk.ended(job)).problems
    with pytest.raises(WouldDiscard):
        await quoting.send_back(job, problem.id)
    await quoting.send_back(job, problem.id, discard=True)
    assert (await desk.accepted(job)).sections[0].text.markdown == before.sections[0].text.markdown


async def test_a_blocked_job_goes_on_with_other_files_and_then_with_the_model(desk, quoting, tmp_path):
    job = await quoting.submit(uploaded_brief("Explain the harbour and the fares.", {"broken.pdf": b"%PDF-1.4 no"}))
    assert (await desk.ended(job)).outcome == "blocked"
    (tmp_path / "notes.md").write_text(ferry.NOTES)
    await quoting.mend(job, add=[tmp_path / "notes.md"], remove=["broken.pdf"])
    quoted = await desk.accepted(job)
    assert not desk.server.requests
    await desk.mend(job, with_model=True)
    written = await desk.accepted(job)
    assert written.engine == "model" and redone(quoted, written) >= {"text:s1"}


async def test_a_section_with_a_diagram_can_be_rewritten_as_prose(desk, quoting, tmp_path):
    brief = ferry.write_brief(tmp_path, request="Explain how a crossing is run, and draw a diagram of a crossing.")
    before = await desk.accepted(job := await quoting.submit(load_brief(brief)))
    section = next(section for section in before.sections if section.figures)
    assert section.figures[0].figure.diagram
    await quoting.edit_text(job, section.id, "A crossing is calm, and takes 999 minutes.")
    article = await desk.ended(job)
    (number,) = [problem for problem in article.problems if problem.quote.startswith("999")]
    await quoting.waive(job, number.id)
    await quoting.remove_figure(job, f"figure:{section.id}")
    assert not any(each.figures for each in (await desk.accepted(job)).sections)
