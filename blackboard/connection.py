"""A connection to Redis whose failures are errors that a person can act on."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.commands.core import AsyncScript

from blackboard.cancellation import cancellable
from specs.errors import BadInput, BoardUnavailable

Argument = str | bytes | int | float
Command = Sequence[Argument]
Guard = tuple[Command, Argument]  # a read, and the reply that it must give ("" for none)


_NO_CLUSTER = "is in cluster mode, which Pressroom cannot use. Point PRESSROOM_REDIS_URL at one that is not."


class Refused(BoardUnavailable):
    """The server does not offer a command, or not to this user."""


@cache
def _source(script: str) -> str:
    return (Path(__file__).parent / "scripts" / f"{script}.lua").read_text(encoding="utf-8")


def flatten(commands: Iterable[Command]) -> list[Argument]:
    return [part for command in commands for part in (len(command), *command)]


def keys_of(commands: Iterable[Command]) -> list[str]:
    """For a script to declare: some servers let it touch no others. Only DEL names more than one."""
    found = []
    for name, *arguments in commands:
        if name != "PUBLISH":
            found += arguments if name == "DEL" else arguments[:1]
    return [str(key) for key in dict.fromkeys(found)]


def address(url: str) -> str:
    """The URL without its credentials."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class Connection:
    """It never repeats a command by itself: a caller that retries reads the state again first."""

    def __init__(self, redis: Redis, where: str) -> None:
        self.where = where
        self._redis = redis
        self._scripts: dict[str, AsyncScript] = {}

    @classmethod
    def to(cls, url: str) -> "Connection":
        try:
            pool = BlockingConnectionPool.from_url(
                url, max_connections=32, timeout=None, socket_timeout=30, socket_connect_timeout=5, protocol=2
            )
            return cls(Redis.from_pool(pool), address(url))
        except ValueError:
            raise BadInput(
                "PRESSROOM_REDIS_URL is not a Redis URL. Write it as redis://:PASSWORD@HOST:6379/0, rediss://… for TLS "
                "or unix:///PATH, with special characters of the password percent-encoded."
            ) from None

    async def close(self) -> None:
        await self._redis.aclose()

    async def call(self, *command: Argument) -> Any:
        with self._explained():
            return await self._redis.execute_command(*command)

    async def run(self, script: str, keys: Sequence[str] = (), arguments: Sequence[Argument] = ()) -> Any:
        """Runs scripts/<script>.lua."""
        if script not in self._scripts:
            self._scripts[script] = self._redis.register_script(_source(script))
        with self._explained():
            return await self._scripts[script](keys, arguments)

    async def commit(self, guards: Sequence[Guard], writes: Iterable[Command]) -> bool:
        """Makes all the writes in one step if every guard holds, and otherwise none."""
        writes = list(writes)
        touched = keys_of([*(read for read, _ in guards), *writes])
        checks = [part for read, reply in guards for part in (len(read), *read, reply)]
        return not await self.run("commit", touched, [len(guards), *checks, *flatten(writes)])

    async def now(self) -> int:
        """Redis's clock, in milliseconds."""
        seconds, microseconds = await self.call("TIME")
        return int(seconds) * 1000 + int(microseconds) // 1000

    @asynccontextmanager
    async def listen(self, channel: str) -> AsyncIterator[AsyncIterator[str]]:
        """Whatever is published from the moment that the block is entered. Messages can be lost, so poll as well."""

        async def messages() -> AsyncIterator[str]:
            with self._explained():
                while True:
                    if message := await subscription.get_message(ignore_subscribe_messages=True, timeout=10):
                        yield message["data"].decode(errors="replace")

        with self._explained():
            async with self._redis.pubsub() as subscription:
                with cancellable():
                    await subscription.subscribe(channel)
                    await subscription.get_message(timeout=5)  # the confirmation
                yield messages()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with cancellable():
                yield
        except exceptions.NoPermissionError as error:
            raise Refused(f"Redis at {self.where} refused this user a command: {error}") from None
        except (exceptions.ClusterCrossSlotError, exceptions.ClusterDownError, exceptions.AskError):
            reason = _NO_CLUSTER
        except exceptions.AuthenticationError:
            reason = "refused the user or password. Correct them in PRESSROOM_REDIS_URL."
        except exceptions.BusyLoadingError:
            reason = "is still loading its data. Try again in a moment."
        except (exceptions.ConnectionError, exceptions.TimeoutError, exceptions.InvalidResponse) as error:
            reason = f"is unreachable ({str(error).rstrip('.')}). Start it, or correct or unset PRESSROOM_REDIS_URL."
        except exceptions.ResponseError as error:
            said = str(error)
            if isinstance(error, exceptions.OutOfMemoryError) or "'maxmemory'" in said:
                reason = (
                    "is out of memory, and nothing was changed. Raise its maxmemory, or `pressroom delete` old jobs."
                )
            elif "MISCONF" in said:
                reason = "cannot write to its disk, and nothing was changed. Free some space there."
            elif isinstance(error, exceptions.ReadOnlyError) or "READONLY" in said:
                reason = "is a read-only replica. Point PRESSROOM_REDIS_URL at the primary."
            elif "WRONGTYPE" in said:
                reason = "has a pressroom: key of the wrong type. If you SET pressroom:briefs, DEL it and use LPUSH."
            elif "cluster mode" in said:
                reason = _NO_CLUSTER
            elif said.startswith(("unknown command", "Background append only")):
                raise Refused(f"Redis at {self.where} answered: {said}") from None
            elif said.startswith("BUSY") or "DB index" in said:
                reason = f"answered: {said}"
            else:
                raise
        else:
            return
        raise BoardUnavailable(f"Redis at {self.where} {reason}")
