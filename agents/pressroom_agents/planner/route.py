"""The route gate: the one method that meets a picture order with what is configured, or what would unblock it."""

from collections.abc import Sequence
from dataclasses import dataclass

from specs.errors import Blocked
from specs.names import Engine, Route
from specs.picture import PictureOrder


@dataclass(frozen=True)
class Means:
    engine: Engine = "quote"
    live_images: bool = False
    vision: bool = False
    cutout: bool = False
    photos: int = 0
    unmasked: Sequence[str] = ()  # the photos with neither a mask nor transparency


def route(order: PictureOrder, means: Means) -> Route:
    if order.task == "create":
        _require_generation("A new picture has to be generated", means)
        return "generation"
    if not means.photos:
        raise Blocked("The brief speaks of a photo and has none. Add it with --image or `images:`.", "route")
    if unplaced := [hidden.what for hidden in order.edits.hidden if not hidden.boxes and not means.vision]:
        raise Blocked(
            f"Nothing here can find “{unplaced[0]}” in the photo. Give its place as numbers, such as “blur [x, y, "
            "width, height]”. Use the front matter `blur`, or set PRESSROOM_MODEL and PRESSROOM_VISION_MODEL.",
            "route",
        )
    if order.task == "place":
        return "photo"
    if order.task == "redraw":
        if order.strict:
            raise Blocked(
                f"The brief says “{order.strict}”, and the subject cannot be changed without redrawing it. "
                "Ask only for a new background, or submit a brief that allows redrawing.",
                "route",
            )
        if any(hidden.boxes for hidden in order.edits.hidden):
            raise Blocked("A photo's region has no place in a redrawn picture. Name what is to be hidden.", "route")
        otherwise = " To keep the photo's own pixels instead, ask only for a new background."
        _require_generation("This request needs the subject drawn anew from the photos", means, otherwise)
        return "reference_generation"
    if order.backdrop and order.backdrop.kind == "scene":
        otherwise = " A colour, a gradient or your own `background` image needs none of that."
        _require_generation(f"The background “{order.backdrop.scene}” has to be generated", means, otherwise)
    if means.unmasked and not means.cutout:
        raise Blocked(
            f"Nothing tells the subject of {', '.join(means.unmasked)} from its background. Give the brief a `mask`, "
            "use a photo with transparency, or install the automatic cut-out: pip install 'pressroom[cutout]'.",
            "route",
        )
    return "composite"


def _require_generation(need: str, means: Means, otherwise: str = "") -> None:
    missing = [
        setting
        for setting, present in [
            ("PRESSROOM_MODEL", means.engine == "model"),
            ("PRESSROOM_LIVE_IMAGES=1 (image calls are paid)", means.live_images),
            # Live images bring the reviewer's model in as the judge, so this is only missing by itself.
            ("PRESSROOM_VISION_MODEL (to judge the result)", means.vision or not means.live_images),
        ]
        if not present
    ]
    if missing:
        raise Blocked(f"{need}. Set {' and '.join(missing)}, and submit the brief again.{otherwise}", "route")
