"""The shape of a picture, as people write it: "1:1", "16x9", "1.91:1"."""

import re
from fractions import Fraction

from specs import limits

_SIDE = r"(\d{1,5}(?:\.\d{1,2})?)"
SHAPE = re.compile(rf"{_SIDE} ?[:：x×/] ?{_SIDE}")


def shape_of(written: object) -> tuple[int, int]:
    """Width to height, in the lowest terms. Raises ValueError."""
    found = SHAPE.fullmatch(str(written).strip())
    if not found or not float(found[2]):
        raise ValueError(f"“{written}” is not a width to a height, such as 1:1.")
    ratio = Fraction(found[1]) / Fraction(found[2])
    if not Fraction(1, limits.SHAPE) <= ratio <= limits.SHAPE:
        raise ValueError(f"Neither side of a shape may be over {limits.SHAPE} times the other.")
    return ratio.numerator, ratio.denominator
