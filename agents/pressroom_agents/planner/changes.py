"""What a new plan changes on the board. A section whose spec came out the same is left alone."""

from pressroom_agents.planner.replacement import Replacement
from pressroom_agents.runtime.outline import Draft
from pressroom_agents.runtime.work import Result, Work
from specs import limits
from specs.errors import Failed
from specs.events import CommitPlan, Shape
from specs.lights import PLAN, figure_light, spec_light, text_light
from specs.record import Record
from specs.section import DiagramSpec, Entry, Plan, SectionSpec


def shape_of(spec: SectionSpec, keep: frozenset[str] = frozenset()) -> Shape:
    has_text = spec.words > 0
    from_text = tuple(has_text and isinstance(figure, DiagramSpec) for figure in spec.figures)
    return Shape(has_text, from_text, keep, spec.frame)


async def commit_of(work: Work, plan: Plan, drafts: list[Draft], replacement: Replacement | None) -> Result:
    state, current = work.state, await work.specs()
    fresh = iter(state.new_section_ids(len(drafts)))
    placed = [(draft.id if draft.id in current else next(fresh), draft) for draft in drafts]
    for position, section in enumerate(state.order):
        if state.by_hand(section):
            if not replacement and all((id, draft.spec) != (section, current[section]) for id, draft in placed):
                remark = f"{section} was edited by hand, so the new plan left it. To have it redone, rework {section}."
                plan = plan.model_copy(update={"remarks": [*plan.remarks, remark]})
            _pin(
                placed, position, section, replacement.refreshed(current[section]) if replacement else current[section]
            )
    if len(placed) > limits.SECTIONS:
        raise Failed(f"The outline has {len(placed)} sections, and the limit is {limits.SECTIONS}. Split the brief.")

    changed: dict[str, Shape | None] = {}
    stored: dict[str, Record] = {}
    for section, draft in placed:
        if draft.sketch or draft.spec != current.get(section):
            keep = await _standing(work, section, draft.spec, replacement) if section in current else frozenset()
            changed[section] = None if draft.sketch else shape_of(draft.spec, keep)
            stored[spec_light(section)] = draft.spec
    outline = [Entry(id=section, heading=draft.spec.heading) for section, draft in placed]
    event = CommitPlan(PLAN, work.token, tuple(entry.id for entry in outline), changed)
    return Result(event, {PLAN: plan.model_copy(update={"outline": outline}), **stored})


def _pin(placed: list[tuple[str, Draft]], position: int, section: str, spec: SectionSpec) -> None:
    """A section that a person worked on may move, but no new plan rewrites or removes it."""
    at = next((n for n, (id, _) in enumerate(placed) if id == section), None)
    if at is None:
        placed.insert(position, (section, Draft(spec)))
    else:
        placed[at] = section, Draft(spec)


async def _standing(work: Work, section: str, new: SectionSpec, replacement: Replacement | None) -> frozenset[str]:
    """After a corrected source, the text and figures whose own facts did not change."""
    if not replacement:
        return frozenset()
    old = await work.spec(section)
    pairs = enumerate(zip(old.figures, new.figures, strict=False))
    keep = {figure_light(section, n) for n, (before, after) in pairs if replacement.figure_stands(before, after)}
    if work.has(text_light(section)) and replacement.text_stands(old, new, await work.text(section)):
        keep.add(text_light(section))
    return frozenset(keep)
