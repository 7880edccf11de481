"""What a job takes from those that it follows."""

from specs.fact import Fact
from specs.record import Record


class Turn(Record):
    """One earlier job of a conversation. It says what was said, and asks for nothing."""

    request: str
    reply: str
    statements: list[Fact] = []  # what was stated in it, which may still be cited
