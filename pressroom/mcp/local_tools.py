"""The tools that read this machine's files. They exist over stdio alone."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from pressroom.api import Pressroom
from pressroom.checking import check
from pressroom.mcp.checking import Checked
from pressroom.mcp.progress import Submitted
from pressroom.mcp.shelf_tools import Private, ShelfName, Stocked
from pressroom.mcp.tools import Draft, Each, Follows, Shelf
from pressroom_agents.sources.intake import load_brief

_PATHS = "Absolute paths of files or folders"


class LocalTools:
    def __init__(self, press: Pressroom) -> None:
        self._press = press

    async def submit_local(
        self,
        brief: Annotated[str | None, Field(description="As for submit, or an addition to `brief_path`")] = None,
        brief_path: Annotated[
            str | None, Field(pattern=r"^[^\x00]+$", description="A brief's file; the paths in it are relative to it")
        ] = None,
        sources: Annotated[Sequence[str], Field(description=f"{_PATHS}, or URLs")] = (),
        images: Annotated[Sequence[str], Field(description=f"{_PATHS} of photos")] = (),
        shelf: Shelf = None,
        follows: Follows = None,
        each: Each = None,
    ) -> Submitted:
        """Like submit, for files on the user's computer: give their paths instead of their content. Give `brief` or
        `brief_path`. Returns a job id at once; then call follow."""
        path = Path(brief_path).expanduser() if brief_path else None
        submission = await asyncio.to_thread(
            load_brief, path, request=brief, sources=sources, images=images, shelf=shelf, follows=follows, each=each
        )
        return Submitted(job=await self._press.submit(submission), notices=submission.brief.notices)

    async def add_to_shelf_local(
        self,
        name: ShelfName,
        paths: Annotated[list[str], Field(min_length=1, description=_PATHS)],
        private: Private = False,
    ) -> Stocked:
        """Like add_to_shelf, for files on the user's computer: give their paths instead of their content."""
        return Stocked.model_validate(await self._press.add_to_shelf(name, paths, private=private))

    async def check_local(
        self, draft: Draft, sources: Annotated[list[str], Field(min_length=1, description=_PATHS)]
    ) -> Checked:
        """Like check, for sources on the user's computer: give their paths instead of their content."""
        return Checked.of(await asyncio.to_thread(check, draft, [Path(source) for source in sources]))
