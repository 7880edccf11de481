"""The words for tables: what a topic asks of one, what its values are called, and how they are written."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pressroom_agents.language.locale import locale_of
from pressroom_agents.quote.tables.views import DATED, View
from pressroom_agents.quote.topics import heading_from
from pressroom_agents.quote.wording import say, words_for
from pressroom_agents.sources.tabular.amounts import decimals, with_unit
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
_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")
_SCALED = re.compile(r"\d ?(?:[kKMB]\b|[mb]illion|[萬億])")
_MOST_PLACES = 4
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


def label_of(point: Point, language: Language) -> str:
    if dated := _MONTH.fullmatch(point.label):
        month = words_for(language, "months")[int(dated[2]) - 1]
        return say(language, "day" if dated[3] else "month", year=dated[1], month=month, day=str(int(dated[3] or 0)))
    return say(language, "year", point.label) if point.label.isdigit() and point.when else point.label


def amount_in_words(value: float, cells: Sequence[str], unit: str, language: Language, least_places: int = 0) -> str:
    """As precise as the cells are, and on their scale."""
    locale = locale_of(language)
    places = max(decimals(re.sub(r"\.0+$", "", text)) for text in cells)
    number = locale.number(round(value, 9), max(min(places, _MOST_PLACES), least_places))
    if any(map(_SCALED.search, cells)):
        for power, word in locale.scales:
            if abs(value) >= 10**power:
                number = locale.number(value / 10**power, 3).rstrip("0").rstrip(locale.decimal) + word
                break
    return with_unit(number.replace("−", "-"), unit)


def name_of(view: View, series: Series, language: Language) -> Name:
    name = plain_name(series.name)
    if _VAGUE.fullmatch(name) and (defined := _DEFINED.search(view.column.description)):
        return Name(defined[1])
    if locale_of(language).wide:
        if aside := re.fullmatch(r"(.+) \((.+)\)", name):
            return Name(aside[2] + aside[1] if view.group else f"{aside[1]}（{aside[2]}）")
        if view.runs_across and re.search("[量數額率值收]$", view.table.title):
            return Name(name + view.table.title, head=name)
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
    name = DATED.sub("", name_of(view, view.series, language).bare)
    key = view.key.name.lower() if view.key.name.istitle() else view.key.name
    return heading_from(say(language, "over time" if view.series.kind == "time" else "by", name=name, key=key))
