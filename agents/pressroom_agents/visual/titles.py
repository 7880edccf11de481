"""What code calls a chart and its axes, in the contract's language and the table's own words."""

import re
from collections.abc import Sequence

from pressroom_agents.render.values import titled
from pressroom_agents.sources.words import count_words, language_of
from specs.fact import Column, Table
from specs.figure import Chart
from specs.names import Language

_BARE = re.compile(
    r"(?i)(?:mean|average|avg|median|values?|total|count|number|amount|data|level|rate|n|y|平均值?|數值|數量|值|合計|總計|金額|)"
)
_PLACEHOLDER = re.compile(r"(?i)(?:items?|names?|labels?|category|項目|名稱|類別|\s*)")
_WORDS = {
    "en": {"year": "Year", "period": "Period", "item": "Item", "value": "Value",
            "span": "{}, {}–{}", "from": "{}, {} to {}", "by": "{} by {}", "of": "{}: {}", "versus": "{} compared", "and": " and ", "comma": ", "},
    "zh-TW": {"year": "年份", "period": "期間", "item": "項目", "value": "數值",
               "span": "{}（{}–{}）", "from": "{}（{}至{}）", "by": "各{1}的{0}", "of": "{}：{}", "versus": "{}的比較", "and": "與", "comma": "、"},
}  # fmt: skip
_SUBJECT = re.compile(
    r"(?i)\b(?:chart|graph|plot|figure|diagram|timeline)s? (?:of|showing|that shows|to show) (?P<en>[^.;:,]+)\.?$"
    r"|(?:呈現|顯示|展示|畫出|繪製|說明)(?P<zh>[^，。；：]+?)(?:的?(?:長條|折線|流程|示意)?圖表?)?。?$"
)


def subject_of(goal: str, language: Language) -> str:
    """What a goal such as "Add a chart of berths by type" asks to see, if it would do as a title."""
    found = _SUBJECT.search(goal.strip()[-300:])
    words = re.sub(r"(?i)^the ", "", found["en"] or found["zh"]) if found else ""
    fits = 2 <= count_words(words, "en") <= 12 and language_of(words) == language
    # A goal may name several figures, or point back at words that a title will not have.
    return (
        capital(words)
        if fits and not re.search(r"(?i)\b(?:both|and|it|its|this|these|them|their)\b|[及與和這該其]", words)
        else ""
    )


def capital(text: str) -> str:
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b", text) else text


def listed(names: Sequence[str], language: Language) -> str:
    words = _WORDS[language]
    return words["and"].join(filter(None, [words["comma"].join(names[:-1]), names[-1]]))


def omission(names: Sequence[str], largest: bool, language: Language) -> str:
    english = language == "en"
    if largest:
        return "Only the largest are shown." if english else "僅列出數值最大的項目。"
    if 0 < len(names) <= 4:
        return f"Not shown: {listed(names, language)}." if english else f"未列入：{listed(names, language)}。"
    return "Only part of the table is shown." if english else "僅列出部分資料。"


def axis_name(labels: Sequence[str], in_time: bool, language: Language) -> str:
    """For an axis that is no column of a table."""
    years = all(re.fullmatch(r"\d{4}|\d{3,4}年", label) for label in labels)
    return _WORDS[language]["year" if years else "period" if in_time else "item"]


def with_titles(chart: Chart, table: Table, title: str, in_time: bool, language: Language) -> Chart:
    words, series, labels = _WORDS[language], list(chart.series), chart.labels
    columns = [table.columns[n] for n in dict.fromkeys(point.column for point in chart.points) if n is not None]
    x_title, turned = chart.x_title.strip(), not chart.x_title
    if len(columns) == 1 and not turned:
        measure = _measure(columns[0], table, language)
    elif len(series) == 1 or (len(series) <= 3 and not turned):
        measure = listed(series, language)
    else:
        measure = table.title or (listed(series, language) if len(series) <= 3 else words["value"])
    if title:
        pass
    elif in_time and len(labels) > 1:
        title = words["span" if labels[0].isdecimal() else "from"].format(measure, labels[0], labels[-1])
    elif turned and 1 < len(labels) <= 4 and len(series) > 1:
        title = words["versus"].format(listed(labels, language))
    elif _PLACEHOLDER.fullmatch(x_title) or len(labels) == 1 or " by " in measure:
        title = measure
    else:
        title = words["by"].format(measure, x_title.lower() if x_title.istitle() else x_title)
    unit = "" if chart.panels else chart.points[0].unit
    x_title = x_title or axis_name(labels, in_time, language)
    return chart.model_copy(update={"title": title, "x_title": x_title, "y_title": titled(measure, unit, language)})


def _measure(column: Column, table: Table, language: Language) -> str:
    """A column's name, or what the sources say of it where the name says nothing."""
    if not _BARE.fullmatch(column.name):
        return capital(column.name.replace("_", " "))
    meaning = re.sub(r"(?i)^(?:the|an?) |(?:,? in |，?單位[為是]).{1,24}$|[.。]$", "", column.description)
    if 0 < count_words(meaning, "en") <= 14:
        return capital(meaning)
    if table.title and column.name.lower() not in ("", "value", "數值", table.title.lower()):
        return _WORDS[language]["of"].format(table.title, column.name)
    return table.title or column.name or _WORDS[language]["value"]
