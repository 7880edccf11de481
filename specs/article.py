"""A job's work put together: what the reviewer judges, and what every format is made from."""

from specs.batch import Piece
from specs.contract import Rule
from specs.figure import Figure
from specs.names import Citations, Engine, Kind, Language, Layer, Outcome
from specs.record import Record
from specs.section import SectionSpec
from specs.text import Text
from specs.verdict import Answer, Problem, Proof


class PlacedFigure(Record):
    light: str  # "figure:s1", "figure:s1.2"
    revision: int
    figure: Figure

    @property
    def file(self) -> str:
        """Where it lies in a job's folder."""
        return f"figures/{self.light.partition(':')[2]}.png"


class Section(Record):
    id: str
    heading: str
    spec: SectionSpec | None = None
    text: Text | None = None
    revision: int = 0  # of the text
    proof: Proof | None = None  # once this revision has been reviewed
    by_hand: bool = False  # a person wrote this revision
    figures: list[PlacedFigure] = []


class Usage(Record):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None  # US dollars, where the price of every call is known


class Article(Record):
    job: str
    title: str
    language: Language
    kind: Kind
    engine: Engine
    created: float  # seconds since the epoch
    request: str = ""  # the brief's text
    outcome: Outcome | None = None  # None while the job is live
    layer: Layer | None = None
    reason: str | None = None
    sourced: bool = True
    citations: Citations | None = None  # as the brief asks
    sections: list[Section] = []
    problems: list[Problem] = []
    waived: list[Problem] = []
    requirements: list[Answer] = []
    unverified: list[str] = []
    notices: list[str] = []  # for the requester: what the sources don't cover
    remarks: list[str] = []  # for whoever ran the job: files left out, how it was judged
    pieces: list[Piece] = []  # of a batch, which has no sections
    refused: list[str] = []  # each note that could not be followed since a person's last step, and why
    rules: list[Rule] = []  # those that were followed
    usage: Usage = Usage()
