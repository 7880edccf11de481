"""All that can be quoted for a job, and how near each source is to what was asked."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from pressroom_agents.language.words import language_of
from pressroom_agents.quote.choosing.quotable import (
    heading_of,
    is_an_order,
    is_labelled,
    is_quotable,
    is_sentence,
    leads_in,
    plain_heading,
    title_of,
)
from pressroom_agents.quote.choosing.relevance import Corpus, Topic, name_of, terms_of
from pressroom_agents.quote.choosing.selection import Ties
from pressroom_agents.quote.tables.phrasing import aspects_of, without_aspects
from pressroom_agents.quote.tables.sentences import Told, tell
from pressroom_agents.quote.tables.views import View, views_of
from pressroom_agents.quote.topics import Request, read_request
from pressroom_agents.sources.document import PATH_MARK
from pressroom_agents.sources.library import Library
from specs.contract import Contract
from specs.fact import Fact
from specs.section import FigureSpec

# "Our town" and 「本公司」 are whatever the sources are about.
_AT_HAND = re.compile(r"(?i)(?:the|this|these|our|my|an?|last|next|how|what|where|why)\b|[這本該我各上今去]")
_A_KIND = re.compile(r"(?i)(?:guide|update|briefing|newsletter|recap|digest|指南|手冊|須知|簡報|週報|月報|總整理)$")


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
        usable = (table for table in library.tables if table.rows and not table.internal)
        self.tables = [table for table in usable if not library.is_outdated(table.source)]
        self.views = views_of(self.tables, library, self.language) if contract.kind != "fact" else []
        self.corpus = Corpus(facts, [" ".join(sorted(view.said)) for view in self.views])
        self.ties = Ties(facts)
        self._by_id = {fact.id: fact for fact in facts}
        about, _, readers = self.subject.rpartition(" for ")
        if about and self.corpus.knows(self.corpus.topic(readers)) < 0.5:
            self.subject = about
        titles = {title_of(fact) for fact in facts}
        self._sole_title = titles.pop() if len(titles) == 1 else ""
        self._scores: dict[str, dict[str, float]] = {}

    def topic(self, words: str) -> Topic:
        return self.corpus.topic(words, f"{self.request.title} {self.subject} {self._sole_title}")

    def scores(self, words: str) -> dict[str, float]:
        if words not in self._scores:
            self._scores[words] = self.corpus.scores(self.topic(words))
        return self._scores[words]

    def views_for(self, words: str) -> dict[View, float]:
        """Those that the words are about, best first, with how well each fits."""
        topic = self.topic(without_aspects(words))
        # What is asked of one region is not answered by the sums of all of them.
        singled = {view.table.source for view in self.views if view.is_singled_out(f"{words} {self.subject}")}
        views = [view for view in self.views if not (view.grouped and view.table.source in singled)]
        words = f"{words} {self.subject}" if singled and not any(v.is_singled_out(words) for v in views) else words
        fits = {view: view.fit(topic, words) for view in views}
        if "change" in aspects_of(words):
            fits = {v: fit * (0.7 if v.grouped and v.key.kind == "text" else 1) for v, fit in fits.items()}
        floor = max(0.5, 0.8 * max(fits.values(), default=0))
        best = sorted((view for view in fits if fits[view] >= floor), key=lambda view: -fits[view])
        return {view: fits[view] for view in best[:8]}

    def tell(self, view: View, words: str = "") -> list[Told]:
        return tell(view, self.language, words)

    def paragraph(self, fact: Fact) -> list[Fact]:
        return [self._by_id[each.id] for each in self.library.paragraph(fact) if each.id in self._by_id]

    def nearness(self) -> dict[str, float]:
        """For each source, from 0 to 1: half for having the subject's words, and half for having them in its name."""
        subject = self.corpus.topic(self.subject)
        said: dict[str, set[str]] = defaultdict(set)
        names = {fact.source: terms_of(name_of(fact)) for fact in self.corpus.facts}
        for fact in self.corpus.facts:
            said[fact.source] |= self.corpus.said[fact.id]
        return {
            s: (subject.cover(said[s] | name, loosely=False) + subject.cover(name)) / 2 for s, name in names.items()
        }

    def lacks_subject(self) -> bool:
        """No source names the subject, so passages that match a topic may well be about something else."""
        asked = self.subject if self.request.subject else ""
        clause = len(asked.split()) > 3  # its first capital is not that of a name
        names = " ".join(re.findall(r"\b[A-Z][a-z]+", asked[clause:]))
        if _A_KIND.search(asked) or ((clause or _AT_HAND.match(asked)) and not names):
            return False
        topic = self.corpus.topic(names or asked)
        enough = 0.55 if language_of(asked) == "zh-TW" else 0.01  # half of 日本清酒 is no match
        return bool(topic.concepts and self.corpus.facts) and self.corpus.knows(topic) < enough

    def opening(self, source: str) -> list[Fact]:
        """What a source says before its first heading, or a first paragraph that says what the subject is."""
        facts = [fact for fact in self.corpus.facts if fact.source == source]
        first = next((n for n, fact in enumerate(facts) if heading_of(fact)), 0)
        defines = rf"(?i)(?:the |an? )?{re.escape(self.subject)}(?:[是為（]| is | are | \()"
        if not first and self.subject and facts and re.match(defines, facts[0].text):
            return self.paragraph(facts[0])[:4]
        return facts[:first] if any(is_sentence(f) and not is_labelled(f) for f in facts[:first]) else []


def _under_headings(facts: list[Fact], library: Library) -> list[Fact]:
    """Without stray lines. Where a source marks no headings, such lines head what follows if numbered or habitual."""
    marked, stray = {f.source for f in facts if heading_of(f)}, {f.id for f in facts if _is_stray(f, library)}
    heads = [
        f for f, after in pairwise(facts) if f.id in stray and not is_sentence(f) and is_sentence(after) and f.order
    ]
    habit, heading = Counter(fact.source for fact in heads), {fact.id for fact in heads}
    kept, above = [], dict[str, str]()
    for fact in facts:
        if fact.id not in stray:
            kept.append(fact.model_copy(update={"context": above[fact.source]}) if fact.source in above else fact)
        elif fact.source not in marked and (
            plain_heading(fact.text) != fact.text or (fact.id in heading and habit[fact.source] > 2)
        ):
            above[fact.source] = fact.context + PATH_MARK + fact.text
    return kept


def _is_stray(fact: Fact, library: Library) -> bool:
    """A few words on a line of their own: a byline, a badge, a menu, a heading that was not marked as one."""
    if fact.kind != "passage" or leads_in(fact):
        return False
    words = len(terms_of(fact.text))
    few = words < 2 if is_sentence(fact) else words < 8 and not (heading_of(fact) and re.search(r"\d", fact.text))
    return few and len(library.paragraph(fact)) == 1
