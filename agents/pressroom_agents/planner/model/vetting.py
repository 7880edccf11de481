"""What code checks of a model's plan. Each check raises ValueError, to have the model asked again."""

from collections.abc import Mapping

from pressroom_agents.planner.model import replies
from pressroom_agents.planner.model.drafts import chart_of, is_kept
from pressroom_agents.runtime.look_ups import Evidence
from specs.contract import Contract
from specs.section import SectionSpec


class Vetting:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._refused_a_chart = False

    def outline(self, plan: replies.Plan, contract: Contract, current: Mapping[str, SectionSpec]) -> None:
        if not plan.sections:
            raise ValueError("`sections` is empty.")
        if current:
            ids = [section.id for section in plan.sections if section.id]
            if len(set(ids)) < len(ids) or not set(ids) <= set(current):
                raise ValueError(f"Use each of {', '.join(current)} at most once, and no id for a new section.")
            if any(not is_kept(section) and not section.words for section in plan.sections):
                raise ValueError("Give every field of a section that changes, and only the id of one that does not.")
            return
        if contract.kind == "analysis" and not plan.title.strip():
            raise ValueError("`title` is empty.")
        headed = sum(bool(section.heading.strip()) for section in plan.sections)
        if contract.section_count not in (None, headed):
            raise ValueError(f"{headed} sections have a heading, and the brief asks for {contract.section_count}.")

    def charts(self, plan: replies.Plan) -> None:
        """The model gets one chance to mend its charts: a plan is not given up for the sake of one."""
        evidence = self._evidence
        evidence.internal.update(fact.id for fact in evidence.numbering.named(plan.internal))
        faults = []
        for figure in (figure for section in plan.sections for figure in section.figures if figure.kind == "chart"):
            try:
                chart_of(figure, evidence)
            except ValueError as error:
                faults.append(str(error))
        if faults and not self._refused_a_chart:
            self._refused_a_chart = True
            raise ValueError(" ".join(faults))
