"""The subject of each photo: its mask, and what makes it this very object."""

import asyncio

from pydantic import BaseModel

from blackboard.files import Files
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner import cutout
from pressroom_agents.runtime.photos import cut_out_of, photo_of, shown, subject_of, vision_model
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import png
from specs.brief import Brief, File
from specs.contract import Contract
from specs.errors import BadInput
from specs.picture import Identity


class SourceIdentity(BaseModel):
    subject: str
    features: list[str]


def masks_of(brief: Brief, behind: File | None) -> dict[File, File | None]:
    """For each of the brief's images but the one that goes behind the others, in the brief's order."""
    photos = [image for image in brief.images if image != behind]
    if len(brief.masks) <= 1:
        return dict.fromkeys(photos, next(iter(brief.masks), None))
    masked = brief.images if len(brief.masks) == len(brief.images) else photos
    if len(brief.masks) != len(masked):
        raise BadInput(f"The brief has {len(brief.masks)} masks for {len(photos)} photos. Give one, or one a photo.")
    return {photo: mask for photo, mask in zip(masked, brief.masks, strict=True) if photo != behind}


async def cut_out(work: Work, photo: File) -> File:
    """Done here, so that the visual agent and the reviewer hold the same mask and neither has made it."""
    model = work.state.terms.cutout_model or work.settings.cutout_model or cutout.DEFAULT_MODEL
    mask = cut_out_of(photo, model)
    files = Files(work.board)
    if not await files.reading(photo.sha, mask.name):
        matte = await asyncio.to_thread(cutout.cut_out, photo.name, await photo_of(work, photo), model)
        await files.keep_reading(photo.sha, mask.name, await asyncio.to_thread(png, matte))
    await subject_of(work, photo, mask)  # refuses a mask that is all subject or all background
    return mask


async def identify(work: Work, photos: list[File], contract: Contract) -> Identity:
    def described(reply: SourceIdentity) -> None:
        if not reply.subject.strip() or not reply.features:
            raise ValueError("Name the subject and at least one visible feature.")

    async with work.step("source_identity") as step:
        # The request is withheld: it speaks of style, and style must not leak into identity.
        variables = {"count": len(photos), "language": contract.language}
        prompt = Prompt(__package__, "identity", variables, images=await shown(work, photos), reply_tokens=200)
        reply = await work.ask(
            prompt, SourceIdentity, layer="source_identity", check=described, model=vision_model(work)
        )
        step.decision = f"{reply.subject}: {'; '.join(reply.features)}"
        return Identity(subject=reply.subject, features=reply.features)
