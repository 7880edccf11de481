"""What a brief asks of its photos."""

from specs.record import Record


class PictureOrder(Record):
    strict: str | None = None  # the brief's own words that forbid redrawing


class Identity(Record):
    """What makes the subject this very object, apart from any style."""

    subject: str = ""
    features: list[str] = []
