"""report.json, which is also what `run --json` prints."""

from collections.abc import Callable
from typing import Any

from pressroom_agents.formats.edition import Edition, Plate, notices
from specs.article import Article, Section
from specs.fact import Fact
from specs.lights import role_of, section_of
from specs.verdict import Problem, Support


def report(article: Article) -> dict[str, Any]:
    return edition_report(Edition(article))


def edition_report(edition: Edition) -> dict[str, Any]:
    article = edition.article
    numbers = {fact.id: note.number for note in reversed(edition.footnotes) for fact in note.facts}
    return {
        "job": article.job,
        "outcome": article.outcome,
        "engine": article.engine,
        "layer": article.layer,
        "reason": article.reason,
        "problems": [_problem(problem) for problem in article.problems],
        "sections": [_section(section, edition.plates) for section in article.sections],
        "usage": article.usage.model_dump(exclude_none=True),
        "title": article.title,
        "language": article.language,
        "kind": article.kind,
        "brief": article.request,
        "requirements": [answer.model_dump() for answer in article.requirements],
        "pieces": [piece.model_dump() for piece in article.pieces],
        "refused": list(article.refused),
        "rules": [rule.model_dump() for rule in article.rules],
        "sourced": article.sourced,
        "notices": notices(article),
        "remarks": list(article.remarks),
        "waived": [_problem(problem) for problem in article.waived],
        "unverified": list(article.unverified),
        "assumed": _quantities(article, lambda one: bool(one.assumed) and one.state == "confirmed"),
        "no_claim": _quantities(article, lambda one: one.state == "no_claim"),
        "citations": [_citation(fact, numbers.get(fact.id)) for fact in edition.cited.values()],
    }


def _quantities(article: Article, wanted: Callable[[Support], bool]) -> list[dict[str, Any]]:
    """Those figures of the reviewed texts that a requester should know of."""
    return [
        {"section": section.id, **one.model_dump(mode="json", include={"quote", "span", "formula", "assumed"})}
        for section in article.sections
        if section.proof
        for one in section.proof.quantities
        if wanted(one)
    ]


def _citation(fact: Fact, number: int | None) -> dict[str, Any]:
    """A fact that readers see no note of has no number."""
    return {
        "number": number,
        "fact": fact.id,
        "source": fact.source,
        "place": fact.place,
        "quote": fact.text,
        "calculation": fact.calculation and fact.calculation.model_dump(mode="json"),
        "query": fact.query and fact.query.model_dump(mode="json"),
        "internal": fact.internal,
        "scanned": fact.scanned,
    }


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        "id": problem.id,
        **problem.model_dump(mode="json", exclude={"id"}),
        "section": section_of(problem.light or "") or None,
        "role": problem.light and role_of(problem.light),
    }


def _section(section: Section, plates: list[Plate]) -> dict[str, Any]:
    """Nothing here depends on another section, so markers name facts and figures have no numbers."""
    return {
        "id": section.id,
        "heading": section.heading,
        "text": section.text.markdown if section.text else "",
        "revision": section.revision,
        "formulas": [formula.model_dump() for formula in section.text.formulas] if section.text else [],
        "figures": [
            {
                "file": plate.placed.file,
                "method": plate.placed.figure.method,
                "revision": plate.placed.revision,
                "caption": plate.caption,
                "alt": plate.alt,
                "credit": plate.credit,
            }
            for plate in plates
            if section_of(plate.placed.light) == section.id
        ],
    }
