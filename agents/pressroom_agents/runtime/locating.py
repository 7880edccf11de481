"""The vision model finds what is to be hidden in a photo, and what a crop should keep."""

import asyncio
from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Annotated

from PIL import Image
from pydantic import BaseModel, Field

from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.photos import vision_model
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import scaled_for_model
from specs import limits
from specs.errors import Blocked
from specs.picture import Box, Edits, Treatment

_SCALE = 1000
_MARGIN = 0.12  # of a box's own size, on each side: a vision model's boxes are near, not exact
_MAIN_SUBJECT = "the main subject"

_Coordinate = Annotated[int, Field(ge=0, le=_SCALE)]


class Place(BaseModel):
    thing: int
    left: _Coordinate
    top: _Coordinate
    right: _Coordinate
    bottom: _Coordinate


class Places(BaseModel):
    found: list[Place] = Field(max_length=limits.REGIONS)


async def located(work: Work, photo: Image.Image, treatment: Treatment, hints: Sequence[str] = ()) -> Treatment:
    """With boxes for whatever had yet to be looked for, if there is a vision model. What it cannot see gets none."""
    edits, model = treatment.edits, vision_model(work)
    # A person's own boxes are taken as they are, unless the picture has come back.
    sought = [hidden for hidden in edits.hidden if hidden.what and (hints or not hidden.boxes)]
    things = [hidden.what for hidden in sought if hidden.found is None]
    if edits.shape and edits.fit == "crop" and not edits.focus and not treatment.backdrop:
        things.append(_MAIN_SUBJECT)
    if not things or not model:
        return treatment

    def check(reply: Places) -> None:
        for place in reply.found:
            if not 1 <= place.thing <= len(things):
                raise ValueError(f"There is no thing {place.thing}.")
            if place.left >= place.right or place.top >= place.bottom:
                raise ValueError("A box has `left` below `right`, and `top` below `bottom`.")

    shown = await asyncio.to_thread(scaled_for_model, photo)
    prompt = Prompt(__package__, "locating", {"things": things, "hints": hints}, images=[shown], reply_tokens=200)
    reply = await work.ask(prompt, Places, check=check, model=model)
    boxes: dict[str, list[Box]] = {thing: [] for thing in things}
    for place in reply.found:
        boxes[things[place.thing - 1]].append(_in_pixels(place, photo.size))
    return treatment.model_copy(update={"edits": _with_boxes(edits, boxes)})


def _with_boxes(edits: Edits, boxes: dict[str, list[Box]]) -> Edits:
    hidden = [each.model_copy(update={"found": boxes.get(each.what, each.found)}) for each in edits.hidden]
    focus = next(iter(boxes.get(_MAIN_SUBJECT, [])), edits.focus)
    return edits.model_copy(update={"hidden": hidden, "focus": focus})


def _in_pixels(place: Place, size: tuple[int, int]) -> Box:
    left, right = _widened(place.left, place.right, size[0])
    top, bottom = _widened(place.top, place.bottom, size[1])
    return left, top, right - left, bottom - top


def _widened(first: int, last: int, whole: int) -> tuple[int, int]:
    margin = (last - first) * _MARGIN
    return max(0, floor((first - margin) * whole / _SCALE)), min(whole, ceil((last + margin) * whole / _SCALE))


def require_found(photos: Mapping[str, Treatment]) -> None:
    """What was asked to be hidden must show in at least one of the photos, which are given by name."""
    hidden = [each for treatment in photos.values() for each in treatment.edits.hidden]
    seen = {each.what for each in hidden if each.regions}
    for each in hidden:
        if each.what not in seen and not each.by_rule:
            raise Blocked(
                f"“{each.what}” could not be found in {', '.join(photos)}. "
                "Give its place as numbers, such as “blur [x, y, width, height]”.",
                "route",
            )
