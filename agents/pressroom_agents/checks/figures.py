"""A chart or a diagram against its spec and its section, by code that has no part in drawing it."""

import io
import re
from collections.abc import Iterator

from pressroom_agents.checks.language import label_fault
from pressroom_agents.checks.numbers import check_label
from pressroom_agents.checks.plotted import Fault, against_facts, against_points, against_table, without_names
from pressroom_agents.language.numbers.quantities import find_quantities
from pressroom_agents.language.words import fold
from pressroom_agents.markdown.markup import statements, strip_citations
from pressroom_agents.sources.tabular.tables import row_fact
from specs.article import PlacedFigure, Section
from specs.brief import digest
from specs.contract import Contract
from specs.fact import Fact
from specs.figure import Chart, Diagram, Figure
from specs.lights import figure_index
from specs.names import Language
from specs.section import ChartSpec, DiagramSpec
from specs.text import Text
from specs.verdict import Problem

_STEP_NUMBER = re.compile(r"^\d\d?[.)、] ?(?!\d)")
_DATE_END = re.compile(r"(?:(?<=\d{4})|(?<=[年月日]))(?:: |：)")
_MOST = 5  # of one figure: a shifted column would otherwise be a problem a row


def check_figure(placed: PlacedFigure, section: Section, contract: Contract, image: bytes) -> list[Problem]:
    figure, language, index = placed.figure, contract.language, figure_index(placed.light)
    spec = section.spec.figures[index] if section.spec and index < len(section.spec.figures) else None
    found = _problems(_presentation(figure, image))
    if isinstance(spec, ChartSpec) and figure.chart:
        found += chart_faults(figure.chart, spec, language) + _problems(_chart_words(figure, figure.chart, language))
    elif isinstance(spec, DiagramSpec) and figure.diagram:
        text, given = section.text or Text(markdown=""), f"{section.heading}. {spec.goal}"
        found += diagram_faults(figure.diagram, figure.caption, text, given, language)
        rest = without_names(figure.alt, [figure.caption[:-1], *_labels(figure.diagram)])
        found += _problems(_label(rest, [], language))
    else:
        found += _problems(
            iter([Fault(figure.caption, "This is not the kind of figure that the section's spec asks for.")])
        )
    return [problem.model_copy(update={"light": placed.light}) for problem in found]


def chart_faults(chart: Chart, spec: ChartSpec, language: Language) -> list[Problem]:
    values = against_table(chart, spec.table) if spec.table else against_facts(chart, spec.facts)
    return _problems(values) + _problems(_axes(chart)) + _problems(_titles(chart, spec, language))


def diagram_faults(diagram: Diagram, title: str, text: Text, given: str, language: Language) -> list[Problem]:
    """`given` is the section's heading and the figure's goal, which the title may repeat."""
    return _problems(_diagram(diagram, title, text, given, language))


def _problems(faults: Iterator[Fault]) -> list[Problem]:
    return [
        Problem(kind="figure", quote=fault.quote, reason=fault.reason, source_says=fault.source_says)
        for fault, _ in zip(faults, range(_MOST), strict=False)
    ]


def _presentation(figure: Figure, image: bytes) -> Iterator[Fault]:
    from PIL import Image

    if not figure.alt.strip() or not figure.caption.strip():
        yield Fault(figure.caption, "A figure needs both a caption and alt text.")
    try:
        with Image.open(io.BytesIO(image), formats=["PNG"]) as opened:
            blank = opened.getcolors(1) is not None
    except (OSError, SyntaxError, Image.DecompressionBombError):
        yield Fault(figure.caption, "The image cannot be read as a PNG.")
        return
    if blank or digest(image) != figure.image:
        yield Fault(
            figure.caption, "The image is blank." if blank else "The image is not the one that the figure names."
        )


