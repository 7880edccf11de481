"""Every request here goes to a loopback server that the test starts."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import pytest

from pressroom.mcp.uploads import Attachment, contents
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.sources.addresses import is_public
from pressroom_agents.sources.read import read
from pressroom_agents.sources.web import Web
from specs.errors import BadInput

HTML = {"Content-Type": "text/html"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.path, self.headers, body))
        status, headers, answer = self.server.pages.get(self.path.partition("?")[0], (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if answer is None:
            self.server.over.wait()
        else:
            self.wfile.write(answer)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.seen, server.over = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.over.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "kind", "body", "mark"),
    [
        ("/post", "text/html; charset=utf-8", b"<p>It holds 350 ml.", ""),
        ("/a.md", "text/plain", b"It holds **350** ml.", ""),
        ("/get?id=1", "text/markdown", b"It holds **350** ml.", "#as.md"),
        ("/a.pdf", "text/html", b"<p>It holds 350 ml.", "#as.html"),
    ],
)
async def test_a_fetched_page_has_a_name_that_picks_its_reader(site, path, kind, body, mark):
    site.pages[path.partition("?")[0]] = (200, {"Content-Type": kind}, body)
    name, data = await Web(allow_private=True).fetch(site.url + path)
    assert (name, read(name, data).facts[0].text) == (site.url + path + mark, "It holds 350 ml.")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_a_private_address_is_refused_before_any_request(site, host):
    with pytest.raises(BadInput, match="PRESSROOM_ALLOW_PRIVATE_URLS"):
        await Web().fetch(f"http://{host}:{site.server_port}/")
    assert site.seen == []


async def test_the_address_is_checked_again_after_a_redirect(site):
    site.pages = {"/a": (302, {"Location": "/b"}, b""), "/b": (200, HTML, b"secret")}
    with pytest.raises(BadInput, match="private address"):
        await Web(policy=lambda _: not site.seen).fetch(f"{site.url}/a")
    assert [path for path, *_ in site.seen] == ["/a"]


async def test_the_connection_goes_to_the_address_that_was_checked(site, monkeypatch):
    async def resolve(_):
        return [ip_address("127.0.0.1")]

    monkeypatch.setattr("pressroom_agents.sources.web.resolve", resolve)
    site.pages["/"] = (200, HTML, b"ok")
    host = f"harbour.localhost:{site.server_port}"
    assert await Web(policy=lambda _: True).fetch(f"http://ann:pw@{host}/") == (f"http://{host}/", b"ok")
    assert site.seen[0][1]["Host"] == host


def test_only_public_addresses_pass_the_default_policy():
    """Addresses are only classified here."""
    private = "10.0.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fe80::1 fd00::1 ::ffff:10.0.0.1"
    assert [each for each in [*private.split(), "64:ff9b::a00:1", "2002:a00:1::"] if is_public(ip_address(each))] == []
    assert is_public(ip_address("93.184.216.34")) and is_public(ip_address("2606:2800:220:1::1"))


@pytest.mark.parametrize(
    ("page", "said"),
    [
        ((404, {}, b""), "HTTP 404"),
        ((302, {"Location": "/"}, b""), "redirects more than"),
        ((302, {"Location": "ftp:a"}, b""), "web address|cannot be fetched"),
        ((200, {"Content-Type": "video/mp4"}, b""), "video/mp4, which cannot be read"),
        ((200, HTML, b"x" * 1001), "is over"),
        ((200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 1001)), "is over"),
    ],
)
async def test_a_page_that_cannot_be_used_is_refused_with_its_cause(site, page, said):
    site.pages["/"] = page
    with pytest.raises(BadInput, match=said):
        await Web(policy=lambda _: True, most_bytes=1000).fetch(site.url)


async def test_a_page_that_stalls_is_given_up(site):
    site.pages["/"] = (200, HTML, None)
    with pytest.raises(BadInput, match=r"within 0\.2 s"):
        await Web(allow_private=True, seconds=0.2).fetch(site.url)


async def test_each_search_service_is_asked_in_its_own_way(site):
    urls = ["https://a.example/", "magnet:x", "https://a.example/", "https://b.example/", "https://c.example/"]
    site.pages["/search"] = (200, {}, json.dumps({"results": [{"url": url} for url in urls]}).encode())
    for web in (Web(searxng_url=site.url), Web(tavily_key="tvly-1", tavily_url=site.url)):
        assert (await web.search("!!tides & quays", 2)).urls == ["https://a.example/", "https://b.example/"]
    (path, *_), (_, headers, body) = site.seen
    assert path == "/search?q=tides+%26+quays&format=json"
    assert (headers["Authorization"], json.loads(body)) == (
        "Bearer tvly-1",
        {"query": "tides & quays", "max_results": 2},
    )


@pytest.mark.parametrize(
    ("page", "said"), [((403, {}, b""), "search.formats"), ((200, HTML, b"<p>"), "search results")]
)
async def test_a_search_that_fails_names_the_mend(site, page, said):
    site.pages["/search"] = page
    with pytest.raises(BadInput, match=said):
        await Web(searxng_url=site.url).search("tides", 3)


async def test_a_search_that_fell_short_says_so(site):
    async def search(results, silent):
        site.pages["/search"] = 200, {}, json.dumps({"results": results, "unresponsive_engines": silent}).encode()
        return await Web(searxng_url=site.url).search("tides", 3)

    silent = [["brave", "Suspended: too many requests"], ["duckduckgo", "CAPTCHA"]]
    with pytest.raises(BadInput, match=r"duckduckgo \(CAPTCHA\)"):
        await search([], silent)
    assert "brave" in (await search([{"url": "https://a.example/"}], silent)).remarks[0]
    assert (await search([], [])).remarks == ["The web search for “tides” found no pages."]


def attached(site, path, **fields):
    return Attachment(download_url=f"{site.url}{path}?sig=secret", file_id="file_1", **fields)


async def test_attachments_are_fetched_under_their_own_names_or_one_that_tells_the_format(site):
    site.pages = {"/a": (200, {}, b"one"), "/b": (302, {"Location": "/c"}, b"")}
    site.pages["/c"] = (200, {"Content-Type": "image/jpeg"}, b"two")
    attachments = [
        attached(site, "/a", file_name="image.jpg", mime_type=None, file_size_bytes=3),
        attached(site, "/b", file_name="image.jpg"),
        attached(site, "/a", mime_type="text/csv"),
        attached(site, "/c"),
    ]
    found = await contents(Settings.load({"PRESSROOM_ALLOW_PRIVATE_URLS": "1"}), [], attachments)
    assert found == {"image.jpg": b"one", "image-2.jpg": b"two", "file_1.csv": b"one", "file_1.jpeg": b"two"}


async def test_an_attachment_is_under_the_guards_of_any_address_and_its_own_is_never_repeated(site):
    with pytest.raises(BadInput, match=r"^a\.csv leads to a private address"):
        await contents(Settings.load({}), [], [attached(site, "/a", file_name="a.csv")])
    assert not site.seen
    site.pages = {"/big": (200, {"Content-Length": str(2**30)}, b"")}
    for path, cause in [("/big", "is over 50 MB"), ("/expired", "answered HTTP 404")]:
        with pytest.raises(BadInput, match=f"^file_1 {cause}"):
            await contents(Settings.load({"PRESSROOM_ALLOW_PRIVATE_URLS": "1"}), [], [attached(site, path)])
