"""A view of a table, put into sentences. Each is a derived fact that holds the cells it was worked out from."""

import calendar
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pressroom_agents.planner.quote.phrasing import Aspect, name_of, sentence
from pressroom_agents.planner.quote.views import SMALL, View
from pressroom_agents.runtime.quoting.relevance import terms_of
from pressroom_agents.sources.amounts import decimals, with_unit
from pressroom_agents.sources.derived import MOST_CELLS
from pressroom_agents.sources.ids import TABLE_LENGTH, fact_id
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.series import Point, Series
from pressroom_agents.sources.tables import cell, shown
from pressroom_agents.sources.words import language_of
from specs.fact import Calculation, Cell, Fact
from specs.names import Language

Told = tuple[Aspect, Fact]
_SCALES = {"en": [(1e9, " billion"), (1e6, " million")], "zh-TW": [(1e8, "億"), (1e4, "萬")]}


def tell(view: View, library: Library, language: Language, words: str = "") -> list[Told]:
    """The most telling first. Rows that `words` name are told too."""
    asked = terms_of(words)

    def is_named(label: str) -> bool:
        return bool(terms_of(label)) and terms_of(label) <= asked

    if view.series:
        teller = _Teller(view, view.series, language)
        named = [point for point in view.series.points if asked and is_named(teller.label(point))][:6]
        return list({fact.id: (aspect, fact) for aspect, fact in teller.all(named)}.values())
    rows = library.rows(view.table)
    if len(rows) > SMALL:
        rows = [row for row in rows if any(is_named(each.text) for each in row.cells)][:SMALL]
    if rows and language_of(" ".join(row.text for row in rows)) != language and language == "en":
        return []
    place = {"paragraph": -2 * view.number - 1, "order": view.anchor.order, "context": view.anchor.context}
    return [("rows", row.model_copy(update={**place, "cells": list(map(_with_unit, row.cells))})) for row in rows]


def _with_unit(each: Cell) -> Cell:
    return each.model_copy(update={"text": shown(each.text, each.unit)})


