"""A view of a table, put into sentences. Each is a derived fact that holds the cells it was worked out from."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pressroom_agents.language.words import language_of
from pressroom_agents.quote.choosing.relevance import terms_of
from pressroom_agents.quote.tables.periods import Period, periods_of
from pressroom_agents.quote.tables.phrasing import Aspect, amount_in_words, label_of, name_of
from pressroom_agents.quote.tables.views import SMALL, View
from pressroom_agents.quote.wording import say
from pressroom_agents.sources.ids import TABLE_LENGTH, fact_id
from pressroom_agents.sources.tabular.column_names import plain_name
from pressroom_agents.sources.tabular.series import Point, Series
from pressroom_agents.sources.tabular.summary import calculation_of, rows_place
from pressroom_agents.sources.tabular.tables import cell, row_fact, shown
from specs.fact import Cell, Fact, Table
from specs.names import Language

Told = tuple[Aspect, Fact]


def tell(view: View, language: Language, words: str = "") -> list[Told]:
    """The most telling first. Rows and years that `words` name are told too."""
    asked = _words(words)

    def is_named(label: str) -> bool:
        return bool(_words(label)) and _words(label) <= asked

    if view.series:
        told = _Teller(view, view.series, language).all(is_named if asked else lambda _: False)
        return list({fact.id: (aspect, fact) for aspect, fact in told}.values())
    table, rows = view.table, list(range(len(view.table.rows)))
    if len(rows) > SMALL:
        rows = [row for row in rows if any(map(is_named, table.rows[row].cells))]
    if len(rows) > SMALL:  # a part of them would pass for all
        return []
    # Of a spreadsheet, only the columns that were asked about are published. A document's table stays whole.
    named = [n for n, column in enumerate(table.columns) if n != table.label and is_named(column.name)]
    columns = [table.label, *named] if named and not view.in_prose else range(len(table.columns))
    facts = [row_in_columns(table, row, columns) for row in rows]
    if language == "en" and language_of(" ".join(fact.text for fact in facts)) != language:
        return []
    place = {"paragraph": -2 * view.number - 1, "order": view.anchor.order, "context": view.anchor.context}
    return [("rows", fact.model_copy(update=place)) for fact in facts]


def row_in_columns(table: Table, row: int, columns: Sequence[int]) -> Fact:
    """A row for a reader: only these cells, each with its unit."""
    fact, names = row_fact(table, row), {table.columns[n].name for n in columns}
    cells = [
        each.model_copy(update={"text": shown(each.text, each.unit)}) for each in fact.cells if each.column in names
    ]
    text = "; ".join(f"{each.column}: {each.text}" for each in cells)
    # Rows that read the same are still two rows.
    twins = sum(other.cells == table.rows[row].cells for other in table.rows[:row])
    own = row_fact(table, row, twins).id
    return fact.model_copy(update={"id": own, "cells": cells, "text": text, "scanned": table.scanned})


def _words(text: str) -> frozenset[str]:
    """May is a month here, and 2024年7月 is not July of every year or every month of 2024."""
    months = re.findall(r"\bMay\b|\d{1,2}(?=月)", text)
    return terms_of(re.sub("(?<=\\d)[年月日]", " ", text)).union(f"month {month}" for month in months)


class _Teller:
    def __init__(self, view: View, series: Series, language: Language) -> None:
        self._view, self._series, self._language = view, series, language
        self._points = series.points
        self._name = name_of(view, series, language)
        self._texts = [self._text(point) for point in series.points[:50]]

    def all(self, is_named: Callable[[str], bool]) -> Iterator[Told]:
        named = [point for point in self._points if is_named(self.label(point))][:6]
        yield from (("named", self._value("value", point)) for point in named)
        if self._series.kind == "categories":
            yield from self._ranking()
        elif self._series.kind == "versions":
            yield "change", self._pair("versions", self._points[0], self._points[-1])
        else:
            periods = periods_of(self._view, self._language)
            years = [p for p in periods if not named and is_named(p.points[0].when[:4] if p.length == 1 else p.label)]
            yield from (("named", self._period(each)) for each in years)
            yield from self._course(periods, named, [each for each in years if each.whole])

    def label(self, point: Point) -> str:
        return label_of(point, self._language)

    def _course(self, periods: list[Period], named: list[Point], named_years: list[Period]) -> Iterator[Told]:
        points, first, last = self._points, self._points[0], self._points[-1]
        yield "start", self._value("start", first)
        yield "now", self._value("now", last)
        # From one January to another December is no measure of change, where there are whole years to compare.
        years = [each for each in periods if each.whole and each.length == 1]
        if len(named) > 1 and named[0].value != named[-1].value:
            yield "change", self._change(named[0], named[-1])
        elif len(ends := named_years if len(named_years) > 1 else years) > 1:
            yield from self._compared("change", ends[0], ends[-1])
            if not (named_years or (periods[-1].whole and last in periods[-1].points)):
                yield "step", self._value("now", last)
        elif first.value != last.value:
            yield "change", self._change(first, last)
            yield "now", self._difference("by", first, last, z=self.label(last))
        yield from self._extremes()
        if self._view.grouped and self._view.adds_up:
            total, span = math.fsum(point.value for point in points), {"a": self.label(first), "z": self.label(last)}
            yield "total", self._fact("total over", points, "sum", total, value=self._amount(total), **span)
        if len(points) > 3 and max(len(years), len(named)) < 2 and last.value != points[-2].value:
            yield "step", self._difference("step", points[-2], last, at=self._at(last))
        if len(periods) > 1 and periods[0].length > 1:
            yield from self._compared("periods", periods[0], periods[-1])
        for each in periods[-SMALL:] if len(periods) > 2 else ():
            heads = (say(self._language, f"{what} head") for what in ("period", each.operation))
            texts = dict(zip(heads, (each.label, self._amount(each.value, each.places)), strict=True))
            yield "periods", self._as_row(self._period(each), each.label, texts)

    def _extremes(self) -> Iterator[Told]:
        ranked = sorted(self._points, key=lambda point: -point.value)
        for form, operation, point in (("highest", "max", ranked[0]), ("lowest", "min", ranked[-1])):
            if ranked[0].value != ranked[-1].value:
                at_an_end = point in (self._points[0], self._points[-1])
                yield ("obvious" if at_an_end else "extremes"), self._value(form, point, operation)

    def _change(self, first: Point, last: Point) -> Fact:
        growth, way = self._growth(first.value, last.value), _way(last.value - first.value)
        more = say(self._language, f"percent {way}", value=_percent(growth)) if growth else ""
        words = {"at": self._at(first), "to": self._at(last), "how": "", "more": more}
        words |= {"a": self._amount(first.value), "z": self._amount(last.value)}
        return self._fact(f"from {way}", [first, last], "percent_change" if growth else None, growth, **words)

    def _difference(self, form: str, one: Point, other: Point, **words: str) -> Fact:
        step = other.value - one.value
        value = self._amount(abs(step))
        if self._series.unit == "%":
            value = say(self._language, "points", value=amount_in_words(abs(step), self._texts, "", self._language))
        return self._fact(f"{form} {_way(step)}", [one, other], "change", step, a=self.label(one), value=value, **words)

    def _compared(self, aspect: Aspect, first: Period, last: Period) -> Iterator[Told]:
        a, z = (self._amount(each.value, each.places) for each in (first, last))
        if a == z:
            return
        how = f"{first.operation} by {'year' if first.length == 1 else 'decade'}"
        words = {"a": a, "z": z, "at": first.at, "to": last.at, "how": say(self._language, how), "more": ""}
        fact = self._fact(f"from {_way(last.value - first.value)}", [*first.points, *last.points], None, 0, **words)
        column = f"{self._view.column.name}, {say(self._language, f'{first.operation} head').lower()}"
        cells = [Cell(row=each.label, column=column, text=text) for each, text in ((first, a), (last, z))]
        yield aspect, fact.model_copy(update={"cells": cells})

    def _period(self, period: Period) -> Fact:
        value = self._amount(period.value, period.places)
        return self._fact(period.operation, period.points, period.operation, period.value, at=period.at, value=value)

    def _ranking(self) -> Iterator[Told]:
        ranked = sorted(self._points, key=lambda point: -point.value)
        total = math.fsum(point.value for point in ranked)
        whole, listed = self._view.adds_up and ranked[-1].value >= 0 < total, 3 < len(ranked) <= SMALL
        for form, point in {"top": ranked[0], "second": ranked[1], "bottom": ranked[-1]}.items():
            tied = sum(other.value == point.value for other in ranked) > 1
            words = {"a": self.label(point), "value": self._amount(point.value), "more": ""}
            if form == "top" and whole and not tied:
                share = point.value / total * 100
                words["more"] = say(self._language, "share", value=_percent(share))
                fact = self._fact(form, ranked, "share", share, **words)
                yield "extremes", fact.model_copy(update={"cells": self._cells([point])})
            elif form != "second" or not (point is ranked[-1] or tied):
                operation = {"top": "max", "bottom": "min"}.get(form)
                fact = self._fact(f"{form}{' tied' * tied}", [point], operation, point.value, **words)
                yield ("obvious" if listed and form != "top" else "extremes"), fact
        if whole:
            yield "total", self._fact("total", self._points, "sum", total, value=self._amount(total))
        for point in ranked if listed else ():
            label, head = self.label(point), self._name.head or plain_name(self._series.name)
            texts = {plain_name(self._view.key.name): label, head: self._amount(point.value)}
            yield "rows", self._as_row(self._value("value", point), label, texts)

    def _as_row(self, fact: Fact, label: str, texts: dict[str, str]) -> Fact:
        cells = [Cell(row=label, column=column, text=text) for column, text in texts.items()]
        own = {"id": fact_id(fact.id, length=TABLE_LENGTH), "cells": cells, "paragraph": fact.paragraph + 1}
        return fact.model_copy(update={**own, "text": "; ".join(f"{each.column}: {each.text}" for each in cells)})

    def _value(self, form: str, point: Point, operation: Any = None) -> Fact:
        return self._fact(form, [point], operation, point.value, at=self._at(point), a=self._amount(point.value))

    def _pair(self, form: str, one: Point, other: Point) -> Fact:
        at, to = map(self._at, (one, other))
        return self._fact(form, [one, other], at=at, to=to, a=self._amount(one.value), z=self._amount(other.value))

    def _fact(self, form: str, points: list[Point], operation: Any = None, result: float = 0, /, **words: str) -> Fact:
        table, anchor = self._view.table, self._view.anchor
        text = say(self._language, form, **{"name": self._name.text, "was": self._name.was, **words})
        operands = [(point.row, point.column) for point in points]
        unit = "%" if operation in ("share", "percent_change") else self._series.unit
        return Fact(
            id=fact_id(table.source, table.title, text, length=TABLE_LENGTH),
            kind="derived",
            source=table.source,
            place=table.place if self._view.grouped else rows_place(table, [point.row for point in points]),
            text=text,
            context=anchor.context,
            paragraph=-2 * self._view.number - 2,
            order=anchor.order,
            scanned=table.scanned,
            behind=[table.behind[point.row] for point in points if table.behind],
            cells=self._cells(points) if len(points) <= 2 else [],
            calculation=operation and calculation_of(table, operation, operands, result, unit),
        )

    def _cells(self, points: list[Point]) -> list[Cell]:
        return [cell(self._view.table, point.row, point.column) for point in points]

    def _growth(self, first: float, last: float) -> float:
        """In per cent, or 0 where that would mean little."""
        return (last / first - 1) * 100 if first > 0 <= last and not re.search("[%‰°℃]", self._series.unit) else 0

    def _text(self, point: Point) -> str:
        return self._view.table.rows[point.row].cells[point.column]

    def _at(self, point: Point) -> str:
        word = "for" if not point.when else "on" if len(point.when) >= len("2024-01-31") else "in"
        return say(self._language, word, self.label(point))

    def _amount(self, value: float, least_places: int = 0) -> str:
        unit = self._series.unit or self._name.unit
        return amount_in_words(value, self._texts, unit, self._language, least_places)


def _percent(value: float) -> str:
    return (f"{abs(value):,.1f}".removesuffix(".0") if abs(value) >= 0.1 else f"{abs(value):.4f}".rstrip("0")) + "%"


def _way(change: float) -> str:
    return "up" if change > 0 else "down"
