"""What the reviewer proves of a picture from the photo, the mask and the order, which it opens for itself."""

import asyncio

from PIL import Image
from pydantic import BaseModel

from pressroom_agents.checks.pictures import check_edited, check_generated
from pressroom_agents.figures.photo_edits import framed
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.quote.photo_request import read_notes
from pressroom_agents.runtime.photos import photo_of, subject_of
from pressroom_agents.runtime.picture_notes import name_of, pictures_beside
from pressroom_agents.runtime.picture_terms import changed
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import open_photo
from specs.brief import File
from specs.errors import BadInput
from specs.figure import Figure
from specs.picture import Treatment
from specs.section import PictureSpec


class NotesFollowed(BaseModel):
    faults: list[str]


async def proofs(work: Work, spec: PictureSpec, figure: Figure, image: bytes, notes: list[str]) -> list[str]:
    """The reasons why the picture fails."""
    if figure.method != spec.route:
        return [f"The picture was made as {figure.method}, and its route is {spec.route}."]
    try:
        picture = await asyncio.to_thread(open_photo, "the picture", image)
    except BadInput:
        return ["The picture cannot be opened."]
    treatment = treatment_of(spec, figure)
    if bool(treatment.backdrop) != (spec.route == "composite"):
        return [f"This was ordered: {spec.ordered.description}."]
    return await _of_pixels(work, spec, figure, picture) or await _of_order(work, spec, treatment, notes)


def treatment_of(spec: PictureSpec, figure: Figure) -> Treatment:
    return figure.treatment or spec.ordered


async def _of_pixels(work: Work, spec: PictureSpec, figure: Figure, picture: Image.Image) -> list[str]:
    treatment = treatment_of(spec, figure)
    subject, behind = None, None
    if spec.is_painted:
        photo = await photo_of(work, File(name="the painting", sha=figure.painted or figure.image))
        references = [await photo_of(work, each) for each in spec.photos]
        if faults := await asyncio.to_thread(check_generated, photo, references):
            return faults
    else:
        photo = await photo_of(work, spec.photos[0])
    if treatment.backdrop:
        subject = await subject_of(work, spec.photos[0], spec.mask)
        if not subject:
            return ["There is no mask by which to prove that the subject is unchanged."]
        if spec.background and treatment.backdrop.kind == "image":
            behind = await photo_of(work, spec.background)
    ordered = await asyncio.to_thread(framed, photo, treatment.edits, subject)
    language = (await work.plan()).contract.language
    return await asyncio.to_thread(check_edited, picture, ordered, treatment, language, behind)


async def _of_order(work: Work, spec: PictureSpec, done: Treatment, notes: list[str]) -> list[str]:
    """The maker says what it did. Whether that is what was asked is not for it to say."""
    ordered, name, pictures = spec.ordered, name_of(spec), await pictures_beside(work, spec)
    if notes and work.engine == "model":
        if spec.is_painted:
            return []  # the vision model judges these, with the notes
        variables = {"before": ordered.description, "after": done.description, "notes": notes}
        variables |= {"photo": name, "photos": list(pictures)}
        reply = await work.ask(Prompt(__package__, "picture_notes", variables, reply_tokens=100), NotesFollowed)
        return [fault for fault in reply.faults if fault.strip()]
    noted = changed(ordered, read_notes(notes, pictures, beside_text=False, photo=name), name)
    if not ordered.backdrop:
        noted = noted.model_copy(update={"backdrop": None})
    return [] if done.as_asked == noted.as_asked else [f"This was ordered: {noted.description}."]
