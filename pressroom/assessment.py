"""Findings as people see them: each with its evidence, and its eligibility as things are now."""

from collections.abc import Mapping, Sequence
from typing import Any

from pressroom_agents.quote.wishes import wishes
from pressroom_agents.reviewer.research.opposition import Opposition
from specs.finding import Evidence, Finding, Objection, eligibility

EXCERPT = 300  # characters of a piece of evidence that are shown


def assess(
    findings: Sequence[Finding], known: Mapping[str, Finding], evidence: Mapping[str, Evidence]
) -> list[dict[str, Any]]:
    # Searched again, because a note against a finding may have come since its countercheck.
    opposition = Opposition(evidence.values(), known.values())
    adopted = {id for id, finding in known.items() if finding.status == "adopted"}

    def cited(id: str, rule: str) -> dict[str, Any]:
        return shown(evidence[id], opposition.bearing(evidence[id], rule))

    def against(objection: Objection, rule: str) -> dict[str, Any]:
        if objection.source == "evidence":
            return objection.model_dump() | cited(objection.id, rule)
        return objection.model_dump() | {"text": objection.text or known[objection.id].rule}

    def assessed(finding: Finding) -> dict[str, Any]:
        now, check = eligibility(finding, evidence, adopted, opposition.against(finding)), finding.countercheck
        return {
            **finding.model_dump(include={"id", "rule", "status", "scope", "found_by"}),
            "eligible": now.eligible,
            "why": "; ".join(now.lacks) or _why_eligible(finding, len(now.cases)),
            "cases": len(now.cases),
            "evidence": [cited(id, finding.rule) for id in finding.support if id in evidence],
            "countercheck": check and {"searched": check.searched, "by_model": check.model_at is not None},
            "against": [against(objection, finding.rule) for objection in now.against],
            "set_aside": [cited(id, finding.rule) for id in finding.set_aside if id in evidence],
        }

    return [assessed(finding) for finding in findings]


def _why_eligible(finding: Finding, cases: int) -> str:
    by_model = finding.countercheck and finding.countercheck.model_at
    if by_model or all(wish.wants for wish in wishes(finding.rule)):
        return f"{cases} independent cases, counterchecked, nothing against it"
    return f"{cases} independent cases, but only a model can tell whether other evidence says the opposite"


def shown(piece: Evidence, text: str | None = None) -> dict[str, Any]:
    fields = {name: getattr(piece, name) for name in ("id", "kind", "case", "job", "name")}
    return {**fields, "text": (text or piece.text)[:EXCERPT]}
