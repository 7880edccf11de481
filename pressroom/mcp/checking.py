"""A draft's check as a tool result."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from pydantic import Field

from specs.record import Record
from specs.verdict import Problem

PROBLEMS = 200  # in one result


class DraftProblem(Record):
    line: int | None
    kind: str
    quote: str = Field(description="The words at fault")
    reason: str
    source_says: str | None


class Checked(Record):
    found: int = Field(description="How many problems the draft has")
    problems: list[DraftProblem] = Field(description=f"The first {PROBLEMS}, in the order of the text")
    notices: list[str] = Field(description="What could not be read, which may be why a number was not found")

    @classmethod
    def of(cls, problems: Sequence[Problem]) -> Self:
        faults = [problem for problem in problems if problem.kind != "source"]
        return cls(
            found=len(faults),
            problems=[DraftProblem.model_validate(fault.model_dump()) for fault in faults[:PROBLEMS]],
            notices=[problem.reason for problem in problems if problem.kind == "source"],
        )


def check_uploads(draft: str, uploads: Mapping[str, bytes]) -> list[Problem]:
    from pressroom_agents.checks.draft import check_draft
    from pressroom_agents.sources.files import Finder
    from pressroom_agents.sources.formats import READERS
    from pressroom_agents.sources.library import Library
    from pressroom_agents.sources.read import read

    finder = Finder(None, uploads)
    files = finder.load(finder.find(uploads, Path(), READERS))
    library = Library([read(file.name, finder.data[file.sha]) for file in files])
    return [*check_draft(draft, library), *(Problem(kind="source", quote="", reason=each) for each in library.notices)]
