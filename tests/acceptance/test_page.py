"""The page in real Chromium, on real agents and a simulated model."""

import json
import os
import re
import zipfile

import pytest
from playwright.async_api import expect

from pressroom_agents.sources.intake import uploaded_brief
from tests.support import ferry
from tests.support.browser import CHROMIUM, Served, button, chromium, light, shows, visit
from tests.support.office import Gate, redone
from tests.support.platforms import WordPress
from tests.support.studio import ROOT, Studio

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

EXAMPLE = ROOT / "examples/english"
MARKUP = '<img src=x onerror="window.ran=1"><svg onload="window.ran=1"></svg>'


@pytest.fixture(scope="module")
def wordpress():
    with WordPress() as site:
        yield site


@pytest.fixture(scope="module")
def served(office, wordpress, tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("page"), **office.studio.env | wordpress.env) as studio:
        yield Served(studio, "--no-agents")


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


def section(page, id):
    return page.locator(f'.part[data-id="{id}"]')


async def size_refusal(page, name, megabytes):
    """What the page says of such a file before it uploads anything."""
    script = """async ([name, size]) => {
        const { checkSizes } = await import(new URL("compose.js", document.querySelector("script[type=module]").src));
        try { checkSizes([[name, { size }]]) } catch (error) { return error.message }
    }"""
    return await page.evaluate(script, [name, megabytes * 2**20])


async def drop(page, path):
    box = await page.locator(".dropzone").bounding_box()
    devtools = await page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        await devtools.send(
            "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data}
        )


async def notice_while(page, waits):
    """What the heading of a live job says of such waits."""
    script = """async (waits) => {
        const { jobHeading } = await import(new URL("heading.js", document.querySelector("script[type=module]").src));
        const agents = ["planner", "writer", "visual", "reviewer"];
        const heading = jobHeading({ id: "j", status: { created: 1, lights: {}, sections: [], agents, waits } });
        heading.update();
        return heading.node.querySelector(".notice").textContent;
    }"""
    return await page.evaluate(script, waits)


async def test_a_brief_is_submitted_watched_read_reworked_downloaded_and_published(browser, served, desk, wordpress):
    desk.answer(SectionText=(writing := Gate()))
    async with visit(browser, served.url) as page:
        await page.get_by_label("Brief", exact=True).fill("---\nwords: many\n---\nWrite.")
        await button(page, "Start").click()
        await expect(page.get_by_role("alert")).to_contain_text("words cannot be 'many'")
        refusals = [await size_refusal(page, *file) for file in [("a.pdf", 51), ("a.CSV", 100), ("a.xlsx", 101)]]
        assert refusals == ["a.pdf is over 50 MB.", None, "a.xlsx is over 100 MB."]
        await page.get_by_label("Brief", exact=True).fill("")
        await page.get_by_label("Drop sources").set_input_files([EXAMPLE / "brief.md", *EXAMPLE.glob("sources/*")])
        await expect(page.get_by_label("Brief", exact=True)).to_have_value(re.compile("Skerrow"))
        await page.get_by_label("What diesel-use.csv is").wait_for()
        await page.reload()
        await button(page, "Start").click()

        await expect(page.get_by_role("img", name="Text: Done").first).to_be_visible()
        await expect(page.get_by_role("img", name="Text: Working")).to_have_count(1)
        await expect(light(page, "review")).to_have_attribute("data-status", "pending")
        assert "limiting the rate" in await notice_while(page, {"text:s1": "rate_limit"})
        assert "written nothing yet" in await notice_while(page, {"text:s1": "silence"})
        await page.get_by_role("link", name="Trace").click()
        await expect(page.locator(".trace")).to_contain_text("Planning")
        decided = await page.locator(".trace details tr").count()
        writing.open()
        await shows(page, "Accepted")
        await expect(page.locator(".trace details tr")).not_to_have_count(decided)
        await page.get_by_role("link", name="Article", exact=True).click()
        before = await desk.article(job := page.url.split("/")[-2])
        await expect(page.locator("figure img").first).not_to_have_js_property("naturalWidth", 0)

        citation = section(page, "s1").locator("a[data-fact]").first
        await citation.press("Enter")
        cited = await citation.get_attribute("data-fact")
        fact = next(fact for fact in before.sections[0].text.facts if fact.id == cited)
        await expect(page.get_by_role("region", name="Evidence")).to_contain_text(fact.text)
        await page.keyboard.press("Escape")
        await expect(citation).to_be_focused()

        await section(page, "s1").locator("p:not(.error)").first.evaluate("p => { window.untouched = p }")
        await button(section(page, "s2"), "Send back").click()
        await page.keyboard.type("Use plainer words.")
        await page.keyboard.press("Control+Enter")
        await expect(button(section(page, "s2"), "Revisions (2)")).to_be_visible()
        assert redone(before, after := await desk.accepted(job)) == {"text:s2"}
        assert await page.evaluate("untouched.isConnected")

        await page.get_by_role("link", name="Trace").click()
        await expect(page.locator(".agent", has_text="Writer")).to_contain_text("tokens")
        await page.get_by_role("link", name="Download and publish").click()
        async with page.expect_download() as download:
            await button(page, "Whole folder").click()
        with zipfile.ZipFile(await (await download.value).path()) as folder:
            assert {"article.md", "article.html", "figures/s1.png", "figures/s1.csv"} <= set(folder.namelist())
            assert json.loads(folder.read("report.json"))["sections"][1]["text"] == after.sections[1].text.markdown

        await button(page, "Dry run").click()
        await expect(page.get_by_text("Nothing was sent")).to_be_visible()
        assert not wordpress.posts
        await button(page, "Send as a draft").click()
        await expect(page.get_by_text("Saved as a draft")).to_be_visible()
        assert [post["status"] for post in wordpress.posts.values()] == ["draft"]
        await desk.edit_text(job, "s2", "It is a fine island.")
        await button(page, "Send as a draft").click()
        await expect(page.get_by_role("dialog")).to_contain_text("changed since you read it")
        await page.reload()
        await expect(page.get_by_text("WordPress · Draft · The article has changed since")).to_be_visible()


