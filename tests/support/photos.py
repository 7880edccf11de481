"""Small photos with a known subject."""

import io
import random

from PIL import Image, ImageChops, ImageDraw

SIZE = (96, 64)


def saved(image, format="PNG", **options):
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def photo(seed=0, size=SIZE):
    """Noise, so that no moved or blended pixel can equal the original by chance."""
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def mask(size=SIZE):
    image = Image.new("L", size)
    ImageDraw.Draw(image).ellipse((size[0] // 4, size[1] // 4, size[0] * 3 // 4, size[1] * 3 // 4), fill=255)
    return image


def same_under(where, one, other):
    difference = ImageChops.difference(one.convert("RGB"), other.convert("RGB"))
    return not Image.composite(difference, Image.new("RGB", where.size), where).getbbox()
