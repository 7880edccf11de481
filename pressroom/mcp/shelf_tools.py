"""The tools for shelves. Docstrings and descriptions here are what a client's model reads."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from pressroom.api import Pressroom
from pressroom.mcp.uploads import Attachments, Files, contents
from specs.errors import BadInput
from specs.record import Record

ShelfName = Annotated[str, Field(max_length=64, description="Letters, digits, dots and dashes")]
Private = Annotated[bool, Field(description="Readers never see these files named or quoted")]


class Shelf(Record):
    name: str
    files: list[str]
    private: list[str]


class Shelves(Record):
    shelves: list[Shelf]


class Outdated(Record):
    job: str
    title: str
    stated: list[str] = Field(description="What it rests on, and the shelf no longer says")
    lacks: list[str] = Field(description="New rows that its queries would now include")


class Stocked(Shelf):
    notices: list[str] = Field(description="Files that were left out")
    outdated: list[Outdated] = Field(description="Finished jobs that are now out of date. refresh_shelf redoes them")


class Refreshed(Record):
    jobs: list[str] = Field(description="Those that are being redone. Call follow or fetch for each")


class ShelfTools:
    def __init__(self, press: Pressroom) -> None:
        self._press = press

    async def add_to_shelf(
        self, name: ShelfName, files: Files = (), attachments: Attachments = (), private: Private = False
    ) -> Stocked:
        """Keep sources and photos, such as a stock list, for later requests, which then name the shelf instead of
        sending them again. It makes the shelf if need be. A file replaces the one of its name."""
        if not files and not attachments:
            raise BadInput("Give the files for the shelf, as 'files' or 'attachments'.")
        uploads = await contents(self._press.settings, files, attachments)
        return Stocked.model_validate(await self._press.add_to_shelf(name, uploads=uploads, private=private))

    async def list_shelves(self) -> Shelves:
        """List the shelves and their files. Look here when the user speaks of their own files and sends none."""
        return Shelves.model_validate({"shelves": await self._press.shelves()})

    async def refresh_shelf(self, name: ShelfName) -> Refreshed:
        """Redo what finished jobs state that the shelf's files no longer do. Only when the user asks for it."""
        return Refreshed(jobs=await self._press.refresh(name))

    async def remove_from_shelf(
        self,
        name: ShelfName,
        files: Annotated[Sequence[str], Field(description="Their names. An empty list removes the whole shelf")],
    ) -> Shelf:
        """Take files off a shelf, or remove the shelf. Earlier jobs keep theirs. Only when the user asks for it."""
        return Shelf.model_validate(await self._press.remove_from_shelf(name, files))
