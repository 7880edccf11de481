"""The steps of planning that differ by engine."""

import asyncio
from dataclasses import replace
from typing import Protocol

from pressroom_agents.planner.model.engine import ModelPlanner
from pressroom_agents.planner.replacement import Replacement
from pressroom_agents.quote.planning.merging import as_edited, onto_edited
from pressroom_agents.runtime.outline import Assignment, Outline
from pressroom_agents.runtime.work import Work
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


def planner_for(work: Work) -> Planner:
    return ModelPlanner(work) if work.engine == "model" else QuotePlanner(work)
