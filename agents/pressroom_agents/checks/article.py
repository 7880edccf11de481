"""Every check of an article's text that code can make."""

from collections.abc import Collection, Iterable, Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.citations import check_cited, check_markers
from pressroom_agents.checks.debris import check_debris
from pressroom_agents.checks.language import check_language, label_fault
from pressroom_agents.checks.length import check_length
from pressroom_agents.checks.links import check_links
from pressroom_agents.checks.numbers import check_label, check_numbers
from pressroom_agents.checks.outline import check_outline
from pressroom_agents.checks.quantities.claims import claims_in
from pressroom_agents.checks.quantities.counting import is_counted
from pressroom_agents.checks.quantities.evidence import evidence
from pressroom_agents.checks.quotations import check_quotations
from pressroom_agents.checks.repetition import Repetition
from pressroom_agents.markdown.markup import Statement
from specs.article import Article, Section
from specs.contract import Contract
from specs.fact import Fact
from specs.lights import PLAN, spec_light, text_light
from specs.names import Language
from specs.text import Text
from specs.verdict import Problem

_SAMPLES: dict[Language, str] = {
    "en": "In May 2025 two shops' sales rose by a third, from $3M to $4 million, or 12-14 kg each.",
    "zh-TW": "113年5月，兩家門市的營收從3億元增至四億元，約成長三成。",
}


def check_article(
    article: Article,
    contract: Contract,
    *,
    only: Collection[str] | None = None,
    free_length: Collection[str] = (),
    excused: Collection[str] = (),
) -> list[Problem]:
    """Each problem names the light whose work is at fault.

    `only` are the lights to check. A person has set the length of the sections in `free_length`, and has typed
    those in `excused`.
    """

    def wanted(light: str) -> bool:
        return only is None or light in only

    facts = list({fact.id: fact for section in article.sections for fact in _facts_of(section)}.values())
    facts.append(Fact(id="", source="brief", place="", text=contract.request))
    bodies = {s.id: Body(s.text.markdown, s.text.facts) for s in article.sections if s.text}
    repetition = Repetition(verbatim=article.engine == "quote")
    # Text that stays as it is goes first, so that the fault falls on text that can be redone.
    staying_first = sorted(article.sections, key=lambda s: wanted(text_light(s.id)) and s.id not in excused)
    repeats = {s.id: repetition.check(bodies[s.id], s.heading) for s in staying_first if s.text}

    problems: list[Problem] = []
    if wanted(PLAN):
        problems += _for(PLAN, check_outline(article, contract))
        problems += _for(PLAN, _check_heading(article.title, article, contract, facts))
    for section in article.sections:
        if wanted(spec_light(section.id)):
            problems += _for(spec_light(section.id), _check_heading(section.heading, article, contract, facts))
        if section.text and wanted(text_light(section.id)):
            body = bodies[section.id]
            found = [*_check_text(body, section, article, contract, facts, section.id in excused), *repeats[section.id]]
            if section.spec and section.spec.words and section.id not in {*free_length, *excused}:
                short = article.engine == "quote" or bool(section.text.notices)
                found += check_length(body, section.spec.words, contract, may_run_short=short)
            problems += _for(text_light(section.id), body.with_lines(found))
    return problems


def warm(facts: Iterable[Fact] = ()) -> None:
    """Pays one-off costs before a job waits on them: the parser's, and reading the `facts` that writers were given."""
    evidence(facts)
    for language, words in _SAMPLES.items():
        fact = Fact(id="a", source="a.md", place="", text=words)
        text = Text(markdown=f"{words}[^a]\n\n| A |\n|---|\n| 7%[^a] |", facts=[fact])
        sections = [Section(id="s1", heading="A", text=text)]
        article = Article(
            job="", title="B", language=language, kind="fact", engine="model", created=0, sections=sections
        )
        check_article(article, Contract(request="", kind="fact", language=language, words=0))


def unverified_numbers(article: Article) -> list[str]:
    """The figures of an article without sources, as written, each once."""
    groups = [(claims_in(article.title), len(article.sections))]
    for section in article.sections:
        body = Body(section.text.markdown if section.text else "")
        groups.append((claims_in(section.heading), 0))
        groups += [(claims, body.items(s)) for s in body.statements for claims in body.claims(s)]
    figures: list[str] = []
    for claims, items in groups:
        start, last = 0, None
        for claim in claims.firm:
            quantity = claim.quantity
            if quantity.spelled and is_counted(claim, claims.text, claims.counts(items=items)):
                continue
            if (
                last
                and last.is_date
                and quantity.is_date
                and last.kind != quantity.kind
                and quantity.span[0] - last.span[1] < 3
            ):
                figures.pop()  # the parts of one date are listed together
            else:
                start = quantity.span[0]
            figures.append(" ".join(claims.text[start : quantity.span[1]].split()))
            last = quantity
    return list(dict.fromkeys(figures))


def _check_text(
    body: Body, section: Section, article: Article, contract: Contract, facts: list[Fact], by_hand: bool
) -> Iterator[Problem]:
    quoted = article.engine == "quote"
    yield from check_debris(body)
    yield from check_markers(body)
    yield from check_language(body, contract.language, verbatim=quoted)
    yield from check_links(body, _texts(facts), sourced=contract.sourced)
    if not contract.sourced:
        return

    def quotable(_: str, paragraph: list[Statement]) -> list[Fact]:
        return body.known(id for statement in paragraph for id in body.cites(statement)) or facts

    yield from check_numbers(body, _facts_of(section), by_hand=by_hand)
    if not quoted or by_hand:
        yield from check_quotations(body, quotable)
    if not by_hand:
        yield from check_cited(body, every_sentence=quoted, hard_facts_only=contract.kind == "sales")


def _check_heading(heading: str, article: Article, contract: Contract, facts: list[Fact]) -> Iterator[Problem]:
    if not heading or heading in contract.headings or heading in contract.request:
        return  # the user's own words
    body = Body(heading)
    found = [*check_debris(body), *check_links(body, _texts(facts), sourced=contract.sourced)]
    if contract.sourced:
        found += check_label(heading, facts, parts=len(article.sections))
    # The quote engine's headings are the sources' own, and cannot be reworded.
    if article.engine == "model" and (reason := label_fault(heading, contract.language, _texts(facts))):
        found.append(Problem(kind="language", quote=heading, reason=reason))
    yield from (problem.model_copy(update={"span": None}) for problem in found)


def _facts_of(section: Section) -> list[Fact]:
    return [*(section.spec.facts if section.spec else ()), *(section.text.facts if section.text else ())]


def _texts(facts: list[Fact]) -> Iterator[str]:
    return (text for fact in facts for text in (fact.text, fact.source))


def _for(light: str, problems: Iterable[Problem]) -> list[Problem]:
    return [problem.model_copy(update={"light": light}) for problem in problems]
