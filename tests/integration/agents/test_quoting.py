"""The quote engine through real agents."""

from pathlib import Path

from pressroom.api import Pressroom
from pressroom.outlines import OutlineSection
from pressroom_agents.sources.intake import load_brief

EXAMPLE = Path(__file__).parents[3] / "examples" / "english"


async def submitted(desk, submission):
    async with Pressroom({"PRESSROOM_REDIS_URL": desk.office.redis.url}) as press:
        return await press.submit(submission)


async def test_a_section_that_a_person_adds_may_quote_what_others_do(desk):
    await desk.accepted(job := await submitted(desk, load_brief(EXAMPLE / "brief.md")))
    outline = await desk.outline(job)
    sections = [*outline.sections, OutlineSection(heading="The battery")]
    await desk.edit_outline(job, outline.model_copy(update={"sections": sections}))
    assert "4 MWh battery" in (await desk.accepted(job)).sections[-1].text.markdown


async def test_closest_passages_are_not_accepted(desk):
    question = load_brief(None, request="Who insures the battery?", sources=[EXAMPLE / "sources"])
    article = await desk.ended(await submitted(desk, question))
    assert (article.outcome, article.sections[0].heading) == ("needs_attention", "Closest matches")
    assert ["No sure match" in problem.reason for problem in article.problems] == [True]
