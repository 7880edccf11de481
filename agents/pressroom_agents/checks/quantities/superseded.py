"""A figure from a source that a newer one replaces may be given only as a figure of its own time."""

from pressroom_agents.checks.quantities.evidence import Stated, evidence
from pressroom_agents.checks.quantities.roles import EARLIER
from pressroom_agents.language.numbers.quantities import find_quantities


def given_as_current(stated: Stated, sentence: str) -> bool:
    if stated.fact.superseded_by is None or EARLIER.search(sentence):
        return False
    years = [one for one in evidence([stated.fact]) if one.quantity.kind == "year"]
    # A plan's own date, or an earlier one, marks its figures as past; the year that it was planning for does not.
    written = max((one.quantity.value for one in [one for one in years if one.implied] or years), default=0)
    if stated.quantity.is_date:
        return stated.quantity.kind == "year" and stated.quantity.value > written
    past = {one.quantity.value for one in years if one.quantity.value <= written}
    return not any(quantity.value in past for quantity in find_quantities(sentence) if quantity.kind == "year")
