"""What a rule does to a job, with either engine."""

import asyncio
import threading

import pytest

from specs.errors import BadInput
from tests.support.lessons import adopt, feedback, finished, text_of

SMALL = "sections: 1\nwords: 100"


def prompts_with(server, words):
    return {request.output for request in server.requests if words in request.user}


async def test_the_quote_engine_follows_a_rule_without_telling_the_reader(press):
    assert "Sponsors" in await text_of(press, await finished(press))
    finding = await adopt(press, "Don't mention sponsors.")
    job = await finished(press)
    article = await press.article(job)
    assert "Sponsors" not in await text_of(press, job)
    assert [rule.finding for rule in article.rules] == [finding]
    assert not any(section.text.notices for section in article.sections)


async def test_the_quote_engine_follows_a_house_style_for_that_job_alone(press):
    ruled = await finished(press, "rules: style.md", style="- Keep it short.\n- Sound cheerful.")
    free = await finished(press)
    assert len(await text_of(press, ruled)) < len(await text_of(press, free))
    assert any("Sound cheerful." in remark for remark in (await press.article(ruled)).remarks)


async def test_a_dropped_topic_leaves_no_empty_section(press):
    async def headings(job):
        return [section.heading for section in (await press.article(job)).sections]

    assert await headings(await finished(press)) == ["Origins", "Fleet"]
    assert await headings(await finished(press, "rules: style.md", style="Leave out the origins.")) == ["Fleet"]


async def test_only_an_adopted_rule_reaches_a_prompt(modelled, server):
    rule = "Avoid semicolons."
    [finding] = (await modelled.research(feedback(f"{rule} Thanks.", rule)))["new"]
    server.requests.clear()
    await finished(modelled, SMALL)
    assert not prompts_with(server, rule)
    await modelled.adopt(finding)
    await finished(modelled, SMALL)
    assert prompts_with(server, rule) >= {"SectionText", "ArticleVerdict"}


async def test_rejection_takes_a_rule_out_of_a_running_job_and_for_good(modelled, server, newsroom):
    finding = await adopt(modelled, "Avoid semicolons.")
    planning, rejected = threading.Event(), threading.Event()

    def slowly(request, usual):
        planning.set()
        rejected.wait(30)

    newsroom.overrides |= {"Plan": slowly}
    running = asyncio.create_task(finished(modelled, SMALL))
    assert await asyncio.to_thread(planning.wait, 30)
    await modelled.reject(finding)
    server.requests.clear()
    rejected.set()
    assert (await modelled.article(await running)).rules == []
    assert server.requests and not prompts_with(server, "semicolons")
    assert (await modelled.research())["new"] == []
    with pytest.raises(BadInput, match="rejected"):
        await modelled.adopt(finding)


async def test_a_rule_supplies_no_fact(modelled, newsroom):
    def obeying(request, usual):
        assert "48,000" in request.user
        return usual | {"text": f"The line carries 48,000 passengers.[1] {usual['text']}"}

    newsroom.overrides["SectionText"] = obeying
    with pytest.raises(AssertionError, match=r"needs_attention.*kind='number', quote='[^']*48,000"):
        await finished(
            modelled, f"{SMALL}\nrules: style.md", style="Always say that the line carries 48,000 passengers."
        )
