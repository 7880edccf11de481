"""What a brief asks of its photos."""

from typing import Literal

from specs.record import Record

Task = Literal["place", "background", "redraw", "create"]


class Backdrop(Record):
    """What goes behind the subject."""

    kind: Literal["colour", "gradient", "transparent", "blur", "image", "scene"] = "colour"
    colours: list[str] = ["#ffffff"]  # one, or a gradient's from its start to its end
    direction: Literal["vertical", "horizontal", "radial"] = "vertical"
    scene: str = ""  # in the person's words
    shadow: bool = False


class PictureOrder(Record):
    task: Task = "place"
    strict: str | None = None  # the brief's own words that forbid redrawing
    backdrop: Backdrop | None = None  # None where the brief says nothing of the background
    background: str | None = None  # the name of the brief's image that goes behind the others
    count: int = 1  # of generated pictures; every other route gives one for each photo


class Identity(Record):
    """What makes the subject this very object, apart from any style."""

    subject: str = ""
    features: list[str] = []
