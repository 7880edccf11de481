"""The code's checks, run by the writer before it commits, so that a slip costs one short call and not a round."""

from pressroom_agents.checks.length import length_slip
from pressroom_agents.runtime.look_ups import Evidence
from pressroom_agents.runtime.work import Work
from specs.section import SectionSpec
from specs.text import Text


async def slips_in(work: Work, spec: SectionSpec, text: Text, evidence: Evidence, body: list[Text]) -> list[str]:
    contract = (await work.plan()).contract
    slips = []
    # A note may have asked for another length, and the reviewer's may have had something cut.
    if not work.notes and (slip := length_slip(text, spec, contract)):
        slips.append(slip)
    return slips
