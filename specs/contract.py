"""The only valid task of a job, settled from its brief alone."""

from typing import Literal

from specs.conversation import Turn
from specs.fact import Fact
from specs.names import Kind, Language, Role
from specs.picture import PictureOrder
from specs.record import Record


class Rule(Record):
    text: str
    finding: str | None = None  # the adopted finding that it came from; None for the brief's own house style
    role: Role | None = None  # None reaches every role


class Requirement(Record):
    """One thing that was asked for."""

    asked: str  # in the asker's own words
    origin: Literal["brief", "note", "rule"] = "brief"
    section: str = ""  # of a note that concerns one section alone


class Contract(Record):
    request: str
    kind: Kind
    language: Language
    words: int  # characters, in Chinese; 0 for a job with no text
    words_asked: bool = False  # False where `words` is only our default
    headings: list[str] = []  # the user's own outline
    section_count: int | None = None
    audience: str | None = None
    tone: str | None = None  # where a note has changed it
    sourced: bool = True  # False: the brief has no sources, so the text has no citations
    web: bool = False  # the brief asks for web research
    picture: PictureOrder | None = None
    rules: list[Rule] = []
    requirements: list[Requirement] = []
    statements: list[Fact] = []  # what the brief itself states, which writers may cite
    superseded: list[str] = []  # the files that the brief calls out of date
    private: list[str] = []  # the files that it says readers must not see
    speaker_notes: bool = False  # it asks for a deck's speaker's notes
    hidden: bool = False  # it asks for the files' hidden sheets, rows, slides and comments
    earlier: list[Turn] = []  # the conversation that this job continues
    each: bool = False  # it asks for a piece for each of a table's rows
    row: str | None = None  # in a batch: the label of the row that this piece is for
    remarks: list[str] = []  # for the requester: each rule that was not taken, and why
