"""Checks a draft against its sources, with no board."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pressroom_agents.checks.draft import check_draft
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.sources.files import Finder
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from specs import limits
from specs.errors import BadInput
from specs.verdict import Problem


def check(draft: str, sources: Sequence[Path]) -> list[Problem]:
    """The problems of a Markdown draft, in the order of its text. `sources` are files or folders."""
    return _check(draft, Finder(None), sources)


def check_uploads(draft: str, uploads: Mapping[str, bytes]) -> list[Problem]:
    """The same for a caller on another machine, who can name no file here."""
    return _check(draft, Finder(None, uploads), uploads)


async def check_file(draft: str, path: Path, sources: Sequence[Path], model: Settings | None = None) -> list[Problem]:
    """A draft that lies in a folder of its sources must not bear itself out. Only with a `model` is anything sent."""
    finder = Finder(None)
    finder.ignored.add(path.resolve())
    library = _library(draft, finder, sources)
    problems = check_draft(draft, library)
    if model:
        from pressroom_agents.reviewer.draft_check import judge_draft  # loads the SDK

        problems = await judge_draft(draft, library, problems, model)
    return _with_causes(problems, finder, library)


def _check(draft: str, finder: Finder, sources: Iterable[Path | str]) -> list[Problem]:
    library = _library(draft, finder, sources)
    return _with_causes(check_draft(draft, library), finder, library)


def _library(draft: str, finder: Finder, sources: Iterable[Path | str]) -> Library:
    if len(draft) > limits.DRAFT_BYTES:
        raise BadInput(f"The draft is over {limits.DRAFT_BYTES // limits.MB} MB. Check it in parts.")
    if not (files := finder.load(finder.find_sources(sources, Path.cwd()))):
        raise BadInput("There is no source to check the draft against. Name a file or a folder with --source.")
    return Library([read(file.name, finder.data[file.sha]) for file in files])


def _with_causes(problems: list[Problem], finder: Finder, library: Library) -> list[Problem]:
    """What could not be read may be why a number or a quotation was not found."""
    if not any(problem.kind in ("number", "quotation", "claim") for problem in problems):
        return problems
    causes = [*finder.notices, *(notice for document in library.documents for notice in document.notices)]
    return problems + [Problem(kind="source", quote="", reason=why) for why in causes]
