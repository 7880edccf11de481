"""The writer's work."""

from specs.fact import Fact
from specs.record import Record


class Text(Record):
    """A section's body, without its heading: Markdown in which `[^id]` cites one of `facts`."""

    markdown: str
    facts: list[Fact] = []
    notices: list[str] = []
