"""Puts each figure in the section that it belongs to."""

from pressroom_agents.planner.quote.material import Material, Part
from pressroom_agents.planner.quote.phrasing import heading_for
from pressroom_agents.planner.quote.request import FigureAsk
from pressroom_agents.planner.quote.views import View
from pressroom_agents.render.diagram_shapes import diagram_facts
from pressroom_agents.runtime.quoting.notices import say
from pressroom_agents.runtime.quoting.relevance import terms_of
from pressroom_agents.sources.prose_tables import stated_tables
from pressroom_agents.sources.tables import subject
from specs import limits
from specs.fact import Fact
from specs.section import ChartSpec, DiagramSpec

_MOST_UNASKED = 4


def place_figures(material: Material, parts: list[Part]) -> list[str]:
    """Returns why each figure that was asked for and cannot be made cannot."""
    if material.request.no_figures and not material.request.figures:
        return []
    unmet, drawn = [], list[View]()
    for ask in material.request.figures:
        made = _diagram(material, parts, ask) if ask.kind == "diagram" else _chart(material, parts, ask, drawn)
        if not made:
            unmet.append(say(material.language, f"no {ask.kind}", ask.of or ask.words))
    if not any(ask.kind == "chart" and ask.of for ask in material.request.figures):
        for part in parts:
            view = next((v for v in part.views if _is_chartable(v, 3) and not _is_drawn(v, drawn)), None)
            if view and not part.figures and len(drawn) < _MOST_UNASKED:
                _draw(material, part, view, FigureAsk("chart", "", ""), drawn)
    return unmet


def _chart(material: Material, parts: list[Part], ask: FigureAsk, drawn: list[View]) -> bool:
    held = [view for part in parts for view in part.views]
    found = list(material.views_for(ask.of)) if material.topic(ask.of).concepts else held or material.views
    tables = {id(view.table) for view in found}
    views = [view for view in [*found, *(v for v in material.views if id(v.table) in tables)] if _is_chartable(view, 2)]
    if not views:
        return _prose_chart(material, parts, ask)
    if view := next((view for view in views if not _is_drawn(view, drawn)), None):
        holders = [part for part in parts if any(each.table is view.table for each in part.views)]
        told = [p for p in holders if any(f.paragraph < 0 and f.source == view.table.source for f in p.facts)]
        part = max(told or holders, key=lambda p: (view in p.views, not p.figures), default=None)
        part = part or _home(material, parts, ask.of)
        if not holders:
            part.facts += [fact for aspect, fact in material.tell(view) if aspect in ("change", "extremes")]
        _draw(material, part, view, ask, drawn)
    return True


def _draw(material: Material, part: Part, view: View, ask: FigureAsk, drawn: list[View]) -> None:
    assert view.series
    shows = ask.of or (subject(view.table) if view.runs_across else heading_for(view, material.language))
    goal = shows if view.runs_across else f"{shows} ({view.series.name}; {view.key.name})"
    marks = [mark for mark in ("bar chart", "line chart", "長條圖", "折線圖") if mark in ask.words.lower()]
    part.figures.append(ChartSpec(goal=" — ".join([goal, *marks[: len(marks) == 1]]), table=view.table))
    drawn.append(view)


def _is_chartable(view: View, fewest: int) -> bool:
    if not view.series or len(view.table.rows) > limits.CHART_ROWS:
        return False
    return len(view.series.points) >= fewest


def _is_drawn(view: View, drawn: list[View]) -> bool:
    """The rows of a table that runs across, and the groups of one column, share a chart."""
    return any(other.table is view.table and other.column == view.column for other in drawn)


def _prose_chart(material: Material, parts: list[Part], ask: FigureAsk) -> bool:
    topic, scores = material.topic(ask.of), material.scores(ask.of)
    near = sorted((f for f in material.corpus.facts if f.id in scores), key=lambda fact: -scores[fact.id])[:40]
    near = near if topic.concepts else [fact for part in parts for fact in part.facts][:200]
    stated = stated_tables([each for fact in near for each in material.paragraph(fact)])

    def fit(facts: list[Fact]) -> float:
        return topic.cover(terms_of(" ".join([facts[0].context, *(f.text for f in facts)]))) if topic.concepts else 1

    best = max(stated, key=lambda each: (fit(each.facts), len(each.facts)), default=None)
    if not best or fit(best.facts) < 0.5:
        return False
    facts = list({fact.id: fact for fact in best.facts}.values())
    _gather(material, parts, facts, ask).figures.append(ChartSpec(goal=ask.words, facts=facts))
    return True


def _diagram(material: Material, parts: list[Part], ask: FigureAsk) -> bool:
    scores = material.scores(ask.of)
    near = sorted((f for f in material.corpus.facts if scores.get(f.id, 0) >= 0.3), key=lambda f: -scores[f.id])[:30]
    pools = [material.paragraph(fact) for fact in near] + [near]
    for pool in pools if material.topic(ask.of).concepts else [part.facts[:60] for part in parts]:
        if facts := diagram_facts(
            sorted((f for f in pool if f.id in material.corpus.said), key=lambda f: (f.source, f.order))
        ):
            _gather(material, parts, facts, ask).figures.append(DiagramSpec(goal=ask.of or ask.words))
            return True
    return False


def _gather(material: Material, parts: list[Part], facts: list[Fact], ask: FigureAsk) -> Part:
    """The part that has these facts, or should. They go first in it, so that its text states what its figure shows."""
    home = next((part for part in parts if facts[0] in part.facts), None) or _home(material, parts, ask.of)
    for part in parts:
        part.facts = [fact for fact in part.facts if fact not in facts]
    home.facts[:0] = facts
    return home


def _home(material: Material, parts: list[Part], words: str) -> Part:
    topic = material.topic(words)

    def fit(part: Part) -> float:
        return topic.cover(terms_of(part.goal)) + topic.cover(terms_of(" ".join(f.text for f in part.facts[:20])))

    return max(parts, key=fit)
