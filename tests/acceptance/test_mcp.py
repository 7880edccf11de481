"""The official MCP client against `pressroom serve` and `pressroom mcp`."""

import asyncio
import base64
import json
import signal
import subprocess
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import httpx2
import psutil
import pytest
import yaml
from mcp import Client, StdioServerParameters
from mcp.client.oauth import BearerAuth, BrowserAuth
from mcp.client.stdio import stdio_client

from pressroom.api import Pressroom
from tests.support import lessons, photos
from tests.support.issuer import LoopbackIssuer
from tests.support.redis_server import free_port, until
from tests.support.studio import COMMAND, ROOT, Studio

TOKEN = "0123456789abcdefghijklmn"
EXAMPLE = ROOT / "examples/english"
REVIEW = EXAMPLE / "sources/annual-review.md"
BRIEF = (EXAMPLE / "brief.md").read_text()
FILES = [{"name": path.name, "text": path.read_text()} for path in sorted((EXAMPLE / "sources").iterdir())]
DRAFT = "The rebuild cost £7.8 million in all.\n\nThe co-operative now has 712 members.\n"
READERS = {"follow", "fetch", "check", "list_jobs", "read_trace", "read_findings", "list_shelves"}
WRITERS = {"ask", "submit", "rework", "mend", "translate", "add_to_shelf", "refresh_shelf", "remove_from_shelf"}
LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Started as render.yaml starts it, but on loopback, and with OAuth beside the token."""
    [web] = [each for each in yaml.safe_load((ROOT / "render.yaml").read_text())["services"] if each["type"] == "web"]
    settings = {each["key"]: each["value"] for each in web["envVars"] if "value" in each}
    port = str(free_port())
    command = web["dockerCommand"].replace("0.0.0.0", "127.0.0.1").replace(settings["PORT"], port).split()[1:]
    origin = f"http://127.0.0.1:{port}"
    with LoopbackIssuer() as issuer, Studio(tmp_path_factory.mktemp("served"), **settings) as studio:
        oauth = {"PRESSROOM_OAUTH_ISSUER": issuer.url, "PRESSROOM_OAUTH_SCOPE": "press", "RENDER_EXTERNAL_URL": origin}
        server = studio.start(*command, PRESSROOM_TOKEN=TOKEN, **oauth)

        def healthy():
            assert server.poll() is None, studio.log
            with suppress(httpx2.TransportError):
                return httpx2.get(origin + web["healthCheckPath"]).is_success

        until(healthy)
        yield SimpleNamespace(url=f"{origin}/mcp", origin=origin, studio=studio, issuer=issuer)
    assert "Traceback" not in studio.log


def over_http(served, **options):
    return Client(served.url, auth=BearerAuth(TOKEN), **options)


@asynccontextmanager
async def over_stdio(studio):
    command = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=studio.env, cwd=studio.folder)
    strays = []

    async def listen(message):
        if isinstance(message, Exception):
            strays.append(message)

    with (studio.folder / "log").open("a") as log:
        async with Client(stdio_client(command, errlog=log), message_handler=listen) as client:
            yield client
    assert not strays, "standard output held something other than the protocol"


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.content
    [line] = result.content[0].text.splitlines()
    return line


async def accepted(client, job):
    """Returns the progress that was reported on the way."""
    reports = []

    async def note(progress, total, message):
        reports.append(message)

    for _ in range(3):
        progress = (await client.call_tool("follow", {"job": job}, progress_callback=note)).structured_content
        if progress["outcome"]:
            break
    assert progress["outcome"] == "accepted", progress
    return reports


async def see_through(client, job):
    assert len(set(await accepted(client, job))) > 1
    result = await client.call_tool("fetch", {"job": job})
    before, labels, images = result.structured_content, result.content[1::2], result.content[2::2]
    assert "£7.8 million" in before["markdown"] and "annual-review.md" in before["markdown"]
    files = [figure["file"] for section in before["sections"] for figure in section["figures"]]
    assert len(files) >= 2 and [label.text for label in labels] == files
    assert all(f"({file})" in before["markdown"] for file in files)
    assert [photos.opened(base64.b64decode(image.data)).format for image in images] == ["PNG"] * len(files)

    first = before["sections"][0]["id"]
    long = await call(client, "fetch", job=job, section=first, images=False)
    await call(client, "rework", job=job, section=first, note="Make it shorter.")
    await accepted(client, job)
    after = await call(client, "fetch", job=job, images=False)
    assert [new["id"] for old, new in zip(before["sections"], after["sections"], strict=True) if old != new] == [first]
    assert len((await call(client, "fetch", job=job, section=first))["markdown"]) < len(long["markdown"])

    [problem] = (await call(client, "check", draft=DRAFT, files=FILES))["problems"]
    assert (problem["line"], problem["quote"]) == (3, "712") and "612" in problem["source_says"]
    assert (await call(client, "list_jobs"))["jobs"][0]["job"] == job
    trace = await call(client, "read_trace", job=job)
    assert {step["role"] for step in trace["steps"]} == {"planner", "writer", "visual", "reviewer"}


async def test_over_http_a_brief_is_submitted_followed_fetched_reworked_and_a_draft_checked(served):
    async with over_http(served) as client:
        await see_through(client, (await call(client, "submit", brief=BRIEF, files=FILES))["job"])


async def test_over_stdio_the_same_works_from_local_paths_and_no_process_is_left(tmp_path):
    with Studio(tmp_path) as studio:
        async with over_stdio(studio) as client:
            await see_through(client, (await call(client, "submit_local", brief_path=str(EXAMPLE / "brief.md")))["job"])
            assert (await call(client, "check_local", draft=DRAFT, sources=[str(REVIEW)]))["found"] == 1
            assert "does not exist" in await refusal(client, "submit_local", brief="Write.", sources=["absent.md"])
            assert len(working_in(tmp_path)) >= 5
        until(lambda: not working_in(tmp_path), what="the agents and Redis to stop")
        assert studio.log == ""


def test_a_signal_stops_the_stdio_server_and_its_agents_while_its_input_is_still_open(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "mcp"], env=Studio(tmp_path).env, cwd=tmp_path, text=True, **pipes) as server:
        print(json.dumps({**LIST, "method": "ping"}), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["id"] == 1
        server.send_signal(signal.SIGTERM)
        assert (server.wait(30), server.stderr.read()) == (0, "")
        until(lambda: not working_in(tmp_path))


def working_in(folder):
    return [
        each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(folder) and each != psutil.Process()
    ]


async def test_a_photo_sent_as_base64_comes_back_as_an_image_to_a_client_of_the_older_protocol(served):
    sent = {"bag.png": photos.photo(), "outline.png": photos.mask()}
    files = [{"name": name, "base64": base64.b64encode(photos.saved(image)).decode()} for name, image in sent.items()]
    brief = "---\nmask: outline.png\n---\nPut the product on a white background."
    async with over_http(served, mode="legacy") as client:
        job = (await call(client, "submit", brief=brief, files=files))["job"]
        assert await accepted(client, job)
        made = photos.opened(base64.b64decode((await client.call_tool("fetch", {"job": job})).content[-1].data))
    assert made.convert("RGB").getpixel((0, 0)) == (255, 255, 255) and len(made.getcolors(2**24)) > 100


async def test_a_photo_is_edited_in_one_call(served):
    files = [{"name": "car.png", "base64": base64.b64encode(photos.saved(photos.photo())).decode()}]
    async with over_http(served) as client:
        result = await client.call_tool("ask", {"brief": "Crop to 1:1 and cover [40, 24, 16, 16].", "files": files})
        job, [image] = result.structured_content["job"], result.structured_content["images"]
        assert photos.opened(base64.b64decode(result.content[-1].data)).size == (64, 64) and "1:1" in image["edits"]
        await call(client, "rework", job=job, section="s1", note="blur [90, 0, 10, 10]")
        after = await call(client, "fetch", job=job, seconds=30, images=False)
    assert after["outcome"] == "accepted" and "outside car.png" in after["refused"][0] and "refused" in after["next"]


async def test_a_shelf_serves_a_question_and_its_follow_up_and_tells_what_a_new_file_outdates(served):
    def hours(closing):
        return [{"name": "hours.md", "text": f"The shop closes at {closing} pm. The café opens at 9 am."}]

    async with over_http(served) as client:
        await call(client, "add_to_shelf", name="shop", files=hours(6))
        first = await call(client, "ask", brief="When does the shop close?", shelf="shop")
        assert "6 pm" in first["text"] and first["requirements"][0]["asked"] == "When does the shop close?"
        [outdated, *_] = (await call(client, "add_to_shelf", name="shop", files=hours(7)))["outdated"]
        assert (await call(client, "refresh_shelf", name="shop"))["jobs"] == [outdated["job"]] == [first["job"]]
        assert "7 pm" in (await call(client, "fetch", job=first["job"], seconds=30))["text"]
        assert "9 am" in (await call(client, "ask", brief="When does the café open?", follows=first["job"]))["text"]
        await call(client, "mend", job=first["job"], files=hours(8))
        assert "8 pm" in (await call(client, "fetch", job=first["job"], seconds=30))["text"]
        await call(client, "remove_from_shelf", name="shop", files=[])
        assert (await call(client, "list_shelves"))["shelves"] == []
        assert "shop" in await refusal(client, "ask", brief="When does it open?", shelf="shop")


async def test_following_a_job_that_does_not_end_returns_with_what_to_do_next(served):
    async with over_http(served) as client:
        job = (await call(client, "submit", brief=BRIEF.replace("words:", "hold: true\nwords:"), files=FILES))["job"]
        early = await call(client, "follow", job=job, seconds=0.001)
        held = await call(client, "follow", job=job)
    assert early["outcome"] is None and held["held"] and "pressroom approve" in held["next"]


async def test_findings_can_be_read_but_no_tool_adopts_waives_or_names_a_path(served):
    async with Pressroom(served.studio.env) as press:
        await press.research(lessons.feedback(*(f"Never mention sponsors.\nFrom {day}." for day in ("May", "June"))))
    async with over_http(served) as client:
        tools = (await client.list_tools()).tools
        [finding] = [each for each in (await call(client, "read_findings"))["findings"] if "sponsors" in each["rule"]]
        assert (finding["status"], finding["eligible"], len(finding["evidence"])) == ("candidate", True, 2)
        for absent in ("adopt", "waive", "submit_local", "check_local"):
            assert "Unknown tool" in await refusal(client, absent)
    assert {tool.name for tool in tools} == READERS | WRITERS
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == READERS
    assert all(tool.output_schema["properties"] and tool.description for tool in tools)
    taking_files = {tool.name for tool in tools if "files" in tool.input_schema["properties"]} - {"remove_from_shelf"}
    assert {tool.name for tool in tools if tool.meta == {"openai/fileParams": ["attachments"]}} == taking_files


async def test_a_remote_caller_cannot_name_a_file_on_the_server(served):
    (served.studio.folder / "private.md").write_text("The safe holds 4,321 coins.")
    paths = ["private.md", str(served.studio.folder / "private.md"), f"../{served.studio.folder.name}/private.md"]
    async with over_http(served) as client:
        jobs = (await call(client, "list_jobs"))["jobs"]
        for path in paths:
            for key in ("sources", "images", "mask", "background", "rules", "previous"):
                assert "not uploaded" in await refusal(client, "submit", brief=f"---\n{key}: {path}\n---\nWrite.")
            assert "no argument 'sources'" in await refusal(client, "submit", brief="Write.", sources=[path])
            assert "exactly one" in await refusal(client, "submit", brief="Write.", files=[{"name": path}])
            assert "files.0.path" in await refusal(client, "check", draft="x", files=[{"name": "a.md", "path": path}])
            named = [{"name": path, "text": "The safe is empty."}]
            assert (await call(client, "check", draft="The safe holds 4,321 coins.", files=named))["found"] == 1
        assert (await call(client, "list_jobs"))["jobs"] == jobs


async def test_a_caller_cannot_turn_live_images_on(served):
    async with over_http(served) as client:
        assert "no argument 'live_images'" in await refusal(client, "submit", brief="Draw a fox.", live_images=True)
        assert "unknown key" in await refusal(client, "submit", brief="---\nlive_images: true\n---\nDraw a fox.")
        job = (await call(client, "submit", brief="Generate an illustration of a fox in the snow."))["job"]
        stopped = await call(client, "follow", job=job)
        assert stopped["outcome"] == "blocked" and "PRESSROOM_LIVE_IMAGES" in stopped["reason"]
        assert (await call(client, "fetch", job=job))["markdown"] == ""
        assert (await call(client, "read_trace", job=job))["layers"][0]["stopped"]


async def test_what_a_caller_can_mend_is_one_line_that_names_it(served):
    text = {"name": "a.md", "text": "Words."}
    cases = [
        ("submit", {"brief": " "}, "The brief is empty"),
        ("submit", {}, "'brief': Field required"),
        ("submit", {"brief": "word " * 60_000}, "over 256 KB"),
        ("submit", {"brief": "Write.", "files": [text, text]}, "Two files are named 'a.md'"),
        ("submit", {"brief": "Write.", "files": [{"name": "a.pdf", "base64": "not base64!"}]}, "is not base64"),
        ("submit", {"brief": "Write.", "files": [{**text, "name": "a.exe"}]}, "not in a format"),
        ("submit", {"brief": "Write.", "files": [{**text, "text": "x" * 51 * 2**20}]}, "a.md is over 50 MB"),
        ("check", {"draft": "Words.", "files": []}, "'files'"),
        ("follow", {"job": "absent", "seconds": 600}, "'seconds'"),
        ("rework", {"job": "absent", "section": "s1", "note": "Shorter."}, "no job 'absent'"),
        *((tool, {"job": "absent"}, "no job 'absent'") for tool in ("follow", "fetch", "read_trace")),
    ]
    async with over_http(served) as client:
        for tool, arguments, said in cases:
            assert said in await refusal(client, tool, **arguments)


def test_a_request_needs_credentials_and_this_servers_own_host_and_origin(served):
    def status(bearer, **headers):
        headers |= {"Accept": "application/json, text/event-stream", "Authorization": f"Bearer {bearer}"}
        return httpx2.post(served.url, json=LIST, headers=headers).status_code

    signed = served.issuer.token(served.url, scope="press")
    assert (status(TOKEN), status(signed), status(TOKEN, Host="192.0.2.1")) == (200, 200, 200)
    assert httpx2.post(served.url, json=LIST).status_code == 401
    refused = [TOKEN[::-1], served.issuer.token(served.url), served.issuer.token("another", scope="press")]
    assert [status(bearer) for bearer in refused] == [401] * 3
    assert (status(TOKEN, Host="other.test"), status(TOKEN, Origin="https://other.test")) == (421, 403)
    assert httpx2.get(f"{served.origin}/api/findings", headers={"Authorization": f"Bearer {signed}"}).status_code == 401


async def test_a_client_that_knows_only_the_address_signs_in_with_oauth(served):
    async with httpx2.AsyncClient(follow_redirects=True) as browser, asyncio.TaskGroup() as tabs:

        async def open_url(url):
            tabs.create_task(browser.get(url))

        async with Client(served.url, auth=BrowserAuth("test", open_url=open_url)) as client:
            assert "planner" in (await call(client, "list_jobs"))["agents"]
    assert {"/registration", "/authorization", "/token"} <= set(served.issuer.requests)
