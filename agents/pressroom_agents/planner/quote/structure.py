"""Sections for a brief that lists no topics: the sources' own, or clusters of their paragraphs."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath

from pressroom_agents.planner.quote.dealing import by_merit
from pressroom_agents.planner.quote.material import Material, Part
from pressroom_agents.planner.quote.phrasing import heading_for
from pressroom_agents.planner.quote.request import heading_from
from pressroom_agents.runtime.quoting.notices import say
from pressroom_agents.runtime.quoting.quotable import length_of, plain_heading, title_of
from pressroom_agents.runtime.quoting.relevance import ON_TOPIC, Topic, name_of, terms_of
from pressroom_agents.runtime.quoting.themes import Theme, themes
from pressroom_agents.sources.document import PATH_MARK
from specs.fact import Fact

_MINOR = terms_of(
    "license licence contributing changelog acknowledgements credits authors sponsors appendix 授權 致謝 附錄"
)


def own_parts(material: Material, most: int, taken: Collection[str] = ()) -> list[Part]:
    """At most so many, in the sources' order."""
    facts, scores = _on_subject(material)
    parts = _prose_parts(material, [fact for fact in facts if fact.id not in taken])
    for part in parts:
        part.facts = by_merit(part.facts, scores)
    sizes, held = (Counter(fact.source for fact in each) for each in (material.corpus.facts, facts))
    parts += _table_parts(material, parts, {source for source in held if held[source] * 2 > sizes[source]}, taken)

    def worth(part: Part) -> float:
        size = math.sqrt(min(1, length_of(part.facts, material.language) / max(30, material.contract.words / most / 2)))
        near = max(scores.get(fact.id, 1) for fact in part.facts)
        return size * near * (0.2 if terms_of(part.heading) & _MINOR else 1) / (1 + 0.05 * parts.index(part))

    best = [parts[0], *sorted(parts[1:400], key=worth, reverse=True)][:most] if parts else []
    return [part for part in parts if any(part is each for each in best)]


def _on_subject(material: Material) -> tuple[list[Fact], dict[str, float]]:
    """The whole of each source that is about the subject, and from the others the passages that are."""
    corpus, subject = material.corpus, material.corpus.topic(material.subject)
    if not subject.concepts:
        return corpus.facts, dict.fromkeys(corpus.said, 1)
    scores, nearness = corpus.scores(subject), material.nearness([material.subject])
    sizes = Counter(fact.source for fact in corpus.facts)
    known = [Topic([concept]) for concept in subject.concepts if corpus.knows(Topic([concept])) >= 0.8]

    def spread(word: Topic) -> int:
        return len({fact.source for fact in corpus.facts if word.cover(corpus.said[fact.id], loosely=False)})

    core = min(known, key=spread, default=subject)  # the word that the fewest sources use
    hits = Counter(fact.source for fact in corpus.facts if core.cover(corpus.said[fact.id], loosely=False))
    named = {fact.source for fact in corpus.facts if core.cover(terms_of(name_of(fact)), loosely=False)}
    wholly = {s for s in sizes if nearness[s] >= 0.4 and (s in named or hits[s] >= 0.25 * sizes[s])}
    floor = max(ON_TOPIC, (0.8 if wholly else 0.4) * max(scores.values(), default=0))
    facts = [
        fact
        for fact in corpus.facts
        if fact.source in wholly or (scores.get(fact.id, 0) >= floor and nearness[fact.source] >= 0.3)
    ]
    facts.sort(key=lambda fact: -round(nearness[fact.source], 1))
    return facts, {fact.id: 1 + 0.3 * scores.get(fact.id, 0) * nearness[fact.source] for fact in facts}


def _prose_parts(material: Material, facts: list[Fact]) -> list[Part]:
    by_source = defaultdict(list)
    for fact in facts:
        by_source[fact.source].append(fact)
    parts: dict[str, Part] = {}
    for source, own in by_source.items():
        paths = [fact.context.split(PATH_MARK)[1:] for fact in own]
        depth = next((n for n in range(4) if len({path[n] for path in paths if len(path) > n}) > 1), 0)
        title = plain_heading(title_of(own[0])) or heading_from(PurePosixPath(source).stem.replace("_", " "))
        opening = title if parts else say(material.language, "overview")
        clusters = {} if any(paths) or len(by_source) > 3 else _clusters(material, own)
        for fact, path in zip(own, paths, strict=True):
            heading = plain_heading(path[depth]) if len(path) > depth else clusters.get(fact.paragraph, opening)
            heading = title if len(by_source) > 4 else heading
            parts.setdefault(heading.casefold(), Part(heading, heading)).facts.append(fact)
    return list(parts.values())


def _clusters(material: Material, facts: list[Fact]) -> dict[int, str]:
    """A heading for each paragraph: the theme that most of its sentences touch, or else that of the one before."""
    paragraphs = defaultdict(list)
    for fact in facts[:3000]:
        paragraphs[fact.paragraph].append(material.corpus.said[fact.id])
    own = [theme for theme in themes() if theme.heading.isascii() == (material.language == "en")]
    headings, current = {}, ""
    for number, said in paragraphs.items():
        whole = frozenset().union(*said)

        def touched(theme: Theme, whole: frozenset[str] = whole) -> int:
            return 2 * any(name <= whole for name in theme.names) + sum(word <= whole for word in theme.related)

        best = max(own, key=touched)
        current = best.heading if touched(best) >= (2 if material.language == "en" else 3) else current
        if current:
            headings[number] = current
    return headings


def _table_parts(material: Material, prose: list[Part], sources: set[str], taken: Collection[str]) -> list[Part]:
    """A table in a document joins the part under its heading. One that is a file of its own makes parts."""
    spoken = {fact.source for fact in material.library.facts}
    asked = {view.table.source for view in material.views_for(material.subject)} - (spoken if sources else set())
    loose = not asked and (len(sources) == len(spoken) or not material.corpus.facts)
    shown = {id(view.table): view for view in material.views if not view.series}
    parts: dict[str, Part] = {}
    for view in [v for v in material.views if not v.minor and (loose or v.table.source in sources | asked)][:40]:
        home = next((p for p in prose if any(f.context == view.anchor.context != "" for f in p.facts)), None)
        heading = plain_heading(heading_for(shown.get(id(view.table), view), material.language))
        part = home or parts.setdefault(heading, Part(heading, heading))
        part.views.append(view)
        if not (view.series and id(view.table) in shown):
            part.facts += [fact for aspect, fact in material.tell(view) if aspect != "obvious" and fact.id not in taken]
    return [part for part in parts.values() if part.facts]
