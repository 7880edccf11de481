"""Charts and diagrams with no model: code chooses, from the goal, the notes and the shape of the material."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import TypeVar

from pressroom_agents.figures.drawing import drawn_chart, drawn_diagram
from pressroom_agents.language.figure_words import say
from pressroom_agents.language.words import terms
from pressroom_agents.markdown.markup import citations
from pressroom_agents.quote.charts.goal import choose, named
from pressroom_agents.quote.charts.plotting import plot
from pressroom_agents.quote.charts.selection import NothingToPlot, matching, within
from pressroom_agents.quote.charts.table_cells import lay_out
from pressroom_agents.quote.charts.table_shape import value_columns
from pressroom_agents.quote.charts.titles import asked_title
from pressroom_agents.quote.diagram_shapes import Shape, shapes_of_facts, shapes_of_text
from pressroom_agents.quote.figure_notes import Change, read_note
from pressroom_agents.quote.instruction import chart_mark
from pressroom_agents.runtime.work import TooThin, Work
from pressroom_agents.sources.tabular.prose_tables import ProseTable, stated_tables
from specs.errors import Blocked
from specs.fact import Table
from specs.figure import Chart, Diagram, Drawn, Edge, Mark
from specs.names import Language
from specs.section import ChartSpec, DiagramSpec
from specs.state import Note
from specs.text import Text

T = TypeVar("T")
_HISTORY = frozenset(terms("timeline history 時間 沿革 歷史"))


def understands(note: str) -> bool:
    """A bar or line chart, a range of years, focus on X, drop X, redraw."""
    return read_note(note) is not None


async def chart(work: Work, spec: ChartSpec) -> Drawn:
    contract = (await work.plan()).contract
    language, rules = contract.language, await work.standing_rules(contract)
    ruled = next((mark for rule in reversed(rules) if (mark := chart_mark(rule.text))), None)

    def draw(change: Change) -> Drawn:
        return drawn_chart(_chart(spec, change, ruled, language), spec, language)

    return await asyncio.to_thread(_following, work.notes, draw)


async def diagram(work: Work, spec: DiagramSpec) -> Drawn:
    plan, text = await work.plan(), await work.text(work.section)
    heading, language = (await work.spec(work.section)).heading or plan.title, plan.contract.language

    def draw(change: Change) -> Drawn:
        shape = _shape(text, f"{heading} {spec.goal}", change)
        title = shape.diagram.nodes[0] if shape.kind == "tree" else say(language, shape.kind, heading)
        return drawn_diagram(_pruned(shape, change), title, language)

    return await asyncio.to_thread(_following, work.notes, draw)


def _following(notes: Sequence[Note], draw: Callable[[Change], T]) -> T:
    """Draws as all the notes ask. Earlier ones give way where nothing would be left, and the latest never does."""
    changes = [change for note in notes if (change := read_note(note.text))] or [Change()]
    while True:
        try:
            return draw(reduce(Change.then, changes))
        except NothingToPlot as error:
            if len(changes) == 1:
                raise Blocked(
                    f"The figure cannot be drawn as asked. {error} Send another note, or set PRESSROOM_MODEL."
                ) from error
            changes = changes[1:]


def _chart(spec: ChartSpec, change: Change, ruled: Mark | None, language: Language) -> Chart:
    """A note comes before the brief, and the brief before a rule."""
    if spec.table:
        return _of_table(spec.table, spec.goal, change, ruled, language)
    table, facts = _closest(stated_tables(spec.facts), spec.goal)
    found = _of_table(table, spec.goal, change, ruled, language)
    points = [p.model_copy(update={"fact": facts[p.row or 0].id, "row": None, "column": None}) for p in found.points]
    return found.model_copy(update={"points": points, "left_out": []})


def _closest(tables: list[ProseTable], goal: str) -> ProseTable:
    if not tables:
        raise NothingToPlot("The sources list no like numbers for it.")
    said = set(terms(goal))
    return max(tables, key=lambda each: (len(said & set(terms(" ".join(f.text for f in each.facts)))), len(each.facts)))


def _of_table(table: Table, goal: str, change: Change, ruled: Mark | None, language: Language) -> Chart:
    choice = choose(table, goal)
    if ruled == "line" and table.columns[choice.x].kind == "text":
        ruled = None  # a line between categories would show a trend that is not there
    # A note may name a column that the goal did not.
    others = [n for n in value_columns(table, choice.x) if n not in choice.columns]
    added = [others[n] for n in named([table.columns[n].name for n in others], " ".join(change.keep))]
    # A line through categories would show a course that they do not have.
    suited = ruled if ruled != "line" or lay_out(table, choice.x, choice.columns).ordered else None
    choice = replace(
        choice, columns=[*choice.columns, *added], mark=change.mark or choice.mark or suited, drop=change.drop
    )
    changed = replace(
        choice, years=change.years if any(change.years) else choice.years, keep=change.keep or choice.keep
    )
    if not (any(change.years) or change.keep):
        changed = replace(changed, title=asked_title(goal, language))
    try:
        found = plot(table, changed, language)
        if len(found.points) > 1:
            return found
    except NothingToPlot:
        pass
    # The years and names in a goal were not always meant as a selection. Those in a note were.
    return plot(table, replace(choice, years=change.years, keep=change.keep), language)


def _shape(text: Text, goal: str, change: Change) -> Shape:
    cited = {citation.id for citation in citations(text.markdown)}
    written = set(terms(text.markdown))
    quoted = [fact for fact in text.facts if fact.id in cited and set(terms(fact.text)) <= written]
    shapes = shapes_of_text(text.markdown, goal) + shapes_of_facts(quoted)
    if not shapes:
        raise TooThin(
            "Add at least three steps in order, three dated events, or a list of three parts, for the diagram."
        )
    wanted = "timeline" if any(change.years) or _HISTORY & set(terms(goal)) else ""
    said = set(terms(" ".join(change.keep) or goal))

    def fit(shape: Shape) -> tuple[bool, int]:
        return shape.kind == wanted, len(said & set(terms(" ".join(shape.diagram.nodes)))) + 2 * (shape.kind == "steps")

    return max(shapes, key=fit)


def _pruned(shape: Shape, change: Change) -> Diagram:
    if change.mark:
        raise NothingToPlot("A diagram has no values to draw as bars or a line.")
    root, nodes = (
        (shape.diagram.nodes[:1], shape.diagram.nodes[1:]) if shape.kind == "tree" else ([], shape.diagram.nodes)
    )
    kept = {name for topic in change.keep for name in (nodes if matching(topic, root) else matching(topic, nodes))}
    dropped = {name for topic in change.drop for name in matching(topic, nodes)}
    nodes = [n for n in nodes if (n in kept or not change.keep) and n not in dropped and within(change.years, n)]
    if len(nodes) < 2:
        raise NothingToPlot("Fewer than two of its boxes would be left.")
    links = [(root[0], leaf) for leaf in nodes] if root else pairwise(nodes)
    return Diagram(nodes=root + nodes, edges=[Edge(start=start, end=end) for start, end in links])
