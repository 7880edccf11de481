"""A picture spec's photos, fetched from the board and opened. The maker and the judge each do this for themselves."""

import asyncio
from collections.abc import Iterable, Sequence

from PIL import Image

from blackboard.files import Files
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import Subject, for_model, open_photo, open_subject
from specs.brief import File
from specs.state import Note

_CUT_OUT = "The cut-out by "


def cut_out_of(photo: File, model: str) -> File:
    """Names an automatic mask, which the board keeps as a reading of its photo."""
    return File(name=_CUT_OUT + model, sha=photo.sha)


async def photo_of(work: Work, file: File) -> Image.Image:
    return await asyncio.to_thread(open_photo, file.name, await work.file(file.sha))


async def subject_of(work: Work, photo: File, mask: File | None) -> Subject | None:
    marks = None
    if mask and mask.sha == photo.sha and mask.name.startswith(_CUT_OUT):
        marks = await Files(work.board).reading(photo.sha, mask.name)
    elif mask:
        marks = await work.file(mask.sha)
    named = (mask.name, marks) if mask and marks else None
    return await asyncio.to_thread(open_subject, photo.name, await work.file(photo.sha), named)


async def shown(work: Work, files: Iterable[File]) -> list[bytes]:
    """As a model is given them."""
    return [await asyncio.to_thread(for_model, file.name, await work.file(file.sha)) for file in files]


def by_people(notes: Sequence[Note]) -> list[str]:
    """Only a person can change what was ordered. The reviewer's notes say where a picture missed it."""
    return [note.text for note in notes if note.author == "person"]


def may_paint(work: Work) -> bool:
    return work.engine == "model" and work.state.terms.live_images and work.settings.live_images


def vision_model(work: Work) -> str | None:
    return work.settings.vision_model if work.engine == "model" else None
