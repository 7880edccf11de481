"""The words for tables: what a topic asks of one, what its values are called, and the sentences that tell them."""

import re
from typing import Literal, NamedTuple

from pressroom_agents.planner.quote.request import heading_from
from pressroom_agents.planner.quote.views import View
from pressroom_agents.sources.series import Series
from pressroom_agents.sources.tables import subject
from specs.names import Language

# "obvious" is a highest or lowest value that is also the first or last, and is told only when asked for.
Aspect = Literal["named", "start", "now", "change", "extremes", "obvious", "total", "periods", "rows"]

_ASKS: dict[Aspect, str] = {
    "start": r"beg[aiu]n\w*|start\w*|first|earliest|initial\w*|起點|起初|最初|一開始",
    "now": r"now|today|latest|current\w*|most recent|recently|目前|現在|最新|如今|現況",
    "change": r"chang\w+|trends?|gr[oe]w\w*|ris(?:e|en|ing)|rose|f[ae]ll\w*|declin\w+|over time|fast|變化|趨勢|成長"
    r"|增減|消長|走勢",
    "periods": r"decades?|(?:by|each|per) year|year to year|年代|每十年|逐年|各年",
    "extremes": r"highest|lowest|peaks?|best|worst|top|largest|smallest|biggest|most|least|fewest|strongest|weakest"
    r"|rank\w*|compar\w+|最[高低多少大小好差]|排名|高峰|比較",
    "total": r"totals?|overall|in all|shares?|總計|合計|總共|整體|[占佔]比",
}
_PATTERNS = {aspect: re.compile(rf"(?i)(?<![a-z])(?:{words})(?![a-z])") for aspect, words in _ASKS.items()}
_SENTENCES = {
    "value": ("{name} {was} {a} {at}.", "{at}的{name}為{a}。"),
    "start": ("The figures begin {at}, when {name} {was} {a}.", "資料始於{at}，當時的{name}為{a}。"),
    "now": ("{name} stood at {a} {at}, the latest figure.", "最新一筆是{at}，{name}為{a}。"),
    "change up": ("From {a} to {z}, {name} rose by {value}{percent}.", "從{a}到{z}，{name}增加了{value}{percent}。"),
    "change down": ("From {a} to {z}, {name} fell by {value}{percent}.", "從{a}到{z}，{name}減少了{value}{percent}。"),
    "versions up": ("From {a} to {z}, {name} goes up by {value}{percent}.", "{z}的{name}比{a}高{value}{percent}。"),
    "versions down": ("From {a} to {z}, {name} goes down by {value}{percent}.", "{z}的{name}比{a}低{value}{percent}。"),
    "step up": ("Compared with {a}, {name} {was} up by {value} {at}.", "與{a}相比，{at}的{name}增加了{value}。"),
    "step down": ("Compared with {a}, {name} {was} down by {value} {at}.", "與{a}相比，{at}的{name}減少了{value}。"),
    "highest": ("{name} peaked {at}, at {a}.", "{name}的最高點在{at}，為{a}。"),
    "lowest": ("The low point for {name} was {a}, {at}.", "{name}的最低點在{at}，為{a}。"),
    "mean": ("{name} averaged {value} ({a}).", "{a}的{name}平均為{value}。"),
    "total": ("In all, {name} came to {value}.", "{name}合計{value}。"),
    "total over": ("Over the whole period from {a} to {z}, {name} came to {value}.", "{a}至{z}的{name}合計{value}。"),
    "top": ("{name} {was} highest for {a}, at {value}.", "{name}以{a}最高，為{value}。"),
    "second": ("{a} came second, with {value}.", "{a}居次，為{value}。"),
    "bottom": ("{name} {was} lowest for {a}, at {value}.", "{name}最低的是{a}，為{value}。"),
    "top tied": (
        "{a} shared the highest figure for {name}, {value}.",
        "{a}的{name}並列最高，為{value}。",
    ),
    "bottom tied": (
        "{a} shared the lowest figure for {name}, {value}.",
        "{a}的{name}並列最低，為{value}。",
    ),
    "percent up": (", or {value}", "，成長{value}"),
    "percent down": (", or {value}", "，下降{value}"),
    "first mean": ("{name} averaged {value} in {the}{a}.", "最早的{a}，{name}平均為{value}。"),
    "last mean": ("In {the}{a}, the latest period, {name} averaged {value}.", "到了{a}，{name}平均為{value}。"),
    "share": ("{a} alone accounts for {value} of the total.", "光是{a}就占總數的{value}。"),
    "points": ("{value} percentage points", "{value}個百分點"),
    "decade": ("{a}s", "{a}年代"),
    "period head": ("Period", "期間"),
    "mean head": ("{name}, averaged", "{name}平均"),
    "by": ("{name} by {key}", "各{key}的{name}"),
    "over time": ("{name} over time", "{name}的變化"),
}
_VAGUE = re.compile(r"(?i)mean|average|value|total|count|amount|number|數值|數量|合計|平均")
_DEFINED = re.compile(
    r" (?:is|gives|holds|shows) (the [a-z]+(?: [a-z]+){0,3}?)(?= (?:for|of|in|from|per|at|by)\b|[,.])"
)
_COUNTABLE = re.compile(
    r"(?i)\b(?:increase|change|rate|level|price|mean|average|amount|count|index|score|share|value)$"
)


