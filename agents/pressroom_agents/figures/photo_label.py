"""A few words printed in a corner of a picture, on a plate of their own."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pressroom_agents.figures.photo_edits import Rectangle
from pressroom_agents.language.locale import locale_of
from specs.errors import Blocked
from specs.names import Language
from specs.picture import Edits

_TEXT_SIZE = 1 / 14  # of the picture's shorter side
_SMALLEST_TEXT = 8  # pixels
_MARGIN = 1 / 28
_PADDING = 0.45  # of the text's size
_PLATE, _INK = "#1c1c1e", "#ffffff"


def labelled(picture: Image.Image, edits: Edits, language: Language) -> Image.Image:
    if not edits.label:
        return picture
    plate, place = label_on(picture.size, edits, language)
    picture = picture.copy()
    picture.paste(plate, place, mask=plate)
    return picture


def label_on(size: tuple[int, int], edits: Edits, language: Language) -> tuple[Image.Image, Rectangle]:
    """The plate, and where it lies on a picture of that size. Its pixels are opaque or clear, so they can be proved."""
    margin = round(min(size) * _MARGIN)
    font = font_for(edits.label, language)
    for height in range(max(round(min(size) * _TEXT_SIZE), _SMALLEST_TEXT), _SMALLEST_TEXT - 1, -1):
        plate = _plate(edits.label, font, height)
        if plate.width <= size[0] - 2 * margin and plate.height <= size[1] - 2 * margin:
            left = margin if edits.corner.endswith("left") else size[0] - margin - plate.width
            top = margin if edits.corner.startswith("top") else size[1] - margin - plate.height
            return plate, (left, top, left + plate.width, top + plate.height)
    raise Blocked(f"The label “{edits.label}” is too long to be read on this picture. Shorten it.", "route")


def font_for(label: str, language: Language) -> Path:
    """The first of the language's fonts that has every character."""
    import uharfbuzz

    missing: list[str] = []
    for font in locale_of(language).fonts:
        glyphs = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font.file))))
        lacks = [each for each in label if each != "\n" and not glyphs.get_nominal_glyph(ord(each))]
        if not lacks:
            return font.file
        missing = min(missing or lacks, lacks, key=len)
    raise Blocked(f"No font here can print “{missing[0]}” in the label “{label}”. Leave it out.", "route")


def _plate(label: str, font_file: Path, height: int) -> Image.Image:
    font = ImageFont.truetype(font_file, height)
    measured = ImageDraw.Draw(Image.new("L", (1, 1))).multiline_textbbox((0, 0), label, font=font, align="center")
    left, top, right, bottom = map(round, measured)
    padding = round(height * _PADDING)
    size = (right - left + 3 * padding, bottom - top + 2 * padding)
    plate, outline = Image.new("RGB", size, _PLATE), Image.new("L", size)
    ImageDraw.Draw(plate).multiline_text((1.5 * padding - left, padding - top), label, _INK, font, align="center")
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), padding // 2, fill=255)
    plate.putalpha(outline)
    return plate
