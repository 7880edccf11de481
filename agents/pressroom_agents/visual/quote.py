"""Charts and diagrams with no model: code chooses, from the goal, the notes and the shape of the material."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import TypeVar

from pressroom_agents.render.figures.diagram_shapes import Shape, shapes_of_facts, shapes_of_text
from pressroom_agents.render.markup import citations
from pressroom_agents.runtime.instruction import Mark, chart_mark
from pressroom_agents.runtime.work import Drawn, TooThin, Work
from pressroom_agents.sources.tabular.prose_tables import ProseTable, stated_tables
from pressroom_agents.sources.words import terms
from pressroom_agents.visual.charts.choice import choose, named
from pressroom_agents.visual.charts.plotting import plot
from pressroom_agents.visual.charts.selection import NothingToPlot, matching, within
from pressroom_agents.visual.charts.table_shape import value_columns
from pressroom_agents.visual.charts.titles import asked_title
from pressroom_agents.visual.drawing import drawn_chart, drawn_diagram
from pressroom_agents.visual.figure_words import say
from pressroom_agents.visual.wishes import Wish, read_note
from specs.errors import Blocked
from specs.fact import Table
from specs.figure import Chart, Diagram, Edge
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

    def draw(wish: Wish) -> Drawn:
        return drawn_chart(_chart(spec, wish, ruled, language), spec, language)

    return await asyncio.to_thread(_following, work.notes, draw)


async def diagram(work: Work, spec: DiagramSpec) -> Drawn:
    plan, text = await work.plan(), await work.text(work.section)
    heading, language = (await work.spec(work.section)).heading or plan.title, plan.contract.language

    def draw(wish: Wish) -> Drawn:
        shape = _shape(text, f"{heading} {spec.goal}", wish)
        title = shape.diagram.nodes[0] if shape.kind == "tree" else say(language, shape.kind, heading)
        return drawn_diagram(_pruned(shape, wish), title, language)

    return await asyncio.to_thread(_following, work.notes, draw)


def _following(notes: Sequence[Note], draw: Callable[[Wish], T]) -> T:
    """Draws as all the notes ask. Earlier ones give way where nothing would be left, and the latest never does."""
    wishes = [wish for note in notes if (wish := read_note(note.text))] or [Wish()]
    while True:
        try:
            return draw(reduce(Wish.then, wishes))
        except NothingToPlot as error:
            if len(wishes) == 1:
                raise Blocked(
                    f"The figure cannot be drawn as asked. {error} Send another note, or set PRESSROOM_MODEL."
                ) from error
            wishes = wishes[1:]


def _chart(spec: ChartSpec, wish: Wish, ruled: Mark | None, language: Language) -> Chart:
    """A note comes before the brief, and the brief before a rule."""
    if spec.table:
        return _of_table(spec.table, spec.goal, wish, ruled, language)
    table, facts = _closest(stated_tables(spec.facts), spec.goal)
    found = _of_table(table, spec.goal, wish, ruled, language)
    points = [p.model_copy(update={"fact": facts[p.row or 0].id, "row": None, "column": None}) for p in found.points]
    return found.model_copy(update={"points": points, "left_out": []})


def _closest(tables: list[ProseTable], goal: str) -> ProseTable:
    if not tables:
        raise NothingToPlot("The sources list no like numbers for it.")
    said = set(terms(goal))
    return max(tables, key=lambda each: (len(said & set(terms(" ".join(f.text for f in each.facts)))), len(each.facts)))


def _of_table(table: Table, goal: str, wish: Wish, ruled: Mark | None, language: Language) -> Chart:
    choice = choose(table, goal)
    # A note may name a column that the goal did not.
    others = [n for n in value_columns(table, choice.x) if n not in choice.columns]
    added = [others[n] for n in named([table.columns[n].name for n in others], " ".join(wish.keep))]
    choice = replace(choice, columns=[*choice.columns, *added], mark=wish.mark or choice.mark or ruled, drop=wish.drop)
    wished = replace(choice, years=wish.years if any(wish.years) else choice.years, keep=wish.keep or choice.keep)
    if not (any(wish.years) or wish.keep):
        wished = replace(wished, title=asked_title(goal, language))
    try:
        found = plot(table, wished, language)
        if len(found.points) > 1:
            return found
    except NothingToPlot:
        pass
    # The years and names in a goal were not always meant as a selection. Those in a note were.
    return plot(table, replace(choice, years=wish.years, keep=wish.keep), language)


def _shape(text: Text, goal: str, wish: Wish) -> Shape:
    cited = {citation.id for citation in citations(text.markdown)}
    written = set(terms(text.markdown))
    quoted = [fact for fact in text.facts if fact.id in cited and set(terms(fact.text)) <= written]
    shapes = shapes_of_text(text.markdown, goal) + shapes_of_facts(quoted)
    if not shapes:
        raise TooThin(
            "Add at least three steps in order, three dated events, or a list of three parts, for the diagram."
        )
    wanted = "timeline" if any(wish.years) or _HISTORY & set(terms(goal)) else ""
    said = set(terms(" ".join(wish.keep) or goal))

    def fit(shape: Shape) -> tuple[bool, int]:
        return shape.kind == wanted, len(said & set(terms(" ".join(shape.diagram.nodes)))) + 2 * (shape.kind == "steps")

    return max(shapes, key=fit)


def _pruned(shape: Shape, wish: Wish) -> Diagram:
    if wish.mark:
        raise NothingToPlot("A diagram has no values to draw as bars or a line.")
    root, nodes = (
        (shape.diagram.nodes[:1], shape.diagram.nodes[1:]) if shape.kind == "tree" else ([], shape.diagram.nodes)
    )
    kept = {name for topic in wish.keep for name in (nodes if matching(topic, root) else matching(topic, nodes))}
    dropped = {name for topic in wish.drop for name in matching(topic, nodes)}
    nodes = [n for n in nodes if (n in kept or not wish.keep) and n not in dropped and within(wish.years, n)]
    if len(nodes) < 2:
        raise NothingToPlot("Fewer than two of its boxes would be left.")
    links = [(root[0], leaf) for leaf in nodes] if root else pairwise(nodes)
    return Diagram(nodes=root + nodes, edges=[Edge(start=start, end=end) for start, end in links])
