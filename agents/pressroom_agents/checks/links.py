"""Every address in a text is one that a source or the brief holds."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from pressroom_agents.checks.body import Body
from pressroom_agents.markdown.markup import Link, links
from specs.verdict import Problem

_ADDRESS = re.compile(
    r"(?:https?://|mailto:|\bwww\.)[^\s<>\"“”「」（）、，。；]+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+", re.I
)
_BARE = re.compile(r"(?<![\w/.@-])www\.[a-z0-9-]+\.[!-~]+", re.IGNORECASE | re.ASCII)
_IN_NOTE = re.compile(r"https?://[^\s<>\]\"”」，。]+")
_OWN_MACHINE = re.compile(r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?:[:/]|$)")


def check_links(body: Body, held: Iterable[str], *, sourced: bool = True) -> Iterator[Problem]:
    """`held` are the texts in which an address may be found. A tutorial may point at the reader's own machine."""
    if not _ADDRESS.search(body.outside_code):
        return
    known = {form for text in held for found in _ADDRESS.findall(text) for form in _readings(found)}
    bare = [Link(re.split(r"\[\^", found[0])[0], found.span()) for found in _BARE.finditer(body.outside_code)]
    for note in body.nodes("definition"):
        bare += [
            Link(found[0].rstrip(".,)"), found.span()) for found in _IN_NOTE.finditer(body.outside_code, *note.span)
        ]
    for url, span in (*links(body.markdown), *bare):
        address = _address(url)
        if address not in known and (sourced or not _OWN_MACHINE.match(address)):
            reason = "No source holds this address, and neither does the brief. Remove the link."
            yield Problem(kind="link", quote=url, reason=reason, span=span)


def _address(url: str) -> str:
    """What is left without the differences that lead to the same page."""
    rest = re.sub(r"^(?:https?://|mailto:)?(?:www\.)?", "", unquote(url), flags=re.IGNORECASE)
    host, slash, path = rest.partition("#")[0].rstrip("/.,;:!?)]*'").partition("/")
    return host.lower() + slash + path


def _readings(written: str) -> set[str]:
    """Chinese runs on from an address without a space, and a page vouches for its site's front page."""
    address = _address(written)
    return {address, _address(re.split(r"[^!-~]", written)[0]), address.partition("/")[0]}
