import asyncio
import json

from pressroom.web import feed as feed_module
from pressroom.web.feed import Feed
from pressroom_agents.sources.intake import uploaded_brief


async def payload(page):
    return json.loads((await asyncio.wait_for(anext(page), 20)).partition(b"data: ")[2])


async def test_a_change_is_read_once_for_fifty_pages_and_needs_no_poll(press, monkeypatch):
    monkeypatch.setattr(feed_module, "POLL_SECONDS", 3600)
    job, reads = await press.submit(uploaded_brief("Write.", {})), []

    async def status():
        reads.append(job)
        return await press.status(job)

    async with Feed(press).running() as feed:
        pages = [feed.events({("lights", job, None): status}) for _ in range(50)]
        assert {(await payload(page))["outcome"] for page in pages} == {None}
        await press.cancel(job)
        assert {(await payload(page))["outcome"] for page in pages} == {"cancelled"}
        assert len(reads) <= 3
        running = len(asyncio.all_tasks())
        for page in pages:
            await page.aclose()
        await asyncio.sleep(0.01)
        assert len(asyncio.all_tasks()) == running - 1


async def test_a_page_learns_that_its_job_was_deleted(press, monkeypatch):
    monkeypatch.setattr(feed_module, "POLL_SECONDS", 0.02)
    job = await press.submit(uploaded_brief("Write.", {}))
    async with Feed(press).running() as feed:
        page = feed.events({("lights", job, None): lambda: press.status(job)})
        await payload(page)
        await press.delete(job)
        said = await payload(page)
        assert "no job" in said["error"] and not said["passing"]
        await page.aclose()
