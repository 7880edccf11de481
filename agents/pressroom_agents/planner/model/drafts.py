"""A model's reply as section specs. What the brief fixes is set here, whatever the model said."""

from collections.abc import Sequence

from pressroom_agents.planner.model import replies
from pressroom_agents.planner.model.material import Material
from pressroom_agents.runtime.outline import Assignment, Draft
from pressroom_agents.sources.stated import stated
from specs import limits
from specs.fact import Fact
from specs.section import DiagramSpec, FigureSpec, SectionSpec

LEAST_WORDS = 20


def facts_for(assignment: Assignment, material: Material, use: Sequence[int], query: str, words: int) -> list[Fact]:
    contract = assignment.contract
    if not contract.sourced:
        return []
    said = stated("brief", contract.request, in_orders=contract.kind in ("sales", "mixed"))
    return [*said, *material.facts(use, query, words)]


def spec_of(
    section: replies.Section, figures: Sequence[FigureSpec], assignment: Assignment, material: Material
) -> SectionSpec:
    words = min(max(section.words, LEAST_WORDS), limits.WORDS)
    search = section.search if isinstance(section, replies.SearchedSection) else ""
    return SectionSpec(
        heading=" ".join(section.heading.lstrip("# ").split()),
        goal=section.goal.strip(),
        words=words,
        facts=facts_for(assignment, material, section.use, f"{section.heading} {section.goal} {search}", words),
        figures=list(figures),
    )


def drafts_of(plan: replies.Plan, assignment: Assignment, material: Material, one_piece: bool) -> list[Draft]:
    contract = assignment.contract
    given: Sequence[replies.Section | replies.KeptSection | str] = plan.sections
    weights = [max(section.words, 1) if isinstance(section, replies.Section) else 1 for section in given]
    drafts = []
    for n, section in enumerate(given):
        figures: list[FigureSpec] = [material.chart(c.data, c.goal) for c in plan.charts if c.section == n + 1]
        figures += [DiagramSpec(goal=diagram.goal) for diagram in plan.diagrams if diagram.section == n + 1]
        if isinstance(section, replies.KeptSection):
            drafts.append(Draft(assignment.specs[section.keep], section.keep))
            continue
        sketch = isinstance(section, str)
        if isinstance(section, str):
            section = replies.Section(heading=section, goal="", words=0, use=[])
        if not assignment.plan:
            heading = contract.headings[n] if contract.headings else section.heading
            words = round(contract.words * weights[n] / sum(weights))
            section = section.model_copy(update={"heading": heading, "words": words})
        if sketch:
            spec = SectionSpec(heading=section.heading.strip(), goal="", words=max(section.words, 1), figures=figures)
        else:
            spec = spec_of(section, figures, assignment, material)
        id = section.id if isinstance(section, replies.ChangedSection) else None
        drafts.append(Draft(spec.model_copy(update={"heading": ""}) if one_piece else spec, id, sketch))
    return drafts
