"""What publishing remembers, sends and reports."""

from typing import Any, Protocol

from specs.record import Record


class Memory(Protocol):
    """Kept with the job, so that a later run finds the same post."""

    async def get(self, key: str) -> str | None: ...

    async def set(self, key: str, value: str) -> None: ...


class Request(Record):
    """A request as a dry run shows it. Credentials are added only as it is sent."""

    method: str
    url: str
    body: dict[str, Any] | None = None
    file: str | None = None  # the name of an uploaded PNG


class Published(Record):
    platform: str
    status: str  # "draft", "live", "dry_run", or a platform's own word such as "private"
    url: str | None = None
    post: str | None = None  # the platform's id for it
    notices: list[str] = []
    requests: list[Request] = []  # of a dry run
