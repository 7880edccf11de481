"""What code alone can find: the same wish in several notes, and the same kind of problem in several reviews."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.quote.wishes import Wish, wishes
from specs.finding import Evidence, Scope
from specs.names import Role

_PROBLEM_RULES = {
    "claim": "Claim only what the cited sources say.",
    "structure": "Give each section a goal of its own that serves the brief.",
    "spec": "Cover the whole of each section's goal.",
}


@dataclass(frozen=True)
class Proposal:
    """A rule that may or may not be a finding already."""

    rule: str
    role: Role
    support: list[Evidence]
    found_by: Literal["code", "model"] = "code"
    problem: str | None = None
    private: bool = False


@dataclass(frozen=True)
class Said:
    """One wish of one piece of evidence."""

    wish: Wish
    piece: Evidence
    scope: Scope


def said_in(evidence: Iterable[Evidence]) -> Iterator[Said]:
    """Only people's notes and feedback hold wishes. An article that was accepted or given asks for nothing."""
    for piece in evidence:
        if piece.kind not in ("note", "feedback"):
            continue
        for wish in wishes(piece.text):
            # A sentence that code cannot read may state a figure, and a rule supplies no facts.
            if wish.wants or not any(map(str.isdigit, wish.rule)):
                role: Role = "visual" if wish.is_for_charts else "writer"
                yield Said(wish, piece, piece.scope if piece.scope.role else Scope(role=role))


def recurring_wishes(said: Iterable[Said]) -> Iterator[Proposal]:
    groups: defaultdict[tuple[bool, tuple[str, str]], list[Said]] = defaultdict(list)
    for each in said:
        groups[each.scope.role == "visual", each.wish.key].append(each)
    for group in groups.values():
        if len(support := list({each.piece.id: each.piece for each in group}.values())) > 1:
            sendable = [each for each in group if not each.piece.private]
            rule = Counter(each.wish.rule for each in sendable or group).most_common(1)[0][0]
            role = Counter(each.scope.role or "writer" for each in group).most_common(1)[0][0]
            yield Proposal(rule, role, support, private=not sendable)


def recurring_problems(evidence: Iterable[Evidence]) -> Iterator[Proposal]:
    groups: defaultdict[tuple[str, Role], list[Evidence]] = defaultdict(list)
    for piece in evidence:
        if piece.problem and piece.problem in _PROBLEM_RULES and piece.scope.role:
            groups[piece.problem, piece.scope.role].append(piece)
    for (kind, role), support in groups.items():
        if len(support) > 1:
            yield Proposal(_PROBLEM_RULES[kind], role, support, problem=kind)
