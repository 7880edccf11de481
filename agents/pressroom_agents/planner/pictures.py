"""The `source_identity` and `route` layers: from a picture order to a spec for each picture."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from blackboard.files import Files
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner import cutout
from pressroom_agents.planner.asked.named_images import backdrop_of
from pressroom_agents.planner.asked.picture_order import amended
from pressroom_agents.planner.route import Means, route
from pressroom_agents.runtime.photos import by_people, cut_out_of, may_paint, photo_of, shown, subject_of, vision_model
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import png
from pressroom_agents.sources.request.background import describe
from specs.brief import Brief, File
from specs.contract import Contract
from specs.errors import BadInput, Blocked
from specs.lights import PLAN
from specs.picture import Identity, PictureOrder
from specs.section import PictureSpec

Masks = dict[File, File | None]  # the subjects' photos, in the brief's order


class SourceIdentity(BaseModel):
    subject: str
    features: list[str]


class SecondReading(BaseModel):
    forbids: str


async def plan_pictures(work: Work, brief: Brief, contract: Contract) -> tuple[Identity | None, list[PictureSpec]]:
    if not contract.picture:
        return None, []
    notes = by_people([*(work.state.slot(PLAN).standing_notes if work.light != PLAN else []), *work.notes])
    order = amended(contract.picture, brief, contract.kind, notes)
    try:
        specs = await _routed(work, brief, order, notes)
    except BadInput as error:
        if type(error) is not BadInput:
            raise  # the board's trouble, not the photo's
        raise Blocked(str(error), "route") from None
    if specs[0].route != "reference_generation":
        return None, specs
    # The paid steps of these layers come last, when the gate has let the job through.
    await _second_reading(work, contract.request)
    return await _identify(work, specs[0].photos, contract), specs


async def _routed(work: Work, brief: Brief, order: PictureOrder, notes: Sequence[str]) -> list[PictureSpec]:
    behind = brief.background or next((image for image in brief.images if image.name == order.background), None)
    masks = _masks(brief, behind)
    unmasked: list[File] = []
    if masks:
        async with work.step("source_identity") as step:
            unmasked = await _inspect(work, masks, behind, order)
            step.decision = "the subject is the one in " + ", ".join(photo.name for photo in masks)
    async with work.step("route") as step:
        means = Means(
            engine=work.engine,
            live_images=may_paint(work),
            vision=bool(vision_model(work)),
            cutout=cutout.installed(),
            photos=len(masks),
            unmasked=[photo.name for photo in unmasked],
        )
        chosen = route(order, means)
        step.decision = chosen + (f"; strict: “{order.strict}”" if order.strict else "; not strict")
        if chosen == "photo":
            return [PictureSpec(goal=f"Show {photo.name} as it is", route=chosen, photos=[photo]) for photo in masks]
        if chosen != "composite":
            goal = "\n\n".join([brief.request, *notes])
            return [PictureSpec(goal=goal, route=chosen, photos=[*masks], background=behind)] * order.count
        backdrops = {photo: backdrop_of(photo, order, brief, notes) for photo in masks}
        for backdrop in backdrops.values():
            route(order.model_copy(update={"backdrop": backdrop}), means)
        for photo in unmasked:
            masks[photo] = await _cut_out(work, photo)
            step.decision += f"; {photo.name} was cut out automatically"
        return [
            PictureSpec(goal=describe(backdrops[photo]), route=chosen, photos=[photo], mask=mask, background=behind)
            for photo, mask in masks.items()
        ]


def _masks(brief: Brief, behind: File | None) -> Masks:
    photos = [image for image in brief.images if image != behind]
    if len(brief.masks) <= 1:
        return dict.fromkeys(photos, next(iter(brief.masks), None))
    masked = brief.images if len(brief.masks) == len(brief.images) else photos
    if len(brief.masks) != len(masked):
        raise BadInput(f"The brief has {len(brief.masks)} masks for {len(photos)} photos. Give one, or one a photo.")
    return {photo: mask for photo, mask in zip(masked, brief.masks, strict=True) if photo != behind}


async def _inspect(work: Work, masks: Masks, behind: File | None, order: PictureOrder) -> list[File]:
    """Opens every file that the pictures need. Returns the photos whose subject has yet to be found."""
    if behind:
        await photo_of(work, behind)
    if order.task == "background":
        return [photo for photo, mask in masks.items() if not await subject_of(work, photo, mask)]
    for photo in masks:
        await photo_of(work, photo)
    return []


async def _cut_out(work: Work, photo: File) -> File:
    """Done here, so that the visual agent and the reviewer hold the same mask and neither has made it."""
    model = work.settings.cutout_model or cutout.DEFAULT_MODEL
    mask = cut_out_of(photo, model)
    files = Files(work.board)
    if not await files.reading(photo.sha, mask.name):
        matte = await asyncio.to_thread(cutout.cut_out, await photo_of(work, photo), model)
        await files.keep_reading(photo.sha, mask.name, await asyncio.to_thread(png, matte))
    await subject_of(work, photo, mask)  # refuses a mask that is all subject or all background
    return mask


async def _second_reading(work: Work, request: str) -> None:
    """Code can miss an unusual way of saying "don't redraw it". A model may stop the job for that, not reroute it."""
    prompt = Prompt(__package__, "redrawing", {"request": request}, reply_tokens=60)
    words = (await work.ask(prompt, SecondReading, layer="contract")).forbids.strip()
    if words and words in request:
        raise Blocked(
            f"“{words}” may forbid redrawing the subject. Say which is meant: “don't redraw it” (「不可重畫」), "
            "or leave those words out and say “you may redraw it” (「可以重畫」).",
            "contract",
        )


async def _identify(work: Work, photos: list[File], contract: Contract) -> Identity:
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
