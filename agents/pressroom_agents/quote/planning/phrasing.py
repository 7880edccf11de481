"""The words for tables: what a topic asks of one, what its values are called, and the sentences that tell them."""

import calendar
import re
from typing import Literal, NamedTuple

from pressroom_agents.quote.planning.views import View
from pressroom_agents.quote.topics import heading_from
from pressroom_agents.sources.tabular.column_names import plain_name
from pressroom_agents.sources.tabular.series import Point, Series
from pressroom_agents.sources.tabular.tables import subject
from specs.names import Language

Aspect = Literal["named", "start", "now", "step", "change", "extremes", "obvious", "total", "periods", "rows"]
# Told only when asked for, as the other sentences or the rows say as much.
IMPLIED: set[Aspect] = {"start", "now", "obvious"}

_ASKS: dict[Aspect, str] = {
    "start": r"beg[aiu]n\w*|start\w*|first|earliest|initial\w*|起點|起初|最初|一開始",
    "now": r"now|today|latest|current\w*|most recent|recently|目前|現在|最新|如今|現況",
    "change": r"chang\w+|trends?|increased|decreased|gr[oe]w\w*|ris(?:e|en|ing)|rose|f[ae]ll\w*|declin\w+"
    r"|over time|fast|變化|趨勢|成長"
    r"|增減|消長|走勢",
    "periods": r"decades?|(?:by|each|per) year|year to year|年代|每十年|逐年|各年",
    "extremes": r"highest|lowest|peaks?|best|worst|top|largest|smallest|biggest|most|least|fewest|strongest|weakest"
    r"|busiest|quietest|rank\w*|compar\w+|最[高低多少大小好差忙]|[旺淡]季|排名|高峰|比較",
    "total": r"totals?|overall|in all|shares?|總計|合計|總共|整體|[占佔]比",
}
_ALONG: dict[Aspect, Aspect] = {"extremes": "obvious", "now": "step"}
_PATTERNS = {aspect: re.compile(rf"(?i)(?<![a-z])(?:{words})(?![a-z])") for aspect, words in _ASKS.items()}
_SENTENCES = {
    "value": ("{name} {was} {a} {at}.", "{at}的{name}為{a}。"),
    "start": ("The figures begin {at}, when {name} {was} {a}.", "資料始於{at}，當時的{name}為{a}。"),
    "now": ("{name} stood at {a} {at}, the latest figure.", "最新一筆是{at}，{name}為{a}。"),
    "from up": ("{how}{name} rose from {a} {at} to {z} {to}{more}.", "{how}{name}從{at}的{a}增至{to}的{z}{more}。"),
    "from down": ("{how}{name} fell from {a} {at} to {z} {to}{more}.", "{how}{name}從{at}的{a}降至{to}的{z}{more}。"),
    "percent up": (", an increase of {value}", "，成長{value}"),
    "percent down": (", a drop of {value}", "，減少{value}"),
    "by up": ("Between {a} and {z}, {name} rose by {value}.", "從{a}到{z}，{name}增加了{value}。"),
    "by down": ("Between {a} and {z}, {name} fell by {value}.", "從{a}到{z}，{name}減少了{value}。"),
    "versions": ("{name} is {a} {at} and {z} {to}.", "{at}的{name}為{a}，{to}為{z}。"),
    "most up": (
        "In percentage terms the largest change is in {name}, up {value} from {a} to {z}.",
        "變動幅度最大的是{name}，{z}比{a}增加{value}。",
    ),
    "most down": (
        "In percentage terms the largest change is in {name}, down {value} from {a} to {z}.",
        "變動幅度最大的是{name}，{z}比{a}減少{value}。",
    ),
    "step up": ("Compared with {a}, {name} {was} up by {value} {at}.", "與{a}相比，{at}的{name}增加了{value}。"),
    "step down": ("Compared with {a}, {name} {was} down by {value} {at}.", "與{a}相比，{at}的{name}減少了{value}。"),
    "highest": ("At the peak, {at}, {name} reached {a}.", "{name}的最高點在{at}，為{a}。"),
    "next highest": (
        "The next highest figures for {name} were in {at} ({a}) and {to} ({z}).",
        "{name}其次是{at}的{a}與{to}的{z}。",
    ),
    "lowest": ("The low point for {name} was {a}, {at}.", "{at}的{name}最低，為{a}。"),
    "mean": ("{name} averaged {value} {at}.", "{at}的{name}平均為{value}。"),
    "sum": ("{name} came to {value} {at}.", "{at}的{name}合計{value}。"),
    "total": ("In all, {name} came to {value}.", "{name}合計{value}。"),
    "total over": ("Over the whole period from {a} to {z}, {name} came to {value}.", "{a}至{z}的{name}合計{value}。"),
    "top": ("{a} ranks first for {name}, at {value}{more}.", "{name}以{a}最高，為{value}{more}。"),
    "share": (", or {value} of the total", "，占總數的{value}"),
    "second": ("{a} follows with {value}.", "{a}以{value}居次。"),
    "bottom": ("{name} {was} lowest for {a}, at {value}.", "{name}最低的是{a}，為{value}。"),
    "top tied": ("{a} shared the highest figure for {name}, {value}.", "{a}的{name}並列最高，為{value}。"),
    "bottom tied": ("{a} shared the lowest figure for {name}, {value}.", "{a}的{name}並列最低，為{value}。"),
    "mean by decade": ("Averaged by decade, ", "以每十年的平均來看，"),
    "mean by year": ("Averaged by year, ", "以年平均來看，"),
    "sum by year": ("Totalled by year, ", "以全年合計來看，"),
    "points": ("{value} percentage points", "{value}個百分點"),
    "decade": ("{a}s", "{a}年代"),
    "period head": ("Period", "期間"),
    "mean head": ("Average", "平均"),
    "sum head": ("Total", "合計"),
    "by": ("{name} by {key}", "各{key}的{name}"),
    "over time": ("{name} over time", "{name}的變化"),
}
_VAGUE = re.compile(r"(?i)mean|average|value|total|count|amount|number|數值|數量|合計|平均")
_DEFINED = re.compile(
    r" (?:is|gives|holds|shows) (the [a-z]+(?: [a-z]+){0,3}?)(?= (?:for|of|in|from|per|at|by)\b|[,.])"
)
_COUNTABLE = re.compile(
    r"(?i)\b(?:increase|change|rate|level|price|mean|average|amount|count|index|score|share|value)$|^average "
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
    return asked.union(also for aspect, also in _ALONG.items() if aspect in asked)


def without_aspects(words: str) -> str:
    for pattern in _PATTERNS.values():
        words = pattern.sub(" ", words)
    return words


def sentence(language: Language, form: str, **words: str) -> str:
    template = _SENTENCES[form][language == "zh-TW"]
    text = template.format(**words)
    return text[:1].upper() + text[1:] if template.startswith(("{name}", "{how}")) else text


def label_of(point: Point, language: Language) -> str:
    chinese = language == "zh-TW"
    if month := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?", point.label):
        year, number, day = month[1], int(month[2]), int(month[3] or 0)
        if chinese:
            return f"{year}年{number}月" + f"{day}日" * bool(day)
        return f"{day or ''} {calendar.month_name[number]} {year}".strip()
    return point.label + "年" * (chinese and point.label.isdigit() and bool(point.when))


def name_of(view: View, series: Series, language: Language) -> Name:
    name = plain_name(series.name)
    if _VAGUE.fullmatch(name) and (defined := _DEFINED.search(view.column.description)):
        return Name(defined[1])
    combined = view.grouped and series.kind == "time"  # it is no one group's
    if language == "zh-TW":
        if aside := re.fullmatch(r"(.+) \((.+)\)", name):
            return Name(aside[2] + aside[1] if view.minor else f"{aside[1]}（{aside[2]}）")
        if view.runs_across and re.search("[量數額率值收]$", view.table.title):
            return Name(name + view.table.title, head=name)
        if combined:
            return Name(f"整體{name}", head=name)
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
    head = "combined " * combined + head
    return Name("the " * bool(_COUNTABLE.search(head)) + head + bracket + group, "were" if plural else "was")


def heading_for(view: View, language: Language) -> str:
    if not view.series:
        return heading_from(re.sub("[_-]", " ", subject(view.table)))
    name = name_of(view, view.series, language).bare
    if view.series.kind == "time":
        return sentence(language, "over time", name=name)
    return sentence(language, "by", name=name, key=view.key.name.lower() if view.key.name.istitle() else view.key.name)
