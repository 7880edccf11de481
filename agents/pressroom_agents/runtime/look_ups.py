"""Look-ups for every role. A reply may ask for some instead of answering, so no server needs native tool calls.

Each round is an ordinary call that the gateway stores, and a look-up gives the same result each time. A takeover
therefore replays them all.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel

from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.tokens import context_tokens, estimate_tokens
from pressroom_agents.runtime.numbering import Line, Numbering, lines_of
from pressroom_agents.runtime.source_map import source_map
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.look_up import Sources
from specs import limits
from specs.fact import Fact
from specs.lights import layer_of
from specs.look_up import Found, LookUp

if TYPE_CHECKING:
    from pressroom_agents.sources.library import Library

MAP_TOKENS = 6000


class Looking(BaseModel):
    """The base of a reply that may look things up first. Its other fields need defaults."""

    look_ups: list[LookUp] = []


T = TypeVar("T", bound=Looking)


@dataclass(frozen=True)
class Shown:
    """A look-up as its asker sees it again."""

    asked: str
    numbers: list[int]
    lines: list[Line]  # those that were not in the prompt already
    error: str


class Evidence:
    """The facts that one task has in front of it, numbered, and the look-ups that add to them."""

    def __init__(self, work: Work, library: "Library", facts: Iterable[Fact], request: str = "") -> None:
        self._work = work
        self.sources = Sources(library, request)
        self.numbering = Numbering(facts)
        self.lines = self.numbering.lines  # of the facts that it began with
        self.found: list[Found] = []
        self._shown: list[Shown] = []
        self._context = context_tokens(work.settings)
        self._room = self._context // 4  # for all that is looked up

    async def ask(self, prompt: Prompt, output: type[T], check: Callable[[T], None] | None = None) -> T:
        """The prompt's template calls `parts.look_ups(look)` in its input. `check` sees only the final reply."""
        library = self.sources.library
        can_look = bool(library.facts or library.tables)
        described = await asyncio.to_thread(source_map, library, min(MAP_TOKENS, self._context // 8))
        rounds = limits.LOOK_UP_ROUNDS if can_look else 0
        while True:

            def checked(reply: T, may_look: bool = rounds > 0) -> None:
                if reply.look_ups and not may_look:
                    raise ValueError("No more look-ups can be made. Answer from what you have.")
                if check and not reply.look_ups:
                    check(reply)

            look = {"map": described, "done": list(self._shown), "open": rounds > 0, "most": limits.LOOK_UPS}
            asking = replace(prompt, variables={**prompt.variables, "look": look})
            reply = await self._work.ask(asking, output, check=checked)
            if not reply.look_ups:
                return reply
            await self.look_up(reply.look_ups[: limits.LOOK_UPS])
            rounds -= 1

    async def look_up(self, wanted: Sequence[LookUp]) -> None:
        for asked in wanted:
            started = time.time()
            try:
                facts, error = await asyncio.to_thread(self.sources.facts_for, asked), ""
                self._spend([fact for fact in facts if not self.numbering.holds(fact)])
            except ValueError as refusal:
                facts, error = [], str(refusal)
            new = self.numbering.add(facts)
            words = asked.model_dump_json(exclude_defaults=True)
            self.found.append(Found(asked=asked, facts=[fact.id for fact in facts], error=error))
            numbers = [self.numbering.number(fact) for fact in facts if fact not in new]
            self._shown.append(Shown(words, numbers, lines_of(new, self.numbering.number), error))
            self._work.trace_step(layer_of(self._work.light), started, f"{words}: {error or f'{len(facts)} facts'}")

    def _spend(self, facts: list[Fact]) -> None:
        size = sum(estimate_tokens(line.text) for line in lines_of(facts, lambda fact: 0))
        if size > self._room:
            raise ValueError("Its result is too long to show. Ask for less.")
        self._room -= size