class _Teller:
    def __init__(self, view: View, series: Series, language: Language) -> None:
        self._view, self._series, self._language = view, series, language
        self._points, self._chinese = series.points, language == "zh-TW"
        self._name = name_of(view, series, language)
        texts = [self._text(point) for point in series.points[:50]]
        self._places = min(4, max(map(decimals, texts)))
        self._scaled = any(re.search(r"\d ?(?:[kKMB]\b|[mb]illion|[萬億])", text) for text in texts)

    def all(self, named: list[Point]) -> Iterator[Told]:
        for point in named:
            yield "named", self._fact("value", None, [point], at=self._at(point), a=self._amount(point.value))
        if self._series.kind == "categories":
            yield from self._ranking()
        elif self._series.kind == "time":
            yield from self._course()
        else:
            yield "change", self._change("versions")

    def label(self, point: Point) -> str:
        if month := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?", point.label):
            year, number, day = month[1], int(month[2]), int(month[3] or 0)
            if self._chinese:
                return f"{year}年{number}月" + f"{day}日" * bool(day)
            return f"{day or ''} {calendar.month_name[number]} {year}".strip()
        return point.label + "年" * (self._chinese and point.label.isdigit() and bool(point.when))

    def _course(self) -> Iterator[Told]:
        points, first, last = self._points, self._points[0], self._points[-1]
        yield "start", self._fact("start", None, [first], at=self._at(first), a=self._amount(first.value))
        yield "now", self._fact("now", None, [last], at=self._at(last), a=self._amount(last.value))
        if first.value != last.value:
            yield "change", self._change("change")
        high, low = max(points, key=lambda p: p.value), min(points, key=lambda p: p.value)
        for aspect, operation, point in (("highest", "max", high), ("lowest", "min", low)) if high != low else ():
            told = self._fact(aspect, operation, [point], point.value, at=self._at(point), a=self._amount(point.value))
            yield ("obvious" if point in (first, last) else "extremes"), told
        span = {"a": self.label(first), "z": self.label(last)}
        if self._view.grouped:
            total = math.fsum(point.value for point in points)
            yield "total", self._fact("total over", "sum", points, total, value=self._amount(total), **span)
        if len(points) > 3:
            before, step = points[-2], last.value - points[-2].value
            words = {"at": self._at(last), "a": self.label(before), "value": self._difference(abs(step))}
            if step:
                yield "now", self._fact("step up" if step > 0 else "step down", "change", [before, last], step, **words)
        yield from self._periods()

    def _change(self, form: str) -> Fact:
        first, last = ends = [self._points[0], self._points[-1]]
        step = last.value - first.value
        relative = first.value > 0 <= last.value and not re.search("[%°℃]", self._series.unit)
        way = "up" if step > 0 else "down"
        percent = sentence(self._language, f"percent {way}", value=_percent(abs(step), first.value)) if relative else ""
        words = {
            "a": self.label(first),
            "z": self.label(last),
            "value": self._difference(abs(step)),
            "percent": percent,
        }
        return self._fact(f"{form} {way}", "change", ends, step, **words)

    def _periods(self) -> Iterator[Told]:
        years = [int(point.when[:4]) for point in self._points]
        length = 10 if years[-1] - years[0] >= 20 else 1
        groups = defaultdict(list)
        for year, point in zip(years, self._points, strict=True):
            groups[year - year % length].append(point)
        periods = [(start, points) for start, points in groups.items() if len(points) > 1][-SMALL:]
        heads = sentence(self._language, "period head"), sentence(self._language, "mean head", name=self._name.bare)
        means: list[tuple[str, str, Fact]] = []
        for start, points in periods if len(periods) > 1 else ():
            ends = (points[0].when[:4], points[-1].when[:4])
            whole = length == 10 and ends == (str(start), str(start + 9))
            label = sentence(self._language, "decade", a=str(start)) if whole else "–".join(dict.fromkeys(ends))
            if length == 1 and len(points) < max(len(each) for _, each in periods) * 0.95:
                label = f"{self.label(points[0])} – {self.label(points[-1])}"
            mean = math.fsum(point.value for point in points) / len(points)
            amount = self._amount(mean, 1 if mean < 100 else 0)
            fact = self._fact("mean", "mean", points, mean, a=label, value=amount)
            means.append((label, amount, fact))
        for form, (label, amount, fact) in zip(("first mean", "last mean"), means[:1] + means[-1:], strict=False):
            text = sentence(
                self._language,
                form,
                name=self._name.text.replace("average ", ""),
                a=label,
                value=amount,
                the="the " * label.endswith("s"),
            )
            yield "periods", fact.model_copy(update={"text": text, "paragraph": fact.paragraph + 1})
        for label, amount, fact in means if len(means) > 2 else ():
            yield "periods", self._as_row(fact, label, {heads[0]: label, heads[1]: amount})

    def _ranking(self) -> Iterator[Told]:
        ranked = sorted(self._points, key=lambda point: -point.value)
        total = math.fsum(point.value for point in ranked)
        whole = self._view.adds_up and ranked[-1].value >= 0 < total
        top, second, bottom = ranked[0], ranked[1], ranked[-1]
        if whole:
            yield "total", self._fact("total", "sum", self._points, total, value=self._amount(total))
        for form, point in {"top": top, "second": second, "bottom": bottom}.items():
            tied = sum(other.value == point.value for other in ranked) > 1
            if form == "second" and (point is bottom or tied):
                continue
            words = {"a": self.label(point), "value": self._amount(point.value)}
            operation = {"top": "max", "bottom": "min"}.get(form)
            yield "extremes", self._fact(f"{form}{' tied' * tied}", operation, [point], point.value, **words)
            if whole and form == "top":
                cells, words["value"] = [top, *ranked[1:]], _percent(top.value, total)
                yield "total", self._fact("share", "share", cells, top.value / total * 100, **words)
        for point in ranked if 3 < len(ranked) <= SMALL else ():
            label, amount = self.label(point), self._amount(point.value)
            fact = self._fact("value", None, [point], at=self._at(point), a=amount)
            yield (
                "rows",
                self._as_row(fact, label, {self._view.key.name: label, self._name.head or self._series.name: amount}),
            )

    def _as_row(self, fact: Fact, label: str, texts: dict[str, str]) -> Fact:
        cells = [Cell(row=label, column=column, text=text) for column, text in texts.items()]
        return fact.model_copy(
            update={"id": fact_id(fact.id, length=TABLE_LENGTH), "cells": cells, "paragraph": fact.paragraph + 1}
        )

    def _fact(self, form: str, operation: Any, points: list[Point], result: float = 0, **words: str) -> Fact:
        table, anchor = self._view.table, self._view.anchor
        text = sentence(self._language, form, name=self._name.text, was=self._name.was, **words)
        cells = [
            cell(table, p.row, p.column) for p in (points if len(points) <= MOST_CELLS else [points[0], points[-1]])
        ]
        unit = "%" if operation == "share" else self._series.unit
        rows = sorted({table.rows[point.row].number for point in points})
        lines = f"row {rows[0]}" if len(rows) == 1 else f"rows {rows[0]}{' and ' if len(rows) == 2 else '–'}{rows[-1]}"
        return Fact(
            id=fact_id(table.source, table.title, text, length=TABLE_LENGTH),
            kind="derived",
            source=table.source,
            place=", ".join(filter(None, [table.place, "" if self._view.grouped else lines])),
            text=text,
            context=anchor.context,
            paragraph=-2 * self._view.number - 2,
            order=anchor.order,
            calculation=Calculation(operation=operation, cells=cells, value=round(result, 9), unit=unit)
            if operation
            else None,
        )

    def _text(self, point: Point) -> str:
        return self._view.table.rows[point.row].cells[point.column]

    def _at(self, point: Point) -> str:
        word = "for" if not point.when else "on" if len(point.when) >= len("2024-01-31") else "in"
        return self.label(point) if self._chinese else f"{word} {self.label(point)}"

    def _difference(self, value: float) -> str:
        if self._series.unit == "%":
            return sentence(self._language, "points", value=f"{value:,.{self._places}f}")
        return self._amount(value)

    def _amount(self, value: float, least_places: int = 0) -> str:
        """As precise as the cells are, and on their scale."""
        number = f"{value * (1 + 1e-12):,.{max(self._places, least_places)}f}"  # so that halves round up
        for size, word in _SCALES[self._language] if self._scaled else ():
            if abs(value) >= size:
                number = f"{value / size:,.3f}".rstrip("0").rstrip(".") + word
                break
        text = with_unit(number, self._series.unit or self._name.unit)
        return re.sub(r" (?=[^\x00-\xff])", "", text) if self._chinese else text


def _percent(part: float, whole: float) -> str:
    return f"{part / whole * 100:,.1f}".removesuffix(".0") + "%"
