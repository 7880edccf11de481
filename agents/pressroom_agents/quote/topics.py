"""What a request asks for: a subject, topics in order, and figures."""

import re
from dataclasses import dataclass, field
from typing import Literal

from pressroom_agents.language.words import HAN, language_of, sentences, terms, unwrap

_ITEM = re.compile(r"\s{0,3}(?:[-*•] |#{2,4} |\d{1,2}[.)] |[\d一二三四五六七八九十]{1,2}、)\s*(.+)")
_DIAGRAM = (
    r"diagrams?|flow ?charts?|timeline (?:figure|graphic)|(?:(?<=add a )|(?<=draw a ))timeline"
    r"|流程圖|示意圖|架構圖|時間軸"
)
_FIGURE = re.compile(
    rf"(?i)(?<![a-z])(?:(?P<diagram>{_DIAGRAM})|(?:(?:bar|line|pie|column) )?(?:charts?|graphs?|plots?)|visuali[sz]e"
    r"|(?:(?<=\ba )|(?<=\bone )|(?<=\btwo )|(?<=\bno )|(?<=\bany )|(?<=\bwithout ))(?:figures?|pictures?"
    r"|images?))(?![a-z])"
    r"|(?:[長直橫]條|折線|圓餅|柱狀|趨勢|比較|統計)圖表?|圖表|(?<=[張附畫繪配作成用加])圖片?(?![書案])|(?<=不要)圖"
    r"|(?<=不需要)圖"
)
_NO = re.compile(
    r"(?i)\b(?:no|not|don't|without|never|skip)\b[^,;.]{0,24}$|(?:不要|不用|不需|不必|無需|別|勿)[^，。]{0,6}$"
)
_BEFORE_FIGURE = re.compile(
    r"(?i)(?:(?:,? |^)(?:and|with|plus|then)\b|[,;，；]|並且?|^)(?: ?(?:please|also|include|add|draw|make|show"
    r"|give|attach"
    r"|use|provide"
    r"|with|an?|one|two|three|some|simple|請|再|另外|附上?|加[上入]?|畫|繪製|用|以|配上?|[一二兩三幾][張個]))* ?$"
)
_ANOTHER = re.compile(r"[，；](?:並且?|以及|再|另外?)")
_AFTER_FIGURE = re.compile(
    r"(?i)^(?:[\s,，:：]|(?:of|for|that|which|to|both|shows?|showing|illustrat\w+|each)\b|分別|來|呈現|顯示|說明|展示"
    r"|表示|畫出)+"
)
_ASKING = re.compile(
    r"(?i)^(?:\W|(?:please|also|then|first|finally|can you|could you|i need|i want|i'd like|we need|help me)\b)*"
    r"(?:brief (?:[\w'-]+ ){1,4}?(?:on|about) )?"
    r"(?:(?:it|the \w+) (?:should|must|needs to) |(?:be|make) sure to )?"
    r"(?:(?:write|draft|prepare|produce|create|make|give|put together|compile|provide|do)(?: me| us| up)? )?"
    r"(?:something (?:on|about) )?"
    r"(?:(?:an?|the) (?:[\w,'-]+ ){0,4}?(?:article|post|piece|report|briefing|brief|summary|overview|guide"
    r"|introduction|intro"
    r"|digest|memo|note|explainer|analysis|update|review|profile|tutorial|recap|essay|primer|write-up)"
    r"(?: for (?:[\w'-]+ ){1,5}?(?=on |about |of ))? ?(?:on|about|of|to|for|from|that|(?=\w+ing )|(?=:)|$) ?)?"
    r"(?:(?:explain|describ|summari[sz]|cover|discuss|introduc|analy[sz]|outlin|compar|review|report|present|includ"
    r"|mention|list|show|say|tell (?:me|us)|focus|talk|end with|start with|about)(?:e|es|s|ing)?\b(?: on| about)? ?)?"
    r"(?:請你?|幫我|麻煩|並且?|再|也|最後|首先|另外|內容|需要?|要)*(?:(?:根據|依據|依照|用)[^，。]{1,12}?[，,]?(?=寫"
    r"|撰|整|介|說|分))?"
    r"(?:(?:為|給|向)[^，。]{1,12}?(?=寫|撰|介))?(?:撰寫|寫|整理|做|產出)?(?:成?一[篇份則個])?"
    r"[，,]?(?:關於|有關|介紹|說明|分析|整理|摘要|總結|比較|探討|描述|解釋|討論|列出|談談?|涵蓋|包括|包含)?(?:一下)?"
)
_MANNER = re.compile(
    r"(?i)^\W*(?:please )?(?:keep|use|avoid|do not|don't|be|make (?:it|sure)|write (?:it|in|for)|aim|cite|stick"
    r"|where (?:several"
    r"|there|possible|sources)|if|when there|no|only|thanks?|assume|(?:the )?(?:audience|tone|readers?|length)"
    r"|in (?:english|chinese))\b"
    r"|^請?(?:不要|不用|避免|語氣|字數|讀者|對象|使用|若|如果|謝謝|註明|[用以](?:繁體|中文|英文|淺))"
)
_ASIDE = re.compile(
    r"(?i)(?:\b(?:in|of) )?(?:about |around |under |at most )?(?<![\d,])\d[\d,]{0,6}[- ]words?\b|\bin \w+ sections\b"
    r"|\bin (?:plain |traditional )?(?:english|chinese)\b|\b(?:based on|using|from) (?:the|these|this|my"
    r"|our) (?:attached |provided )?"
    r"(?:sources?|files?|documents?|notes|data)\b|\bfor (?:a |the |our )?(?:new|general|non-\w+|busy) [\w-]+(?=[.:,]|$)"
    r"|\bfor (?:the board|beginners|management|(?:people|those|someone|staff) who [^:,.]+)"
    r"|^(?:please )?(?:turn|convert|rewrite) "
    r"| (?:into|as) an? [\w -]{0,24}(?:update|article|post|summary|report|newsletter)\b"
    r"|^請?(?:幫我)?[把將]|(?:整理|改?寫|濃縮|彙整)成[^，。：]{1,20}"
    r"|[，,]?(?:大?約|不超過)? ?(?<!\d)\d{2,6} ?字(?:左右|以內)?的?|[，,]?給[^，。]{1,8}(?:看|閱讀|參考)"
    r"|分[成為]?.{1,2}(?:節|個?段落?)|的?(?:文章|短文"
    r"|簡介|懶人包)(?=[，。：]|$)"
)
_OPENS_LIST = re.compile(
    r"(?i)[:：](?!//)|\s[—–]\s|,? \b(?:covering|including|focusing on|with sections on|(?:and|that|which) covers?"
    r"|in terms of)\b"
    r"|[，,]?(?:內容)?(?:包括|包含|涵蓋)|，(?:說明|介紹|分析|談)"
)
# Asks for a calculation or a judgement. What this misses is at least told, as a sentence that was not acted on.
_ANALYSIS = re.compile(
    r"(?i)(?:^|\b(?:and|then|please|also) )(?:rank|compare|calculate|compute|work out|estimate|forecast|predict"
    r"|recommend|evaluate|assess|analy[sz]e|argue|decide)\b|\bwhether\b|\bhow much of\b"
    r"|(?:^|[請並再，])(?:比較|計算|算出|排名|估算|預測|建議|評估|分析|判斷)|是否"
)
_WH = r"(?:how|what|where|when|why|which|who|whether)\b"
# "Between A and B", "highest and lowest" and their like are one topic.
_PAIRED = re.compile(
    r"(?i)\b(?:between|compar\w+|versus|pros|highest|lowest|best|worst|strongest|research|terms)\b(?:(?! and ).){0,40}$"
    r"|比較|最[高低多少]$"
)


