"""What a review says of work that its model cannot manage to read. Such work never passes."""

import asyncio

from pressroom_agents.checks.article import grounds_of
from pressroom_agents.checks.slips import as_problem
from pressroom_agents.checks.verification.states import Verification
from pressroom_agents.reviewer.reading import Reading
from pressroom_agents.runtime.work import Work
from specs.article import Article, Section
from specs.lights import text_light
from specs.verdict import Problem

_UNREVIEWED = (
    "The model could not manage the review. Code checked figures, citations and form, but nothing has judged whether "
    "each sentence is true to its source, or whether the brief is met. Read the article yourself, or choose an abler "
    "model."
)


def unread() -> Reading:
    """No agent can mend it, so it has no light and goes to a person. The parts of a review share the one problem."""
    return Reading([Problem(kind="review", quote="", reason=_UNREVIEWED)])


async def unread_text(work: Work, article: Article, section: Section) -> Reading:
    """With no model to settle it, a figure that code cannot confirm is a problem."""
    assert section.text
    contract, light = (await work.plan()).contract, text_light(section.id)
    verification = Verification(section.text, grounds_of(article, section, contract, work.asked(*work.state.lights)))
    supports = await asyncio.to_thread(lambda: verification.supports)
    doubtful = [one for one in supports if contract.sourced and one.state == "unconfirmed"]
    problems = [as_problem(one, verification).model_copy(update={"light": light}) for one in doubtful]
    return Reading(
        [*problems, *unread().problems],
        proofs={section.id: verification.proof(supports, section.revision)},
        unread=frozenset([light]),
    )
