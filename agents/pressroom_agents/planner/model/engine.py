"""The model's plan, from prompts/outline.md and prompts/section.md."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any

from blackboard.files import Files
from pressroom_agents.language.locale import locale_of
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.tokens import context_tokens
from pressroom_agents.planner.model import replies
from pressroom_agents.planner.model.drafts import drafts_of, facts_for, spec_of
from pressroom_agents.planner.model.material import Material
from pressroom_agents.planner.replacement import Replacement
from pressroom_agents.quote.topics import read_request
from pressroom_agents.runtime.outline import Assignment, Draft, Outline, title_of
from pressroom_agents.runtime.reading import document_of
from pressroom_agents.runtime.work import Work
from specs import limits
from specs.contract import Contract
from specs.section import DiagramSpec, FigureSpec, SectionSpec

PACKAGE = "pressroom_agents.planner"
MATERIAL_TOKENS = 6000
SKETCH_ABOVE = 8  # sections
WORDS_A_SECTION = 250  # in English


class ModelPlanner:
    def __init__(self, work: Work) -> None:
        self._work = work

    async def outline(self, assignment: Assignment) -> Outline:
        contract = assignment.contract
        material = await self._material(
            assignment, [*contract.headings, *_clauses(contract.request), *assignment.notes]
        )
        if _is_one_piece(contract) and material.complete:
            facts = await asyncio.to_thread(facts_for, assignment, material, material.everything, contract.request, 0)
            # A writer sees the notes too, but only a changed spec has the text redone.
            spec = SectionSpec(heading="", goal=" ".join(assignment.notes), words=contract.words, facts=facts)
            return Outline(title_of(contract), [Draft(spec, next(iter(assignment.specs), None))])

        count = 1 if _is_one_piece(contract) else contract.section_count
        likely = count or min(
            max(round(contract.words / locale_of(contract.language).length(WORDS_A_SECTION)), 2), limits.SECTIONS
        )
        kind: type[replies.Plan] = replies.Plan if material.complete else replies.SearchedPlan
        if assignment.plan:
            kind, count = replies.RevisedPlan, 1 if _is_one_piece(contract) else None
        elif likely > SKETCH_ABOVE:
            kind = replies.SketchedPlan
        variables = {"sketch": kind is replies.SketchedPlan, "count": count, "likely": likely}
        prompt = await self._prompt("outline", assignment, material, variables, reply_tokens=200 + 60 * likely)

        def usable(plan: replies.Plan) -> replies.Plan:
            """A chart that nobody asked for and that has no data is not worth another call, or a failed job."""
            if assignment.notes or read_request(contract.request).figures:
                return plan
            return plan.model_copy(update={"charts": [chart for chart in plan.charts if material.has(chart.data)]})

        reply = await self._work.ask(prompt, kind, check=lambda plan: _check(usable(plan), count, assignment, material))
        drafts = await asyncio.to_thread(drafts_of, usable(reply), assignment, material, _is_one_piece(contract))
        return Outline(reply.title.strip(), drafts, [gap.strip() for gap in reply.missing if gap.strip()])

    async def specify(self, assignment: Assignment, section: str) -> SectionSpec:
        old, revising = assignment.specs[section], bool(self._work.state.slot(self._work.light).open_notes)
        material = await self._material(assignment, [f"{old.heading} {old.goal}", *assignment.notes], share=2)
        variables = {"section": section, "revising": revising}
        prompt = await self._prompt("section", assignment, material, variables, reply_tokens=200)
        if not revising:
            goal = await self._work.ask(prompt, replies.SectionGoal)
            filled = replies.SearchedSection(heading=old.heading, words=old.words, **goal.model_dump())
            return await asyncio.to_thread(spec_of, filled, old.figures, assignment, material)

        def check(reply: replies.RevisedSection) -> None:
            for chart in reply.charts:
                material.chart(chart.data, chart.goal)

        reply = await self._work.ask(prompt, replies.RevisedSection, check=check)
        charts = [material.chart(chart.data, chart.goal) for chart in reply.charts]
        figures: list[FigureSpec] = [*charts, *(DiagramSpec(goal=goal) for goal in reply.diagrams)]
        return await asyncio.to_thread(spec_of, reply, figures, assignment, material)

    async def refresh(self, assignment: Assignment, replacement: Replacement) -> Outline:
        """No model is asked: the outline stands, and each fact gives way to its corrected self."""
        assert assignment.plan
        drafts = [
            Draft(await asyncio.to_thread(replacement.refreshed, spec), id, sketch=replacement.is_orphaned(spec))
            for id, spec in assignment.specs.items()
        ]
        return Outline(assignment.plan.title, drafts, assignment.plan.notices, assignment.plan.unmet)

    async def _material(self, assignment: Assignment, queries: Sequence[str], share: int = 1) -> Material:
        tokens = min(MATERIAL_TOKENS // share, context_tokens(self._work.settings) // 2)
        return await asyncio.to_thread(Material, assignment.library, queries, tokens)

    async def _prompt(
        self, name: str, assignment: Assignment, material: Material, variables: dict[str, Any], reply_tokens: int
    ) -> Prompt:
        work = self._work
        series = [await document_of(Files(work.board), file) for file in (await work.brief()).previous[-5:]]
        shared = {
            "contract": assignment.contract,
            "rules": await work.in_force(assignment.contract, "planner"),
            "lines": material.lines,
            "sample": not material.complete,
            "plan": assignment.plan,
            "specs": assignment.specs,
            "notes": assignment.notes,
            "earlier": [list(dict.fromkeys(fact.context for fact in d.facts))[:12] or [d.name] for d in series],
        }
        return Prompt(PACKAGE, name, shared | variables, shrink="lines", reply_tokens=reply_tokens)


def _is_one_piece(contract: Contract) -> bool:
    """An answer or a piece of copy has no headings."""
    return contract.kind != "analysis" and not contract.section_count


def _clauses(request: str) -> list[str]:
    return [part for part in re.split(r"[.,;:?!\n。，、；：？！與和]| and ", request[:4000]) if part.strip()][:24]


def _check(plan: replies.Plan, count: int | None, assignment: Assignment, material: Material) -> None:
    given: Sequence[object] = plan.sections
    if not plan.title.strip():
        raise ValueError("`title` is empty.")
    if not 1 <= len(given) <= limits.SECTIONS or count not in (None, len(given)):
        raise ValueError(f"There are {len(given)} sections; give {count or f'1 to {limits.SECTIONS}'}.")
    kept = [s.keep for s in given if isinstance(s, replies.KeptSection)]
    ids = kept + [s.id for s in given if isinstance(s, replies.ChangedSection) and s.id]
    if len(set(ids)) < len(ids) or not set(ids) <= set(assignment.specs):
        raise ValueError(f"Use each of {', '.join(assignment.specs)} at most once, and null for a new section's id.")
    figures: list[replies.Chart | replies.Diagram] = [*plan.charts, *plan.diagrams]
    if any(not 1 <= figure.section <= len(given) for figure in figures):
        raise ValueError(f"A figure's `section` is a position in your list, 1 to {len(given)}.")
    for chart in plan.charts:
        material.chart(chart.data, chart.goal)
