"""What a folder gives: the documents inside it, and nothing that tools or Pressroom put there."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pressroom_agents.sources.credentials import is_credential_file

Reason = Literal["format", "photo", "room", "link", "tool", "credentials", "output"]

_LITTER = frozenset({"thumbs.db", "desktop.ini", "__macosx", "__pycache__"})
_TOOL_FOLDERS = frozenset({"node_modules", "site-packages", "bower_components", "venv", "htmlcov"})
_TOOL_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt")  # a tool puts these in its folder
# These are ordinary names too, so they are a tool's only beside a project's manifest.
_BUILD_FOLDERS = frozenset({"build", "dist", "target", "vendor"})
_MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "pom.xml", "composer.json")
_GENERATED = (".egg-info", ".dist-info", ".min.js", ".min.css", "-lock.json", "-lock.yaml")
_REPORT = "report.json"


def walk(top: Path, *, with_output: bool) -> Iterator[tuple[Path, Reason | None]]:
    """Each file below a folder, in order. What is left out comes with the reason, and a folder then comes whole."""
    real_top = top.resolve()
    entered = {real_top}
    for folder, folders, names in os.walk(top, followlinks=True, onerror=_raise):
        inner, folders[:] = sorted(folders), []
        for path in (Path(folder, name) for name in [*inner, *sorted(names)] if not _is_litter(name)):
            real = path.resolve()
            if reason := _why_left_out(path, real_top, with_output):
                yield path, reason
            elif not path.is_dir():
                yield path, None
            elif real not in entered:
                entered.add(real)
                folders.append(path.name)


def why_not_uploaded(name: str) -> Reason | None:
    """For a file of a folder on another machine, of which only the path is known."""
    path = Path(name)
    if is_credential_file(path.name):
        return "credentials"
    if any(_is_litter(part) or part in _TOOL_FOLDERS or part.endswith(_GENERATED) for part in path.parts):
        return "tool"
    return None


def _why_left_out(path: Path, top: Path, with_output: bool) -> Reason | None:
    real = path.resolve()
    if not real.is_relative_to(top) or any(map(_is_litter, real.relative_to(top).parts)):
        return "link"
    if is_credential_file(path.name) or is_credential_file(real.name):
        return "credentials"
    if _is_of_a_tool(path):
        return "tool"
    if not with_output and _is_output(path):
        return "output"
    return None


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER


def _is_of_a_tool(path: Path) -> bool:
    if path.name.endswith(_GENERATED):
        return True
    if not path.is_dir():
        return False
    if path.name in _BUILD_FOLDERS:
        return any((path.parent / manifest).exists() for manifest in _MANIFESTS)
    return path.name in _TOOL_FOLDERS or any((path / marker).exists() for marker in _TOOL_MARKERS)


def _is_output(path: Path) -> bool:
    """A job's folder may hold a person's own files too, as after `--out .`."""
    return (path.stem == "article" or path.name in (_REPORT, "figures")) and _has_report(path.parent)


def _has_report(folder: Path) -> bool:
    with suppress(OSError, ValueError, TypeError):
        return {"job", "outcome"} <= set(json.loads((folder / _REPORT).read_bytes()))
    return False


def _raise(error: OSError) -> None:
    raise error
