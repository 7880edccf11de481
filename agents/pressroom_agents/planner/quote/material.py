"""All that can be quoted for a job, and how near each source is to what was asked."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from pressroom_agents.planner.quote.phrasing import without_aspects
from pressroom_agents.planner.quote.request import Request, read_request
from pressroom_agents.planner.quote.telling import Told, tell
from pressroom_agents.planner.quote.views import View, views_of
from pressroom_agents.runtime.quoting.quotable import (
    heading_of,
    is_an_order,
    is_labelled,
    is_quotable,
    is_sentence,
    leads_in,
    plain_heading,
)
from pressroom_agents.runtime.quoting.relevance import Corpus, Topic, name_of, terms_of
from pressroom_agents.runtime.quoting.selection import Ties
from pressroom_agents.sources.document import PATH_MARK
from pressroom_agents.sources.library import Library
from specs.contract import Contract
from specs.fact import Fact
from specs.section import FigureSpec


@dataclass
class Part:
    """A section while it is being planned."""

    heading: str
    goal: str
    facts: list[Fact] = field(default_factory=list)  # the most wanted first
    views: list[View] = field(default_factory=list)
    figures: list[FigureSpec] = field(default_factory=list)


class Material:
    def __init__(self, library: Library, contract: Contract) -> None:
        self.library, self.contract, self.language = library, contract, contract.language
        self.request: Request = read_request(contract.request)
        self.subject = self.request.subject or self.request.title
        # The rest of a paragraph that gives a machine orders is more of the same.
        tainted = {(fact.source, fact.paragraph) for fact in library.facts if is_an_order(fact)}
        facts = [f for f in library.facts if is_quotable(f, self.language) and (f.source, f.paragraph) not in tainted]
        spoken = {fact.source for fact in facts if fact.kind == "passage"}
        facts = _under_headings([fact for fact in facts if fact.source in spoken], library)
        headings = {(fact.source, each) for fact in facts for each in fact.context.split(PATH_MARK)}
        facts = [fact for fact in facts if (fact.source, fact.text) not in headings]  # a table of contents
        self.views = views_of(library)
        self.corpus = Corpus(facts, [" ".join(sorted(view.said)) for view in self.views])
        self.ties = Ties(facts)
        self._by_id = {fact.id: fact for fact in facts}
        about, _, readers = self.subject.rpartition(" for ")
        if about and self.corpus.knows(self.corpus.topic(readers)) < 0.5:
            self.subject = about
        self._scores: dict[str, dict[str, float]] = {}

    def topic(self, words: str) -> Topic:
        return self.corpus.topic(words, f"{self.request.title} {self.subject}")

    def scores(self, words: str) -> dict[str, float]:
        if words not in self._scores:
            self._scores[words] = self.corpus.scores(self.topic(words))
        return self._scores[words]

    def views_for(self, words: str) -> dict[View, float]:
        """Those that the words are about, best first, with how well each fits."""
        topic = self.topic(without_aspects(words))
        fits = {view: view.fit(topic, words) for view in self.views}
        floor = max(0.5, 0.8 * max(fits.values(), default=0))
        best = sorted((view for view in self.views if fits[view] >= floor), key=lambda view: -fits[view])
        return {view: fits[view] for view in best[:8]}

    def tell(self, view: View, words: str = "") -> list[Told]:
        """A table given whole is followed by how its rows changed, where they run across it."""
        told = tell(view, self.library, self.language, words)
        across = [each for each in self.views if each.table is view.table and each.runs_across][:5]
        for each in across if told and not view.series else ():
            told += [("rows", fact) for aspect, fact in self.tell(each) if aspect == "change"]
        return told

    def paragraph(self, fact: Fact) -> list[Fact]:
        return [self._by_id[each.id] for each in self.library.paragraph(fact) if each.id in self._by_id]

    def nearness(self, topics: Iterable[str]) -> dict[str, float]:
        """For each source, from 0 to 1. One that has a passage on many of the topics and names the subject is near."""
        subject, total = self.corpus.topic(self.subject), defaultdict[str, float](float)
        said: dict[str, set[str]] = defaultdict(set)
        named: dict[str, frozenset[str]] = {}
        for fact in self.corpus.facts:
            said[fact.source] |= self.corpus.said[fact.id]
            named[fact.source] = terms_of(name_of(fact))
        for words in topics:
            scores, best = self.scores(words), defaultdict[str, float](float)
            for fact in self.corpus.facts:
                best[fact.source] = max(best[fact.source], scores.get(fact.id, 0))
            for source, score in best.items():
                total[source] += min(score, 1.5) ** 2
        for source in said:
            on_subject = subject.cover(said[source] | named[source], loosely=False) + subject.cover(named[source])
            total[source] = (total[source] + 0.5) * (0.25 + on_subject)
        most = max(total.values(), default=1)
        return {source: value / most for source, value in total.items()}

    def opening(self, source: str) -> list[Fact]:
        """What a source with headings says before the first of them."""
        facts = [fact for fact in self.corpus.facts if fact.source == source]
        first = next((n for n, fact in enumerate(facts) if heading_of(fact)), 0)
        return facts[:first] if any(is_sentence(f) and not is_labelled(f) for f in facts[:first]) else []


def _under_headings(facts: list[Fact], library: Library) -> list[Fact]:
    """Without stray lines. Where a source marks no headings, a numbered one heads what follows it."""
    marked, above = {fact.source for fact in facts if heading_of(fact)}, dict[str, str]()
    kept = []
    for fact in facts:
        if not _is_stray(fact, library):
            kept.append(fact.model_copy(update={"context": above[fact.source]}) if fact.source in above else fact)
        elif fact.source not in marked and plain_heading(fact.text) != fact.text:
            above[fact.source] = fact.context + PATH_MARK + fact.text
    return kept


def _is_stray(fact: Fact, library: Library) -> bool:
    """A few words on a line of their own: a byline, a badge, a menu, a heading that was not marked as one."""
    if fact.kind != "passage" or leads_in(fact):
        return False
    words = len(terms_of(fact.text))
    few = words < 2 if is_sentence(fact) else words < 8 and not (heading_of(fact) and re.search(r"\d", fact.text))
    return few and len(library.paragraph(fact)) == 1
