"""A figure from a source that a newer one replaces may be given only as a figure of its own time."""

import re

from pressroom_agents.checks.evidence import Stated, evidence
from pressroom_agents.sources.quantities import find_quantities

_EARLIER = re.compile(
    r"\b(?:earlier|early|previous|prior|former|original|initial|old|supersed|outdated|replac|revis|ago\b|before|once\b"
    r"|last (?:year|quarter|month)|at the time|back then|used to|had (?:been|\w+ed)|from\b|compared|versus|against)"
    r"|先前|之前|此前|以前|年前|原[本先訂定]|早期|當[時初年]|舊|過去|去年|前一|上一|最初|曾|取代|[從由較]",
    re.IGNORECASE,
)


def given_as_current(stated: Stated, sentence: str) -> bool:
    if stated.fact.superseded_by is None or _EARLIER.search(sentence):
        return False
    years = [one for one in evidence([stated.fact]) if one.quantity.kind == "year"]
    # A plan's own date, or an earlier one, marks its figures as past; the year that it was planning for does not.
    written = max((one.quantity.value for one in [one for one in years if one.implied] or years), default=0)
    if stated.quantity.is_date:
        return stated.quantity.kind == "year" and stated.quantity.value > written
    past = {one.quantity.value for one in years if one.quantity.value <= written}
    return not any(quantity.value in past for quantity in find_quantities(sentence) if quantity.kind == "year")
