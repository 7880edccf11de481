"""The ways of looking at a table: each run of values in it, its totals by group, and its rows as they stand."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pressroom_agents.quote.choosing.quotable import heading_of
from pressroom_agents.quote.choosing.relevance import Topic, heading_cover, terms_of
from pressroom_agents.sources.document import PATH_MARK
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.tabular.amounts import decimals
from pressroom_agents.sources.tabular.column_names import plain_name
from pressroom_agents.sources.tabular.series import Series, series_of
from pressroom_agents.sources.tabular.summary import adds_up
from pressroom_agents.sources.tabular.tables import subject, unit_of
from specs.fact import Column, Fact, Row, Table

SMALL = 15  # rows of a table that can be given whole
_MOST_SERIES = 24
_MOST_GROUPS = 40
_TIMES = ("year", "date")
_DATED = re.compile(r" ?[(（][\d –-]+[)）]$")
_OF_TIME = "time trend 趨勢 歷年"


@dataclass(frozen=True, eq=False)
class View:
    table: Table
    series: Series | None  # None for the rows as they stand
    anchor: Fact  # stands where the table does in its source, under the same headings
    number: int
    grouped: bool = False  # the table is one of sums that code made
    minor: bool = False  # one group's part of a table that also has sums

    @property
    def key(self) -> Column:
        return self.table.columns[self.table.label]

    @property
    def column(self) -> Column:
        return self.table.columns[self.series.points[0].column if self.series else self.table.label]

    @cached_property
    def runs_across(self) -> bool:
        """Its values lie along a row, as in a table with a column for each year."""
        return self.series is not None and self.series.points[0].row == self.series.points[-1].row

    @cached_property
    def said(self) -> frozenset[str]:
        labels = [row.cells[self.table.label] for row in self.table.rows[:60] if self.key.kind == "text"]
        return self._heads | terms_of(" ".join(labels))

    @cached_property
    def _heads(self) -> frozenset[str]:
        names = [self.series.name, self.key.name] if self.series else [column.name for column in self.table.columns]
        timed = _OF_TIME if self.series and self.series.kind == "time" else ""
        return terms_of(" ".join([*names, timed, self.column.description, subject(self.table).replace("_", " ")]))

    def fit(self, topic: Topic, words: str) -> float:
        """From about 0.5, the topic is about this view."""
        asked, name = terms_of(words), terms_of(_without_unit(self.series.name) if self.series else "")
        if self.minor and not self.is_singled_out(words):
            return 0
        named = len(name & asked) / len(name) if name else 0
        by_key = bool(self.series and terms_of(self.key.name) & asked)
        covers = topic.cover(self._heads, loosely=False), 0.7 * topic.cover(self.said, loosely=False)
        own = terms_of(heading_of(self.anchor))  # under a heading of its own, the document's title says little
        cover = max(*covers, (0.5 if own and not topic.cover(own) else 1.2) * heading_cover(topic, self.anchor))
        return cover + 0.8 * named + 0.3 * by_key * (self.grouped or cover > 0.4)

    def is_singled_out(self, words: str) -> bool:
        """The words name the one group whose values these are."""
        group = terms_of(self.series.name) - terms_of(self.column.name) if self.series and self.minor else frozenset()
        return bool(group) and len(group & terms_of(words)) * 2 > len(group)

    @cached_property
    def adds_up(self) -> bool:
        if not self.series or self.series.partial:
            return False
        return _adds_up(self.table, self.series.points[0].column, over_time=self.series.kind == "time")


def views_of(library: Library) -> list[View]:
    views: list[View] = []
    for document in library.documents:
        last = {fact.context.rpartition(PATH_MARK)[2]: fact for fact in document.facts}
        for table in document.tables:
            if (
                not table.rows
                or library.rows(table.model_copy(update={"rows": table.rows[:1]}))[0].superseded_by is not None
            ):
                continue
            above = last.get(table.title)
            context = (
                above.context if above else PATH_MARK.join(dict.fromkeys(filter(None, [document.title, table.title])))
            )
            order = above.order if above else len(document.facts)
            anchor = Fact(id="", source=table.source, place=table.place, text="", context=context, order=order)
            for own, series, grouped, minor in _ways(table, in_prose=bool(document.facts)):
                views.append(View(own, series, anchor, len(views), grouped, minor))
    return views


def _ways(table: Table, *, in_prose: bool) -> Iterator[tuple[Table, Series | None, bool, bool]]:
    runs = list(islice(series_of(table), _MOST_SERIES))
    sums = list(_sums(table))
    labels = [row.cells[table.label] for row in table.rows]
    across = any(run.points[0].row == run.points[-1].row for run in runs)
    wordy = across or sum(column.kind != "number" for column in table.columns) > 1
    if (not runs and not sums) or (
        len(labels) <= SMALL and (in_prose or wordy) and len(table.columns) <= 7 and not sums
    ):
        yield table, None, False, False
    yield from ((summed, series, True, False) for summed in sums for series in series_of(summed))
    yield from ((table, series, False, bool(sums)) for series in runs)


def _sums(table: Table) -> Iterator[Table]:
    """Of a table with a row for each month and region, say: the sums by month, and the sums by region."""
    rows = [row for row in table.rows if not row.total]
    if len(rows) <= SMALL and len({row.cells[table.label] for row in rows}) == len(rows):
        return
    numbers = [n for n, column in enumerate(table.columns) if column.kind == "number"]
    times = {n: sorted({r.cells[n] for r in rows} - {""}) for n, c in enumerate(table.columns) if c.kind in _TIMES}
    for key, column in enumerate(table.columns):
        groups = defaultdict(list)
        daily = column.kind == "date" and len(times[key]) > _MOST_GROUPS and len(times[key][0]) > 7
        for row in rows if column.kind != "number" else ():
            groups[row.cells[key][: 7 if daily else None]].append(row)
        if not 1 < len(groups) <= len(rows) / 2 or "" in groups or (key not in times and len(groups) > _MOST_GROUPS):
            continue
        time = next((n for n in times if n != key and len(times[n]) > 1), None)
        sums = [n for n in numbers if _adds_up(table, n, over_time=daily or time is not None)]
        span = _span(times[time][0], times[time][-1]) if time is not None else ""
        yield from (_summed(table, column, measure, groups, span) for measure in sums[:4])
        if time is not None and key not in times:  # what cannot be summed over time is compared as it stands
            latest = {name: [r for r in own if r.cells[time] == times[time][-1]] for name, own in groups.items()}
            levels = [n for n in numbers if n not in sums and all(_holds_one(own, n) for own in latest.values())]
            yield from (_summed(table, column, measure, latest, times[time][-1]) for measure in levels[:4])


def _span(first: str, last: str) -> str:
    if first[5:7] in ("", "01") and last[5:7] in ("", "12"):
        return "–".join(dict.fromkeys([first[:4], last[:4]]))
    return f"{first} – {last}"


def _holds_one(rows: list[Row], measure: int) -> bool:
    return len(rows) == 1 and rows[0].values[measure] is not None


def _summed(table: Table, key: Column, measure: int, groups: dict[str, list[Row]], when: str) -> Table:
    places = max(decimals(row.cells[measure]) for row in table.rows[:200])
    sums = {label: math.fsum(row.values[measure] or 0 for row in rows) for label, rows in groups.items()}
    rows = [
        Row(number=groups[label][0].number, cells=[label, f"{value:,.{places}f}"], values=[None, round(value, places)])
        for label, value in sums.items()
    ]
    name = table.columns[measure].name
    dated = name + (" ({})" if name.isascii() else "（{}）").format(when) if when else name
    column = table.columns[measure].model_copy(update={"name": dated, "unit": unit_of(table, table.rows[0], measure)})
    span = f"rows {table.rows[0].number}–{table.rows[-1].number}"
    how = f"summed by {key.name}" if key.name.isascii() else f"依{key.name}加總"
    place = ", ".join(filter(None, [table.place, span, how * any(len(own) > 1 for own in groups.values())]))
    return Table(source=table.source, place=place, title=table.title, columns=[key, column], rows=rows)


def _adds_up(table: Table, measure: int, *, over_time: bool) -> bool:
    name = table.columns[measure].name
    units = {unit_of(table, row, measure) for row in table.rows if row.values[measure] is not None}
    if len(units) != 1 or re.search(r"(?i)\b(?:id|no|code)\b|[編代]號", name):
        return False
    return adds_up(f"{name} {units.pop()}", over_time=over_time)


def _without_unit(name: str) -> str:
    plain = plain_name(name := _DATED.sub("", name))
    return plain if name.endswith(")") else plain.partition(" (")[0]