def _axes(chart: Chart) -> Iterator[Fault]:
    shown, units = chart.translated(), {point.unit for point in chart.points}
    if not chart.points or not all(text.strip() for text in (chart.title, chart.x_title, chart.y_title)):
        yield Fault(chart.title, "A chart needs values, a title, and a title for each axis.")
    if len({(point.series, point.label) for point in shown.points}) < len(chart.points):
        yield Fault(chart.title, "Two values share a series and a label, so one would hide the other.")
    if hidden := {point.label for point in chart.points} - set(chart.axis):
        yield Fault(min(hidden), "This label is not on the axis, so its value is not drawn.")
    if any(
        len({point.unit for point in points}) > 1
        for points in (chart.series.values() if chart.panels else [chart.points])
    ):
        yield Fault(chart.y_title, "Values in different units share one axis.")
    elif not chart.panels and not all(unit in chart.y_title for unit in units):
        yield Fault(chart.y_title, f"The axis does not give the unit, {units.pop()}.")


def _titles(chart: Chart, spec: ChartSpec, language: Language) -> Iterator[Fault]:
    names, facts = [*chart.axis, *{point.unit for point in chart.points}], [*spec.facts, _fact(spec.goal)]
    if table := spec.table:
        about = [table.title, *(text for column in table.columns for text in (column.name, column.description))]
        names += [*chart.series, *about, *(text.replace("_", " ") for text in about)]
        facts += [_fact(text) for text in about if text]
        named = {point.row for point in chart.points if point.label in chart.title}
        named |= {point.row for points in chart.series.values() for point in (*points[:12], points[-1])}
        facts += [row_fact(table, row) for row in range(len(table.rows)) if row in named]
    else:
        facts += [_fact(fact.context) for fact in spec.facts if fact.context]
    for text in dict.fromkeys([chart.title, chart.x_title, chart.y_title, *([] if spec.table else chart.series)]):
        own = without_names(text, names)
        if any(quantity.kind == "amount" for quantity in find_quantities(own)):
            own = without_names(text, (name for name in names if not name.isdecimal()))  # its year is part of the claim
        yield from _label(text, facts, language, own)
    for name, text in chart.translations.items():
        yield from _label(text, [_fact(name)], language)


def _chart_words(figure: Figure, chart: Chart, language: Language) -> Iterator[Fault]:
    if chart.note not in figure.caption:
        yield Fault(figure.caption, "The caption does not say that rows were left out.")
    for text in (figure.caption, figure.alt):
        yield from against_points(text, chart.translated())
        if reason := label_fault(without_names(text, [*chart.axis, *chart.series, chart.title]), language):
            yield Fault(text, reason)


def _diagram(diagram: Diagram, title: str, text: Text, given: str, language: Language) -> Iterator[Fault]:
    ends = {name for edge in diagram.edges for name in (edge.start, edge.end)}
    if len(diagram.nodes) < 2 or sorted(ends) != sorted(diagram.nodes):
        yield Fault(title, "A diagram needs two or more boxes with different labels, each joined to another.")
    prose = fold(" ".join(strip_citations(text.markdown).split()))
    facts = [_fact(statement.text, n) for n, statement in enumerate(statements(text.markdown))]
    for label in _labels(diagram):
        if fold(label) not in prose:
            # A step's own number and a timeline's date stand apart from the words after them.
            for part in _DATE_END.split(_STEP_NUMBER.sub("", label), maxsplit=1):
                yield from _label(label, facts, language, part) if fold(part) not in prose else ()
    yield from _label(
        title, [*facts, _fact(given)], language, without_names(title, [*diagram.nodes, *given.split(". ", 1)])
    )


def _labels(diagram: Diagram) -> list[str]:
    return [*diagram.nodes, *(edge.label for edge in diagram.edges if edge.label)]


def _label(label: str, facts: list[Fact], language: Language, own: str | None = None) -> Iterator[Fault]:
    """`own` is the label less the names that it takes from the source, which are right as they stand."""
    own = label if own is None else own
    for problem in check_label(own, facts):
        yield Fault(label, f"“{problem.quote}”: {problem.reason}", problem.source_says)
    if reason := label_fault(own, language, (fact.text for fact in facts)):
        yield Fault(label, reason)


def _fact(text: str, order: int = 0) -> Fact:
    return Fact(id=digest(text.encode())[:8], source="figure", place="", text=text, order=order, paragraph=order)
