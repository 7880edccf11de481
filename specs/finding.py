"""What past work teaches: evidence, the findings drawn from it, and whether a person may adopt one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from specs.brief import digest
from specs.names import Kind, Language, Role
from specs.record import Record

CASES = 2  # independent cases that a finding needs

# The kinds of problem that take judgement. The checks in code bind every job already, and can raise false alarms.
JUDGED = frozenset({"claim", "spec", "structure", "requirement"})

Standing = Literal["candidate", "adopted", "paused", "rejected"]


def evidence_id(*content: str) -> str:
    """The same content has the same id, and so counts once."""
    return "e" + digest("\n".join(content).encode(errors="replace"))[:12]


class Scope(Record):
    """None stands for any."""

    kind: Kind | None = None
    language: Language | None = None
    role: Role | None = None

    def covers(self, kind: Kind | None, language: Language | None) -> bool:
        return _meet(self.kind, kind) and _meet(self.language, language)

    def overlaps(self, other: "Scope") -> bool:
        """The planner and the writer shape the same text, so a wish to one can go against a wish to the other."""
        same_work = not self.role or not other.role or (self.role == "visual") == (other.role == "visual")
        return same_work and self.covers(other.kind, other.language)


def _meet(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other


class Evidence(Record):
    id: str
    kind: Literal["note", "problem", "accepted", "feedback", "document", "image"]
    case: str  # a job, or a file's content. Pieces of one case are not independent
    job: str | None = None  # None for a file that was given
    name: str = ""  # the light, or the file's name
    text: str = ""
    problem: str | None = None  # the kind of the reviewer's problem
    image: str | None = None  # the hash of a PNG with no metadata
    scope: Scope = Scope()
    private: bool = False  # from a job that ran with no model, so no model is ever shown it
    created: float = 0


class Objection(Record):
    """A case against a finding."""

    source: Literal["evidence", "rule", "house_style"]
    id: str = ""  # of the evidence or the adopted finding
    text: str = ""  # a line of a house style. Evidence is only named, so that nothing of it outlives its job
    reason: str = ""  # a model's; empty where code found it


def distinct(objections: Iterable[Objection]) -> list[Objection]:
    """One for each case; of two, the later."""
    return list({(objection.id, objection.text): objection for objection in objections}.values())


class Countercheck(Record):
    searched: int  # pieces of evidence in scope
    against: list[Objection] = []
    model_at: float | None = None  # when a model last took its second look


class Finding(Record):
    id: str
    rule: str
    scope: Scope
    support: list[str]  # ids of evidence, which may since have been deleted
    status: Standing = "candidate"
    found_by: Literal["code", "model"] = "code"
    problem: str | None = None  # the kind of problem that it is about
    private: bool = False  # worded from private evidence
    rewords: str | None = None  # the rejected finding that a model took it for
    countercheck: Countercheck | None = None
    set_aside: list[str] = []  # ids of contrary evidence that a person says does not count against it


class Eligibility(Record):
    cases: list[str]
    against: list[Objection]  # those that still stand
    lacks: list[str]  # why it may not be adopted

    @property
    def eligible(self) -> bool:
        return not self.lacks


def eligibility(
    finding: Finding, evidence: Mapping[str, Evidence], adopted: Collection[str], since: Sequence[Objection] = ()
) -> Eligibility:
    """From the evidence and the rules that exist now. `since` are objections that the countercheck may predate."""
    cases = sorted({evidence[piece].case for piece in finding.support if piece in evidence})
    raised = [*since, *(finding.countercheck.against if finding.countercheck else [])]
    against = [
        objection
        for objection in distinct(raised)
        if objection.id not in finding.set_aside
        and (objection.source == "house_style" or objection.id in evidence or objection.id in adopted)
    ]
    lacks = []
    if finding.status == "rejected":
        lacks.append(f"it rewords {finding.rewords}, which was rejected" if finding.rewords else "a person rejected it")
    if len(cases) < CASES:
        lacks.append(f"it needs {CASES} independent cases and has {len(cases)}")
    if not finding.countercheck:
        lacks.append("it has had no countercheck")
    elif finding.found_by == "model" and not finding.countercheck.model_at:
        lacks.append("a model proposed it, and no model has counterchecked it")
    if against:
        lacks.append("a contradiction stands" if len(against) == 1 else f"{len(against)} contradictions stand")
    return Eligibility(cases=cases, against=against, lacks=lacks)


class Inquiry(Record):
    """What a study is asked, as a brief is what a job is asked."""

    house_style: list[str] = []
    scheduled: bool = False


class Study(Record):
    """What a study did."""

    studied: list[str] = []  # ids of evidence
    sent: list[str] = []  # those that a model was shown
    new: list[str] = []  # ids of findings
    notices: list[str] = []
