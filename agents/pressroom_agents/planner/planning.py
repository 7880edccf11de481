"""A brief through the planner's layers (contract, fact, source identity, route) to a plan and its specs."""

from contextlib import suppress
from dataclasses import replace

from pressroom_agents.planner.batch.members import with_row
from pressroom_agents.planner.batch.rows import plan_batch
from pressroom_agents.planner.changes import commit_of, spec_commit_of
from pressroom_agents.planner.contract.briefing import Briefing
from pressroom_agents.planner.engines import planner_for
from pressroom_agents.planner.gathering import Gathering
from pressroom_agents.planner.model import simple
from pressroom_agents.planner.model.engine import ModelPlanner
from pressroom_agents.planner.pictures import plan_pictures, replan_pictures
from pressroom_agents.planner.replacement import Replacement, replacement_since
from pressroom_agents.planner.rules_without_model import without_dropped
from pressroom_agents.planner.translation import original_of, translated_plan
from pressroom_agents.runtime.ability import needs_simple_steps
from pressroom_agents.runtime.outline import Assignment, Draft, Outline, Wanted, title_of
from pressroom_agents.runtime.work import Result, Work
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Failed, Unable
from specs.lights import PLAN
from specs.section import PictureSpec, Plan, SectionSpec

_PICTURES_ONLY = SectionSpec(heading="", goal="", words=0)


async def make_plan(work: Work) -> Result:
    brief, previous = await work.brief(), await work.plan_if_any()
    if brief.refused:
        raise Failed(brief.refused)
    if not previous and (original := await original_of(work, brief)):
        async with work.step("contract") as step:
            plan, drafts = await translated_plan(work, brief, original)
            step.decision = f"{_terms_of(plan.contract)}; a translation of job {original.article.job}"
        return await commit_of(work, plan, drafts, None)
    gathering = Gathering(work, brief, previous)
    if brief.each:
        return await plan_batch(work, brief, await gathering.library(None))
    async with work.step("contract") as step:
        contract, outline = (previous.contract, None) if previous else await _contract(work, brief, gathering)
        step.decision = _terms_of(contract)
    if contract.each:
        return await plan_batch(work, brief, await gathering.library(None))
    async with work.step("fact") as step:
        library = await gathering.library(contract)
        step.decision = (
            f"{len(library.facts)} passages and {len(library.tables)} tables from {len(library.documents)} sources"
        )
    async with work.step("contract") as step:
        replacement = await replacement_since(work, previous, library)
        outline = await _outline(work, contract, gathering, replacement, outline)
        step.decision = f"{_terms_of(contract)}; sections: {len(outline.sections)}"
    pictures = await plan_pictures(work, brief, contract, await _wanted(work, outline))

    drafts = [
        replace(draft, spec=_with_pictures(draft.spec, pictures.by_section.get(position, [])))
        for position, draft in enumerate(await without_dropped(work, contract, outline.sections))
    ]
    if brief.row and not previous:
        drafts = [replace(draft, spec=with_row(draft.spec, brief.row)) for draft in drafts]
    library = await gathering.library(contract)
    plan = Plan(
        title=outline.title,
        contract=contract,
        outline=[],
        point=outline.point,
        voice=outline.voice,
        terms=outline.terms,
        internal=outline.internal,
        sources=brief.sources,
        fetched=gathering.fetched,
        by_hand=bool(previous and previous.by_hand),
        identity=pictures.identity,
        notices=outline.notices,
        unmet=[*outline.unmet, *pictures.unmet, *library.unread],
        missed=gathering.missed,
        remarks=[
            *(notice for notice in library.notices if notice not in library.unread),
            *contract.remarks,
            *outline.remarks,
        ],
    )
    return replace(await commit_of(work, plan, drafts, replacement), files=gathering.pages)


