"""The reviewer's work."""

from typing import Literal

from pydantic import computed_field

from specs.brief import digest
from specs.fact import Calculation
from specs.record import Record


class Problem(Record):
    kind: str  # number, citation, link, quotation, repetition, language, length, outline, figure, claim, spec, style…
    quote: str  # the words at fault
    reason: str
    light: str | None = None  # whose work it is and how much of it: "text:s2", "figure:s1", "spec:s3", "plan"
    span: tuple[int, int] | None = None  # offsets into the Markdown that was checked
    line: int | None = None
    source_says: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        """The name that `pressroom waive` takes. It is the same whenever the same fault is found again."""
        return "p" + digest(f"{self.light}\n{self.kind}\n{self.quote}\n{self.reason}".encode())[:5]

    @property
    def note(self) -> str:
        """The problem as the agent that must mend it reads it."""
        said = f" The source says: {self.source_says}" if self.source_says else ""
        return (f"“{self.quote}”: " if self.quote else "") + self.reason + said


class Support(Record):
    """What bears out one number of a text."""

    quote: str
    span: tuple[int, int]
    facts: list[str]
    calculation: Calculation | None = None


class Answer(Record):
    """Whether one requirement is met."""

    asked: str
    status: Literal["met", "unmet", "waived", "unchecked"]
    why: str = ""


class Verdict(Record):
    problems: list[Problem] = []
    waived: list[Problem] = []
    requirements: list[Answer] = []
    passed: list[str] = []  # the lights whose current revision has no open problem
    unverified: list[str] = []  # numbers of an article without sources
    notices: list[str] = []  # how it was judged, where a reader should know