class Name(NamedTuple):
    text: str  # as it stands inside a sentence
    was: str = "was"
    unit: str = ""  # a measure word that the column's name holds, as in 店數（家）
    head: str = ""

    @property
    def bare(self) -> str:
        return self.head or self.text.removeprefix("the ")


def aspects_of(words: str) -> set[Aspect]:
    asked = {aspect for aspect, pattern in _PATTERNS.items() if pattern.search(words)}
    return asked | {"obvious"} if "extremes" in asked else asked


def without_aspects(words: str) -> str:
    for pattern in _PATTERNS.values():
        words = pattern.sub(" ", words)
    return words


def sentence(language: Language, form: str, **words: str) -> str:
    template = _SENTENCES[form][language == "zh-TW"]
    text = template.format(**words)
    return text[:1].upper() + text[1:] if template.startswith("{name}") else text


def name_of(view: View, series: Series, language: Language) -> Name:
    name = series.name.replace("_", " ")
    if _VAGUE.fullmatch(name) and (defined := _DEFINED.search(view.column.description)):
        return Name(defined[1])
    if language == "zh-TW":
        if measured := re.fullmatch(r"(.+)[（(]([^\x00-\xff])[）)]", name):
            return Name(measured[1], unit=measured[2], head=measured[1])
        return Name(subject(view.table) + name if _VAGUE.fullmatch(name) and view.table.title else name)
    if name.lower() in ("mean", "average"):
        return Name("the average value")
    if view.runs_across and series.kind == "time":
        return Name(f"the figure for {name}", head=name)
    head, bracket, group = name.partition(" (")
    if series.name.startswith(view.column.name) or series.kind == "versions":  # a row's label may be a proper name
        head = " ".join(
            word.lower() if word.istitle() and word.isalpha() and len(word) > 1 else word for word in head.split()
        )
    plural = re.search(r"(?<![sui])s(?: (?:sold|\w+ed|per .*))?$", head)
    return Name("the " * bool(_COUNTABLE.search(head)) + head + bracket + group, "were" if plural else "was")


def heading_for(view: View, language: Language) -> str:
    if not view.series:
        return heading_from(re.sub("[_-]", " ", subject(view.table)))
    name = name_of(view, view.series, language).bare
    if view.series.kind == "time":
        return sentence(language, "over time", name=name)
    return sentence(language, "by", name=name, key=view.key.name.lower() if view.key.name.istitle() else view.key.name)