async def make_spec(work: Work) -> Result:
    """One section's spec: after a note, after a person's edit, or from a sketch in a long outline."""
    brief, plan, old = await work.brief(), await work.plan(), await work.spec(work.section)
    pictures = [figure for figure in old.figures if isinstance(figure, PictureSpec)]
    if pictures and work.notes:
        pictures = await replan_pictures(work, brief, plan.contract, pictures)
    spec = _PICTURES_ONLY
    if plan.contract.kind != "image":
        assignment = await _assignment(work, plan.contract, Gathering(work, brief, plan))
        spec = await planner_for(work).specify(assignment, work.section)
    return await spec_commit_of(work, _with_pictures(spec, pictures))


async def _outline(
    work: Work, contract: Contract, gathering: Gathering, replacement: Replacement | None, made: Outline | None
) -> Outline:
    """`made` is the outline that came with the contract, if one did."""
    if contract.kind == "image":
        return Outline(title_of(contract), [Draft(_PICTURES_ONLY, next(iter(work.state.order), None))])
    planner, assignment = planner_for(work), await _assignment(work, contract, gathering)
    if replacement:
        outline = await planner.refresh(assignment, replacement)
        is_settled = work.engine == "quote" or not replacement.added
        if is_settled and not work.state.slot(PLAN).open_notes:
            return outline
        specs = {draft.id: draft.spec for draft in outline.sections if draft.id}
        plan = assignment.plan and assignment.plan.model_copy(update={"internal": outline.internal})
        assignment = replace(assignment, plan=plan, specs=specs, added=replacement.added)
    outline = made or await planner.outline(assignment)
    if not assignment.plan and await gathering.search_for(outline.notices):
        return await planner.outline(await _assignment(work, contract, gathering))
    return outline


async def _contract(work: Work, brief: Brief, gathering: Gathering) -> tuple[Contract, Outline | None]:
    briefing = await Briefing.of(work, brief)
    if work.engine == "quote":
        return briefing.settle_without_model(), None
    if not await needs_simple_steps(work):
        with suppress(Unable):
            contract, outline = await ModelPlanner(work).first(briefing, await gathering.library(None))
            return contract, None if gathering.is_changed_by(contract) else outline
    contract = briefing.settle_for_weak_model()
    if contract.kind == "image":
        return contract, None
    return contract, await simple.outline(work, await _assignment(work, contract, gathering))


def _terms_of(contract: Contract) -> str:
    terms = [contract.kind, contract.language]
    if contract.words:
        terms.append(f"{contract.words} words")
    if contract.picture and contract.picture.strict:
        terms.append(f"strict, for “{contract.picture.strict}”")
    if contract.rules:
        terms.append(f"{len(contract.rules)} rules")
    return ", ".join(terms)


async def _assignment(work: Work, contract: Contract, gathering: Gathering) -> Assignment:
    plan = await work.plan_if_any()
    specs = {section: _with_pictures(spec, []) for section, spec in (await work.specs()).items()} if plan else {}
    return Assignment(contract, await gathering.library(contract), [note.text for note in work.notes], plan, specs)


async def _wanted(work: Work, outline: Outline) -> list[Wanted]:
    """The pictures that the outline names, and those of any section that stays and names none."""
    wanted = list(outline.pictures)
    current = await work.specs() if work.has(PLAN) else {}
    for position, draft in enumerate(outline.sections):
        if draft.id in current and all(each.section != position for each in outline.pictures):
            wanted += [
                Wanted(position, old.goal, old.photos[0].name if old.photos else None, old.caption, old.cover)
                for old in current[draft.id].figures
                if isinstance(old, PictureSpec)
            ]
    return wanted


def _with_pictures(spec: SectionSpec, pictures: list[PictureSpec]) -> SectionSpec:
    """Pictures come from the route gate alone, so no engine sees them or can swap their method."""
    drawn = [figure for figure in spec.figures if not isinstance(figure, PictureSpec)]
    return spec.model_copy(update={"figures": [*drawn, *pictures]})
