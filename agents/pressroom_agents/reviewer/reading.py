"""What one part of a review found. The parts run at once, and the verdict is their sum."""

from dataclasses import dataclass, field

from specs.verdict import Answer, Problem, Proof


@dataclass(frozen=True)
class Reading:
    problems: list[Problem]
    answers: list[Answer] = field(default_factory=list)
    proofs: dict[str, Proof] = field(default_factory=dict)  # by section
    unread: frozenset[str] = frozenset()  # lights that the model could not manage to read
