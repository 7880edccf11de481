"""The findings that are known, and what becomes of a proposal: more support for one, a new one, or nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pressroom_agents.quote.wishes import wishes
from pressroom_agents.reviewer.research.recurring import Proposal
from specs.brief import digest
from specs.finding import Evidence, Finding, Scope
from specs.names import Role

Key = frozenset[tuple[str, str]]


class Catalogue:
    def __init__(self, known: Iterable[Finding], evidence: Mapping[str, Evidence]) -> None:
        self.findings: dict[str, Finding] = {}
        self.evidence = evidence
        self._by_key: defaultdict[Key, list[str]] = defaultdict(list)
        self._by_evidence: defaultdict[str, set[str]] = defaultdict(set)
        for finding in known:
            support = [evidence[id] for id in finding.support if id in evidence]
            if support or finding.status != "candidate":
                self._list(finding.model_copy(update={"support": []}))
                self._extend(finding.id, support)
        self._earlier = set(self.findings)

    def file(self, proposal: Proposal, same_as: str | None = None) -> Finding | None:
        """The finding that it makes, if it makes a new one."""
        worded = [*self._worded_like(proposal), *([self.findings[same_as]] if same_as else [])]
        same = [*worded, *self._resting_like(proposal)]
        if any(finding.status == "rejected" for finding in same):
            return None
        support = proposal.support
        for finding in sorted(same, key=lambda finding: finding.status == "candidate"):
            # A rule keeps the scope that it was adopted with; what recurs outside that is a new question.
            reach = Scope() if finding.status == "candidate" else finding.scope
            taken = {piece.id for piece in support if reach.covers(piece.scope.kind, piece.scope.language)}
            if finding in worded and (proposal.found_by == "code" or same_as):
                self._extend(finding.id, [piece for piece in support if piece.id in taken])
            support = [piece for piece in support if piece.id not in taken]
        if len(support) < (2 if same else 1):
            return None
        scope = scope_of(support, proposal.role)
        finding = Finding(
            id="f" + digest(f"{proposal.rule}\n{scope.model_dump_json()}".encode())[:8],
            rule=proposal.rule,
            scope=scope,
            support=[],
            found_by=proposal.found_by,
            problem=proposal.problem,
            private=proposal.private,
        )
        if finding.id in self.findings:
            return None
        self._list(finding)
        self._extend(finding.id, support)
        return self.findings[finding.id]

    def knows(self, proposal: Proposal) -> bool:
        """Rejected already, or adding nothing to a finding. No model need take a second look at it."""
        same, cited = [*self._worded_like(proposal), *self._resting_like(proposal)], {p.id for p in proposal.support}
        return any(finding.status == "rejected" or cited <= set(finding.support) for finding in same)

    def _worded_like(self, proposal: Proposal) -> list[Finding]:
        alike = [self.findings[id] for id in self._by_key[_key(proposal.rule, proposal.problem)]]
        return [each for each in alike if each.status == "rejected" or each.scope.overlaps(Scope(role=proposal.role))]

    def _resting_like(self, proposal: Proposal) -> list[Finding]:
        """A model words one lesson differently each time, so its findings are also known by their evidence."""
        support = [piece for piece in proposal.support if piece.kind != "accepted"]
        shared = Counter(
            id
            for piece in support
            for id in self._by_evidence[piece.id]
            if "model" in (proposal.found_by, self.findings[id].found_by)
            # A file can teach several things, which the study that first reads it is free to find.
            and (piece.job or (proposal.found_by == "model" and id in self._earlier))
        )
        half, alike = len(support) / 2, []
        for id, count in sorted(shared.items()):
            finding = self.findings[id]
            # A tie goes to a rejected finding, so that it does not come back in other words.
            if count > half or (count == half and finding.status == "rejected"):
                alike.append(finding)
        return alike

    def _list(self, finding: Finding) -> None:
        self.findings[finding.id] = finding
        self._by_key[_key(finding.rule, finding.problem)].append(finding.id)

    def _extend(self, id: str, pieces: Sequence[Evidence]) -> None:
        finding = self.findings[id]
        for piece in pieces:
            self._by_evidence[piece.id].add(id)
        support = list(dict.fromkeys([*finding.support, *(piece.id for piece in pieces)]))
        scope = finding.scope
        if finding.status == "candidate":
            scope = scope_of([self.evidence[piece] for piece in support], scope.role)
        self.findings[id] = finding.model_copy(update={"support": support, "scope": scope})


def scope_of(support: Sequence[Evidence], role: Role | None) -> Scope:
    """No wider than the evidence: the kind and the language that all its jobs share."""
    kinds = {piece.scope.kind for piece in support} - {None}
    languages = {piece.scope.language for piece in support} - {None}
    return Scope(
        kind=kinds.pop() if len(kinds) == 1 else None,
        language=languages.pop() if len(languages) == 1 else None,
        role=role,
    )


def _key(rule: str, problem: str | None) -> Key:
    if problem:
        return frozenset([("problem", problem)])
    return frozenset([wish.key for wish in wishes(rule)] or [("rule", rule)])
