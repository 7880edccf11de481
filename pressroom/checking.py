"""Checks a draft against its sources, with no board and no model."""

from collections.abc import Sequence
from pathlib import Path

from specs.verdict import Problem


def check(draft: str, sources: Sequence[Path]) -> list[Problem]:
    """The problems of a Markdown draft, in the order of its text. `sources` are files or folders."""
    from pressroom_agents.checks.draft import check_draft
    from pressroom_agents.sources.intake import load_files
    from pressroom_agents.sources.library import Library
    from pressroom_agents.sources.read import read

    files, contents, _ = load_files(sources, base=Path.cwd())
    return check_draft(draft, Library([read(file.name, contents[file.sha]) for file in files]))
