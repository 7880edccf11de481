"""Scans and photographed documents, read by OCR in English and Chinese. It needs the `ocr` extra."""

import math
import threading
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from statistics import median
from typing import Any

from PIL import Image, ImageOps, ImageSequence

from pressroom_agents.sources.blocks import Block, Scanned, Source
from pressroom_agents.sources.photos import check_photo, open_photo
from pressroom_agents.sources.readers.print.boxes import Box, Page, Rules, lines_of
from pressroom_agents.sources.readers.print.pages import blocks_on
from specs import limits
from specs.errors import BadInput

INSTALL = "To read scans by OCR, run `pip install 'pressroom[ocr]'`."

_ONE_AT_A_TIME = threading.Lock()  # a page takes several hundred megabytes
_LONGEST_SIDE = 2000  # pixels
_GLANCE = 960
_SMALLEST_SIDE = 150
_POINTS = 800  # along the longer side, so that distances are about those of a PDF
_MARGIN = 0.12  # of its height, which the detector adds on each side of a line
_LEGIBLE = 0.9  # the engine's confidence in a line
_PROSE_WIDTH = 14  # type sizes

Corners = list[tuple[float, float]]  # clockwise, from the top left


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def shows_text(name: str, data: bytes) -> bool:
    """Whether a picture is worth reading. Finding lines of text costs a fraction of reading them."""
    picture = open_photo(name, data).convert("RGB")
    if min(picture.size) < _SMALLEST_SIDE:
        return False
    picture.thumbnail((_GLANCE, _GLANCE))
    with _ONE_AT_A_TIME:
        lines = _engine()(picture, use_det=True, use_cls=False, use_rec=False).boxes
    return lines is not None and len(lines) > 1


def blocks(source: Source) -> Iterator[Block]:
    if not is_installed():
        raise BadInput(f"{source.name} is a picture. {INSTALL}")
    check_photo(source.name, source.data)
    with Image.open(BytesIO(source.data)) as picture:
        frames = ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]
        if picture.format == "TIFF" and getattr(picture, "n_frames", 1) > limits.SCANNED_PAGES:
            raise BadInput(f"{source.name} has over {limits.SCANNED_PAGES} pages. Split it.")
        pages = [page_of(ImageOps.exif_transpose(frame), number) for number, frame in enumerate(frames, 1)]
    yield Scanned(frozenset(page.number for page in pages))
    yield from blocks_on(pages)


def page_of(picture: Image.Image, number: int) -> Page:
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("RGB")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    found = _lines(picture)
    scale = _POINTS / max(picture.size)
    return Page(number, picture.height * scale, _boxes(found, scale, picture.height), Rules([], []), scanned=True)


def _lines(picture: Image.Image) -> list[tuple[str, Corners]]:
    """Of the page as it is or upside down. The engine's own turning of single lines loses good ones."""
    legibility, lines = _recognised(picture)
    if legibility < _LEGIBLE:
        turned_legibility, turned = _recognised(picture.rotate(180))
        if turned_legibility > legibility:
            return turned
    return lines


def _recognised(picture: Image.Image) -> tuple[float, list[tuple[str, Corners]]]:
    with _ONE_AT_A_TIME:
        result = _engine()(picture, use_det=True, use_cls=False, use_rec=True)
    if not result.txts:
        return 0, []
    lines = [(text, corners.tolist()) for text, corners in zip(result.txts, result.boxes, strict=True)]
    return median(result.scores), lines


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})


def _boxes(found: list[tuple[str, Corners]], scale: float, height: int) -> list[Box]:
    """Set level, as a photographed page seldom is."""
    found = [(text.strip(), corners) for text, corners in found if text.strip()]
    if not found:
        return []
    widest = sorted((corners for _, corners in found), key=lambda each: each[0][0] - each[1][0])[: len(found) // 3 + 1]
    tilt = median(math.atan2(right[1] - left[1], right[0] - left[0]) for left, right, *_ in widest)
    cos, sin = math.cos(tilt), math.sin(tilt)
    boxes = []
    for text, corners in found:
        across = sorted((x * cos + y * sin) * scale for x, y in corners)
        up = sorted((height - (y * cos - x * sin)) * scale for x, y in corners)
        top, bottom = (up[2] + up[3]) / 2, (up[0] + up[1]) / 2
        margin = _MARGIN * (top - bottom)
        boxes.append(Box(text, across[0] + margin, across[-1] - margin, top - margin, bottom + margin, 0, ""))
    usual = median(box.top - box.bottom for box in boxes)
    for box in boxes:  # the height of a line varies with its letters, so only much larger type counts as larger
        box.size = box.top - box.bottom if box.top - box.bottom > 1.5 * usual else usual
    return _in_reading_order(boxes)


def _in_reading_order(boxes: list[Box]) -> list[Box]:
    """Line by line, except that columns of prose are read one after another."""
    lines = lines_of(boxes)
    long = [box for box in boxes if box.right - box.left > _PROSE_WIDTH * box.size]
    starts = [
        box.left
        for box in long
        if any(other.right < box.left and abs(other.middle - box.middle) < box.size for other in long)
    ]
    ordered: list[Box] = []
    right: list[Box] = []
    gutter = median(starts) - long[0].size if len(starts) > 2 else math.inf
    for line in lines:
        if any(box.left < gutter - box.size and box.right > gutter + box.size for box in line):  # it spans both
            ordered += right + line
            right = []
        else:
            ordered += [box for box in line if box.centre < gutter]
            right += [box for box in line if box.centre >= gutter]
    for order, box in enumerate(ordered := ordered + right):
        box.order = order
    return ordered
