"""A brief and the files that it names, checked and loaded."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from pressroom_agents.language.words import unwrap
from pressroom_agents.sources import formats
from pressroom_agents.sources.encoding import decode
from pressroom_agents.sources.files import Finder, Found
from pressroom_agents.sources.front_matter import FrontMatter, check_brief_size, split_brief
from specs import limits
from specs.brief import Brief, File, Submission, digest
from specs.errors import BadInput
from specs.handling import Handling
from specs.picture import Box

Paths = Sequence[str | Path]

_RULE_FILES = (".md", ".markdown", ".txt")
_RULE_BREAK = re.compile(r"(?m)\n[ \t]*\n|^[ \t]*(?:[-*+•] |\d{1,3}(?:[.)] |、))|^#{1,6} .*|^[-=]{3,}$")


def load_brief(
    path: Path | None,
    *,
    request: str | None = None,
    sources: Paths = (),
    images: Paths = (),
    rules: Paths = (),
    root: Path | None = None,
    shelf: str | None = None,
    follows: str | None = None,
    each: str | Path | None = None,
) -> Submission:
    """The brief's own paths are relative to it, and the arguments' to the working folder. `root` confines them all."""
    front, body = split_brief(
        _brief_text(path, root) if path else request or "",
        {key: value for key, value in {"shelf": shelf, "follows": follows}.items() if value},
    )
    finder = Finder(root)
    if path:
        finder.ignored.add(path.resolve())
        body = f"{body}\n\n{request or ''}".strip()
    added = FrontMatter.model_construct(
        sources=[str(name) for name in sources],
        images=[str(name) for name in images],
        rules=[str(name) for name in rules],
        each=str(each) if each else None,
    )
    return _submission(body, finder, [(front, path.parent if path else Path()), (added, Path())])


def parse_brief(text: str, *, root: Path | None) -> Submission:
    """A brief from the queue. Its paths stay inside `root`; with no root it can name none."""
    front, body = split_brief(text)
    if root is None and (named := _paths(front)):
        raise BadInput(
            f"The brief names {named[0][:100]!r}, but there is no inbox to read it from. Use `pressroom submit`."
        )
    return _submission(body, Finder(root), [(front, root or Path())])


def uploaded_brief(text: str, uploads: Mapping[str, bytes], chosen: Mapping[str, object] | None = None) -> Submission:
    """A brief from another machine. Uploads that it does not name are images or sources, by their type."""
    front, body = split_brief(text, chosen)
    front = _as_uploaded(front, uploads)
    rest = sorted(set(uploads) - set(_paths(front)))
    added = FrontMatter.model_construct(
        sources=[name for name in rest if not formats.is_image(name)],
        images=[name for name in rest if formats.is_image(name)],
    )
    return _submission(body, Finder(None, uploads), [(front, Path()), (added, Path())])


def load_files(paths: Paths, *, base: Path, root: Path | None = None) -> tuple[list[File], dict[str, bytes], list[str]]:
    """The sources at these paths, their bytes by hash, and notices of what was left out."""
    finder = Finder(root)
    return finder.load(finder.find_sources(paths, base)), finder.data, finder.notices


def load_shelf_files(
    paths: Paths, uploads: Mapping[str, bytes] | None
) -> tuple[list[File], dict[str, bytes], list[str]]:
    """Likewise for a shelf, which holds photos too. They come from this machine or from `uploads`."""
    if not (paths or uploads):
        raise BadInput("Name the files or folders to put on the shelf.")
    finder = Finder(None, uploads or None)
    found = finder.find([*paths, *(uploads or ())], Path(), {*formats.READERS, *formats.IMAGES}, as_sources=True)
    return finder.load(found, once=False), finder.data, finder.notices


def _as_uploaded(front: FrontMatter, uploads: Mapping[str, bytes]) -> FrontMatter:
    """Uploads arrive without their folders, so a brief that was written beside its files still has to find them."""

    def found(path: str, images: bool | None = None) -> list[str]:
        if path in uploads or formats.is_url(path) or path.startswith("/") or ".." in path:
            return [path]
        name = PurePosixPath(path)
        if not name.suffix and any(formats.is_image(upload) == images for upload in uploads):
            return []  # a folder stands for the uploads of its kind that nothing else names
        return [name.name if name.name in uploads else path]

    kinds = {"sources": False, "images": True, "mask": None, "rules": None, "previous": None, "voice": None}
    kinds |= dict.fromkeys(Handling.model_fields)
    named = {key: [name for path in getattr(front, key) for name in found(path, kind)] for key, kind in kinds.items()}
    background = front.background and found(front.background)[0]
    return front.model_copy(update={**named, "background": background})


def _brief_text(path: Path, root: Path | None) -> str:
    if root and not path.resolve().is_relative_to(root.resolve()):
        raise BadInput(f"{path.name} leads outside {root.name}/. Copy the brief into that folder.")
    try:
        with path.open("rb") as file:
            data = file.read(limits.BRIEF_BYTES + 1)
    except OSError as error:
        raise BadInput(
            f"The brief {path} cannot be read ({error.strerror}). Name a text file, or use --request."
        ) from None
    check_brief_size(len(data))
    return decode(data, path.name)


def _paths(front: FrontMatter) -> list[str]:
    sources = [*front.sources, *(each for key in Handling.model_fields for each in getattr(front, key))]
    others = [*front.images, *front.mask, *front.rules, *front.previous, *front.voice, front.background or ""]
    return [*_local(sources), *filter(None, others)]


def _local(sources: Iterable[str]) -> list[str]:
    return [each for each in sources if not formats.is_url(each)]


def _handling(front: FrontMatter, marked: Mapping[str, list[Found]], sources: Sequence[File]) -> Handling:
    """A file is known by its bytes, so a copy of a private file is private under any name."""
    names = {file.sha: file.name for file in sources}
    return Handling(
        **{
            key: [*(names[digest(file.read())] for file in files), *filter(formats.is_url, getattr(front, key))]
            for key, files in marked.items()
        }
    )


def _scans(found: list[Found]) -> list[Found]:
    """The pictures among the sources that show text, if OCR is there to read it."""
    pictures = [file for file in found if file.is_image and file.size <= limits.FILE_BYTES]
    if not 0 < len(pictures) <= limits.SCANNED_PAGES:
        return []
    from pressroom_agents.sources.readers import scan

    scans = []
    for file in pictures if scan.is_installed() else []:
        with suppress(BadInput):  # a damaged photo among documents refuses no job
            if scan.shows_text(file.name, file.read()):
                scans.append(file)
    return scans


def _submission(request: str, finder: Finder, parts: list[tuple[FrontMatter, Path]]) -> Submission:
    """`parts` are the front matter and what the caller adds to it, each with the folder that its paths start from."""
    if not re.search(r"\w", request):
        raise BadInput("The brief is empty. Say what to write, below any front matter or with --request.")
    front, base = parts[0]
    # Sources come last, so that a folder of them does not take in files that have another part to play.
    masks = finder.find(front.mask, base, formats.IMAGES)
    background = finder.find(filter(None, [front.background]), base, formats.IMAGES)
    images = [file for part, start in parts for file in finder.find(part.images, start, formats.IMAGES)]
    rules = [file for part, start in parts for file in finder.find(part.rules, start, _RULE_FILES)]
    previous = finder.find(front.previous, base, formats.READERS)
    voice = finder.find(front.voice, base, formats.READERS)
    local = [(_local(part.sources), start) for part, start in parts]
    found = [file for paths, start in local for file in finder.find_sources(paths, start, with_photos=True)]
    # To say how a file is to be handled makes it a source as well.
    marked = {
        key: finder.find_sources(_local(getattr(front, key)), base, with_photos=True) for key in Handling.model_fields
    }
    withheld = {digest(file.read()) for file in [*marked["private"], *marked["superseded"]] if file.is_image}
    scans = _scans([*found, *(file for files in marked.values() for file in files)])
    marked = {key: [file for file in files if not file.is_image or file in scans] for key, files in marked.items()}
    table, start = next(((part.each, start) for part, start in reversed(parts) if part.each), (None, base))
    tabled = _table(finder, table, start, may_be_elsewhere=bool(found or front.shelf or front.follows))
    if len(images) > limits.IMAGES and not table:
        raise BadInput(f"The brief has {len(images)} images. Give at most {limits.IMAGES}.")
    if masks and (not images or len(masks) not in (1, len(images))):
        raise BadInput(
            f"The brief has {len(masks)} mask(s) for {len(images)} image(s). Give one mask, or one an image."
        )
    if len(background) > 1:
        raise BadInput("The brief's `background` is a folder of images. Name one image.")
    if sum(file.size for file in rules) > limits.BRIEF_BYTES:
        raise BadInput(f"The rules are over {limits.BRIEF_BYTES // 1024} KB. Keep those that every article needs.")
    documents = [file for file in found if not file.is_image or file in scans]
    sources = finder.load(
        [*documents, *finder.unreadable, *tabled, *(file for files in marked.values() for file in files)]
    )
    photos = finder.load_photos([file for file in found if file.is_image], withheld)
    named = [each for part, _ in parts for key in ("sources", *marked) for each in getattr(part, key)]
    brief = Brief(
        request=request,
        **front.model_dump(
            include={"language", "words", "sections", "audience", "kind", "citations", "web", "hold"}
            | {"redraw", "crop", "label", "shelf", "follows"}
        ),
        sources=sources,
        each=next(file.name for file in sources if file.sha == digest(tabled[0].read())) if tabled else table,
        handling=_handling(front, marked, sources),
        urls=list(dict.fromkeys(filter(formats.is_url, named))),
        images=finder.load(images, once=len(masks) < 2),
        source_photos=photos,
        masks=finder.load(masks, once=False),
        background=next(iter(finder.load(background)), None),
        rules=_rules(decode(file.read(), file.name) for file in rules),
        previous=finder.load(previous),
        voice=finder.load(voice),
        notices=finder.notices,
    )
    for picture in filter(None, [*brief.images, *brief.masks, brief.background]):
        from pressroom_agents.sources.photos import check_photo  # most briefs never need Pillow

        check_photo(picture.name, finder.data[picture.sha])
    if front.blur and not brief.images:
        raise BadInput("The brief's `blur` has no photo to change. Add one under `images`.")
    if front.blur:
        brief = brief.model_copy(update={"blur": _regions(front, brief.images, finder.data)})
    return Submission(brief, finder.data)


def _table(finder: Finder, path: str | None, base: Path, *, may_be_elsewhere: bool) -> list[Found]:
    """The file that `each` names. If it is no path, it is looked for among all the job's sources at submission."""
    try:
        found = finder.find_sources([path] if path else [], base)
    except BadInput:
        if not may_be_elsewhere:
            raise
        return []
    if len(found) > 1:
        raise BadInput("The brief's `each` is a folder. Name one table.")
    return found


def _regions(front: FrontMatter, images: list[File], data: Mapping[str, bytes]) -> dict[str, list[Box]]:
    from pressroom_agents.sources.photos import check_inside, upright_size

    named = front.blur if isinstance(front.blur, dict) else dict.fromkeys((each.name for each in images), front.blur)
    regions = {}
    for name, boxes in named.items():
        image = next((each for each in images if each.name in (name, PurePosixPath(name).name)), None)
        if not image:
            raise BadInput(f"The brief's `blur` names {name[:100]!r}, which is not one of its `images`.")
        check_inside(image.name, upright_size(image.name, data[image.sha]), boxes)
        regions[image.name] = boxes
    return regions


def _rules(texts: Iterable[str]) -> list[str]:
    """One rule a list item or paragraph. Headings are not rules."""
    pieces = (unwrap(piece) for text in texts for piece in _RULE_BREAK.split(text))
    return list(dict.fromkeys(filter(None, pieces)))
