"""`pressroom serve` on its own: what it refuses to start with, its token, its agents, and a restart."""

import asyncio
import os
import socket

import httpx2
import pytest
from playwright.async_api import expect

from pressroom.api import Pressroom
from tests.support import lessons
from tests.support.browser import CHROMIUM, Served, button, chromium, light, shows, visit
from tests.support.studio import Studio


@pytest.fixture
def studio(tmp_path):
    with Studio(tmp_path) as studio:
        yield studio


@pytest.mark.parametrize(
    ("options", "settings", "said"),
    [
        (["--host", "0.0.0.0"], {}, "no authentication"),
        ([], {"PRESSROOM_PUBLIC_URL": "https://press.example"}, "no authentication"),
        ([], {"PRESSROOM_TOKEN": "letmein"}, "PRESSROOM_TOKEN must be"),
        (["--make-token"], {}, "is in use"),
    ],
)
def test_a_start_that_is_unsafe_or_impossible_is_refused_in_one_line(studio, options, settings, said):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = studio.run("serve", "--port", taken.getsockname()[1], *options, code=2, **settings)
    assert said in done.stderr and done.stderr.count("\n") == 1
    assert not (studio.folder / "home").exists()


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
async def test_a_made_token_lets_one_page_in_which_outlives_a_restart(studio):
    mask = os.umask(0)
    try:
        served = Served(studio, "--make-token")
    finally:
        os.umask(mask)
    secret, kept = served.link.partition("#token=")[2], studio.folder / "home/web-token"
    assert kept.stat().st_mode & 0o777 == 0o600 and secret not in kept.read_text()

    async with Pressroom(studio.env) as press, chromium() as browser, visit(browser, served.url) as page:
        await page.get_by_label("Token").fill("not the token")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("alert")).to_have_text("That token is not right.")
        await page.goto(served.link)
        await expect(page.get_by_text("No jobs yet")).to_be_visible()
        assert secret not in page.url and await page.evaluate("document.cookie") == ""

        job, _ = await asyncio.gather(*(lessons.noted(press, "Do not mention sponsors.") for _ in range(2)))
        await page.get_by_role("link", name="Findings").click()
        await button(page, "Look for findings").click()
        await button(page, "Adopt").click()
        await expect(page.locator(".finding .badge")).to_have_text("Adopted")
        assert [finding["status"] for finding in await press.findings()] == ["adopted"]
        for step, standing in {"Pause": "Paused", "Reinstate": "Adopted"}.items():
            await button(page, step).click()
            await expect(page.locator(".finding .badge")).to_have_text(standing)

        await page.locator(".finding summary").click()
        await page.get_by_role("link", name=job).click()
        await shows(page, "Accepted")
        assert await asyncio.to_thread(served.stop) == 0
        await expect(page.get_by_text("The connection to the server is lost")).to_be_visible()
        await press.rework(job, "s1", note="Shorten it.")
        again = await asyncio.to_thread(Served, studio, "--make-token", "--no-agents", port=served.port)
        await expect(light(page, "text:s1")).to_have_attribute("data-status", "rework")
        await expect(page.get_by_text("Not running: Planner, Writer")).to_be_visible()
        await expect(page.get_by_text("The connection to the server is lost")).to_be_hidden()

        other = await page.context.new_page()
        await other.goto(again.url)
        await expect(other.get_by_text("New article")).to_be_visible()
        await page.route("**/api/session", lambda route: route.abort(), times=1)
        await button(page, "Sign out").click()
        await expect(page.get_by_text("You are still signed in")).to_be_visible()
        await page.keyboard.press("Escape")
        await button(page, "Sign out").click()
        for window in (page, other):
            await expect(window.get_by_label("Token")).to_be_visible()
    assert httpx2.get(f"{again.url}/api/jobs/{job}", headers={"Authorization": f"Bearer {secret}"}).json()["job"] == job
    assert studio.log.count(secret) == 1 and f"delete {kept}" in studio.log
    assert "Traceback" not in studio.log and "ERROR" not in studio.log
