"""What code alone can find: the same wish in several notes, and the same kind of problem in several reviews."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.quote.wishes import ALIKE, Wish, about_figures, likeness, wishes
from pressroom_agents.reviewer.research.lookup import Lookup
from specs.finding import Evidence, Scope
from specs.names import Role

_PROBLEM_RULES = {
    "number": "Copy every number, with its unit and period, exactly as the cited source gives it.",
    "citation": "Cite the source of every claim in the sentence that makes it.",
    "claim": "Claim only what the cited sources say.",
    "quotation": "Put only a source's exact words inside quotation marks.",
    "link": "Link only to addresses that the sources give.",
    "repetition": "Make each point once, in the section where it belongs.",
    "language": "Write everything in the language and script of the brief.",
    "length": "Stay close to the length that each section is given.",
    "outline": "Follow the brief's outline exactly.",
    "structure": "Give each section a goal of its own that serves the brief.",
    "spec": "Cover the whole of each section's goal.",
    "style": "Proofread the wording and punctuation before handing in.",
    "figure": "Check each figure's values, labels and caption against its section.",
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
        found = wishes(piece.text)
        asked = [wish for wish in found if wish.asks]
        if not asked and piece.kind == "note":
            # A note is a wish however it is put, unless it states a figure: a rule supplies no facts.
            asked = [wish for wish in found if not re.search(r"\d", wish.rule)]
        for wish in asked:
            role: Role = "visual" if about_figures(wish.rule) else "writer"
            yield Said(wish, piece, piece.scope if piece.scope.role else Scope(role=role))


def recurring_wishes(said: Iterable[Said]) -> Iterator[Proposal]:
    by_key: defaultdict[tuple[bool, frozenset[str]], list[Said]] = defaultdict(list)
    for each in said:
        by_key[each.scope.role == "visual", each.wish.key].append(each)
    groups: list[list[Said]] = []
    leaders: defaultdict[bool, Lookup[tuple[frozenset[str], list[Said]]]] = defaultdict(Lookup)
    # Each wording joins a commoner one, and is compared with that one only, so that a group cannot drift.
    for (visual, key), alike in sorted(by_key.items(), key=lambda item: -len(item[1])):
        group = next((group for lead, group in leaders[visual].near(key) if likeness(lead, key) >= ALIKE), None)
        if group is None:
            groups.append(group := [])
            leaders[visual].add(key, (key, group))
        group += alike
    for group in groups:
        if len(support := list({each.piece.id: each.piece for each in group}.values())) > 1:
            sendable = [each for each in group if not each.piece.private]
            rule = Counter(each.wish.rule for each in sendable or group).most_common(1)[0][0]
            role = Counter(each.scope.role or "writer" for each in group).most_common(1)[0][0]
            yield Proposal(rule, role, support, private=not sendable)


def recurring_problems(evidence: Iterable[Evidence]) -> Iterator[Proposal]:
    groups: defaultdict[tuple[str, Role], list[Evidence]] = defaultdict(list)
    for piece in evidence:
        if piece.problem and piece.scope.role:
            groups[piece.problem, piece.scope.role].append(piece)
    for (kind, role), support in groups.items():
        if len(support) > 1:
            rule = _PROBLEM_RULES.get(kind, f"Check the work for {kind} problems before handing it in.")
            yield Proposal(rule, role, support, problem=kind)
