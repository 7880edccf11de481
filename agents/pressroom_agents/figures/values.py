"""A chart's values in writing: on the chart, in its caption, and as the CSV beside it."""

import csv
import io
import re
from decimal import Decimal

from pressroom_agents.sources.tabular.amounts import with_unit
from specs.figure import Chart
from specs.names import Language

_SCALES: dict[Language, tuple[tuple[int, str], ...]] = {
    "en": ((12, "T"), (9, "B"), (6, "M")),
    "zh-TW": ((12, "兆"), (8, "億"), (4, "萬")),
}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def _exact(value: float) -> Decimal:
    return Decimal(f"{value + 0.0:.15g}").normalize()


def decimals(value: float) -> int:
    return max(0, -int(_exact(value).as_tuple().exponent))


def number(value: float, language: Language, places: int = 0, scale_of: float | None = None) -> str:
    """The value in full, or with a scale word where that loses no digit: 4.5M, 450萬.

    `places` pads with zeros and `scale_of` picks the scale word, so that the numbers of one chart match.
    """
    exact = _exact(value)
    for power, word in _SCALES[language]:
        if value and abs(scale_of or value) >= 10 ** max(power, 5):
            scaled = exact.scaleb(-power).normalize()
            if decimals(float(scaled)) <= 2:
                return f"{scaled:,f}{word}".replace("-", "−")
    return f"{exact:,.{max(places, decimals(value))}f}".replace("-", "−")


def in_words(value: float, unit: str, language: Language) -> str:
    """With its unit, which may hold a scale word of its own: $12.8M, 41億元."""
    scaled = re.search(r"[$€£¥] ?[kKMBmb]|illion|thousand|[千萬億兆]", unit)
    text = with_unit(number(value, language, scale_of=1 if scaled else None).replace("−", "-"), unit)
    return re.sub(r"^-", "−", text.replace(" ", "", 1) if unit[:1] >= "\u2e80" else text)


def titled(name: str, unit: str, language: Language) -> str:
    """A name with its unit, unless it says so already."""
    if not unit or re.search(rf"(?<![A-Za-z]){re.escape(unit)}(?![A-Za-z])(?:[)）]|$)", name):
        return name
    return f"{name} ({unit})" if language == "en" else f"{name}（{unit}）"


def values_csv(chart: Chart) -> bytes:
    """A row a label and a column a series. The byte order mark is how Excel knows UTF-8."""
    chart = chart.translated()
    series = chart.series
    values = {(point.series, point.label): f"{_exact(point.value):f}" for point in chart.points}
    out = io.StringIO()
    writer = csv.writer(out)
    headings = [titled(name, points[0].unit, "en") for name, points in series.items()]
    writer.writerow(map(_inert, [chart.x_title, *headings]))
    writer.writerows([_inert(label), *(values.get((name, label), "") for name in series)] for label in chart.axis)
    return out.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return "'" + text if _FORMULA.match(text) else text
