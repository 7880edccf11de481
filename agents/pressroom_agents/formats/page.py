"""An edition as one page that needs nothing else: no network, no script, and no font on the reader's machine."""

import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from html import escape
from importlib.resources import files

import uharfbuzz

from pressroom_agents.formats.edition import Edition
from pressroom_agents.formats.glyphs import characters_of
from pressroom_agents.formats.html import Html
from pressroom_agents.language.fonts import Font
from pressroom_agents.language.locale import Locale

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="description" content="{summary}">
<title>{title}</title>
<style>
body {{ margin: 0; background: #fff; }}
{stylesheet}
{fonts}
</style>
</head>
<body>
<article class="article">
<h1>{title}</h1>
{body}
</article>
</body>
</html>
"""
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"


@cache
def stylesheet() -> str:
    """Rules for a fragment inside an element of class `article`."""
    return files(__package__).joinpath("article.css").read_text("utf-8")


def page(edition: Edition, images: Mapping[str, bytes]) -> bytes:
    body = Html(edition, lambda plate: _data_url("image/png", images[plate.placed.figure.image])).body()
    return _PAGE.format(
        language=edition.language,
        policy=_POLICY,
        summary=escape(edition.summary),
        title=escape(edition.title),
        stylesheet=stylesheet(),
        fonts=_font_faces(edition.title + body, edition.locale),
        body=body,
    ).encode()


def _font_faces(text: str, locale: Locale) -> str:
    """The shipped fonts, cut down to these characters. They come last in the page's list, after the reader's own."""
    wanted = {*range(0x20, 0x7F), *map(ord, re.findall(r"[^\x00-\x7f]", text))}
    rules = []
    for font in locale.fonts:
        if covered := {code for code in wanted if code in characters_of(font)}:
            url = _data_url("font/otf", _subset(font, covered))
            codes = ",".join(f"U+{code:X}" for code in sorted(covered))
            rules.append(f'@font-face {{ font-family: "Pressroom Sans"; src: url({url}); unicode-range: {codes}; }}')
            wanted -= covered
    return "\n".join(rules)


def _subset(font: Font, codes: set[int]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(codes)
    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font.file)))
    wanted.pin_all_axes_to_default(face)
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
