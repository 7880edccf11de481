"""A figure worked out from cells, as a fact in the language of its table."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Literal

from pressroom_agents.language.words import language_of
from pressroom_agents.sources.ids import TABLE_LENGTH, fact_id
from pressroom_agents.sources.tabular.amounts import decimals, with_unit
from pressroom_agents.sources.tabular.series import Point, Series
from pressroom_agents.sources.tabular.tables import cell, shown, subject
from specs.fact import Calculation, Fact, Table

MOST_CELLS = 120  # a calculation over more keeps its first and last; its value is still that of them all
_SENTENCES = {  # English, Chinese
    "change": (
        "{name} {moved} from {first} {start} to {last} {end}, a change of {value}.",
        "{name}從{start}的{first}{moved}{end}的{last}，相差{value}。",
    ),
    "percent_change": ("{name} {moved} by {value} from {a} to {z}.", "{name}從{a}到{z}{moved}{value}。"),
    "level": ("{name} was {first} both {start} and {end}.", "{name}在{start}與{end}都是{first}。"),
    "max": ("{name} was highest {where}, at {value}.", "{name}以{where}最高，為{value}。"),
    "min": ("{name} was lowest {where}, at {value}.", "{name}以{where}最低，為{value}。"),
    "mean": ("{name} averaged {value} {where}.", "{where}的{name}平均為{value}。"),
    "sum": ("{name} adds up to {value} {where}.", "{where}的{name}合計{value}。"),
    "share": ("{where} accounts for {value} of total {name}.", "{where}占{name}合計的{value}。"),
}
_SCALES = (
    (10**12, "T", "兆"),
    (10**9, "B", ""),
    (10**8, "", "億"),
    (10**6, "M", ""),
    (10**4, "", "萬"),
    (10**3, "K", ""),
)
_SCALED = re.compile(r"\d ?(?:[kKMBmb]n?\b|[mbt]r?illion|thousand|[千百萬億兆])")


class Wording:
    def __init__(self, table: Table) -> None:
        self._table = table
        labels = [row.cells[table.label] for row in table.rows[:20]]
        self._chinese = language_of(" ".join([*(column.name for column in table.columns), *labels])) == "zh-TW"

    def change(self, series: Series) -> Fact:
        first, last = ends = [series.points[0], series.points[-1]]
        value = float(Decimal(str(last.value)) - Decimal(str(first.value)))
        unit = self._either("percentage points", "個百分點") if series.unit == "%" else series.unit
        moved = self._either("rose", "增至") if value > 0 else self._either("fell", "降至")
        words = {"first": self._shown(series, first), "last": self._shown(series, last), "moved": moved}
        words |= {"start": self._at(first), "end": self._at(last), "value": self._amount(abs(value), series, unit)}
        return self._fact("change", series, ends, value, unit, words, sentence="change" if value else "level")

    def percent_change(self, series: Series) -> Fact:
        first, last = ends = [series.points[0], series.points[-1]]
        value = (last.value - first.value) / first.value * 100
        moved = self._either("rose", "增加") if value >= 0 else self._either("fell", "減少")
        words = {"moved": moved, "a": self._label(first), "z": self._label(last), "value": _percent(abs(value))}
        return self._fact("percent_change", series, ends, value, "%", words)

    def extreme(self, series: Series, which: Literal["min", "max"]) -> Fact:
        value = (max if which == "max" else min)(point.value for point in series.points)
        tied = [point for point in series.points if point.value == value]
        where = self._either(" and ", "、").join(map(self._at, tied[:3])) + self._either(" among others", "等") * (
            len(tied) > 3
        )
        return self._fact(
            which, series, tied, value, series.unit, {"where": where, "value": self._shown(series, tied[0])}
        )

    def mean(self, series: Series, period: str = "") -> Fact:
        """`period` is "1960s" or "1960" if the series covers the whole of it."""
        value = math.fsum(point.value for point in series.points) / len(series.points)
        whole = self._either(
            f"in {'the ' * period.endswith('s')}{period}", f"{period[:4]}年{'代' * period.endswith('s')}"
        )
        words = {"where": whole if period else self._over(series), "value": self._amount(value, series, series.unit, 1)}
        return self._fact("mean", series, series.points, value, series.unit, words)

    def sum(self, series: Series) -> Fact:
        value = math.fsum(point.value for point in series.points)
        words = {"where": self._over(series), "value": self._amount(value, series, series.unit)}
        return self._fact("sum", series, series.points, value, series.unit, words)

    def share(self, series: Series, part: Point, total: float) -> Fact:
        """Its first cell is the part; all its cells together are the whole."""
        value = part.value / total * 100
        points = [part, *(point for point in series.points if point is not part)]
        return self._fact("share", series, points, value, "%", {"where": part.label, "value": _percent(value)})

    def _fact(
        self,
        operation: Any,
        series: Series,
        points: list[Point],
        value: float,
        unit: str,
        words: dict[str, str],
        sentence: str = "",
    ) -> Fact:
        table = self._table
        text = _SENTENCES[sentence or operation][self._chinese].format(name=series.name, **words)
        rows = sorted({table.rows[point.row].number for point in points})
        place = f"row {rows[0]}" if len(rows) == 1 else f"rows {rows[0]}{' and ' if len(rows) == 2 else '–'}{rows[-1]}"
        kept = points if len(points) <= MOST_CELLS else [points[0], points[-1]]
        cells = [cell(table, point.row, point.column) for point in kept]
        return Fact(
            id=fact_id(table.source, subject(table), text, length=TABLE_LENGTH),
            kind="derived",
            source=table.source,
            place=", ".join(filter(None, [table.place, place])),
            text=text,
            context=" ".join(filter(None, [subject(table), table.columns[points[0].column].description])),
            calculation=Calculation(operation=operation, cells=cells, value=value, unit=unit),
        )

    def _either(self, english: str, chinese: str) -> str:
        return chinese if self._chinese else english

    def _label(self, point: Point) -> str:
        return point.label + "年" * (self._chinese and point.label.isdigit() and bool(point.when))

    def _at(self, point: Point) -> str:
        word = "for" if not point.when else "on" if len(point.when) >= len("2024-01-31") else "in"
        return self._either(f"{word} {point.label}", self._label(point))

    def _over(self, series: Series) -> str:
        if series.kind != "time":
            return self._either(f"across the {len(series.points):,} rows", f"{len(series.points):,}個項目")
        first, last = self._label(series.points[0]), self._label(series.points[-1])
        return self._either(f"from {first} to {last}", f"{first}至{last}")

    def _text(self, point: Point) -> str:
        return self._table.rows[point.row].cells[point.column]

    def _shown(self, series: Series, point: Point) -> str:
        """The cell as it stands, unless it goes on in words."""
        text = self._text(point)
        return shown(text, series.unit) if text.count(" ") < 2 else self._amount(point.value, series, series.unit)

    def _amount(self, value: float, series: Series, unit: str, least_places: int = 0) -> str:
        """As precise as the cells are, and on their scale."""
        sample = series.points[:50] + series.points[-1:]
        places, word = max(least_places, *(decimals(self._text(point)) for point in sample)), ""
        if any(_SCALED.search(self._text(point)) and abs(point.value) >= 1000 for point in sample):
            for size, english, chinese in _SCALES:
                if abs(value) >= size and (word := self._either(english, chinese)):
                    value, places = value / size, 2
                    break
        number = _rounded(value, min(places, 6))
        return with_unit((number.rstrip("0").rstrip(".") if word else number) + word, unit)


def _rounded(value: float, places: int) -> str:
    """Halves round up, as people do it, and a small figure keeps a digit that is not zero."""
    exact = Decimal(f"{value:.15g}")
    places = max(places, -exact.adjusted()) if abs(value) > 1e-9 else places
    return f"{exact.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places):,.{places}f}"


def _percent(value: float) -> str:
    return _rounded(value, 1).removesuffix(".0") + "%"
