"""What a person states in a brief or a note, apart from what they ask for."""

import re
from typing import Literal

from pressroom_agents.language.words import count_words, language_of
from pressroom_agents.sources.document import assemble
from pressroom_agents.sources.ids import Ids
from specs.fact import Fact

_ORDERS = """
    add aim analy[sz]e answer assume attach avoid be begin break brief change chart check cite clarify close compare
    compose conclude correct cover create cut define delete describe discuss do don't draft draw drop emphasi[sz]e end
    ensure expand explain explore find finish fix focus follow generate give help highlight identify illustrate include
    introduce keep leave lengthen let let's limit list look make mention merge move never note open outline plot please
    point prepare present produce provide put quote recommend redo remove reorder rephrase replace research restructure
    review revise reword rewrite say search shorten show simplify skip split start state stick stress suggest
    summari[sz]e talk teach tell tighten translate trim try turn update use walk write
"""
_ORDER = re.compile(
    # "Open rates were 40%" and "List price: $5" start with a noun.
    rf"(?i)(?:^|, )(?:(?:also|then|and|but|now|just|first|only|always|briefly),? )?(?:{'|'.join(_ORDERS.split())})\b"
    r"(?![-:])(?!(?: (?!the\b|an?\b|how\b|wh|it\b|th)[a-z]+)? (?:is|are|was|were|has|have|of)\b| prices?\b)"
    r"|\b(?:please|(?:i|we)(?: want| need|'d like| would like)|(?:can|could|would) you|too (?:long|short))\b"
    r"|\b(?:the|this|each|every|that) (?:first |second |third |last )?"
    r"(?:article|post|piece|section|paragraph|draft|intro\w*|tone|heading|chart)\b"
    r"|\d[- ]words?\b|^(?:audience|tone|length|style|language|format|title)\s*:|^(?:an? )(?:\w+ ){0,3}(?:about|on|for) "
    r"|^(?:it|this|that|they) (?:should|must|needs?|reads|sounds|feels)\b|^(?:more|less|fewer|no) (?!than)"
    r"|(?<![申邀聘])請(?![假款求願領])|幫我|幫忙|麻煩|我想|我要|希望|不要|不可|換成|改成|太[長短]|一點|\d ?字(?!元)"
    r"|本文|這篇|文章|文案|內容要|[這第][一二三四五]?[段節]|語氣|讀者|初學者|[一張附]圖"
    r"|(?:^|[，；])(?:再|並|也|先|最後|然後)?(?:介紹|撰寫|寫|說明|解釋|比較|分析|整理|描述|列出|加入|加上|補充"
    r"|刪|改|把|將|用|聚焦|著重|強調|縮短|摘要|總結|畫|附上|探討|討論)"
)
_LENGTH = re.compile(r"(?i)\d[\d,]{0,8}[- ]?(?:words?|sentences?|paragraphs?|sections?|個?[字句段節])")
_QUESTION = re.compile(r"[?？]\W{0,3}$")
# "Mention that we opened in 2019" and "Fix this: the price is $5" carry a statement inside an order.
_LEAD_IN = re.compile(r"(?i)\b(?:mention|say|note|add|state|stress|point out|emphasi[sz]e) that |: |：|提到|註明")
_ASSERTS = re.compile(r"(?i)\d|\b(?:is|are|was|were|has|have|had|will|\w{2,}ed)\b|[是為有已]")
_ASKS = re.compile(r"(?i)(?:how|what|where|when|why|which|who|whether)\b")


def stated(source: Literal["brief", "note"], text: str, *, in_orders: bool = False) -> list[Fact]:
    """`in_orders` also takes an order at its word: "Sell my 2019 Corolla", "Change the price to $4,500"."""
    from pressroom_agents.sources.readers.markdown import parse

    ids = Ids()
    return [
        fact.model_copy(update={"id": ids.new(source, claim), "text": claim})
        for fact in assemble(source, parse(text)).facts
        if (claim := fact.text if fact.kind == "code" else _claim(fact.text, in_orders))
    ]


def _claim(sentence: str, in_orders: bool) -> str:
    if _QUESTION.search(sentence) or sentence.endswith((":", "：")):
        return ""
    if in_orders and re.search(r"\d", _LENGTH.sub("", sentence)):
        return sentence
    if _ORDER.search(sentence):
        lead_in = _LEAD_IN.search(sentence)
        sentence = sentence[lead_in.end() :].strip() if lead_in else ""
        whole = lead_in and lead_in[0].endswith("that ")
        if _ORDER.search(sentence) or _ASKS.match(sentence) or not (whole or _is_clause(sentence)):
            return ""
    shortest = 8 if language_of(sentence) == "zh-TW" else 4
    enough = count_words(sentence, "zh-TW") >= (2 if re.search(r"\d", sentence) else shortest)
    return sentence if enough else ""


def _is_clause(text: str) -> bool:
    """After a colon there may be a statement, or only a list of topics."""
    return bool(_ASSERTS.search(text)) and text.count(", ") + text.count("、") < 2
