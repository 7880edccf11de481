"""What a request needs beyond its sources: a search of the web, or a model."""

from pressroom_agents.quote.brief.clauses import Clause, phrases, wanted
from pressroom_agents.quote.brief.kind import asks_for_copy
from specs.contract import Contract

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


def asks_for_search(said: list[Clause]) -> bool:
    return bool(wanted(_WEB, said))


def beyond_quoting(contract: Contract, said: list[Clause]) -> str | None:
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
