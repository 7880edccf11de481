"""The model's reading of a brief, as prompts/reading.md asks for it.

The whole job waits for this reply, and a server that enforces a schema makes the model write every field. So only two
are fixed, and the rest is a list of the terms that this brief has. A quotation is a few words, which code finds.
"""

from typing import Literal

from pydantic import BaseModel

from pressroom_agents.planner.contract.pictures import PictureTerm
from pressroom_agents.planner.contract.term import Term
from specs.names import Kind


class WriteIn(Term):
    write_in: str
    quote: str


class Length(Term):
    words: int
    bound: Literal["about", "at_most", "implied"]
    quote: str


class Sections(Term):
    sections: int
    quote: str


class Headings(Term):
    headings: list[str]


class Readers(Term):
    readers: str


class Search(Term):
    search_web: str


class Each(Term):
    each_row: str


class Stated(Term):
    fact: str


class Reported(Term):
    said: str
    by: str


class Also(Term):
    also: str


class Files(Term):
    files: list[str]
    are: Literal["superseded", "private"]
    quote: str


class Hidden(Term):
    read_hidden: str


class SpeakerNotes(Term):
    read_speaker_notes: str


class Overruled(Term):
    overruled: int
    quote: str


class Clash(Term):
    clash: list[int]


class Contradiction(Term):
    question: str
    quotes: list[str]


AnyTerm = (
    WriteIn
    | Length
    | Sections
    | Headings
    | Readers
    | Search
    | Each
    | Stated
    | Reported
    | Also
    | Files
    | Hidden
    | SpeakerNotes
    | Overruled
    | Clash
    | Contradiction
    | PictureTerm
)


class Reading(BaseModel):
    kind: Kind
    language: str
    terms: list[AnyTerm]
