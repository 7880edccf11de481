"""The reviewer's work."""

from typing import Literal

from pydantic import computed_field

from specs.brief import digest
from specs.fact import Cell, Fact
from specs.record import Record


class Problem(Record):
    kind: str  # number, citation, link, quotation, repetition, language, length, outline, figure, claim, spec, style…
    quote: str  # the words at fault
    reason: str
    light: str | None = None  # whose work it is and how much of it: "text:s2", "figure:s1", "spec:s3", "plan"
    span: tuple[int, int] | None = None  # offsets into the Markdown that was checked
    line: int | None = None
    source_says: str | None = None
    state: Literal["contradicted", "not_found"] | None = None  # of a number
    sentence: str = ""  # the one that holds the words at fault, without its citations

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        """The name that `pressroom waive` takes. It covers one claim in one sentence, whatever the reason given."""
        return "p" + digest(f"{self.light}\n{self.kind}\n{self.quote}\n{self.sentence or self.reason}".encode())[:5]

    @property
    def note(self) -> str:
        """The problem as the agent that must mend it reads it."""
        said = f" The source says: {self.source_says}" if self.source_says else ""
        return (f"“{self.quote}”: " if self.quote else "") + self.reason + said

    @property
    def located_note(self) -> str:
        """A model cannot find “two” by its offset, so it is given the sentence."""
        return f"{self.note} It is in: {self.sentence}" if self.sentence not in ("", self.quote) else self.note


class Support(Record):
    """How one quantity of a text stands, and on what evidence."""

    quote: str
    span: tuple[int, int]
    facts: list[str] = []
    # "no_claim" is the reviewer's word for an idiom, a worked example or an offer.
    state: Literal["confirmed", "contradicted", "unconfirmed", "no_claim"] = "confirmed"
    cells: list[Cell] = []  # the value that gives it, or those in its formula; a passage's has no row or column
    formula: str = ""
    result: float | None = None  # of the formula
    assumed: list[str] = []  # literals of its formula or query that no source, brief or constant gives
    counted: list[str] = []  # the things that it counts
    restates: str = ""  # the sentence of the body that a frame takes it from
    remark: str = ""  # what code could not settle, or why it is contradicted


class Proof(Record):
    """What a review found of one revision of a text."""

    revision: int
    quantities: list[Support] = []
    facts: list[Fact] = []  # evidence that the text does not cite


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
    proofs: dict[str, Proof] = {}  # for each section
    unverified: list[str] = []  # numbers of an article without sources
    notices: list[str] = []  # how it was judged, where a reader should know
