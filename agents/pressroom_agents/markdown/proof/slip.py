"""What proofreading finds."""

from typing import NamedTuple

from pressroom_agents.markdown.tree import Span


class Slip(NamedTuple):
    span: Span
    mend: str | None  # what to put there; None where only the author can tell
    reason: str
