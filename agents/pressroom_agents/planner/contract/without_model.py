"""The contract of a job that has no model, from the few forms of words that code can read."""

from pressroom_agents.language.words import language_of
from pressroom_agents.planner.asked.form import language_asked, sections_asked, words_asked
from pressroom_agents.planner.asked.kind import asks_for_copy, kind_of_job
from pressroom_agents.planner.asked.picture_order import asks_for_pictures, picture_order
from pressroom_agents.planner.contract.asked import Asked, contract_of
from pressroom_agents.planner.contract.quotations import Wording
from pressroom_agents.planner.contract.requirements import requirements
from pressroom_agents.sources.request.clauses import Clause, clauses, wanted
from pressroom_agents.sources.request.phrases import phrases
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Blocked

# Searching sends words out, so "how people search online" must not pass for an instruction.
_ORDERED = "(?:^|(?<=please )|(?<=and )|(?<=also )|(?<=may )|(?<=can )|(?<=free to )|(?<=by )|(?=using))"
_WEB = phrases(
    f"""{_ORDERED}(?:search|browse|research|check|use|consult|using|searching)(?: on)? the (?:web|internet)
    (?:web|internet|online) (?:research|search|sources)(?! (?:engine|market|tool|traffic))
    {_ORDERED}(?:search|research|look|find|check)(?: (?!that |who |how )[\\w'-]+){{0,5}} (?:online(?! (?!for|and
    to|about|first|if)[a-z])|on the (?:web|internet))|google (?:it|this|for)|sources from the (?:web|internet)""",
    """上網(?:查|搜|找|蒐|研究)|(?:網路|網絡|線上|網)上?(?:搜尋|查詢|查證|查找|蒐集|搜集|找)(?!引擎|量|行為)
    (?:搜尋|查詢|參考|使用|用|查)網路上?的?(?:資料|資訊|來源|$)""",
)
_TRANSLATION = phrases(
    "(?:^|please |and |you |to )translate|translation of", "翻譯(?:成|為|這|以下|一下|下列)|[翻譯]成|(?:請|幫我)翻譯"
)
_CREATIVE = phrases(
    """(?:write|compose|tell|make up|invent|create)(?: (?!about |on |of )[\\w'-]+){0,4} (?:poems?|haikus?|sonnets?
    limericks?|songs?|lyrics|(?:short|bedtime|children's|fictional|love|ghost) stor(?:y|ies)|fiction|fairy tale
    fable|jokes?|screenplay|novel(?! [b-z]))|(?:write|tell)(?: me)? a story""",
    """(?:寫|創作|編|作)一?[首篇個則段部](?:[^,。]{0,16}(?:詩|小說|童話|歌詞|笑話|劇本|寓言)
    [^,。]{0,2}故事)(?![^,。]{0,6}(?:分析|評論|介紹|報告|文章))|寫詩""",
)


def settle(brief: Brief) -> Contract:
    """Rules are added afterwards, so none can change the kind or the strictness."""
    asked = read(brief)
    contract = contract_of(brief, asked, picture_order(brief, clauses(brief.request), asked.kind))
    if need := _beyond_quoting(contract, clauses(brief.request)):
        raise Blocked(f"{need} To have a model write it, set PRESSROOM_MODEL.", "contract")
    return contract.model_copy(update={"requirements": requirements(Wording(brief.request))})


def read(brief: Brief) -> Asked:
    said = clauses(brief.request)
    sections = brief.sections or sections_asked(brief.request)
    words = words_asked(brief.request, len(sections) if isinstance(sections, list) else sections)
    # "In under 50 words" bounds an answer; it does not ask for an article.
    sized = bool(brief.words or sections or (words and words > 150))
    return Asked(
        kind=kind_of_job(brief, said, sized=sized, pictures=asks_for_pictures(brief, said)),
        language=language_asked(said) or language_of(brief.request),
        words=words,
        sections=sections,
        web=bool(wanted(_WEB, said)),
    )


def _beyond_quoting(contract: Contract, said: list[Clause]) -> str | None:
    if contract.kind == "image":
        return None
    if contract.kind == "sales" or (contract.kind == "mixed" and (asks_for_copy(said) or not contract.sourced)):
        return "Sales copy has to be written, and with no model Pressroom only quotes sources."
    if wanted(_TRANSLATION, said):
        return "A translation has to be written, and with no model Pressroom only quotes sources."
    if wanted(_CREATIVE, said):
        return "Creative writing cannot be quoted from sources."
    if not contract.sourced:
        return "The brief has no sources to quote. Add some with --source or `sources:`."
    return None