@dataclass(frozen=True)
class FigureAsk:
    kind: Literal["chart", "diagram"]
    of: str  # empty if the request leaves that open
    words: str  # the sentence that asks


@dataclass
class Request:
    title: str = ""
    subject: str = ""
    whole: str = ""  # the subject with its topics, where one phrase gives both
    topics: list[str] = field(default_factory=list)
    figures: list[FigureAsk] = field(default_factory=list)
    no_figures: bool = False
    analysis: list[str] = field(default_factory=list)  # what asks for more than quoting
    unread: list[str] = field(default_factory=list)  # sentences that gave no subject, topic or figure


def read_request(text: str) -> Request:
    request, items, prose = Request(), [], []
    for line in text.splitlines():
        if line.startswith("# ") and not request.title:
            request.title = line[2:].strip()
        elif item := _ITEM.fullmatch(line):
            items.append(item[1].strip("*"))
        else:
            prose.append(line)
    body = "\n".join(prose)
    for start, end in sentences(body)[:60]:
        sentence = unwrap(body[start:end])[:600]
        if said := _content(sentence, request):
            _read_sentence(said, request)
    listed = [said for item in items[:60] if (said := _content(item[:300], request))]
    if listed:
        request.subject = request.subject or " ".join(request.topics[:1])
        request.topics = [_bare(item) for item in listed]
    request.analysis += filter(_ANALYSIS.search, request.topics)
    request.topics = [topic for topic in dict.fromkeys(request.topics) if topic and not _ANALYSIS.search(topic)]
    return request


def heading_from(words: str) -> str:
    words = re.sub(r"(?i)^(?:its|their|any|our) ", "", words.strip())
    first = words.partition(" ")[0]
    return words[:1].upper() + words[1:] if first.islower() and not re.search(r"[._`]", first) else words


