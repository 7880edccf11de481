"""The one place where paths become bytes, within an allowed root and the job's limits."""

import os
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pressroom_agents.sources import folders, formats
from pressroom_agents.sources.credentials import is_credential_file
from pressroom_agents.sources.formats import most_bytes
from specs import limits
from specs.brief import File, digest
from specs.errors import BadInput

_LEFT_OUT: dict[folders.Reason, str] = {
    "format": "Not read, because of the file format: {}. Convert any that matter.",
    "photo": "These photos may be placed in the article: {}. Only with the `ocr` extra is any text in them read.",
    "room": "These photos among the sources were left out, because the job has no room for them: {}.",
    "link": "Not read, because they are links that lead out of their folder or to hidden files: {}.",
    "tool": "Not read, because a tool made them: {}. Name any that matter as sources of their own.",
    "credentials": "Not read, because they hold credentials: {}.",
    "output": "Not read, because Pressroom wrote them: {}. Name any that matter as sources of their own.",
}
_NAMED_IN_NOTICE = 20


class Found(NamedTuple):
    """A file that is not read yet."""

    name: str
    size: int
    read: Callable[[], bytes]
    folder: str = ""  # the name of the folder around it, to tell it from a file of the same name

    @property
    def is_image(self) -> bool:
        return formats.is_image(self.name)


