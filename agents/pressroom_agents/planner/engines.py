"""The steps of planning that differ by engine."""

import asyncio
from dataclasses import replace
from typing import Protocol

from pressroom_agents.planner.model import simple
from pressroom_agents.planner.model.engine import ModelPlanner
from pressroom_agents.planner.replacement import Replacement
from pressroom_agents.quote.planning.merging import as_edited, onto_edited
from pressroom_agents.runtime.ability import needs_simple_steps, refuse_any_note
from pressroom_agents.runtime.outline import Assignment, Draft, Outline
from pressroom_agents.runtime.work import Work
from specs.errors import Unable
from specs.section import SectionSpec


class Planner(Protocol):
    async def outline(self, assignment: Assignment) -> Outline: ...

    async def specify(self, assignment: Assignment, section: str) -> SectionSpec: ...

    async def refresh(self, assignment: Assignment, replacement: Replacement) -> Outline:
        """The current outline, on the facts of a corrected source."""


class QuotePlanner:
    def __init__(self, work: Work) -> None:
        self._followed = [note.text for note in work.notes if note.answered]

    async def outline(self, assignment: Assignment) -> Outline:
        outline = await self._afresh(assignment)
        if not (assignment.plan and assignment.plan.by_hand):
            return outline
        return onto_edited(assignment, await self._afresh(replace(assignment, notes=self._followed)), outline)

    async def specify(self, assignment: Assignment, section: str) -> SectionSpec:
        from pressroom_agents.quote.planning.engine import specify

        return await asyncio.to_thread(specify, assignment, section)

    async def refresh(self, assignment: Assignment, replacement: Replacement) -> Outline:
        outline = await self._afresh(assignment)
        return as_edited(assignment, outline) if assignment.plan and assignment.plan.by_hand else outline

    async def _afresh(self, assignment: Assignment) -> Outline:
        from pressroom_agents.quote.planning.engine import outline

        return await asyncio.to_thread(outline, assignment)


class PlannerWithinAbility(ModelPlanner):
    """A step that the model cannot manage is made simpler, or leaves the plan as it is for the review to report."""

    async def outline(self, assignment: Assignment) -> Outline:
        try:
            await self._require_ability()
            return await super().outline(assignment)
        except Unable as unable:
            if not (plan := assignment.plan):
                return await simple.outline(self._work, assignment)
            refuse_any_note(self._work, unable)
        kept = [Draft(spec, id) for id, spec in assignment.specs.items()]
        remarks = [remark for remark in plan.remarks if remark == simple.REMARK]
        return Outline(
            plan.title,
            kept,
            plan.notices,
            remarks=remarks,
            point=plan.point,
            voice=plan.voice,
            terms=plan.terms,
            internal=plan.internal,
        )

    async def specify(self, assignment: Assignment, section: str) -> SectionSpec:
        try:
            await self._require_ability()
            return await super().specify(assignment, section)
        except Unable as unable:
            refuse_any_note(self._work, unable)
        spec = assignment.specs[section]
        facts = spec.facts or await asyncio.to_thread(simple.facts_about, spec.heading, assignment.library)
        return spec.model_copy(update={"facts": facts})

    async def _require_ability(self) -> None:
        if await needs_simple_steps(self._work):
            raise Unable("The model cannot manage to change a plan. Edit the outline, or choose an abler model.")


def planner_for(work: Work) -> Planner:
    return PlannerWithinAbility(work) if work.engine == "model" else QuotePlanner(work)
