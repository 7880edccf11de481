"""What code cannot judge, judged by a model: prompts/section.md and prompts/whole.md."""

from typing import Literal

from pydantic import BaseModel

from pressroom_agents.markdown.markup import strip_citations
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.numbering import Numbering
from pressroom_agents.runtime.work import Work
from specs.article import Section
from specs.lights import text_light
from specs.verdict import Problem


class Fault(BaseModel):
    kind: Literal["claim", "goal", "language", "style"]
    quote: str
    reason: str


class SectionVerdict(BaseModel):
    problems: list[Fault]


async def review_section(work: Work, section: Section) -> list[Problem]:
    assert section.text and section.spec
    light, text = text_light(section.id), section.text
    by_hand = work.state.slot(light).by_hand
    # A gap, or a person's uncited sentence, can be judged only against all that the writer was given.
    numbering = Numbering([*text.facts, *(section.spec.facts if by_hand or text.notices else [])])
    variables = {
        "contract": (await work.plan()).contract,
        "rules": await work.rules_for("writer", "reviewer"),
        "spec": section.spec,
        "text": numbering.shown(text.markdown),
        "gaps": text.notices,
        "lines": numbering.lines,
        "notes": [] if by_hand else work.asked(light),
    }
    verdict = await work.ask(
        Prompt(__package__, "section", variables, shrink="lines", reply_tokens=300), SectionVerdict
    )
    kinds = {"goal": "spec"}
    return [_located(kinds.get(f.kind, f.kind), f.quote, f.reason, light, section, numbering) for f in verdict.problems]


def _located(kind: str, quote: str, reason: str, light: str, section: Section, numbering: Numbering) -> Problem:
    """A problem whose words cannot be found is still a problem; it only has no span."""
    markdown, stored = section.text.markdown if section.text else "", numbering.stored(quote)[0]
    quote = strip_citations(stored).strip()
    found = next((words for words in (stored, quote, quote.rstrip(".。")) if words and words in markdown), None)
    if not found:
        return Problem(kind=kind, quote=quote, reason=reason, light=light)
    start = markdown.index(found)
    line = markdown.count("\n", 0, start) + 1
    return Problem(kind=kind, quote=quote, reason=reason, light=light, span=(start, start + len(found)), line=line)
