"""Photos as a viewer would see them: upright, in sRGB, and with no metadata left to leak."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from specs import limits
from specs.errors import BadInput
from specs.picture import Box

register_heif_opener()

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF")
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations
_MODEL_SIDE = 1536  # vision and image models scale anything larger down themselves


@dataclass(frozen=True)
class Subject:
    """A photo, and which of its pixels are the thing photographed."""

    photo: Image.Image
    mask: Image.Image
    own_alpha: bool = False  # the mask is the photo's transparency, so a half-clear pixel is really half clear

    @property
    def core(self) -> Image.Image:
        """The pixels that must come through unchanged."""
        return threshold(self.mask, 255 if self.own_alpha else 128)


def open_photo(name: str, data: bytes) -> Image.Image:
    """RGB, or RGBA where some pixel is not opaque."""
    with _opened(name, data) as stored:
        image = _eight_bit(ImageOps.exif_transpose(stored))
        alpha = _alpha(image)
        photo = _in_srgb(image, stored.info.get("icc_profile"))
    if alpha:
        photo.putalpha(alpha)
    photo.info = {}
    return photo


def check_photo(name: str, data: bytes) -> None:
    """Refuses what is no picture, or too large a one, from its header alone."""
    with _opened(name, data):
        pass


def upright_size(name: str, data: bytes) -> tuple[int, int]:
    """Of the photo that `open_photo` gives, from its header."""
    with _opened(name, data) as image:
        turned = image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE
        return (image.height, image.width) if turned else image.size


def check_inside(name: str, size: tuple[int, int], boxes: Iterable[Box]) -> None:
    for box in boxes:
        x, y, width, height = box
        if min(width, height) < 1:
            raise BadInput(f"The region {list(box)} is empty. Give [x, y, width, height], in pixels.")
        if min(x, y) < 0 or x + width > size[0] or y + height > size[1]:
            raise BadInput(
                f"The region {list(box)} is outside {name}, which is {size[0]}×{size[1]}. "
                "Give [x, y, width, height], in pixels from the top left."
            )


def open_subject(name: str, data: bytes, mask: tuple[str, bytes] | None) -> Subject | None:
    """None if there is neither a mask (its name and bytes) nor any transparency to tell the subject by."""
    photo = open_photo(name, data)
    if mask:
        subject = Subject(photo.convert("RGB"), _open_mask(*mask, photo.size, _orientation(name, data)))
    elif photo.mode == "RGBA":
        subject = Subject(photo.convert("RGB"), photo.getchannel("A"), own_alpha=True)
    else:
        return None
    marks = mask[0] if mask else f"The transparency of {name}"
    if not subject.core.getbbox():
        raise BadInput(f"{marks} marks no subject in {name}. Give a `mask` that is white where the subject is.")
    if not subject.own_alpha and not ImageOps.invert(subject.core).getbbox():
        raise BadInput(f"{marks} leaves no background in {name}. Give a `mask` that is black around the subject.")
    return subject


def threshold(mask: Image.Image, least: int) -> Image.Image:
    return mask.point([255 * (value >= least) for value in range(256)])


def png(image: Image.Image) -> bytes:
    bare = image.copy()
    bare.info = {}
    # Above this level a phone photo takes several times as long, for a few per cent.
    bare.save(out := io.BytesIO(), "PNG", compress_level=3)
    return out.getvalue()


def for_model(name: str, data: bytes) -> bytes:
    """A PNG that may leave the machine."""
    return scaled_for_model(open_photo(name, data))


def scaled_for_model(photo: Image.Image) -> bytes:
    photo = photo.copy()
    photo.thumbnail((_MODEL_SIDE, _MODEL_SIDE))
    return png(photo)


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[Image.Image]:
    too_large = BadInput(f"{name} has more than {limits.IMAGE_PIXELS // 10**6} megapixels. Scale it down.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput(f"{name} is damaged or is not a picture. Save it again as JPEG, PNG, WebP or HEIC.") from None


def _eight_bit(image: Image.Image) -> Image.Image:
    # Pillow's own conversion clips 16-bit grey instead of scaling it.
    return image.convert("I").point(lambda value: value / 257).convert("L") if image.mode[0] == "I" else image


def _alpha(image: Image.Image) -> Image.Image | None:
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    return alpha if alpha and alpha.getextrema() != (255, 255) else None


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colour = image if image.mode in ("CMYK", "L") else image.convert("RGBA" if image.mode == "P" else "RGB")
    colour = colour.convert("RGB") if colour.mode == "RGBA" else colour
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile)) if profile else None
        # From sRGB to sRGB would still move some values by one.
        if source and "srgb" not in ImageCms.getProfileDescription(source).lower():
            return ImageCms.profileToProfile(colour, source, ImageCms.createProfile("sRGB"), outputMode="RGB") or colour
    except (OSError, ImageCms.PyCMSError):
        pass  # viewers ignore a profile that is broken or is for another colour space, too
    return colour.convert("RGB")


def _orientation(name: str, data: bytes) -> int:
    with _opened(name, data) as image:
        return int(image.info.get("original_orientation") or image.getexif().get(ExifTags.Base.Orientation, 1))


def _open_mask(name: str, data: bytes, size: tuple[int, int], orientation: int) -> Image.Image:
    with _opened(name, data) as stored:
        image = _eight_bit(ImageOps.exif_transpose(stored))
        mask = _alpha(image) or image.convert("L")
    if mask.size != size:
        # A tool that ignores EXIF draws its mask on the photo as it is stored.
        mask.getexif()[ExifTags.Base.Orientation] = orientation
        mask = ImageOps.exif_transpose(mask)
    if mask.size != size:
        found, wanted = (f"{width}×{height}" for width, height in (image.size, size))
        raise BadInput(f"The mask {name} is {found} and its photo is {wanted}. Save the mask at the photo's size.")
    return threshold(mask, 1) if mask.getextrema() == (0, 1) else mask
