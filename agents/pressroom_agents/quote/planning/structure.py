"""Sections for a brief that lists no topics: the sources' own, or clusters of their paragraphs."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath

from pressroom_agents.quote.choosing.notices import say
from pressroom_agents.quote.choosing.quotable import heading_of, length_of, plain_heading, title_of
from pressroom_agents.quote.choosing.relevance import ON_TOPIC, Topic, name_of, terms_of
from pressroom_agents.quote.choosing.themes import Theme, themes
from pressroom_agents.quote.planning.material import Material, Part
from pressroom_agents.quote.planning.phrasing import IMPLIED, heading_for
from pressroom_agents.quote.planning.topic_facts import by_merit
from pressroom_agents.quote.topics import heading_from
from pressroom_agents.sources.document import PATH_MARK
from specs.fact import Fact

_FEW_PARTS = 10
_MINOR = terms_of(
    "license licence contributing changelog acknowledgements credits authors sponsors appendix 授權 致謝 附錄"
)


def own_parts(material: Material, most: int, taken: Collection[str] = ()) -> list[Part]:
    """At most so many, in the sources' order."""
    facts, scores = _on_subject(material)
    parts = _prose_parts(material, [fact for fact in facts if fact.id not in taken])
    if parts and material.corpus.topic(material.subject).concepts and _is_aside(material, parts):
        parts.pop()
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
    wholly |= {source for source in sizes if nearness[source] >= 0.4 and _runs_through(material, subject, source)}
    if narrow := _one_side(material, subject, wholly):
        return narrow, {fact.id: 1 + 0.3 * scores.get(fact.id, 0) for fact in narrow}
    floor = max(ON_TOPIC, (0.8 if wholly else 0.4) * max(scores.values(), default=0))
    facts = [
        fact
        for fact in corpus.facts
        if fact.source in wholly or (scores.get(fact.id, 0) >= floor and nearness[fact.source] >= 0.3)
    ]
    if not facts:  # it is only mentioned in passing
        naming = {
            (f.source, f.paragraph) for f in corpus.facts if subject.cover(corpus.said[f.id], loosely=False) >= 0.6
        }
        facts = [fact for fact in corpus.facts if (fact.source, fact.paragraph) in naming]
    facts.sort(key=lambda fact: -round(nearness[fact.source], 1))
    return facts, {fact.id: 1 + 0.3 * scores.get(fact.id, 0) * nearness[fact.source] for fact in facts}


def _one_side(material: Material, subject: Topic, sources: set[str]) -> list[Fact]:
    """For "the exports of tea" from a source on tea: its paragraphs on exports."""
    facts = [
        fact for fact in material.corpus.facts if fact.source in sources and subject.cover(terms_of(name_of(fact)))
    ]
    whole = terms_of(" ".join({*map(name_of, facts), *(fact.text for fact in facts[:3])}))
    side = Topic([c for c in subject.concepts if c.synonyms and not c.worth(whole, loosely=False)])
    scores = material.corpus.scores(side) if side.concepts else {}
    floor = max(ON_TOPIC, 0.5 * min(1, max(scores.values(), default=0)))
    paragraphs = Counter((fact.source, fact.paragraph) for fact in facts)
    hits = Counter((fact.source, fact.paragraph) for fact in facts if scores.get(fact.id, 0) >= floor)
    return [f for f in facts if hits[f.source, f.paragraph] * 2 >= paragraphs[f.source, f.paragraph]]


def _runs_through(material: Material, subject: Topic, source: str) -> bool:
    """The source has the subject's words in half of its parts, or opens with them and comes back to them."""
    parts: dict[object, set[str]] = defaultdict(set)
    for fact in material.corpus.facts:
        if fact.source == source:
            parts[heading_of(fact) or fact.paragraph] |= material.corpus.said[fact.id] | terms_of(heading_of(fact))
    covers = [subject.cover(said, loosely=False) for said in parts.values()]
    enough = 2 if covers[0] >= 0.6 and len(covers) <= _FEW_PARTS else max(2, len(covers) / 2)
    return subject.cover(set().union(*parts.values()), loosely=False) >= 0.6 and sum(map(bool, covers)) >= enough


def _is_aside(material: Material, parts: list[Part]) -> bool:
    """The last part is a line or two that shares next to no word with the rest, such as a notice to the staff."""
    *others, last = (terms_of(" ".join(fact.text for fact in part.facts[:50])) for part in parts[-40:])
    shared = last & terms_of(material.subject).union(*others)
    return len(others) > 2 and len(parts[-1].facts) <= 2 and len(shared) < 0.15 * len(last)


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
    """A heading for each paragraph that has a theme, or goes on with that of the one before."""
    paragraphs = defaultdict(list)
    for fact in facts[:3000]:
        paragraphs[fact.paragraph].append(material.corpus.said[fact.id])
    own = [theme for theme in themes() if theme.heading.isascii() == (material.language == "en")]
    headings, current = {}, None
    for n, (number, said) in enumerate(paragraphs.items()):

        def touched(theme: Theme, said: list[frozenset[str]] = said) -> int:
            whole, words = frozenset().union(*said), (*theme.names, *theme.related)
            in_sentences = sum(any(word <= each for word in words) for each in said)
            return (
                sum(word <= whole for word in words) + in_sentences
                if in_sentences * 2 >= len(said) or in_sentences > 2
                else 0
            )

        best = max(own, key=touched)
        current = best if touched(best) >= (4 if n else 8) else current if current and touched(current) else None
        if current:
            headings[number] = current.heading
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
            part.facts += [
                fact for aspect, fact in material.tell(view) if aspect not in IMPLIED and fact.id not in taken
            ]
    return [part for part in parts.values() if part.facts]
