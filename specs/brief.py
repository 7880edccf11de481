"""What a person hands in."""

import hashlib
from dataclasses import dataclass, field

from specs.batch import BatchRow
from specs.conversation import Turn
from specs.handling import Handling
from specs.names import Citations, Kind, Language
from specs.picture import Alterations, Box
from specs.record import Record


def digest(data: bytes) -> str:
    """A file's identity: the same file means the same bytes."""
    return hashlib.sha256(data).hexdigest()


class File(Record):
    """Bytes on the board, under the name that footnotes and messages show (a relative path or a URL)."""

    name: str
    sha: str


class Brief(Record):
    request: str
    language: Language | None = None
    words: int | None = None
    sections: int | list[str] | None = None
    audience: str | None = None
    kind: Kind | None = None
    citations: Citations | None = None
    sources: list[File] = []
    urls: list[str] = []
    images: list[File] = []
    masks: list[File] = []  # none, one for every image, or one an image
    background: File | None = None
    source_photos: list[File] = []  # found among the sources; an article may place them
    redraw: bool | None = None  # whether a photo's subject may be drawn anew; None leaves it to the request
    crop: tuple[int, int] | None = None  # width to height
    label: str | None = None
    blur: dict[str, list[Box]] = {}  # by the name of the image
    rules: list[str] = []  # a house style for this job alone
    previous: list[File] = []  # for continuity, never as facts
    web: bool | None = None  # None leaves it to the request
    voice: list[File] = []  # samples of style, never facts
    original: File | None = None  # for a translation: an `Original`, named after the job that it is of
    handling: Handling = Handling()
    shelf: str | None = None
    shelved: list[str] = []  # the names of the files that came from it, as they were at submission
    follows: str | None = None
    earlier: list[Turn] = []  # the conversation so far, oldest first
    altered: dict[str, Alterations] = {}  # by hash, the photos that come as its jobs left them
    internal: list[str] = []  # ids of the passages that its jobs found marked as not for readers
    each: str | None = None  # the source whose rows each get a job
    row: BatchRow | None = None  # the one that this job of a batch is for
    hold: bool = False  # wait for a person to approve the outline
    notices: list[str] = []  # what intake left out, by name
    refused: str | None = None  # why a queue entry is no valid brief; `request` then keeps its text

    def alterations_of(self, photos: list[File]) -> Alterations:
        """What earlier jobs did to the first of the photos that a picture is made from."""
        return self.altered.get(photos[0].sha, Alterations()) if photos else Alterations()

    @property
    def photos(self) -> list[File]:
        return [*self.images, *self.source_photos]

    @property
    def files(self) -> list[File]:
        return [
            *self.sources,
            *self.photos,
            *self.masks,
            *self.previous,
            *self.voice,
            *filter(None, [self.background, self.original]),
        ]


@dataclass(frozen=True)
class Submission:
    """A brief with the bytes of its files, by hash."""

    brief: Brief
    files: dict[str, bytes] = field(default_factory=dict)
