"""Which characters the PDF's fonts cannot draw."""

import json
from collections.abc import Iterable
from typing import Any

import typst
import uharfbuzz

from pressroom_agents.figures.fonts import FONT_FAMILY, font_file

_NO_CHARACTER = "\U000dfff0"  # unassigned, and so drawn as the box that stands for any missing glyph
_SPECIMENS = f"""
#set page(width: 16pt, height: 16pt, margin: 1pt)
#set text(font: "{FONT_FAMILY}", size: 12pt)
#for character in json(bytes(sys.inputs.characters)) {{ page(place(character)) }}
""".encode()


def missing(text: Iterable[str], *, system_fonts: bool) -> list[str]:
    """Typst does not tell what its fonts cover, so each doubtful character is drawn and compared with the box."""
    ours = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font_file()))))
    doubtful = [each for each in dict.fromkeys(text) if each > "\xa0" and not ours.get_nominal_glyph(ord(each))]
    if not doubtful:
        return []
    compile_pages: Any = typst.compile  # its stub does not know that several pages give a list
    box, *drawn = compile_pages(
        _SPECIMENS,
        format="png",
        ppi=72,
        font_paths=[str(font_file().parent)],
        ignore_system_fonts=not system_fonts,
        sys_inputs={"characters": json.dumps([_NO_CHARACTER, *doubtful])},
    )
    return [character for character, picture in zip(doubtful, drawn, strict=True) if picture == box]