async def test_a_hand_edit_outlasts_updates_is_checked_and_can_be_waived_or_undone(browser, served, desk, tmp_path):
    first = await desk.accepted(job := await desk.begin(tmp_path))
    async with visit(browser, f"{served.url}/#/jobs/{job}") as page:
        harbour = section(page, "s2")
        await button(harbour, "Edit").click()
        text = page.get_by_label("Text, in Markdown")
        numbers = await harbour.locator("a[data-fact]").all_text_contents()
        assert set(re.findall(r"\[\^(\w+)\]", await text.input_value())) == set(numbers)
        await text.fill("The waiting hall holds 999 people.")
        await page.keyboard.press("Escape")
        await page.reload()
        await expect(harbour.get_by_text("Your edit is not saved yet")).to_be_visible()
        await button(harbour, "Edit").click()
        await text.press("Control+End")

        await desk.rework(job, "s1", note="Use plainer words.")
        await expect(section(page, "s1").get_by_text("Revisions (2)")).to_be_attached()
        await expect(text).to_be_focused()
        await page.get_by_label("Find a fact").press_sequentially("220 people")
        await button(page, "Cite fact").click()
        await desk.edit_text(job, "s2", "Words from another window.")
        await button(page, "Save and check").click()
        await expect(page.locator(".side")).to_contain_text(["another window", "999 people"])
        await button(page, "Use mine").click()

        await shows(page, "Needs attention")
        await expect(harbour.locator("mark.fault")).to_contain_text("999")
        await expect(harbour.locator("p:has(mark.fault) + .problem")).to_contain_text("No evidence was found for 999")
        await button(harbour, "Waive").click()
        await shows(page, "Accepted")
        await button(page, "Take the waiver back").click()
        await shows(page, "Needs attention")

        await button(harbour, "Revisions (3)").click()
        await page.get_by_label("Compare").select_option("1")
        await expect(page.locator(".comparison ins")).to_contain_text("999 people")
        await desk.edit_text(job, "s2", "Later words.")
        await button(page, "Restore revision 1").click()
        await expect(page.locator(".side")).to_contain_text(["Later words", "220 people"])
        await button(page, "Use mine").click()
        await expect(button(harbour, "Revisions (5)")).to_be_visible()
        assert (await desk.accepted(job)).sections[1].text.markdown == first.sections[1].text.markdown


