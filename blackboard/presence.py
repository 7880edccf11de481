"""Which agents are running, and the heartbeat that keeps their leases."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from blackboard import keys
from blackboard.board import Board
from specs.names import Role


@dataclass(frozen=True)
class Member:
    role: Role
    profile: str  # of its model settings
    guest: bool  # started for one command, so it takes only jobs of its own profile
    name: str

    def __str__(self) -> str:
        return f"{self.role} {self.profile} {'guest' if self.guest else 'standing'} {self.name}"


@dataclass(frozen=True)
class Lease:
    job: str
    light: str
    token: str


class Presence:
    def __init__(self, board: Board) -> None:
        self._board = board

    async def beat(self, member: Member, leases: Iterable[Lease] = ()) -> set[str]:
        """Renews the member and its leases, and returns the tokens that were lost."""
        arguments: list[str | int] = [self._board.lease_ms, str(member)]
        touched = [keys.AGENTS, keys.LEASES]
        for lease in leases:
            touched.append(keys.job(lease.job, "leases"))
            arguments += [f"{lease.job} {lease.light}", lease.light, lease.token]
        return {token.decode() for token in await self._board.redis.run("heartbeat", touched, arguments)}

    async def leave(self, member: Member) -> None:
        await self._board.redis.call("ZREM", keys.AGENTS, str(member))

    async def members(self) -> list[Member]:
        found = await self._board.redis.call("ZRANGEBYSCORE", keys.AGENTS, await self._board.redis.now(), "+inf")
        fields = (member.decode().split(" ", 3) for member in found)
        return [Member(cast(Role, role), profile, kind == "guest", name) for role, profile, kind, name in fields]
