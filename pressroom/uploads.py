"""A brief that was written beside its files, and is now handed in with them as uploads."""

import json
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from pressroom_agents.sources.formats import is_url
from pressroom_agents.sources.front_matter import split_brief
from pressroom_agents.sources.intake import uploaded_brief
from specs.brief import Submission


def with_uploads(text: str, uploads: Mapping[str, bytes], settings: Mapping[str, str] | None = None) -> Submission:
    """As `uploaded_brief`, but `sources/` or `photos/a.jpg` also finds uploads that lost their folder on the way.

    `settings` are keys of the front matter, and take the place of the brief's own.
    """
    front, body = split_brief(text)
    given = front.model_dump(exclude_defaults=True) | dict(settings or {})
    for key in given.keys() & {"sources", "images", "mask", "rules", "previous"}:
        by_type = key in ("sources", "images")
        given[key] = [name for path in given[key] for name in _meant(path, uploads, by_type)]
    if front.background:
        given["background"] = _meant(front.background, uploads, by_type=False)[0]
    return uploaded_brief(f"---\n{json.dumps(given, ensure_ascii=False)}\n---\n{body}", uploads)


def _meant(named: str, uploads: Collection[str], by_type: bool) -> list[str]:
    """The uploads that a path stands for. One that stands for none is kept, to be refused by name."""
    path = PurePosixPath(named)
    if named in uploads or is_url(named) or path.is_absolute():
        return [named]
    if path.suffix:
        namesakes = [name for name in uploads if PurePosixPath(name).name == path.name]
        return namesakes if len(namesakes) == 1 else [named]
    if by_type and uploads:
        return []  # a folder, whose files are taken for sources or images without being named
    return sorted(name for name in uploads if path.name in PurePosixPath(name).parts[:-1]) or [named]
