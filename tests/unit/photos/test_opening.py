import struct

import pytest
from PIL import ExifTags, Image, ImageCms

from pressroom_agents.sources.photos import for_model, open_photo, open_subject, png
from specs import limits
from specs.errors import BadInput
from tests.support.photos import mask, opened, photo, saved


def from_a_phone(format):
    """Stored on its side, red at the left, with a place and a maker."""
    image = Image.new("RGB", (96, 64), "blue")
    image.paste("red", (0, 0, 48, 64))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "SecretPhone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (25.0, 2.0, 0.0)
    return saved(image, format, exif=exif.tobytes(), xmp=b"<x>SecretPlace</x>")


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "WEBP"])
def test_a_phone_photo_comes_out_upright_and_without_its_metadata(format):
    data = from_a_phone(format)
    assert b"SecretPhone" in data
    for out in (png(open_photo("p", data)), for_model("p", data)):
        image = opened(out)
        assert image.size == (64, 96)
        assert image.getpixel((32, 10))[0] > 200 > image.getpixel((32, 86))[0]
        assert not image.info and not image.getexif() and b"Secret" not in out


def test_a_colour_profile_is_applied_and_srgb_is_left_exact():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert open_photo("p", saved(photo(), icc_profile=srgb)).tobytes() == photo().tobytes()
    # The same profile under another name, with its red and blue primaries exchanged.
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    red, _, blue = open_photo("p", saved(Image.new("RGB", (4, 4), "red"), icc_profile=swapped)).getpixel((0, 0))
    assert red < 10 and blue > 245


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    assert open_photo("p", saved(Image.new("I;16", (4, 4), 257 * 100))).getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize("data", [b"", b"%!PS-Adobe-3.0 EPSF-3.0", saved(photo())[:200]])
def test_what_is_not_a_picture_is_refused_by_name(data):
    with pytest.raises(BadInput, match=r"cup\.png is damaged"):
        open_photo("cup.png", data)


def test_too_many_pixels_are_refused_from_the_header():
    header = bytearray(saved(photo(), "BMP")[:54])
    struct.pack_into("<ii", header, 18, 8000, limits.IMAGE_PIXELS // 8000 + 1)
    with pytest.raises(BadInput, match="megapixels"):
        open_photo("p", bytes(header))


@pytest.mark.parametrize(
    ("marks", "complaint"),
    [
        (mask((10, 10)), "10×10"),
        (Image.new("L", (96, 64)), "no subject"),
        (Image.new("L", (96, 64), 255), "no background"),
    ],
)
def test_a_mask_that_cannot_be_right_is_refused(marks, complaint):
    with pytest.raises(BadInput, match=complaint):
        open_subject("p", saved(photo()), ("m.png", saved(marks)))


def test_a_mask_drawn_on_the_stored_photo_is_turned_with_it():
    left = Image.new("L", (96, 64))
    left.paste(255, (0, 0, 48, 64))
    assert open_subject("p", from_a_phone("JPEG"), ("m", saved(left))).core.getbbox() == (0, 0, 64, 48)


def test_transparency_tells_the_subject_and_an_opaque_alpha_does_not():
    cut = photo().convert("RGBA")
    assert open_subject("p", saved(cut), None) is None
    cut.putalpha(mask())
    assert open_subject("p", saved(cut), None).core.tobytes() == mask().tobytes()
