"""What code calls a chart and its axes, in the contract's language and the table's own words."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pressroom_agents.figures.values import titled
from pressroom_agents.language.figure_words import listed, say
from pressroom_agents.language.words import count_words, language_of
from pressroom_agents.quote.charts.table_shape import are_periods
from pressroom_agents.sources.tabular.column_names import plain_name
from specs.fact import Column, Table
from specs.figure import Chart
from specs.names import Language

_BARE = re.compile(r"(?i)mean|average|avg|median|values?|total|count|number|amount|level|rate|平均值?|數?值|數量|金額|")
_SAYS_NOTHING = re.compile(  # of what is measured
    r"(?i)(?:(?:annual|yearly|monthly|daily|average|mean|total|level|increase|change|growth|rate|for each \w+) ?)+"
)
_PLACEHOLDER = re.compile(r"(?i)items?|names?|labels?|category|項目|名稱|類別|")
_ASKED = re.compile(
    r"(?i)\b(?:chart|graph|plot|figure)s? (?:of|showing|that shows|to show) (?:the )?(?P<en>[^.;:,]+)\.?$"
    r"|^附(?P<attached>[^，。；：]+?)的?圖表?。?$"
    r"|(?:呈現|顯示|展示|畫出|繪製)(?P<zh>[^，。；：]+?)(?:的?(?:長條|折線)?圖表?)?。?$"
)
# A goal may name several figures, or point back at words that a title will not have.
_NO_TITLE = re.compile(r"(?i)\b(?:both|and|it|its|this|these|them|their)\b|[及與和這該其]|\d")
_MEANING = re.compile(
    r"(?i)(?:\b(?:is|gives|shows|holds|records|means|measures) |[:：] ?| [-–—=] |[是為]|代表|表示)(?:(?:the|an?) )?"
    r"([^,，;；(（。]+?)(?: in \S+)?(?:[,，;；(（。]|\.?$)"
)


def asked_title(goal: str, language: Language) -> str:
    """What a goal such as "Add a chart of berths by type" asks to see, if it would do as a title."""
    found = _ASKED.search(goal.strip()[-300:])
    words = (found["en"] or found["zh"] or found["attached"]) if found else ""
    fits = 2 <= count_words(words, "en") <= 12 and language_of(words) == language
    return _capital(words) if fits and not _NO_TITLE.search(words) else ""


def axis_name(labels: Sequence[str], language: Language) -> str:
    """For an axis that is no column of a table."""
    years = all(re.fullmatch(r"\d{4}|\d{3,4}年", label) for label in labels)
    return say(language, "year" if years else "period" if are_periods(labels) else "item")


def with_titles(chart: Chart, table: Table, title: str, language: Language) -> Chart:
    """The chart has no `x_title` yet if the table's columns lie along its axis."""
    measure, unit = _measure(chart, table, language), "" if chart.panels else chart.points[0].unit
    title = title or _title(chart, measure, language)
    if table.title and table.title not in title and _SAYS_NOTHING.fullmatch(measure):
        title = say(language, "of", table.title, title.lower())
    titles = {
        "title": title,
        "x_title": chart.x_title or axis_name(chart.labels, language),
        "y_title": titled(measure, unit, language),
    }
    slugs = {name: plain_name(name) for name in chart.series if "_" in name}
    return chart.model_copy(update={**titles, "translations": slugs})


def _title(chart: Chart, measure: str, language: Language) -> str:
    labels, by = chart.labels, chart.x_title
    if len(labels) > 1 and are_periods([labels[0], labels[-1]]):
        return say(language, "years" if labels[0].isdecimal() else "periods", measure, labels[0], labels[-1])
    if not by and 1 < len(labels) <= 4 and len(chart.series) > 1:
        return say(language, "compared", listed(labels, language))
    if _PLACEHOLDER.fullmatch(by) or len(labels) == 1 or " by " in measure:
        return measure
    return say(language, "by", measure, plain_name(by.lower() if by.istitle() else by))


def _measure(chart: Chart, table: Table, language: Language) -> str:
    """What the values are values of."""
    series, columns = list(chart.series), {point.column or 0 for point in chart.points}
    stem = PurePosixPath(table.source).stem.replace("_", " ").replace("-", " ")
    subject = table.title or (_capital(stem) if stem.replace(" ", "").isalpha() and stem.lower() != "data" else "")
    subject = subject if language_of(subject) == language or table.title else ""
    if len(columns) == 1 and chart.x_title:
        column = table.columns[columns.pop()]
        measure = _column_measure(column, subject, language)
        one_group = len(series) == 1 and series[0] != column.name and any(series[0] in row.cells for row in table.rows)
        return say(language, "of", series[0], measure) if one_group else measure
    if len(series) == 1 or (len(series) <= 3 and (chart.panels or not subject)):
        return listed(list(map(plain_name, series)), language)
    key = table.columns[table.label].name
    if subject and not chart.x_title and not chart.panels and not _PLACEHOLDER.fullmatch(key) and key not in subject:
        return say(language, "by", subject, key.lower() if key[1:].islower() else key)
    return subject or say(language, "value")


def _column_measure(column: Column, subject: str, language: Language) -> str:
    """A column's name, or what the sources say of it where the name says nothing."""
    if not _BARE.fullmatch(column.name):
        return _capital(plain_name(column.name))
    meaning = _MEANING.search(column.description[:400])
    if meaning and count_words(meaning[1], "en") <= 14:
        return _capital(meaning[1])
    if subject and column.name.lower() not in ("", "value", "數值", subject.lower()):
        return say(language, "of", subject, column.name.lower())
    return subject or column.name or say(language, "value")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b", text) else text
