"""The countercheck in code: a search of evidence, adopted rules and a house style for the opposite of a rule."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from pressroom_agents.quote.wishes import Stance, Wish, wishes
from pressroom_agents.reviewer.research.lookup import Lookup
from pressroom_agents.reviewer.research.recurring import said_in
from specs.finding import Evidence, Finding, Objection, Scope, distinct

SHOWN = 5  # objections kept for one finding; when they go, the next take their place
_COMPARED = 400  # of the stances that share a term with a rule's, the rarest terms first


class Opposition:
    def __init__(
        self, evidence: Collection[Evidence], findings: Iterable[Finding], house_style: Sequence[str] = ()
    ) -> None:
        self.said = list(said_in(evidence))
        self._scopes = Counter(piece.scope for piece in evidence)
        self._stances: dict[bool, Lookup[Stance]] = {True: Lookup(), False: Lookup()}
        self._holders: defaultdict[Stance, defaultdict[Scope, list[Objection]]] = defaultdict(lambda: defaultdict(list))
        self._in_files: defaultdict[str, Lookup[Wish]] = defaultdict(Lookup)
        for line in house_style:
            self._hold(_stances_of(line), Scope(), Objection(source="house_style", text=line))
        for finding in findings:
            if finding.status == "adopted":
                self._hold(_stances_of(finding.rule), finding.scope, Objection(source="rule", id=finding.id))
        for said in self.said:
            self._hold(said.wish.stances, said.scope, Objection(source="evidence", id=said.piece.id))
            if said.piece.kind == "feedback":
                self._in_files[said.piece.id].add(_terms_of(said.wish.stances), said.wish)

    def searched(self, scope: Scope) -> int:
        return sum(count for other, count in self._scopes.items() if scope.overlaps(other))

    def against(self, finding: Finding) -> list[Objection]:
        own = {finding.id, *finding.support}
        return distinct(islice((objection for objection in self._opposing(finding) if objection.id not in own), SHOWN))

    def bearing(self, piece: Evidence, rule: str) -> str:
        """The sentence of a feedback file that bears on the rule; of other evidence, all of it."""
        if piece.id not in self._in_files:
            return piece.text
        near = Counter(wish.sentence for wish in self._in_files[piece.id].near(_terms_of(_stances_of(rule))))
        return near.most_common(1)[0][0] if near else piece.text

    def _opposing(self, finding: Finding) -> Iterator[Objection]:
        for mine in _stances_of(finding.rule):
            for theirs in dict.fromkeys(self._stances[not mine.wanted].near(mine.terms, _COMPARED)):
                if mine.opposes(theirs):
                    for scope, objections in self._holders[theirs].items():
                        yield from objections if finding.scope.overlaps(scope) else ()

    def _hold(self, stances: Iterable[Stance], scope: Scope, objection: Objection) -> None:
        for stance in stances:
            if stance not in self._holders:
                self._stances[stance.wanted].add(stance.terms, stance)
            self._holders[stance][scope].append(objection)


def _terms_of(stances: Iterable[Stance]) -> set[str]:
    return {term for stance in stances for term in stance.terms}


def _stances_of(text: str) -> list[Stance]:
    return [stance for wish in wishes(text) for stance in wish.stances]
