"""The countercheck in code: a search of evidence, adopted rules and a house style for the opposite of a rule."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from pressroom_agents.quote.wishes import Wish, wishes
from pressroom_agents.reviewer.research.recurring import said_in
from specs.finding import Evidence, Finding, Objection, Scope, distinct

SHOWN = 5  # objections kept for one finding; when they go, the next take their place


class Opposition:
    def __init__(
        self, evidence: Collection[Evidence], findings: Iterable[Finding], house_style: Sequence[str] = ()
    ) -> None:
        self.said = list(said_in(evidence))
        self._scopes = Counter(piece.scope for piece in evidence)
        self._by_subject: defaultdict[str, list[tuple[Wish, Scope, Objection]]] = defaultdict(list)
        for line in house_style:
            self._hold(wishes(line), Scope(), Objection(source="house_style", text=line))
        for finding in findings:
            if finding.status == "adopted":
                self._hold(wishes(finding.rule), finding.scope, Objection(source="rule", id=finding.id))
        for said in self.said:
            self._hold([said.wish], said.scope, Objection(source="evidence", id=said.piece.id))
        self._sentences = {(said.piece.id, said.wish.subject): said.wish.sentence for said in self.said}

    def searched(self, scope: Scope) -> int:
        return sum(count for other, count in self._scopes.items() if scope.overlaps(other))

    def against(self, finding: Finding) -> list[Objection]:
        excused = {finding.id, *finding.support, *finding.set_aside}
        return distinct(islice((each for each in self._opposing(finding) if each.id not in excused), SHOWN))

    def bearing(self, piece: Evidence, rule: str) -> str:
        """The sentence of a feedback file that bears on the rule; of other evidence, all of it."""
        if piece.kind != "feedback":
            return piece.text
        found = (self._sentences.get((piece.id, wish.subject)) for wish in wishes(rule))
        return next(filter(None, found), piece.text)

    def _opposing(self, finding: Finding) -> Iterator[Objection]:
        for mine in wishes(finding.rule):
            for theirs, scope, objection in self._by_subject[mine.subject]:
                if mine.opposes(theirs) and finding.scope.overlaps(scope):
                    yield objection

    def _hold(self, held: Iterable[Wish], scope: Scope, objection: Objection) -> None:
        for wish in held:
            self._by_subject[wish.subject].append((wish, scope, objection))