async def test_a_held_outline_is_edited_and_approved_on_a_phone_in_chinese(browser, served, desk, tmp_path):
    await desk.wait(job := await desk.begin(tmp_path, front="hold: true\n"))
    phone = {"locale": "zh-TW", "viewport": {"width": 375, "height": 700}}
    async with visit(browser, f"{served.url}/#/jobs/{job}", **phone) as page:
        await shows(page, "等候核准")
        await page.get_by_role("link", name="查看大綱").click()
        await page.get_by_label("小標").first.fill("Beginnings")
        await button(page, "下移").click()
        assert not desk.calls("SectionText")
        await desk.edit_outline(job, (await desk.outline(job)).model_copy(update={"title": "Their title"}))
        await button(page, "核准並撰寫").click()
        await expect(page.locator(".side")).to_contain_text(["Their title", "Beginnings"])
        await page.get_by_role("dialog").locator("button.primary").click()
        await shows(page, "已通過")
        assert [part.heading for part in (await desk.article(job)).sections][1] == "Beginnings"
        await button(page, "放大").click()
        assert (await page.locator(".enlarged").bounding_box())["width"] > 700
        await page.keyboard.press("Escape")
        tabs = {
            "文章": "figure",
            "大綱": ".outline li",
            "需求與檔案": ".files",
            "歷程": ".track",
            "下載與發布": ".format",
        }
        for tab, shown in tabs.items():
            await page.get_by_role("link", name=tab, exact=True).click()
            await expect(page.locator(shown).first).to_be_visible()
            assert await page.evaluate("document.documentElement.scrollWidth") <= 375
        await button(page, "English").click()
        await shows(page, "Accepted")


async def test_a_blocked_job_is_mended_in_place_in_chinese(browser, served, desk, tmp_path):
    def file(name, text):
        return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}

    (folder := tmp_path / "dropped").mkdir()
    (folder / "a.pdf").write_text("%PDF-1.3")
    (folder / "logo.svg").write_text("<svg/>")
    async with visit(browser, served.url, locale="zh-TW") as page:
        await page.get_by_label("撰稿需求", exact=True).fill("Explain how the ferry line works.")
        await drop(page, folder)
        await expect(page.get_by_text("已略過：logo.svg")).to_be_visible()
        await page.get_by_label("a.pdf 的用途").wait_for()
        os.utime(folder / "a.pdf", (1, 1))
        await button(page, "開始").click()
        await expect(page.get_by_role("alert")).to_contain_text("a.pdf")
        await page.get_by_label("將資料與照片").set_input_files([file("a.pdf", "%PDF-1.4")])
        await expect(page.get_by_label("將資料與照片")).to_have_value("")
        await button(page, "開始").click()
        await shows(page, "受阻")
        await expect(page.locator(".job-heading .notice")).to_contain_text(
            "沒有可讀取的資料來源。a.pdf 無法以 PDF 讀取"
        )

        await page.get_by_role("link", name="修改需求或檔案").click()
        await button(page, "移除 a.pdf").click()
        namesakes = [file("notes.md", ferry.NOTES), file("notes.md", "Our margin is thin.")]
        await page.get_by_label("將資料與照片").set_input_files(namesakes)
        await page.get_by_label("notes (2).md 的用途").select_option("private")
        await button(page, "更新這項工作").click()
        await shows(page, "已通過")
        brief = await (await desk.view(page.url.split("/")[-2])).brief()
        assert ([each.name for each in brief.sources], brief.handling.private) == (
            ["notes.md", "notes (2).md"],
            ["notes (2).md"],
        )


async def test_markup_from_a_brief_a_source_or_a_model_stays_text(browser, served, desk):
    written = f"{MARKUP} ![far](http://127.0.0.1:1/x.png) [go](javascript:window.ran=1)[1]\n\n```python\nimport os\n```"
    desk.answer(
        Plan=lambda _, usual: usual | {"title": MARKUP},
        SectionText=lambda _, usual: usual | {"text": f"{written}\n\n{usual['text']}"},
    )
    brief = f"---\nwords: 100\nsections: ['{MARKUP}']\n---\nWrite about {MARKUP}"
    job = await desk.submit(uploaded_brief(brief, {"<b>notes.txt": f"The sign reads {MARKUP} in paint.".encode()}))
    await desk.ended(job)
    async with visit(browser, f"{served.url}/#/jobs/{job}") as page:
        await page.locator("a[data-fact]").first.click()
        for place in (".part h2", ".lights", ".evidence blockquote"):
            await expect(page.locator(place)).to_contain_text(MARKUP)
        await expect(page.locator(".evidence")).to_contain_text("<b>notes.txt")
        await expect(page.locator("pre [data-colour]").first).to_have_text("import")
        assert await page.locator("main :is(img, svg, b, [href^=javascript])").count() == 0
        assert await page.evaluate("window.ran") is None
