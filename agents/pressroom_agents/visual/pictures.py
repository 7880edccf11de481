"""Pictures, each by the route that the planner chose. What a route cannot do is refused, never done another way."""

import asyncio
from collections.abc import Callable
from typing import Any

from PIL import Image

from pressroom_agents.language.locale import locale_of
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.photos import by_people, may_paint, photo_of, shown, subject_of
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import open_photo, png
from pressroom_agents.sources.request.background import backdrop_for, revised
from pressroom_agents.sources.request.clauses import clauses
from pressroom_agents.sources.request.treatment import treatment
from pressroom_agents.visual.compositor import composite
from specs.brief import digest
from specs.errors import BadInput, Blocked, Failed
from specs.figure import Figure
from specs.picture import Backdrop
from specs.section import PictureSpec


def understands(note: str) -> bool:
    """Whether a composite can follow this note with no model: another colour or gradient, a shadow on or off."""
    wished = _backdrop_in(note)
    return wished is not None and wished.kind != "scene"


async def picture(work: Work, spec: PictureSpec) -> tuple[Figure, bytes]:
    plan = await work.plan()
    label: str = spec.route
    if spec.route == "photo":
        _refuse_unless(work, lambda note: False, "shows the photo as it is")
        image = await photo_of(work, spec.photos[0])
    elif spec.route == "composite":
        _refuse_unless(work, _backdrop_in, "keeps the subject's own pixels and changes only its background or shadow")
        backdrop = backdrop_for(spec.goal, by_people(work.notes))
        label = "scene" if backdrop.kind == "scene" else label
        image = await _composite(work, spec, backdrop)
    else:
        image = await _paint(
            work,
            "generation",
            {"goal": spec.goal, "identity": plan.identity, "rules": await work.rules()}
            | {"references": len(spec.photos), "behind": bool(spec.background)}
            | {"notes": [note.text for note in work.notes]},
            await shown(work, [*spec.photos, *filter(None, [spec.background])]),
        )
    data = await asyncio.to_thread(png, image)
    caption = locale_of(plan.contract.language).words.pictures[label]
    alt = plan.identity.subject if plan.identity else caption
    credit = ", ".join(photo.name for photo in spec.photos)
    return Figure(method=spec.route, image=digest(data), caption=caption, alt=alt, credit=credit), data


def _backdrop_in(note: str) -> Backdrop | None:
    said = clauses(note)
    read = treatment(said)
    if read.redraw or read.conflict:
        return None
    # Any one note leaves at least one of two opposite backgrounds changed, if it says anything at all.
    for start in (Backdrop(), Backdrop(kind="blur", shadow=True)):
        if (wished := revised(start, said)) != start:
            return wished
    return None


def _refuse_unless(work: Work, follows: Callable[[str], object], route: str) -> None:
    """Only the newest note is held to this, so a person can get past a refusal by sending another."""
    for note in by_people([note for note in work.notes if not note.answered])[-1:]:
        if not follows(note):
            raise Blocked(
                f"This picture {route}, so it cannot follow “{note}”. Name a background, such as “light grey, with a "
                "shadow”, or send the note to the planner, who chooses the route.",
                "route",
            )


async def _composite(work: Work, spec: PictureSpec, backdrop: Backdrop) -> Image.Image:
    subject = await subject_of(work, spec.photos[0], spec.mask)
    if not subject:
        raise Failed(f"The mask of {spec.photos[0].name} is no longer on the board. Submit the brief again.")
    behind = None
    if backdrop.kind == "scene":
        # The image model never sees the photo, so it has no subject to redraw.
        faults = [note.text for note in work.notes if note.author != "person"]
        behind = await _paint(work, "scene", {"scene": backdrop.scene, "notes": faults}, [])
    elif backdrop.kind == "image" and spec.background:
        behind = await photo_of(work, spec.background)
    return await asyncio.to_thread(composite, subject, backdrop, behind)


async def _paint(work: Work, template: str, variables: dict[str, Any], references: list[bytes]) -> Image.Image:
    if not may_paint(work):
        raise Blocked(
            "This picture has to be generated. Set PRESSROOM_MODEL and PRESSROOM_LIVE_IMAGES=1 both where the job is "
            "submitted and where the visual agent runs.",
            "route",
        )
    prompt = Prompt(__package__, template, variables)
    painted = await work.paint(f"{prompt.instructions}\n\n{prompt.input}", references)
    try:
        return await asyncio.to_thread(open_photo, "the reply", painted)
    except BadInput:
        raise Failed("The image model's reply is not a picture. Check PRESSROOM_IMAGE_MODEL, then retry.") from None
