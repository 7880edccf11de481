"""Puts each figure in the section that it belongs to."""

import re

from pressroom_agents.quote.choosing.quotable import title_of
from pressroom_agents.quote.choosing.relevance import terms_of
from pressroom_agents.quote.diagram_shapes import shapes_of_facts
from pressroom_agents.quote.planning.material import Material, Part
from pressroom_agents.quote.tables.phrasing import heading_for, without_aspects
from pressroom_agents.quote.tables.views import View
from pressroom_agents.quote.topics import FigureAsk, heading_from
from pressroom_agents.quote.wording import say
from pressroom_agents.sources.tabular.prose_tables import stated_tables
from pressroom_agents.sources.tabular.tables import subject
from specs import limits
from specs.fact import Fact
from specs.section import ChartSpec, DiagramSpec

_MOST_UNASKED = 4
_STEPS = re.compile(r"(?i)flow|steps|process|procedure|流程|過程|步驟|製程")


def place_figures(material: Material, parts: list[Part]) -> list[str]:
    """Returns why each figure that was asked for and cannot be made cannot."""
    if material.request.no_figures and not material.request.figures:
        return []
    unmet, drawn = [], list[View]()
    for ask in material.request.figures:
        made = _diagram(material, parts, ask) if ask.kind == "diagram" else _chart(material, parts, ask, drawn)
        if not made:
            unmet.append(say(material.language, f"no {ask.kind}", ask.of or ask.words))
        elif ask.kind == "chart" and _is_a_guess(material, ask):
            unmet.append(say(material.language, "which column", ask.of))
    if not any(ask.kind == "chart" and ask.of for ask in material.request.figures):
        for part in parts:
            view = next((v for v in part.views if _is_chartable(v, 3) and not _is_drawn(v, drawn)), None)
            if view and not part.figures and len(drawn) < _MOST_UNASKED:
                _draw(material, part, view, FigureAsk("chart", "", ""), drawn)
    return unmet


def _is_a_guess(material: Material, ask: FigureAsk) -> bool:
    """Several columns fit equally, and the word that would choose among them is not in the sources."""
    fits = {view: fit for view, fit in material.views_for(ask.of).items() if view.series and not view.runs_across}
    best = {view.column.name for view, fit in fits.items() if fit == max(fits.values())}
    asked = material.corpus.topic(without_aspects(ask.of))
    return len(best) > 1 and not any(view.group for view in fits) and material.corpus.knows(asked) < 1


def _chart(material: Material, parts: list[Part], ask: FigureAsk, drawn: list[View]) -> bool:
    held = [view for part in parts for view in part.views]
    found = list(material.views_for(ask.of)) if material.topic(ask.of).concepts else held or material.views
    tables = {id(view.table) for view in found}
    views = [view for view in [*found, *(v for v in material.views if id(v.table) in tables)] if _is_chartable(view, 2)]
    if not views:
        return _prose_chart(material, parts, ask)
    if ask.of and views[0].group:  # each country that is named joins the first one's chart
        views = views[:1]
    if view := next((view for view in views if not _is_drawn(view, drawn)), None):
        holders = [part for part in parts if any(each.table is view.table for each in part.views)]
        telling = [p for p in holders if any(f.paragraph < 0 and f.source == view.table.source for f in p.facts)]
        part = max(telling or holders, key=lambda p: (view in p.views, not p.figures), default=None)
        part = part or _home(material, parts, ask.of)
        if not holders:
            whole = next((v for v in material.views if v.table is view.table and not v.series), view)
            told = material.tell(whole if view.runs_across else view)
            part.facts += [fact for aspect, fact in told if aspect in ("change", "extremes") or view.runs_across]
        _draw(material, part, view, ask, drawn)
    return True


def _draw(material: Material, part: Part, view: View, ask: FigureAsk, drawn: list[View]) -> None:
    assert view.series
    shows = ask.of or (subject(view.table) if view.runs_across else heading_for(view, material.language))
    shows = ask.words if view.group and ask.of else shows
    goal = shows if view.runs_across else f"{shows} ({view.column.name}; {view.key.name})"
    marks = [mark for mark in ("bar chart", "line chart", "長條圖", "折線圖") if mark in ask.words.lower()]
    # A bare table takes the title of the source that explains its column, so that the chart can name its subject.
    about = next((title_of(f) for f in material.library.facts if f.text == view.column.description), "")
    table = view.table.model_copy(
        update={"title": view.table.title or heading_from(re.sub("^About |^關於", "", about))}
    )
    part.figures.append(ChartSpec(goal=" — ".join([goal, *marks[: len(marks) == 1]]), table=table))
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
    if not material.topic(ask.of).concepts:
        pools = [*(part.facts[:60] for part in parts), material.corpus.facts[:300]]
    # A flow chart is of steps, even where a run of dates has more of its words.
    of_steps = _STEPS.search(ask.words)
    pools += [part.facts[:60] for part in parts if of_steps and _STEPS.search(part.goal)]
    found = []
    for pool in pools:
        said = sorted((f for f in pool if f.id in material.corpus.said), key=lambda f: (f.source, f.order))
        found += [(shape.kind, [said[n] for n in shape.lines]) for shape in shapes_of_facts(said)]
    if not found:
        return False
    wanted = "steps" if of_steps else "timeline" if re.search("(?i)timeline|時間軸", ask.words) else ""
    facts = next((facts for kind, facts in found if kind == wanted), found[0][1])
    heading = say(material.language, "timeline") if wanted == "timeline" else heading_from(ask.of)
    _gather(material, parts, facts, ask, heading).figures.append(DiagramSpec(goal=ask.of or ask.words))
    return True


def _gather(material: Material, parts: list[Part], facts: list[Fact], ask: FigureAsk, heading: str = "") -> Part:
    """The part that has these facts, or should. They go first in it, so that its text states what its figure shows."""
    home = next((part for part in parts if facts[0] in part.facts), None)
    if heading and not (home or material.contract.headings or material.contract.section_count):
        parts.append(home := Part(heading, heading))
    home = home or _home(material, parts, ask.of)
    for part in parts:
        part.facts = [fact for fact in part.facts if fact not in facts]
    home.facts[:0] = facts
    return home


def _home(material: Material, parts: list[Part], words: str) -> Part:
    topic = material.topic(words)

    def fit(part: Part) -> float:
        return topic.cover(terms_of(part.goal)) + topic.cover(terms_of(" ".join(f.text for f in part.facts[:20])))

    return max(parts, key=fit)
