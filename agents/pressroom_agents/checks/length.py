"""A section is held to its budget."""

from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import count_words
from specs.contract import Contract
from specs.verdict import Problem

_ASKED = (0.65, 1.5)  # shares of the budget, where the brief gave a length
_DEFAULT = (0.4, 2.0)
_GRACE = 20  # words, so that a small budget is not missed by one sentence


def check_length(body: Body, budget: int, contract: Contract, *, may_run_short: bool) -> Iterator[Problem]:
    """Code and tables can fill a budget but not overrun it, since a reader does not read them as prose."""
    language = contract.language
    prose = sum(count_words(s.text, language) for s in body.statements if not s.cells)
    tables = sum(count_words(s.text, language) for s in body.statements if s.cells)
    code = sum(count_words(node.text, language) for node in body.nodes("code", "code_block"))
    least, most = _ASKED if contract.words_asked else _DEFAULT
    unit = locale_of(language).unit
    total = prose + tables + code
    if total < least * budget and not (may_run_short or (total and contract.kind in ("fact", "sales"))):
        reason = f"The section has {total} {unit} and should have about {budget}. Write more, without padding."
        yield Problem(kind="length", quote="", reason=reason)
    elif prose > most * budget + _GRACE:
        reason = f"The section has {prose} {unit} and should have about {budget}. Shorten it."
        yield Problem(kind="length", quote="", reason=reason)
