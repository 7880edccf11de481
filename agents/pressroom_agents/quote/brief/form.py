"""The language, length and outline that a request states in its own words."""

import re

from pressroom_agents.language.numbers.numerals import find_numerals
from pressroom_agents.language.words import fold
from pressroom_agents.quote.brief.clauses import NEGATION, Clause, lead_in, phrases, wanted
from specs.names import Language

_CHINESE = "(?:traditional |taiwanese )?(?:chinese|mandarin)|zh-tw"
_NOT_A_LANGUAGE = r"(?! (?!please|only|for|and|with|about|on|that|to|from|in|using|at|as|of|language|characters)[a-z])"
_IN_LANGUAGE: dict[Language, re.Pattern[str]] = {
    "en": phrases(
        f"""(?:in|into|to) (?:plain |simple |british |american )?english{_NOT_A_LANGUAGE}
    english(?:-language)? (?:article|version|summary|report|listing|post)|^english(?: please| only)?$""",
        "(?:[用以成為]|寫一?[篇份則段]?)英[文語]|英[文語](?:撰寫|書寫|回[答覆]|寫|版|輸出|文案|文章|摘要)",
    ),
    "zh-TW": phrases(
        f"""(?:in|into|to) (?:{_CHINESE}){_NOT_A_LANGUAGE}
    (?:{_CHINESE})(?:-language)? (?:article|version|summary|report|listing|post)
    ^(?:{_CHINESE})(?: please| only)?$""",
        "(?:[用以成為]|寫一?[篇份則段]?)(?:[繁正]體)?中文|中文(?:撰寫|書寫|回[答覆]|寫|版|輸出|文案|文章|摘要)",
    ),
}
_OF_THE_SOURCES = phrases(
    "(?:sources?|documents?|files?|notes|they|which|that) (?:is|are|was|were)|keep|leave|names|terms",
    "(?:資料|來源|文件|原文)(?:都?是|為)?$|名詞|術語|保留",
)
_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_HAN_NUMBER = "[一二兩三四五六七八九十百千萬]{1,7}"
_AMOUNT = rf"(?<!\d)(?<!\d[,.])(\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,7}}(?:\.\d)?[k千萬]?|{_HAN_NUMBER})"
_LENGTH = re.compile(
    rf"(?:{_AMOUNT} ?(?:-|–|~|to|and|到|至) ?)?{_AMOUNT}[ -]?"
    r"(?:words?\b|(?:chinese )?characters\b|個?字(?![型體母元頭路]))"
)
_CEILING = phrases(
    "under|at most|(?:no|not) (?:more|longer) than|up to|within|max(?:imum)?|or (?:less|fewer)", "以[內下]|不超過|最多"
)
_EACH = phrases("each|per|every", "每[一個]?[節段章]|各")
_PART = phrases("title|headline|caption|tagline", "標題|標語")
_SECTIONS = re.compile(
    rf"(?<![\w第])(\d{{1,3}}|{_NUMBERS})[ -](?:short |main )?(?:sections?|chapters?)\b"
    rf"|(?<![第\d一二三四五六七八九十])(\d{{1,3}}|{_HAN_NUMBER}) ?(?:個?(?:章節|小節|段落)|[節章](?![課車]))"
)
_OUTLINE = re.compile(
    r"(?i)(?:\b(?:outline|sections?|headings?|chapters?)\b|大綱|章節|小節|小標題?|段落)[^\n:：。.]{0,40}[:：][ \t]*(.*)"
    r"|^#+ *(?:outline|sections|headings|大綱|章節) *$",
    re.MULTILINE,
)
_ITEM = re.compile(r"\s*(?:[-*•] |#{2,3} |\d{1,2}[.)、] ?|[一二三四五六七八九十]{1,2}、)\s*(.+)")


def number(text: str) -> int:
    """A whole number in digits, English words or Chinese numerals; 0 if it is none."""
    return round(next((numeral.value for numeral in find_numerals(text.replace("k", "千"))), 0))


def language_asked(said: list[Clause]) -> Language | None:
    asked: Language | None = None
    for clause in said:
        for language, pattern in _IN_LANGUAGE.items():
            if (match := wanted(pattern, [clause])) and not _OF_THE_SOURCES.search(lead_in(match)):
                asked = language
    return asked


def words_asked(request: str, sections: int | None) -> int | None:
    text = fold(request)
    for match in _LENGTH.finditer(text):
        before = re.split(r"[,.;。\n]", lead_in(match))[-1]
        around = before[-24:] + match[0] + re.split(r"[,.;。\n]", text[match.end() : match.end() + 12])[0]
        amounts = [number(amount) for amount in match.groups() if amount]
        words = sum(amounts) // len(amounts)
        if words < 10 or _PART.search(around):
            continue
        if _CEILING.search(around) and len(amounts) == 1:
            words = words * 85 // 100  # a text may miss its budget a little either way, and must still fit
        elif NEGATION.search(before[-8:]):
            continue
        return words * (sections or 1) if _EACH.search(around) else words
    return None


def sections_asked(request: str) -> int | list[str] | None:
    """The headings that a request lists as its outline, or else the number of sections that it asks for."""
    if lead := _OUTLINE.search(request):
        headings = _inline(lead[1]) if (lead[1] or "").strip() else _listed(request[lead.end() :])
    else:
        headings = re.findall(r"(?m)^## +(\S.*)$", request) if _only_headings_follow(request) else []
    if len(headings) > 1 and all(len(heading) <= 100 for heading in headings):
        return [heading.strip().strip('*"“”「」') for heading in headings]
    count = _SECTIONS.search(fold(request))
    return (number(count[1] or count[2]) or None) if count else None


def _inline(line: str) -> list[str]:
    line = re.split(r"\.\s+(?<!\d\.\s)|。|\.$", line)[0]
    separator = r"[;；]" if re.search("[;；]", line) else r"[,，、]"
    if separator != r"[;；]" and "," in line and ", and " not in line:
        line = ", ".join(line.rsplit(" and ", 1)) if " and " in line.rpartition(",")[2] else line
    items = [re.sub(r"^(?:and |\(?\d{1,2}[.)] ?)", "", item.strip()) for item in re.split(separator, line)]
    return [item for item in items if item]


def _listed(text: str) -> list[str]:
    headings: list[str] = []
    depth = None
    for line in filter(str.strip, text.splitlines()):
        indent = len(line) - len(line.lstrip())
        depth = indent if depth is None else depth
        if indent > depth:
            continue
        if not (item := _ITEM.fullmatch(line)):
            break
        headings.append(item[1])
    return headings


def _only_headings_follow(request: str) -> bool:
    """Bare `##` lines are an outline. With text under them, they only divide the brief itself."""
    lines = [line for line in request.partition("\n## ")[2].splitlines()[1:] if line.strip()]
    return bool(lines) and all(line.startswith("## ") for line in lines)
