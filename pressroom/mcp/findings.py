"""Findings in pages of bounded size."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from specs.finding import Scope, Standing
from specs.record import Record

FINDINGS = 20  # a page
PIECES = 5  # of the evidence for one finding, and of what stands against it


class Piece(Record):
    job: str | None = None
    name: str = Field(default="", description="The light or the file")
    text: str


class Assessed(Record):
    id: str
    rule: str
    status: Standing
    scope: Scope
    eligible: bool = Field(description="A person may adopt it")
    why: str
    cases: int = Field(description="Independent cases that bear it out")
    evidence: list[Piece] = Field(description=f"At most {PIECES}")
    against: list[Piece] = Field(description=f"At most {PIECES}")


class FindingsPage(Record):
    findings: list[Assessed] = Field(description="Those that can be adopted come first")
    next_start: int | None = Field(description="The `start` of the next page, if there is one")


def page(findings: Sequence[Mapping[str, Any]], start: int) -> FindingsPage:
    """Findings are numbered from 1."""
    shown = [
        Assessed.model_validate({**each, "evidence": each["evidence"][:PIECES], "against": each["against"][:PIECES]})
        for each in findings[start - 1 : start - 1 + FINDINGS]
    ]
    return FindingsPage(findings=shown, next_start=start + FINDINGS if start + FINDINGS <= len(findings) else None)
