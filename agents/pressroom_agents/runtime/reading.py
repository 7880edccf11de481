"""A job's library, from the files on the board. A file is read once, and the reading is kept beside it."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping, Sequence

from blackboard.files import Files
from blackboard.view import JobView
from pressroom_agents.sources.document import Document
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import READER_VERSION, read
from specs.brief import File
from specs.errors import BadInput
from specs.lights import PLAN

# The tasks of one job, and jobs on the same files, share an index. Few are kept, as one can be large.
_recent: OrderedDict[tuple[File, ...], asyncio.Task[Library]] = OrderedDict()
_KEPT = 2


def read_or_name(name: str, data: bytes) -> Document:
    """A file that cannot be read holds no facts and says why, so that the others are still used."""
    try:
        return read(name, data)
    except BadInput as error:
        return Document(name=name, title="", facts=[], tables=[], notices=[str(error)])


async def document_of(files: Files, file: File, data: bytes | None = None) -> Document:
    """`data` is for a file that is not on the board yet."""
    reading = f"{READER_VERSION}:{file.name}"
    if cached := await files.reading(file.sha, reading):
        return await asyncio.to_thread(Document.model_validate_json, cached)
    document = await asyncio.to_thread(read_or_name, file.name, await files.data(file.sha) if data is None else data)
    await files.keep_reading(file.sha, reading, (await asyncio.to_thread(document.model_dump_json)).encode())
    return document


async def library_from(files: Files, sources: Sequence[File], unstored: Mapping[str, bytes] | None = None) -> Library:
    async def build() -> Library:
        return await asyncio.to_thread(
            Library, [await document_of(files, file, (unstored or {}).get(file.sha)) for file in sources]
        )

    key = tuple(sources)
    building = _recent.pop(key, None)
    if not building or (building.done() and (building.cancelled() or building.exception())):
        building = asyncio.create_task(build())
    _recent[key] = building
    while len(_recent) > _KEPT:
        _recent.popitem(last=False)
    return await asyncio.shield(building)


async def library_of(view: JobView) -> Library:
    fetched = (await view.plan()).fetched if view.has(PLAN) else []
    return await library_from(Files(view.board), [*(await view.brief()).sources, *fetched])
