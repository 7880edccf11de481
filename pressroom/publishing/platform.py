"""What each platform must do, so that one routine can keep a job to one post on any of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from pressroom.publishing.published import Request
from pressroom.publishing.site import Site
from pressroom_agents.formats.edition import Edition
from specs.brief import digest
from specs.errors import BadInput


class Post(NamedTuple):
    id: str
    url: str
    status: str
    content: str  # a hash of its title and body


def content_of(title: str, body: str) -> str:
    return digest(f"{title}\n{body}".encode())


class Platform(ABC):
    site: Site
    body_field: str

    def __init__(self, edition: Edition, env: Mapping[str, str], dry_run: bool) -> None:
        self.edition = edition
        self.env = env
        self.dry_run = dry_run
        self.notices: list[str] = []
        # Hidden in the post, which can then be found even if its id never reached us.
        self.token = f"pressroom-{edition.article.job}-{int(edition.article.created)}"

    @property
    def timeout(self) -> float:
        try:
            seconds = float(self.env.get("PRESSROOM_PUBLISH_TIMEOUT") or 60)
        except ValueError:
            seconds = 0
        if not 0 < seconds <= 3600:
            raise BadInput("PRESSROOM_PUBLISH_TIMEOUT must be a number of seconds, up to 3600.")
        return seconds

    def require(self, how: str, *settings: str) -> list[str]:
        values = [self.env.get(setting, "").strip() for setting in settings]
        if missing := [setting for setting, value in zip(settings, values, strict=True) if not value]:
            message = f"Set {' and '.join(missing)} in the environment or in .env. {how}"
            if not self.dry_run:
                raise BadInput(message)
            self.notices.append(message)
        return values

    @abstractmethod
    async def fields(self, images: Mapping[str, bytes]) -> dict[str, Any]:
        """The post's content, with its figures uploaded."""

    @abstractmethod
    async def find(self, known: str | None = None) -> Post | None:
        """The post with that id, or else the one that holds our token. One in the trash does not count."""

    @abstractmethod
    def save(self, post: str | None, fields: dict[str, Any], live: bool | None) -> Request:
        """Create a post, or update that one. With `live` None its status stays as it is."""

    @abstractmethod
    def read(self, reply: Any) -> Post: ...
