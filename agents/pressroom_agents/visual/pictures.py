"""Pictures, each by the route that the planner chose. What a route cannot do is refused, never done another way."""

import asyncio
from typing import Any

from PIL import Image

from pressroom_agents.figures.photo_edits import framed
from pressroom_agents.figures.photo_label import labelled
from pressroom_agents.language.locale import locale_of
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.locating import located, require_found
from pressroom_agents.runtime.photos import may_paint, photo_of, shown, subject_of
from pressroom_agents.runtime.picture_notes import name_of
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import Subject, check_inside, open_photo, png
from pressroom_agents.visual.compositor import composite
from pressroom_agents.visual.picture_notes import Redo, redo_of
from specs.brief import digest
from specs.errors import BadInput, Blocked, Failed, NoteRefused
from specs.figure import Figure
from specs.names import Language
from specs.picture import Alterations, Edits, Treatment
from specs.section import PictureSpec, Plan


async def picture(work: Work, spec: PictureSpec) -> tuple[Figure, dict[str, bytes]]:
    """The figure, and its files by hash."""
    plan = await work.plan()
    redo = await redo_of(work, spec)
    painting = await _painting(work, spec, redo)
    photo = painting if painting and spec.is_painted else await photo_of(work, spec.photos[0])
    treatment = await _placed(work, spec, photo, redo)

    subject, behind = None, None
    if spec.route == "composite":
        subject = await subject_of(work, spec.photos[0], spec.mask)
        if not subject:
            raise Failed(f"The mask of {spec.photos[0].name} is no longer on the board. Submit the brief again.")
        on_image = treatment.backdrop and treatment.backdrop.kind == "image"
        behind = await photo_of(work, spec.background) if spec.background and on_image else painting
    data = await asyncio.to_thread(_finished, photo, subject, behind, treatment, plan.contract.language)

    painted = await asyncio.to_thread(png, painting) if painting else None
    caption = _caption(plan, spec, (await work.brief()).alterations_of(spec.photos).then(spec.route, treatment))
    figure = Figure(
        method=spec.route,
        image=digest(data),
        caption=caption,
        alt=spec.caption or (plan.identity.subject if plan.identity else caption),
        credit=", ".join(each.name for each in spec.photos),
        treatment=treatment,
        painted=digest(painted) if painted else None,
        cover=spec.cover,
    )
    return figure, {digest(file): file for file in (data, painted) if file}


async def _placed(work: Work, spec: PictureSpec, photo: Image.Image, redo: Redo) -> Treatment:
    """With a place for everything that is to be hidden. The planner has answered for what the spec orders."""
    name = name_of(spec)
    try:
        check_inside(name, photo.size, [box for hidden in redo.treatment.edits.hidden for box in hidden.boxes])
    except BadInput as error:
        raise NoteRefused(str(error), "route") from None
    treatment = await located(work, photo, redo.treatment, redo.hints)
    ordered = {hidden.what for hidden in spec.ordered.edits.hidden}
    noted = [hidden for hidden in treatment.edits.hidden if hidden.what not in ordered]
    require_found({name: Treatment(edits=Edits(hidden=noted))})
    # Where a second look finds nothing, the first one's places stay hidden.
    first = {hidden.what: hidden.found for hidden in spec.ordered.edits.hidden if hidden.found}
    hidden = [
        each if each.found else each.model_copy(update={"found": first.get(each.what, each.found)})
        for each in treatment.edits.hidden
    ]
    return treatment.model_copy(update={"edits": treatment.edits.model_copy(update={"hidden": hidden})})


def _finished(
    photo: Image.Image, subject: Subject | None, behind: Image.Image | None, treatment: Treatment, language: Language
) -> bytes:
    frame = framed(photo, treatment.edits, subject)
    picture = frame.photo
    if frame.subject and treatment.backdrop:
        picture = composite(frame.subject, treatment.backdrop, behind)
    return png(labelled(picture, treatment.edits, language))


def _caption(plan: Plan, spec: PictureSpec, done: Alterations) -> str:
    """A reader is always told what was changed or generated, whatever else the plan has the caption say."""
    locale = locale_of(plan.contract.language)
    wording = locale.words.pictures
    said = [spec.caption.strip()]
    if done.made != "photo":
        said.append(wording[done.made])
    if done.hidden:
        said.append(wording["hidden"])
    elif done.made == "photo" and not spec.caption:
        said.append(wording["edited" if done.edited else "photo"])
    return ("" if locale.wide else " ").join(filter(None, said))


async def _painting(work: Work, spec: PictureSpec, redo: Redo) -> Image.Image | None:
    """What the image model gives: the whole picture, or the scene behind its subject."""
    if not spec.is_painted and not redo.treatment.is_scene:
        return None
    if painted := redo.painted or (None if work.notes else spec.painted):
        return await asyncio.to_thread(open_photo, "the painting", await work.file(painted))
    if backdrop := redo.treatment.backdrop:
        # The image model never sees the photo, so it has no subject to redraw.
        faults = [note.text for note in work.notes if note.author != "person"]
        return await _paint(work, "scene", {"scene": backdrop.scene, "notes": faults}, [])
    variables = {
        "goal": spec.goal,
        "identity": (await work.plan()).identity if spec.photos else None,
        "rules": await work.rules(),
        "references": len(spec.photos),
        "behind": bool(spec.background),
        "edits": redo.treatment.edits,
        "notes": [note.text for note in work.notes],
    }
    references = await shown(work, [*spec.photos, *filter(None, [spec.background])])
    return await _paint(work, "generation", variables, references)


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
