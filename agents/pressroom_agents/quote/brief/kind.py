"""What kind of job a request is."""

import re

from pressroom_agents.quote.brief.clauses import Clause, phrases, wanted
from specs.brief import Brief
from specs.names import Kind

_COPY = """listings?|ads?|adverts?|advertisements?|blurbs?|taglines?|slogans?|flyers?|classifieds?
    (?:sales|ad|marketing|product|promo\\w*|listing) (?:copy|text|pitch|post|e-?mail|letter)
    (?:product|item|shop|store|selling) descriptions?"""
_WRITE = "write|draft|compose|prepare|create|produce|make|give me|need|want|come up with|plus|also|and an?"
_SALES = phrases(
    f"""(?:{_WRITE})(?: (?!for |about |on |of |in |to )[\\w'-]+){{0,6}} (?:{_COPY})(?! (?:photo|image|picture|shot
    spend|revenue|budget|market|of the|of all|analysis|report|industry))
    ^(?:an? |the )?(?:short )?(?:{_COPY}) for|(?:sales|ad|marketing|listing) copy
    (?:write|draft)(?: \\w+){{0,3}} copy
    (?:reply|respond|answer|response|write back|e-?mail
    message)(?: to)? (?:this |the |a |an |our |my |that )?(?:\\w+ )?(?:customer|buyer|client|shopper|prospect
    enquiry|inquiry)(?! (?:\\w+ )?(?:survey|data|service))
    (?:write|draft)(?: [\\w-]+){{0,3}} (?:reply|response)
    (?:write|draft)(?: [\\w-]+){{0,5}} (?:to sell|selling|advertising|promoting)|help me sell""",
    """文案|(?:寫|擬|產生|來)[^,。]{0,16}(?:廣告(?!產業|市場|支出|預算)|(?:商品|產品)(?:描述|說明|介紹)|銷售文
    拍賣文|售車文|賣車文|貼文|促銷|推銷|刊登|標語)
    回[覆復應答]?(?:一下|給)?(?:這[位個則封])?(?:客[人戶]|顧客|買家|買方)
    (?:幫我|怎麼|如何|[寫擬][^,。]{0,8})回[覆復信]""",
)
_ARTICLE = phrases(
    """articles?|essays?|reports?|briefings?|blog post|analysis|overview|summary|guide|tutorial|explainer
    white ?paper|digest|review of""",
    "文章|報告|報導|簡報|分析|專文|教學|指南|摘要|懶人包|專題",
)
_EXPOSITION = phrases(
    """(?:^|please |and )(?:explain|describe|discuss|analy[sz]e|compare|summari[sz]e|outline|cover|introduce|chart
    plot|walk)""",
    "(?<!的)(?:介紹|說明)(?!文字)|解釋|分析|(?:^|[請並我來])比較|的比較$|整理|探討|論述|總結|概述|圖表|附一?張圖",
)
_WRITING = phrases(
    "write(?! +on )|draft|compose|and (?:an? |some )?(?:short )?(?:description|caption|post|copy|text)",
    "寫(?![實真著上])|撰|擬一",
)
_QUESTION = re.compile(
    r"^(?:(?:please )?(?:tell me|find out|look up|do you know|(?:can|could) you tell me) )"
    r"|^(?:(?:in|on|at|by|for|since|from) )?(?:what|what's|which|who|whom|whose|when|where)\b(?! (?:i|we|you) )"
    r"|^how (?:many|much|long|old|often|big|large|far|fast|high|heavy|tall)\b"
    r"|^(?:is|are|was|were|does|did|has|(?:have|do)(?! not| an? | some| every| what| it| this)|(?:can|will)(?! you))\s"
    r"|多少|幾[個年月天點座人台位次家種歲項條公]|哪|什麼|何時|是誰|誰是|是否|有沒有|是不是|多[久大高長遠重]|為何$|嗎$|^請問"
)
_OPEN_QUESTION = phrases(
    "why|how (?:do|does|did|can|should|has|have|is|are|to)|pros and cons|what (?:should|makes|caused|explains)",
    "為什麼|為何.|如何|怎麼|怎樣|優缺點",
)
_PICTURE = """images?|pictures?|illustrations?|photos?|photographs?|posters?|logos?|drawings?|paintings?|artwork
    icons?|banners?|portraits?|shots?|wallpapers?"""
