"""The visual judge: code first, then a vision model that is told nothing of how the picture was made."""

import asyncio

from PIL import Image
from pydantic import BaseModel

from pressroom_agents.checks.figures import check_figure
from pressroom_agents.checks.pictures import check_composite, check_generated, check_placed
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.photos import by_people, photo_of, shown, subject_of, vision_model
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.photos import open_photo
from pressroom_agents.sources.request.background import backdrop_for
from specs.article import PlacedFigure, Section
from specs.brief import File
from specs.errors import BadInput, Blocked
from specs.lights import figure_index
from specs.section import FigureSpec, PictureSpec
from specs.verdict import Problem


class VisualVerdict(BaseModel):
    same_subject: bool
    meets_brief: bool
    faults: list[str]


def judged_by(work: Work) -> str:
    if model := vision_model(work):
        return f"Figures were judged by code and by the vision model {model}."
    return "Figures were judged by code alone: no vision model is configured for this job."


async def judge(work: Work, section: Section, placed: PlacedFigure) -> list[Problem]:
    """Raises Failed if the vision model gives no readable verdict, so that the job stops instead of passing."""
    spec = (section.spec or await work.spec(section.id)).figures[figure_index(placed.light)]
    notes = by_people(work.state.slot(placed.light).standing_notes)
    async with work.step("visual_judge") as step:
        image = await work.file(placed.figure.image)
        if isinstance(spec, PictureSpec):
            problems = _problems(placed, await _proofs(work, spec, placed, image, notes))
        else:
            contract = (await work.plan()).contract
            problems = await asyncio.to_thread(check_figure, placed, section, contract, image)
        judges = "code"
        if not problems and (model := vision_model(work)):
            problems = _problems(placed, await _look(work, model, spec, placed, notes))
            judges = f"code and {model}"
        elif not problems and _is_generated(spec, notes):
            raise Blocked(
                "A generated picture cannot be accepted unseen. Set PRESSROOM_VISION_MODEL where the reviewer runs, "
                f"then `pressroom retry {work.job}`."
            )
        found = f"rejected: {' '.join(problem.reason for problem in problems)}" if problems else f"passed by {judges}"
        step.decision = f"{placed.light} {found}"
        return problems


def _problems(placed: PlacedFigure, reasons: list[str]) -> list[Problem]:
    return [Problem(kind="figure", quote="", reason=reason, light=placed.light) for reason in reasons]


def _is_generated(spec: FigureSpec, notes: list[str]) -> bool:
    if not isinstance(spec, PictureSpec) or spec.route == "photo":
        return False
    return spec.route != "composite" or backdrop_for(spec.goal, notes).kind == "scene"


async def _proofs(work: Work, spec: PictureSpec, placed: PlacedFigure, image: bytes, notes: list[str]) -> list[str]:
    if placed.figure.method != spec.route:
        return [f"The picture was made as {placed.figure.method}, and its route is {spec.route}."]
    try:
        picture = await asyncio.to_thread(open_photo, placed.file, image)
    except BadInput:
        return ["The picture cannot be opened."]
    if spec.route == "composite":
        return await _composite_proofs(work, spec, picture, notes)
    photos = [await photo_of(work, photo) for photo in spec.photos]
    if spec.route == "photo":
        return await asyncio.to_thread(check_placed, picture, photos[0])
    return await asyncio.to_thread(check_generated, picture, photos)


async def _composite_proofs(work: Work, spec: PictureSpec, picture: Image.Image, notes: list[str]) -> list[str]:
    subject = await subject_of(work, spec.photos[0], spec.mask)
    if not subject:
        return ["There is no mask by which to prove that the subject is unchanged."]
    backdrop = backdrop_for(spec.goal, notes)
    behind = await photo_of(work, spec.background) if spec.background and backdrop.kind == "image" else None
    return await asyncio.to_thread(check_composite, picture, subject, backdrop, behind)


async def _look(work: Work, model: str, spec: FigureSpec, placed: PlacedFigure, notes: list[str]) -> list[str]:
    plan = await work.plan()
    photos = spec.photos if isinstance(spec, PictureSpec) else []
    order = plan.contract.picture if photos else None
    variables = {
        "request": plan.contract.request,
        "goal": spec.goal,
        "strict": order and order.strict,
        "identity": plan.identity if photos else None,
        "notes": notes,
        "photos": len(photos),
    }
    images = await shown(work, [*photos, File(name=placed.file, sha=placed.figure.image)])
    prompt = Prompt(__package__, "judge", variables, images=images, reply_tokens=150)
    verdict = await work.ask(prompt, VisualVerdict, layer="visual_judge", model=model)
    # Any sign of dissent is a rejection: a fault beside two yeses, or a no with no fault.
    if faults := [fault for fault in verdict.faults if fault.strip()]:
        return faults
    if photos and not verdict.same_subject:
        return ["The picture does not show the same object as the photos."]
    return [] if verdict.meets_brief else ["The picture does not do what the brief asks."]
