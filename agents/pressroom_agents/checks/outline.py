"""The article has the sections that the brief asked for."""

import re
from collections.abc import Iterator

from pressroom_agents.language.words import fold
from specs.article import Article
from specs.contract import Contract
from specs.verdict import Problem


def check_outline(article: Article, contract: Contract) -> Iterator[Problem]:
    # An opening, or a section of figures alone, is no part of the outline that a reader sees.
    headings = [section.heading for section in article.sections if section.heading]
    if contract.headings:
        wanted, found = [_key(heading) for heading in contract.headings], [_key(heading) for heading in headings]
        if wanted != found:
            stray = [heading for n, heading in enumerate(headings) if [_key(heading)] != wanted[n : n + 1]]
            reason = f"The brief asks for these headings, in this order: {'; '.join(contract.headings)}."
            yield Problem(kind="outline", quote=stray[0] if stray else "", reason=reason)
    elif contract.section_count and len(headings) != contract.section_count:
        ran_out = article.engine == "quote" and len(headings) < contract.section_count
        if not ran_out:
            reason = f"The brief asks for {contract.section_count} sections, and the plan has {len(headings)}."
            yield Problem(kind="outline", quote="", reason=reason)


def _key(heading: str) -> str:
    return re.sub(r"^\d{1,2}[.)、]\s|[\s*_`.:。]", "", fold(heading))
