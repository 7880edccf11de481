"""One study: evidence to candidate findings, each with its countercheck. It adopts nothing."""

import asyncio
from collections.abc import Mapping, Sequence

from blackboard.evidence import Archive
from blackboard.findings import Findings
from pressroom_agents.reviewer.research.catalogue import Catalogue
from pressroom_agents.reviewer.research.consulting import Consultation
from pressroom_agents.reviewer.research.opposition import Opposition
from pressroom_agents.reviewer.research.recurring import recurring_problems, recurring_wishes
from pressroom_agents.runtime.work import Result, Work
from specs.events import Commit
from specs.finding import Countercheck, Evidence, Finding, Inquiry, Objection, Study, distinct
from specs.lights import BRIEF, RESEARCH


async def study(work: Work) -> Result:
    inquiry = await work.record(BRIEF, Inquiry)
    async with work.step("acceptance") as step:
        # It starts again if a person or another study changed the findings meanwhile; replies are replayed.
        while (done := await _attempt(work, inquiry)) is None:
            pass
        step.decision = f"{len(done.new)} new findings from {len(done.studied)} pieces of evidence"
    return Result(Commit(RESEARCH, work.token), {RESEARCH: done})


async def _attempt(work: Work, inquiry: Inquiry) -> Study | None:
    store = Findings(work.board.redis)
    known, version = await store.read()
    evidence = await Archive(work.board.redis).everything()
    catalogue, opposition = await asyncio.to_thread(survey, evidence, list(known.values()), inquiry)
    sent: list[str] = []
    notices: list[str] = []
    if work.engine == "model":
        sent, notices = await Consultation(work, catalogue, inquiry).hold()
    elif any(piece.kind == "image" for piece in evidence.values()):
        notices = ["Images are kept, but only a model can study them. Set PRESSROOM_MODEL."]
    found = await asyncio.to_thread(counterchecked, catalogue, opposition, inquiry)
    changed = [finding for id, finding in found.items() if finding != known.get(id)]
    if not await store.save(version, changed, dropped=known.keys() - found.keys()):
        return None
    return Study(studied=list(evidence), sent=sent, new=sorted(found.keys() - known.keys()), notices=notices)


def survey(
    evidence: Mapping[str, Evidence], known: Sequence[Finding], inquiry: Inquiry
) -> tuple[Catalogue, Opposition]:
    """The known findings with those that code finds, and everything that could count against one."""
    catalogue, opposition = Catalogue(known, evidence), Opposition(evidence.values(), known, inquiry.house_style)
    for proposal in [*recurring_wishes(opposition.said), *recurring_problems(evidence.values())]:
        catalogue.file(proposal)
    return catalogue, opposition


def counterchecked(catalogue: Catalogue, opposition: Opposition, inquiry: Inquiry) -> dict[str, Finding]:
    def stands(objection: Objection) -> bool:
        """A house style is a person's to withdraw. What a model objected stands until a model looks again."""
        if objection.source == "house_style":
            return inquiry.scheduled or objection.text in inquiry.house_style
        return bool(objection.reason) and (objection.source == "rule" or objection.id in catalogue.evidence)

    def checked(finding: Finding) -> Finding:
        last = finding.countercheck or Countercheck(searched=0)
        against = distinct([*opposition.against(finding), *filter(stands, last.against)])
        check = last.model_copy(update={"searched": opposition.searched(finding.scope), "against": against})
        return finding.model_copy(update={"countercheck": check})

    return {id: found if found.status == "rejected" else checked(found) for id, found in catalogue.findings.items()}
