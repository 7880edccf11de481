"""The visual judge: code first, then a vision model that is told nothing of how the picture was made."""

import asyncio

from pydantic import BaseModel

from pressroom_agents.checks.figures import check_figure
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.reviewer.picture_proofs import proofs, treatment_of
from pressroom_agents.runtime.photos import by_people, shown, vision_model
from pressroom_agents.runtime.work import Work
from specs.article import PlacedFigure, Section
from specs.brief import File
from specs.errors import Blocked
from specs.lights import figure_index
from specs.picture import Treatment
from specs.section import FigureSpec, PictureSpec
from specs.verdict import Problem


class VisualVerdict(BaseModel):
    same_subject: bool
    meets_brief: bool
    still_visible: list[str] = []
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
            problems = _problems(placed, await proofs(work, spec, placed.figure, image, notes))
        else:
            contract = (await work.plan()).contract
            problems = await asyncio.to_thread(check_figure, placed, section, contract, image)
        judges = "code"
        if not problems and (model := vision_model(work)):
            problems = _problems(placed, await _look(work, model, spec, placed, notes))
            judges = f"code and {model}"
        elif not problems and _is_generated(spec, placed):
            raise Blocked(
                "A generated picture cannot be accepted unseen. Set PRESSROOM_VISION_MODEL where the reviewer runs, "
                f"then `pressroom retry {work.job}`."
            )
        found = f"rejected: {' '.join(problem.reason for problem in problems)}" if problems else f"passed by {judges}"
        step.decision = f"{placed.light} {found}"
        return problems


def _problems(placed: PlacedFigure, reasons: list[str]) -> list[Problem]:
    return [Problem(kind="figure", quote="", reason=reason, light=placed.light) for reason in reasons]


def _is_generated(spec: FigureSpec, placed: PlacedFigure) -> bool:
    return isinstance(spec, PictureSpec) and (spec.is_painted or treatment_of(spec, placed.figure).is_scene)


async def _look(work: Work, model: str, spec: FigureSpec, placed: PlacedFigure, notes: list[str]) -> list[str]:
    plan = await work.plan()
    photos = spec.photos if isinstance(spec, PictureSpec) else []
    order = plan.contract.picture if photos else None
    treatment = treatment_of(spec, placed.figure) if isinstance(spec, PictureSpec) else Treatment()
    variables = {
        "request": plan.contract.request,
        "goal": spec.goal,
        "edits": treatment.description if treatment != Treatment() and treatment.description != spec.goal else "",
        "hidden": [hidden.what for hidden in treatment.edits.hidden if hidden.what],
        "caption": spec.caption if isinstance(spec, PictureSpec) else "",
        "strict": order and order.strict,
        "identity": plan.identity if photos else None,
        "notes": notes,
        "photos": len(photos),
    }
    images = await shown(work, [*photos, File(name=placed.file, sha=placed.figure.image)])
    prompt = Prompt(__package__, "judge", variables, images=images, reply_tokens=150)
    verdict = await work.ask(prompt, VisualVerdict, layer="visual_judge", model=model)
    if visible := [thing for thing in verdict.still_visible if thing.strip()]:
        return [f"This is still visible: “{thing}”." for thing in visible]
    # Any sign of dissent is a rejection: a fault beside two yeses, or a no with no fault.
    if faults := [fault for fault in verdict.faults if fault.strip()]:
        return faults
    if photos and not verdict.same_subject:
        return ["The picture does not show the same object as the photos."]
    return [] if verdict.meets_brief else ["The picture does not do what the brief asks."]
