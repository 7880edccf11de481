"""What a review says of work that its model cannot manage to read. Such work never passes."""

from pressroom_agents.reviewer.fact_check import check_figures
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
    checked = await check_figures(work, article, section)
    problems = [*checked.problems, *unread().problems]
    return Reading(problems, proofs={section.id: checked.proof}, unread=frozenset([text_light(section.id)]))
