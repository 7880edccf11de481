"""What publishing remembers, sends and reports."""

import json
from typing import Any, Protocol

from specs.article import Article
from specs.brief import digest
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


class Sent(Record):
    """What is remembered of a job's post on one site."""

    post: str | None = None
    url: str | None = None
    status: str | None = None  # as the platform last gave it
    work: str | None = None  # a hash of the article as it was sent
    contents: list[str] = []  # hashes of what the post may hold, if nobody has edited it there
    creating: float | None = None  # when a create was sent that has not been answered

    @classmethod
    def read(cls, stored: str | None) -> "Sent":
        """Format 1 kept the post's id alone."""
        return cls.model_validate_json(stored) if stored and stored.startswith("{") else cls(post=stored)


def work_of(article: Article) -> str:
    sections = [
        (
            section.heading,
            section.text and section.text.markdown,
            [(f.figure.image, f.figure.caption) for f in section.figures],
        )
        for section in article.sections
    ]
    return digest(json.dumps([article.title, sections]).encode())
