"""EPUB: the chapters of a book, in the order of its spine."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import unquote

from lxml import etree

from pressroom_agents.sources.blocks import Block, Source, Title
from pressroom_agents.sources.encoding import decode
from pressroom_agents.sources.readers import page
from pressroom_agents.sources.readers.xml_parsing import SAFE
from specs.errors import BadInput

_ENCRYPTION = "META-INF/encryption.xml"
_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*)?/>")  # HTML would leave <title/> open to the end of the chapter


def blocks(source: Source) -> Iterator[Block]:
    with zipfile.ZipFile(BytesIO(source.data)) as book:
        listing = etree.fromstring(book.read("META-INF/container.xml"), SAFE).find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(book.read(listing), SAFE)
        paths = {
            item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(listing), unquote(item.get("href"))))
            for item in package.iter("{*}item")
        }
        chapters = [paths[each.get("idref")] for each in package.iter("{*}itemref")]
        locked = book.read(_ENCRYPTION) if _ENCRYPTION in book.namelist() else b""
        if any(path.encode() in locked for path in chapters):
            raise BadInput(f"{source.name} is locked by DRM. Give a copy without it.")
        styles = "\n".join(decode(book.read(name), name) for name in book.namelist() if name.endswith(".css"))
        if title := package.findtext(".//{*}title"):
            yield Title(title)
        for number, path in enumerate(chapters, 1):
            text = _SELF_CLOSED.sub(r"<\1\2></\1>", decode(book.read(path), source.name))
            yield from page.parse(text, f"part {number}", hidden=source.hidden, styles=styles)
