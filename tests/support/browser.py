"""`pressroom serve` as a real process, and its page in real Chromium."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support.redis_server import until

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)

expect.set_options(timeout=60_000)


class Served:
    """`link` is what the command printed for the page; `url` is that without any token."""

    def __init__(self, studio, *options, port=0, **settings):
        log = studio.folder / "log"
        before = len(log.read_text()) if log.exists() else 0
        self.process = studio.start("serve", "--port", port, *options, **settings)

        def shown():
            assert self.process.poll() is None, studio.log
            return re.search(r"(?m)^page +(http://[^/\s]+:(\d+))(\S*)\n", studio.log[before:])

        self.url, self.port, rest = until(shown, what="the server").groups()
        self.link = self.url + rest

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM)


@asynccontextmanager
async def visit(browser, url, **options):
    """A page that must throw nothing, break no rule of its policy, and ask no other host for anything."""
    context, faults = await browser.new_context(**options), []
    page, origin = await context.new_page(), re.match(r"http://[^/]+", url)[0]
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda request: origin in request.url or faults.append(request.url))
    await page.goto(url)
    yield page
    await context.close()
    assert not faults


def button(within, name):
    return within.get_by_role("button", name=name).first


def light(page, name):
    return page.locator(f'.light[data-light="{name}"]')


async def shows(page, standing):
    await expect(page.locator(".job-heading .badge")).to_have_text(standing)
