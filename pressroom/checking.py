"""Checks a draft against its sources, with no board and no model."""

from collections.abc import Sequence
from pathlib import Path

from specs import limits
from specs.errors import BadInput
from specs.verdict import Problem


def check(draft: str, sources: Sequence[Path]) -> list[Problem]:
    """The problems of a Markdown draft, in the order of its text. `sources` are files or folders."""
    from pressroom_agents.checks.draft import check_draft
    from pressroom_agents.sources.intake import load_files
    from pressroom_agents.sources.library import Library
    from pressroom_agents.sources.read import read

    if len(draft) > limits.FILE_BYTES:
        raise BadInput(f"The draft is over {limits.FILE_BYTES // limits.MB} MB. Check it in parts.")
    files, contents, left_out = load_files(sources, base=Path.cwd())
    if not files:
        raise BadInput("There is no source to check the draft against. Name a file or a folder with --source.")
    library = Library([read(file.name, contents[file.sha]) for file in files])
    problems = check_draft(draft, library)
    # What could not be read may be why a number or a quotation was not found.
    if any(problem.kind in ("number", "quotation") for problem in problems):
        problems += [Problem(kind="source", quote="", reason=notice) for notice in (*left_out, *library.notices)]
    return problems
