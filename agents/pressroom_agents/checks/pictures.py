"""What code can prove of a picture, from the photo and the mask and never from its maker's account.

Each check returns the reasons why the picture fails.
"""

from collections.abc import Sequence
from functools import reduce

from PIL import Image, ImageChops, ImageFilter, ImageOps

from pressroom_agents.figures.backdrop import draw_backdrop
from pressroom_agents.sources.photos import Subject, threshold
from pressroom_agents.sources.request.background import describe
from specs.picture import Backdrop

_ROUNDING = 2  # levels by which two builds of Pillow may differ on a blur or a resize


def check_placed(picture: Image.Image, photo: Image.Image) -> list[str]:
    same = picture.size == photo.size and not _difference(picture, photo).getbbox()
    return [] if same else ["The picture is not the photo as it was supplied."]


def check_composite(
    picture: Image.Image, subject: Subject, backdrop: Backdrop, behind: Image.Image | None = None
) -> list[str]:
    if picture.size != subject.photo.size:
        return [f"The picture is {picture.width}×{picture.height}, which is not the photo's size."]
    from_photo = _difference(picture, subject.photo)
    faults = []
    if changed := _count(from_photo, subject.core, least=1):
        faults.append(f"The subject differs from the photo in {changed:,} of its pixels. It must not differ in any.")
    # The edge may be softened for a pixel beyond the mask.
    outside = ImageOps.invert(threshold(threshold(subject.mask, 1).filter(ImageFilter.BoxBlur(1)), 1))
    if backdrop.kind == "scene":
        as_ordered = subject.own_alpha or _count(from_photo, outside) * 2 >= _count(outside, outside)
        return faults if as_ordered else [*faults, "The background did not change."]
    ordered = draw_backdrop(backdrop, subject, behind)
    if not _stands_on(picture.convert("RGBA"), ordered, outside, _shade(subject) if backdrop.shadow else None):
        kept = not subject.own_alpha and not _count(from_photo, outside)
        faults.append("The background did not change." if kept else f"This was ordered: {describe(backdrop)}.")
    return faults


def check_generated(picture: Image.Image, photos: Sequence[Image.Image]) -> list[str]:
    if not _difference(picture, Image.new(picture.mode, picture.size, picture.getpixel((0, 0)))).getbbox():
        return ["The picture is blank."]
    if any(not check_placed(picture, photo) for photo in photos):
        return ["The picture is one of the reference photos, unchanged."]
    return []


def _shade(subject: Subject) -> tuple[int, int, int, int]:
    """The box beyond which no shadow of the subject could fall."""
    left, top, right, bottom = subject.mask.getbbox() or (0, 0, 0, 0)
    reach = 10 + max(right - left, bottom - top) // 8
    return left - reach, top - reach, right + reach, bottom + reach


def _stands_on(
    picture: Image.Image, ordered: Image.Image, outside: Image.Image, shade: tuple[int, int, int, int] | None
) -> bool:
    difference = _difference(picture, ordered)
    if not shade:
        return not _count(difference, outside)
    lit = outside.copy()
    lit.paste(0, shade)
    lightened = ImageChops.subtract(picture.convert("L"), ordered.convert("L"))
    if _count(difference, lit) or _count(lightened, outside):
        return False
    # A shadow must show, except where the background is too dark for it to.
    dark = ImageChops.darker(ImageOps.invert(ordered.convert("L")), ordered.getchannel("A"))
    return bool(_count(difference, outside) or _count(dark, outside, least=224) or not outside.getbbox())


def _difference(one: Image.Image, other: Image.Image) -> Image.Image:
    """For each pixel, the largest difference in any channel, alpha included."""
    return reduce(ImageChops.lighter, ImageChops.difference(one.convert("RGBA"), other.convert("RGBA")).split())


def _count(levels: Image.Image, where: Image.Image, least: int = _ROUNDING + 1) -> int:
    return sum(levels.histogram(where)[least:])
