"""The contract of a job that has no model, from the few forms of words that code can read."""

from dataclasses import replace

from pressroom_agents.language.quotations import Wording
from pressroom_agents.language.words import language_of
from pressroom_agents.planner.contract import pictures
from pressroom_agents.planner.contract.asked import Asked, contract_of
from pressroom_agents.planner.contract.requirements import requirements
from pressroom_agents.quote.brief.clauses import clauses
from pressroom_agents.quote.brief.form import language_asked, sections_asked, words_asked
from pressroom_agents.quote.brief.kind import asks_for_new_picture, kind_of_job
from pressroom_agents.quote.brief.needs import asks_for_search, beyond_quoting
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Blocked
from specs.names import Engine

LONGEST_ANSWER = 150  # words


def settle(brief: Brief) -> Contract:
    """Rules are added afterwards, so none can change the kind or the strictness."""
    contract = _contract(brief, read(brief), "quote")
    if need := beyond_quoting(contract, clauses(brief.request)):
        raise Blocked(f"{need} To have a model write it, set PRESSROOM_MODEL.", "contract")
    return contract


def settle_for_weak_model(brief: Brief) -> Contract:
    """The model will write, but cannot be trusted to read the brief. Only an option has the web searched."""
    return _contract(brief, replace(read(brief), web=False), "model")


def _contract(brief: Brief, asked: Asked, engine: Engine) -> Contract:
    picture = pictures.order(brief, asked.kind, pictures.terms_without_model(brief, asked.kind), "quote")
    contract = contract_of(brief, asked, picture, engine)
    return contract.model_copy(update={"requirements": requirements(Wording(brief.request))})


def read(brief: Brief) -> Asked:
    said = clauses(brief.request)
    sections = brief.sections or sections_asked(brief.request)
    words = words_asked(brief.request, len(sections) if isinstance(sections, list) else sections)
    # "In under 50 words" bounds an answer; it does not ask for an article.
    sized = bool(brief.words or sections or (words and words > LONGEST_ANSWER))
    only_pictures = not brief.kind and not sized and pictures.asks_for_pictures(brief)
    painting = asks_for_new_picture(said, sourced=bool(brief.sources))
    return Asked(
        kind="image" if only_pictures else kind_of_job(brief, said, sized=sized, pictures=painting),
        language=language_asked(said) or language_of(brief.request),
        words=words,
        sections=sections,
        web=asks_for_search(said),
    )