class Finder:
    """Finds what a brief names, and reads nothing until `load`, so that a job past a limit is refused at once."""

    def __init__(self, root: Path | None, uploads: Mapping[str, bytes] | None = None) -> None:
        self._root = root.resolve() if root else None
        self._uploads = uploads
        self._count = self._size = 0
        self._left_out: dict[folders.Reason, list[str]] = {}
        self._names: dict[str, str] = {}
        self.data: dict[str, bytes] = {}
        self.unreadable: list[Found] = []  # in folders of sources: documents in a format that has no reader
        self.ignored: set[Path] = set()  # in folders: files that have another part in the brief

    @property
    def notices(self) -> list[str]:
        return [_LEFT_OUT[reason].format(_listed(names)) for reason, names in self._left_out.items()]

    def find_sources(self, paths: Iterable[str | Path], base: Path, *, with_photos: bool = False) -> list[Found]:
        """An earlier article in a folder is no source: it would bear out its own claims.

        `with_photos` also gives the images, which count towards the job's limits only if `load_photos` takes them.
        """
        suffixes = {*formats.READERS, *formats.IMAGES} if with_photos else formats.READERS
        return self.find(paths, base, suffixes, as_sources=True)

    def load_photos(self, found: Iterable[Found], withheld: Collection[str]) -> list[File]:
        """Those that there is room for, less those with a `withheld` hash. Photos among documents refuse no job."""
        taken = []
        for file in found:
            if withheld and digest(file.read()) in withheld:
                continue
            if file.size <= limits.FILE_BYTES and self._size + file.size <= limits.JOB_BYTES:
                self._size += file.size
                taken.append(file)
                self._left_out.setdefault("photo", []).append(file.name)
            else:
                self._left_out.setdefault("room", []).append(file.name)
        return self.load(taken)

    def find(
        self, paths: Iterable[str | Path], base: Path, suffixes: Collection[str], *, as_sources: bool = False
    ) -> list[Found]:
        found = []
        for path in paths:
            if self._uploads is None:
                files = self._on_disk(path, base, suffixes, as_sources)
            else:
                files = iter([self._upload(str(path))])
            for file in files:
                if is_credential_file(PurePosixPath(file.name).name):
                    raise BadInput(f"{file.name} is a file of credentials, which are never read. Take it out.")
                if formats.suffix(file.name) not in suffixes:
                    kinds = formats.SOURCE_FORMATS if ".py" in suffixes else _kinds(suffixes)
                    raise BadInput(f"{file.name} is not in a format that can be used here. Save it as {kinds}.")
                self._admit(file._replace(size=0) if as_sources and file.is_image else file)
                found.append(file)
        return found

    def load(self, found: Iterable[Found], *, once: bool = True) -> list[File]:
        """With `once`, files of the same bytes count as one."""
        files: list[File] = []
        seen: set[str] = set()
        for file in found:
            data = file.read()
            sha = digest(data)
            if not (once and sha in seen):
                seen.add(sha)
                self.data[sha] = data
                files.append(File(name=self._unique(file, sha), sha=sha))
        return files

    def _admit(self, file: Found) -> None:
        self._count, self._size = self._count + 1, self._size + file.size
        if file.size > (allowed := most_bytes(file.name)):
            raise BadInput(f"{file.name} is over {allowed // limits.MB} MB. Split it, or give the part that matters.")
        if self._count > limits.FILES or self._size > limits.JOB_BYTES:
            most = f"{limits.FILES:,} files or {limits.JOB_BYTES // limits.MB} MB"
            raise BadInput(f"The brief's files come to over {most}. Name only those that the article needs.")

    def _unique(self, file: Found, sha: str) -> str:
        path = PurePosixPath(file.name)
        choices = [file.name, str(file.folder / path), str(path.with_stem(f"{path.stem}-{sha[:8]}"))]
        return next(name for name in choices if self._names.setdefault(name, sha) == sha)

    def _upload(self, name: str) -> Found:
        data = (self._uploads or {}).get(name)
        if data is None:
            raise BadInput(f"The brief names {name[:100]!r}, which was not uploaded. Upload it, or take it out.")
        parts = [part for part in name.replace("\\", "/").split("/") if part.strip(".")]
        return Found(_printable("/".join(parts)), len(data), lambda: data)

    def _on_disk(self, given: str | Path, base: Path, suffixes: Collection[str], as_sources: bool) -> Iterator[Found]:
        shown = _printable(str(given))[:200]
        try:
            path = base / (Path(given) if self._root else Path(given).expanduser())
            if "\\" in shown and not os.path.lexists(path):
                path = base / str(given).replace("\\", "/")
            self._check_inside(path, shown)
            if path.is_file():
                if not as_sources:
                    self.ignored.add(path.resolve())
                yield _found(path, path.name, path.resolve().parent.name)
            elif not path.is_dir():
                raise BadInput(f"{shown} does not exist. Check the path; in a brief, paths are relative to the brief.")
            elif (yield from self._walk(path, suffixes, as_sources)) == 0:
                raise BadInput(f"{shown} holds no file that can be used here. Add one, or name another folder.")
        except (OSError, ValueError, RuntimeError) as error:
            raise BadInput(
                f"{shown} cannot be opened ({getattr(error, 'strerror', error)}). Check the path and its permissions."
            ) from None

    def _walk(self, top: Path, suffixes: Collection[str], as_sources: bool) -> Generator[Found, None, int]:
        count = 0
        for path, reason in folders.walk(top, with_output=not as_sources):
            name = _printable(path.relative_to(top).as_posix())
            if not reason and path.resolve() in self.ignored:
                count += 1
            elif not reason and path.is_file() and formats.suffix(name) in suffixes:
                count += 1
                yield _found(path, name, top.resolve().name)
            elif as_sources and not reason and path.is_file() and formats.suffix(name) in formats.UNREADABLE:
                self.unreadable.append(Found(name, 0, name.encode))  # only its name is needed, to say so
                self._left_out.setdefault("format", []).append(name)
            else:
                self._left_out.setdefault(reason or "format", []).append(name)
                if reason != "output":  # or every job would bring the folder nearer to the limit
                    self._admit(Found(name, 0, bytes))
        return count

    def _check_inside(self, path: Path, shown: str) -> None:
        if self._root and not path.resolve().is_relative_to(self._root):
            raise BadInput(f"{shown} leads outside {self._root.name}/. Copy the file into that folder.")


def _found(path: Path, name: str, folder: str) -> Found:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise BadInput(f"{name} cannot be read ({error.strerror}). Check its permissions.") from None

    return Found(_printable(name), path.stat().st_size, read, _printable(folder))


def _printable(name: str) -> str:
    return "".join(character if character.isprintable() or character == "\u3000" else "_" for character in name)


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    shown, more = ", ".join(names[:_NAMED_IN_NOTICE]), len(names) - _NAMED_IN_NOTICE
    return f"{shown} (+{more})" if more > 0 else shown


def _kinds(suffixes: Collection[str]) -> str:
    return ", ".join(sorted(suffix[1:] for suffix in suffixes))
