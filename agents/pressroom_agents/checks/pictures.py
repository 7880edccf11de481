"""What code can prove of a picture, from the photo and the mask and never from its maker's account.

Each check returns the reasons why the picture fails.
"""

from collections.abc import Sequence
from functools import reduce

from PIL import Image, ImageChops, ImageFilter, ImageOps

from pressroom_agents.figures.backdrop import draw_backdrop
from pressroom_agents.figures.photo_edits import Framed, Rectangle
from pressroom_agents.figures.photo_label import label_on
from pressroom_agents.sources.photos import Subject, threshold
from specs.names import Language
from specs.picture import Backdrop, Treatment

_ROUNDING = 2  # levels by which two builds of Pillow may differ on a blur or a resize


def check_edited(
    picture: Image.Image, ordered: Framed, treatment: Treatment, language: Language, behind: Image.Image | None = None
) -> list[str]:
    """Every pixel is accounted for: by the label, by a hidden region, by the new background or by the photo."""
    if picture.size != ordered.photo.size:
        return [_wrong_size(picture, ordered.photo)]
    edits, backdrop = treatment.edits, treatment.backdrop
    faults = []
    rest = Image.new("L", picture.size, 255)
    if edits.label:
        plate, place = label_on(picture.size, edits, language)
        if _count(_difference(picture.crop(place), plate), plate.getchannel("A")):
            faults.append(f"The label “{edits.label}” is not on the picture as it was ordered.")
        rest.paste(0, place, mask=plate.getchannel("A"))
    kept = ImageChops.darker(rest, ordered.subject.core) if ordered.subject else rest
    from_photo = _difference(picture, ordered.photo)
    hidden = ImageChops.darker(kept, _area(picture.size, ordered.regions))
    if _count(from_photo, hidden):
        faults.append("A region that was to be hidden is not hidden as it was ordered.")
    rest = ImageChops.subtract(rest, hidden)
    if ordered.subject and backdrop:
        return faults + check_composite(picture, ordered.subject, backdrop, behind, rest)
    if changed := _count(from_photo, rest, least=1):
        faults.append(f"The picture differs from the photo in {changed:,} pixels that no edit was ordered for.")
    return faults


def check_composite(
    picture: Image.Image,
    subject: Subject,
    backdrop: Backdrop,
    behind: Image.Image | None = None,
    where: Image.Image | None = None,
) -> list[str]:
    """`where` leaves out the pixels that are proved otherwise."""
    if picture.size != subject.photo.size:
        return [_wrong_size(picture, subject.photo)]
    where = where or Image.new("L", picture.size, 255)
    from_photo = _difference(picture, subject.photo)
    faults = []
    if changed := _count(from_photo, ImageChops.darker(subject.core, where), least=1):
        faults.append(f"The subject differs from the photo in {changed:,} of its pixels. It must not differ in any.")
    # The edge may be softened for a pixel beyond the mask.
    outside = ImageChops.subtract(where, threshold(threshold(subject.mask, 1).filter(ImageFilter.BoxBlur(1)), 1))
    if backdrop.kind == "scene":
        as_ordered = subject.own_alpha or _count(from_photo, outside) * 2 >= _count(outside, outside)
        return faults if as_ordered else [*faults, "The background did not change."]
    ordered = draw_backdrop(backdrop, subject, behind)
    if not _stands_on(picture.convert("RGBA"), ordered, outside, _shade(subject) if backdrop.shadow else None):
        kept = not subject.own_alpha and not _count(from_photo, outside)
        faults.append("The background did not change." if kept else f"This was ordered: {backdrop.description}.")
    return faults


def check_generated(picture: Image.Image, photos: Sequence[Image.Image]) -> list[str]:
    if not _difference(picture, Image.new(picture.mode, picture.size, picture.getpixel((0, 0)))).getbbox():
        return ["The picture is blank."]
    if any(picture.size == photo.size and not _difference(picture, photo).getbbox() for photo in photos):
        return ["The picture is one of the reference photos, unchanged."]
    return []


def _wrong_size(picture: Image.Image, ordered: Image.Image) -> str:
    return f"The picture's size is {picture.width}×{picture.height}, and must be {ordered.width}×{ordered.height}."


def _area(size: tuple[int, int], regions: Sequence[Rectangle]) -> Image.Image:
    area = Image.new("L", size)
    for region in regions:
        area.paste(255, region)
    return area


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