_NEW_PICTURE = phrases(
    f"""(?:generate|create|draw|paint|render|design|make
    produce)(?: (?!about |on |of |with |and )[\\w'-]+){{0,5}} (?:{_PICTURE})
    ^(?:please )?(?:draw|paint|sketch) (?:me )?(?:an?|two|three|some)|^an? (?:[\\w-]+ ){{0,3}}(?:{_PICTURE}) of""",
    """(?:生成|產生|繪製|設計|製作|做|畫)[^,。]{0,24}(?:圖片|圖像|插[畫圖]|海報|照片|封面|桌布|示意照|情境圖)
    (?:^|請|幫我)(?:畫|生成)一?[張幅隻個]""",
)
_OF_DATA = phrases(
    """charts?|graphs?|plots?|diagrams?|flowcharts?|an? (?:figure|table) (?:of|that|showing)|data|trends?
    conclusions?|comparisons?
    timeline|(?:clear|full|complete|big) picture""",
    "圖表|[長直橫]條圖|折線圖|圓餅圖|流程圖|架構圖|關係圖|趨勢|數[據量字]|統計|比較",
)
_OF_THE_SOURCES = phrases(
    "(?:showing|that shows|to show) (?:how|the|each|our)", "圖,?(?:來|以)?(?:呈現|顯示|說明|表示)|^(?:呈現|顯示)|的圖$"
)


def asks_for_new_picture(said: list[Clause], *, sourced: bool = False) -> bool:
    """A picture made from nothing, which a chart or a diagram is not."""
    if sourced and any(_OF_THE_SOURCES.search(clause.text) for clause in said):
        return False
    return any(wanted(_NEW_PICTURE, [clause]) and not _OF_DATA.search(clause.text) for clause in said)


def asks_for_copy(said: list[Clause]) -> bool:
    copy, article = wanted(_SALES, said), wanted(_ARTICLE, said)
    if not copy or not article:
        return bool(copy)
    # "A report on our sales copy" is a report; "a listing, from this inspection report" is a listing.
    text = "\n".join(clause.text for clause in said)
    if re.search("(?:關於|有關|探討|分析)[^\n]*" + re.escape(copy[0]), text) or article[0] in copy[0]:
        return False
    return not article[0].isascii() or text.find(copy[0]) < text.find(article[0])


def kind_of_job(brief: Brief, said: list[Clause], *, sized: bool, pictures: bool) -> Kind:
    """`sized`: the brief gives a length or an outline. `pictures`: it asks that a picture be made or changed."""
    if brief.kind:
        return brief.kind
    if asks_for_copy(said):
        return "mixed" if pictures or brief.images else "sales"
    writing = bool(wanted(_WRITING, said))
    article = bool(wanted(_ARTICLE, said))
    explains = bool(wanted(_EXPOSITION, said))
    if pictures and not (sized or writing or explains):
        return "image"
    if pictures and not article and not brief.sections:
        return "mixed" if writing else "analysis"
    if sized or writing or explains:
        return "analysis"
    if _is_direct_question(brief.request, said):
        return "fact"
    return "image" if brief.images and not (article or brief.sources or brief.urls) else "analysis"


def _is_direct_question(request: str, said: list[Clause]) -> bool:
    titled = request.lstrip().startswith("#") and "\n" in request.strip()
    if titled or len(request) > 400 or any(_OPEN_QUESTION.search(clause.text) for clause in said):
        return False
    openings = {clause.sentence: clause for clause in reversed(said)}.values()
    asking = {c.sentence for c in said if c.question}
    asking |= {c.sentence for c in openings if _QUESTION.search(c.text)}
    return 1 <= len(asking) <= 3
