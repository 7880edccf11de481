"""Searching the web and fetching pages, within limits of size, time and address."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from ssl import SSLContext

import httpx2

from pressroom_agents.sources import formats
from pressroom_agents.sources.addresses import Policy, is_public, resolve
from specs import limits
from specs.errors import BadInput

_REDIRECTS = 5
_CONNECT_SECONDS = 8
_LONGEST_QUERY = 380  # Tavily refuses more than 400 characters
_HEADERS = {"User-Agent": "Pressroom", "Accept": "text/html,application/pdf,text/*;q=0.9,*/*;q=0.5"}
_OFFICE = "application/vnd.openxmlformats-officedocument"
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "application/json": ".json",
    "application/pdf": ".pdf",
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.presentationml.presentation": ".pptx",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
}
# Servers send these for files of any kind, so the file's own name is the better guide.
_VAGUE = {"text/plain": ".txt", "": ".html", "application/octet-stream": "", "application/vnd.ms-excel": ".xls"}
_SEARCH_MENDS = {
    ("SearXNG", 403): "Add json to search.formats in its settings.yml.",
    ("Tavily", 401): "Check TAVILY_API_KEY.",
}


@dataclass(frozen=True)
class Results:
    urls: list[str]  # the best first
    remarks: list[str]  # for the requester, where the search fell short


@dataclass(frozen=True)
class Web:
    searxng_url: str | None = field(default=None, repr=False)
    tavily_key: str | None = field(default=None, repr=False)
    tavily_url: str = "https://api.tavily.com"
    allow_private: bool = False
    policy: Policy = is_public
    seconds: float = 30  # for one search or one page, with its redirects
    most_bytes: int = limits.FILE_BYTES

    @property
    def can_search(self) -> bool:
        return bool(self.searxng_url or self.tavily_key)

    async def search(self, query: str, limit: int) -> Results:
        """The operator chose the search service, so its address may be private."""
        if not self.can_search:
            raise BadInput("No web search is set up. Set PRESSROOM_SEARXNG_URL or TAVILY_API_KEY.")
        service = "SearXNG" if self.searxng_url else "Tavily"
        # To SearXNG, a word that starts with one of these picks an engine, a language or a redirect.
        query = " ".join(word.lstrip("!:<?") for word in query.split())[:_LONGEST_QUERY]
        async with self._client(f"{service} cannot be reached", proxied=True) as client:
            if self.searxng_url:
                url = self.searxng_url.rstrip("/").removesuffix("/search") + "/search"
                response = await client.get(url, params={"q": query, "format": "json"}, follow_redirects=True)
            else:
                response = await client.post(
                    self.tavily_url.rstrip("/") + "/search",
                    json={"query": query, "max_results": min(limit, 20)},
                    headers={"Authorization": f"Bearer {self.tavily_key}"},
                )
        if not response.is_success:
            mend = _SEARCH_MENDS.get((service, response.status_code), "Check its address and quota, then retry.")
            raise BadInput(f"{service} answered HTTP {response.status_code}. {mend}")
        try:
            found = response.json()
            urls = [str(result.get("url")) for result in found["results"]]
            # SearXNG answers 200 even when every engine behind it has turned it away.
            silent = ", ".join(f"{name} ({why})" for name, why, *_ in found.get("unresponsive_engines") or [])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise BadInput(f"{service} did not answer with search results. Check its address.") from None
        urls = list(dict.fromkeys(filter(formats.is_url, urls)))[:limit]
        if silent and not urls:
            raise BadInput(
                f"SearXNG found nothing, and these of its engines did not answer: {silent}. Try again later."
            )
        if silent:
            return Results(urls, [f"These of SearXNG's engines did not answer, so pages may be missing: {silent}."])
        return Results(urls, [] if urls else [f"The web search for “{query}” found no pages."])

    async def fetch(self, url: str) -> tuple[str, bytes]:
        """A name that `read` accepts, and the bytes. The name is the URL, with its format if the URL hides that."""
        name = re.sub(r"(?<=://)[^/]*@", "", url.partition("#")[0], count=1)  # a password must not reach a footnote
        async with self._reached(url, name) as (response, target):
            suffix = _suffix(response.headers, target, name)
            data = await self._body(response, name)
        return name if formats.suffix(name) == suffix else name + formats.FORMAT_MARK + suffix, data

    async def download(self, url: str, name: str) -> tuple[str, bytes]:
        """A file of any kind: its media type and its bytes. An error gives `name`, as the address may be a secret."""
        async with self._reached(url, name) as (response, _):
            return _media_type(response.headers), await self._body(response, name)

    @asynccontextmanager
    async def _reached(self, url: str, name: str) -> AsyncIterator[tuple[httpx2.Response, httpx2.URL]]:
        """The response, with its body unread, and the address that gave it."""
        # Through a proxy there is no telling which address is reached.
        async with self._client(f"{name} cannot be fetched", proxied=self.allow_private) as client:
            target = httpx2.URL(url)
            for _ in range(_REDIRECTS + 1):
                response = await self._open(client, target, name)
                if not response.has_redirect_location:
                    break
                await response.aclose()
                target = target.join(response.headers["location"])
            else:
                raise BadInput(f"{name} redirects more than {_REDIRECTS} times. Give the address that it ends at.")
            if not response.is_success:
                raise BadInput(f"{name} answered HTTP {response.status_code}. Check it, or save the page as a file.")
            yield response, target

    @asynccontextmanager
    async def _client(self, failure: str, *, proxied: bool) -> AsyncIterator[httpx2.AsyncClient]:
        verify, timeout = await asyncio.to_thread(_certificates), httpx2.Timeout(None, connect=_CONNECT_SECONDS)
        try:
            async with (
                asyncio.timeout(self.seconds),
                httpx2.AsyncClient(headers=_HEADERS, verify=verify, timeout=timeout, trust_env=proxied) as client,
            ):
                yield client
        except TimeoutError:
            raise BadInput(f"{failure} within {self.seconds:g} s. Try again later.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError, OverflowError) as error:
            # The error's own text may quote a header, and so a key.
            raise BadInput(f"{failure} ({type(error).__name__}). Check the address and the network.") from None

    async def _open(self, client: httpx2.AsyncClient, url: httpx2.URL, name: str) -> httpx2.Response:
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise BadInput(f"{name} does not lead to a web address. Give one that starts with https://.")
        if self.allow_private:
            return await client.send(client.build_request("GET", url), stream=True)
        host = url.raw_host.decode()
        *others, last = addresses = await resolve(host)
        if not all(map(self.policy, addresses)):
            raise BadInput(f"{name} leads to a private address. To allow that, set PRESSROOM_ALLOW_PRIVATE_URLS=1.")

        async def connect(address: object) -> httpx2.Response:
            # To the very address that was checked: a second look-up of the name could give another.
            request = client.build_request(
                "GET",
                url.copy_with(host=str(address)),
                headers={"Host": url.netloc.decode(), "Connection": "close"},
                extensions={"sni_hostname": host},
            )
            return await client.send(request, stream=True)

        for address in others:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return await connect(address)
        return await connect(last)

    async def _body(self, response: httpx2.Response, name: str) -> bytes:
        declared, body = response.headers.get("content-length", ""), bytearray()
        if not (declared.isdecimal() and int(declared) > self.most_bytes):
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > self.most_bytes:
                    break
            else:
                return bytes(body)
        raise BadInput(f"{name} is over {self.most_bytes / limits.MB:g} MB. Give the part that matters as a file.")


@cache
def _certificates() -> SSLContext:
    return httpx2.create_ssl_context()


def suffix_for(media_type: str) -> str | None:
    """Of a file that can be a source or a photo."""
    image = "." + media_type.removeprefix("image/")
    plain = ".txt" if media_type == "text/plain" else None
    return image if image in formats.IMAGES else _SUFFIXES.get(media_type, plain)


def _media_type(headers: httpx2.Headers) -> str:
    kind: str = headers.get("content-type", "")
    return kind.partition(";")[0].strip().lower()


def _suffix(headers: httpx2.Headers, url: httpx2.URL, name: str) -> str:
    kind = _media_type(headers)
    saved_as = re.search(r'filename\*?="?([^";]+)', headers.get("content-disposition", ""))
    own = formats.suffix(saved_as[1] if saved_as else url.path)
    if suffix := _SUFFIXES.get(kind) or (own if kind in _VAGUE and own in formats.READERS else _VAGUE.get(kind)):
        return suffix
    raise BadInput(f"{name} is {kind[:60]}, which cannot be read. Give {formats.SOURCE_FORMATS}.")
