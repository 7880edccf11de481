"""Charts and diagrams with a model. It points at cells and quantities; code reads their values."""

import asyncio
from itertools import pairwise
from typing import Any

from pydantic import BaseModel

from pressroom_agents.checks.figures import chart_faults, diagram_faults
from pressroom_agents.figures.charts import pointing, table_shape
from pressroom_agents.figures.charts.choice import Choice
from pressroom_agents.figures.charts.plotting import plot
from pressroom_agents.figures.diagram import MOST_NODES
from pressroom_agents.figures.drawing import drawn_chart, drawn_diagram
from pressroom_agents.language.words import count_words, language_of
from pressroom_agents.markdown.markup import strip_citations
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.work import TooThin, Work
from specs.errors import Blocked
from specs.fact import Table
from specs.figure import Chart, Diagram, Drawn, Edge, Mark
from specs.names import Language
from specs.section import ChartSpec, DiagramSpec
from specs.verdict import Problem

_FEWEST_WORDS = 8
_MOST_COLUMNS = 60
_MOST_NAMES = 30


class Translation(BaseModel):
    name: str
    text: str


class TableChart(BaseModel):
    title: str
    mark: Mark
    x: int
    columns: list[int]
    from_year: int | None = None
    to_year: int | None = None
    only: list[str] = []
    without: list[str] = []


class TranslatedTableChart(TableChart):
    """For a table that is not in the article's language."""

    y_title: str
    translations: list[Translation] = []


class ProseChart(BaseModel):
    title: str
    mark: Mark
    points: list[pointing.Pointer]
    translations: list[Translation] = []


class Chains(BaseModel):
    title: str
    chains: list[list[str]]
    missing: str = ""


async def chart(work: Work, spec: ChartSpec) -> Drawn:
    variables = await _variables(work, spec.goal)
    language: Language = variables["language"]
    output: type[TableChart | ProseChart]
    if spec.table:
        variables |= await asyncio.to_thread(_sample, spec.table, language)
        output = TranslatedTableChart if variables["foreign"] else TableChart
    else:
        variables |= {"table": None, "passages": await asyncio.to_thread(pointing.numbered, spec.facts)}
        if not variables["passages"]:
            raise Blocked(f"The sources state no numbers for the chart “{spec.goal}”. Add a source that does.")
        output = ProseChart

    def check(reply: TableChart | ProseChart) -> None:
        _refuse(chart_faults(_chart(reply, spec, language), spec, language))

    prompt = Prompt(__package__, "chart", variables, shrink="rows" if spec.table else "passages", reply_tokens=200)
    reply = await work.ask(prompt, output, check=check)
    return await asyncio.to_thread(lambda: drawn_chart(_chart(reply, spec, language), spec, language))


async def diagram(work: Work, spec: DiagramSpec) -> Drawn:
    variables, text = await _variables(work, spec.goal), await work.text(work.section)
    language, prose = variables["language"], strip_citations(text.markdown)
    if count_words(prose, "en") < _FEWEST_WORDS:
        raise TooThin(f"Name the parts and how they connect, so that this can be drawn: {spec.goal}")

    def check(reply: Chains) -> None:
        if (found := _diagram(reply)).edges:
            _refuse(diagram_faults(found, reply.title, text, f"{variables['heading']}. {spec.goal}", language))
        elif not reply.missing:
            raise ValueError("Give a chain of at least two labels, or say in `missing` what the text must add.")

    reply = await work.ask(
        Prompt(__package__, "diagram", {**variables, "text": prose}, reply_tokens=100), Chains, check=check
    )
    if not (found := _diagram(reply)).edges:
        raise TooThin(f"For the diagram ({spec.goal}), add to the text: {reply.missing}")
    return await asyncio.to_thread(drawn_diagram, found, reply.title.strip() or variables["heading"], language)


async def _variables(work: Work, goal: str) -> dict[str, Any]:
    plan = await work.plan()
    return {
        "language": plan.contract.language,
        "title": plan.title,
        "heading": (await work.spec(work.section)).heading or plan.title,
        "goal": goal,
        "rules": await work.rules(),
        "notes": [note.text for note in work.notes],
        "previous": await work.figure(work.light) if work.notes and work.has(work.light) else None,
    }


def _refuse(faults: list[Problem]) -> None:
    if faults:
        raise ValueError(" ".join(fault.note for fault in faults[:3]))


def _sample(table: Table, language: Language) -> dict[str, Any]:
    """The columns, the first and last rows, and the names in its text columns."""
    columns, rows = table.columns[:_MOST_COLUMNS], [row for _, row in table_shape.data_rows(table)]
    shown = rows if len(rows) <= 6 else [*rows[:3], rows[-1]]
    names = {
        n: list(dict.fromkeys(row.cells[n][:40] for row in rows))[:_MOST_NAMES]
        for n, column in enumerate(columns)
        if column.kind == "text"
        and len(shown) < len(rows)
        and n in (table.label, table_shape.second_key(table, table.label, []))
    }
    words = [*(column.name for column in columns), *(row.cells[table.label] for row in shown)]
    return {
        "table": table,
        "columns": columns,
        "rows": [[cell[:40] for cell in row.cells[:_MOST_COLUMNS]] for row in shown],
        "names": names,
        "foreign": language_of(" ".join(words)) != language,
    }


def _chart(reply: TableChart | ProseChart, spec: ChartSpec, language: Language) -> Chart:
    title = " ".join(reply.title.split())
    if isinstance(reply, ProseChart):
        found = pointing.chart_of(reply.points, spec.facts, reply.mark, title, language)
    else:
        assert spec.table
        found = plot(spec.table, _choice(reply, spec.table, title), language)
    if not isinstance(reply, TranslatedTableChart | ProseChart):
        return found
    return pointing.in_translation(
        found, {each.name: each.text for each in reply.translations}, getattr(reply, "y_title", ""), language
    )


def _choice(reply: TableChart, table: Table, title: str) -> Choice:
    if not 0 <= reply.x < len(table.columns):
        raise ValueError(f"`x` must be a column's number, from 0 to {len(table.columns) - 1}.")
    numeric = table_shape.value_columns(table, reply.x)
    if not reply.columns or set(reply.columns) - set(numeric):
        raise ValueError(f"With x = {reply.x}, `columns` must be one or more of {numeric[:_MOST_COLUMNS]}.")
    columns, years = list(dict.fromkeys(reply.columns)), (reply.from_year, reply.to_year)
    return Choice(reply.x, columns, reply.mark, title, years, reply.only, reply.without)


def _diagram(reply: Chains) -> Diagram:
    """A step in square brackets, between two others, is the label of the arrow that joins them."""
    edges: dict[Edge, None] = {}
    for chain in reply.chains:
        steps = [" ".join(step.split()) for step in chain if step.strip()]
        boxes = [n for n, step in enumerate(steps) if step[0] + step[-1] != "[]" or n in (0, len(steps) - 1)]
        for a, b in pairwise(boxes):
            edges[Edge(start=steps[a], end=steps[b], label=steps[a + 1][1:-1] if b > a + 1 else "")] = None
    nodes = list(dict.fromkeys(name for edge in edges for name in (edge.start, edge.end)))
    if len(nodes) > MOST_NODES or len(edges) > 2 * MOST_NODES:
        raise ValueError(f"Use at most {MOST_NODES} boxes and {2 * MOST_NODES} arrows.")
    return Diagram(nodes=nodes, edges=list(edges))