def _content(sentence: str, request: Request) -> str:
    """What is left to write about, once the figures that the sentence asks for are noted."""
    found = _FIGURE.search(sentence)
    if found and (joint := _ANOTHER.search(sentence, found.end())) and _FIGURE.search(sentence, joint.end()):
        clauses = sentence[: joint.start()], sentence[joint.end() :]
        return "，".join(filter(None, [_content(clause, request) for clause in clauses]))
    if found and _NO.search(sentence[: found.start()]):
        request.no_figures = True
        sentence = _NO.sub("", sentence[: found.start()])
    elif found:
        before, after = sentence[: found.start()], _AFTER_FIGURE.sub("", sentence[found.end() :]).strip(" .。")
        lead = _BEFORE_FIGURE.search(before)
        if lead and not after and lead[0].strip() == "" and before.strip():
            lead = None
        if (
            not lead
            and language_of(sentence) == "en"
            and not re.search(r"(?i)\b(?:an?|one|two)\b[\w -]{0,30}$", before)
        ):
            return sentence  # the word is part of a topic
        if not lead:  # "a revenue chart", 「畫一張營收的長條圖」
            before, _, named = re.sub(
                r"(?i)^(.*)(?:\b(?:an?|one|two) |[一兩][張個]|[把將，]|附上?|[畫繪][出製]?(?!成))", "\\1\0", before
            ).rpartition("\0")
            after = after or re.sub("的$|[畫做繪]製?成$", "", named.strip())
            lead = _BEFORE_FIGURE.search(before)
        _note_figures("diagram" if found["diagram"] else "chart", after, sentence, request)
        sentence = before[: lead.start()] if lead else before
    return "" if _MANNER.search(sentence) else " ".join(_ASIDE.sub("", sentence).split()).strip(" ,，.。")


def _note_figures(kind: Literal["chart", "diagram"], of: str, sentence: str, request: Request) -> None:
    if (second := _FIGURE.search(of)) and (lead := _BEFORE_FIGURE.search(of[: second.start()])) and lead[0].strip():
        of, rest = of[: lead.start()], of[lead.start() :]
    else:
        rest = ""
    parts = _split(re.sub(r"(?i)\b(?:and )?(?:one|another) (?:of|for|showing) ", ", ", of)) if kind == "chart" else [of]
    request.figures += [FigureAsk(kind, part, sentence) for part in parts or [""]]
    if rest:
        _content(rest, request)


def _read_sentence(sentence: str, request: Request) -> None:
    first = not (request.subject or request.topics)
    asked = _bare(sentence)
    if _ANALYSIS.search(_OPENS_LIST.split(sentence)[0]):
        request.analysis.append(sentence)
        if not first:
            return
    elif not first and asked == sentence.strip() and not re.match(rf"(?i){_WH}|.*[?？:：]", sentence):
        request.unread.append(sentence)
        return
    head, *listed = _OPENS_LIST.split(sentence, maxsplit=1)
    if listed and not _bare(head):
        asked = _bare(listed[0])
    elif listed:
        request.subject = request.subject or _bare(head)
        request.topics += _split(_bare(listed[0]))
        return
    parts = _split(asked)
    request.whole = asked if first else request.whole
    if first and len(parts) == 1 and not sentence.endswith(("?", "？")):
        request.subject = asked
    elif owner := first and parts and re.fullmatch(r"(.+)(?:的|'s )(.+)", parts[0]):
        request.subject, request.topics = owner[1], [owner[2], *parts[1:]]
    elif owner := first and parts and re.fullmatch(rf"(?i)(?!{_WH})(.+?) (?:of|for|in(?= \D)) (.+)", parts[-1]):
        request.subject, *more = re.split(rf"(?i) and (?={_WH})", owner[2])
        request.topics = [*parts[:-1], owner[1], *more]
    else:
        request.topics += parts


def _bare(words: str) -> str:
    return _ASKING.sub("", words, count=1).strip(" ,，.。:：")


def _split(listed: str) -> list[str]:
    parts = [part.strip() for part in re.split(r"[;；、，]|,(?!\d)|以及|\bas well as\b", listed)]
    if not re.match(r"(?i)and ", parts[-1]) and "以及" not in listed:
        joint = re.search(
            rf"(?i) and (?={_WH})|(?<=[{HAN}\w]{{2}})(?<![參給])[與和及跟](?![平諧解格])(?=..)| and ", parts[-1]
        )
        before, after = (parts[-1][: joint.start()], parts[-1][joint.end() :]) if joint else ("", "")
        one_clause = re.match(f"(?i){_WH}", before) and not re.match(f"(?i){_WH}|the ", after)
        if joint and not (_PAIRED.search(before) or one_clause):
            parts[-1:] = [before, after]
    cleaned = (_bare(re.sub(r"(?i)^(?:and|or|plus) |等(?:方面|面向)?$", "", part)) for part in parts)
    return [part for part in cleaned if (terms(part) or " " in part) and not _MANNER.search(part)]
