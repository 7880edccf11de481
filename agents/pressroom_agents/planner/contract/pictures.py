"""The terms of a brief that are about pictures."""

from collections.abc import Sequence

from pressroom_agents.language.quotations import Wording
from pressroom_agents.planner.asked.picture_order import picture_order
from pressroom_agents.planner.contract.term import Term
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.request.clauses import clauses
from specs.brief import Brief
from specs.names import Kind
from specs.picture import PictureOrder


class Pictures(Term):
    pictures: str


PictureTerm = Pictures


def check(terms: Sequence[object], brief: Brief) -> None:
    for term in terms:
        if isinstance(term, Pictures):
            Wording(brief.request).find(term.pictures)


async def order(work: Work, brief: Brief, kind: Kind, terms: Sequence[object]) -> PictureOrder | None:
    return picture_order(brief, clauses(brief.request), kind)
