"""Which characters the PDF's fonts cannot draw."""

import json
from collections.abc import Container, Iterable
from functools import cache
from typing import Any

import uharfbuzz

from pressroom_agents.language.fonts import FONTS, Font

_NO_CHARACTER = "\U000dfff0"  # unassigned, and so drawn as the box that stands for any missing glyph
_SPECIMENS = f"""
#set page(width: 16pt, height: 16pt, margin: 1pt)
#set text(font: "{FONTS[0].family}", size: 12pt)
#for character in json(bytes(sys.inputs.characters)) {{ page(place(character)) }}
""".encode()


@cache
def characters_of(font: Font) -> Container[int]:
    covered: Container[int] = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font.file))).unicodes
    return covered


def font_folders() -> list[str]:
    return [str(font.file.parent) for font in FONTS]


def missing(text: Iterable[str], *, system_fonts: bool) -> list[str]:
    """Typst does not tell what its fonts cover, so each doubtful character is drawn and compared with the box."""
    unusual = (each for each in dict.fromkeys(text) if each > "\xa0")
    doubtful = [each for each in unusual if not any(ord(each) in characters_of(font) for font in FONTS)]
    if not doubtful:
        return []
    import typst

    compile_pages: Any = typst.compile  # its stub does not know that several pages give a list
    box, *drawn = compile_pages(
        _SPECIMENS,
        format="png",
        ppi=72,
        font_paths=font_folders(),
        ignore_system_fonts=not system_fonts,
        sys_inputs={"characters": json.dumps([_NO_CHARACTER, *doubtful])},
    )
    return [character for character, picture in zip(doubtful, drawn, strict=True) if picture == box]
