"""A batch is a job whose lights are other jobs, one for each row of a table."""

from specs.fact import Fact
from specs.names import Outcome
from specs.record import Record


class BatchRow(Record):
    job: str  # derived from the batch and the row, so that making it twice is making it once
    label: str
    fact: Fact


class Piece(Record):
    """One job of a batch, as it stands."""

    job: str
    label: str
    outcome: Outcome | None = None
    reason: str | None = None
    folder: str  # inside the batch's


def piece_folder(number: int, label: str) -> str:
    """A cell's text reaches a path only as letters and digits."""
    words = "".join(character if character.isalnum() else " " for character in label).split()
    return "-".join([f"{number:03}", *words])
