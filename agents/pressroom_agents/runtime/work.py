"""One claimed task: everything that an agent may read, ask and hand back while it holds a light."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel

from blackboard.board import Board
from blackboard.presence import Lease
from blackboard.view import JobView
from pressroom_agents.models.gateway import Caller, Gateway
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.settings import Settings
from specs.contract import Contract, Rule
from specs.errors import Stop
from specs.events import Leased
from specs.fact import Fact
from specs.lights import BRIEF, PLAN, layer_of, role_of, section_of
from specs.names import Layer, Role
from specs.record import Record
from specs.state import JobState
from specs.trace import Step

if TYPE_CHECKING:
    from pressroom_agents.sources.library import Library

T = TypeVar("T", bound=BaseModel)


class TooThin(Exception):
    """A section's text has too little to draw from. The message tells the writer what to add."""


@dataclass(frozen=True)
class Result:
    """How a task ended, and what is stored in the same step."""

    event: Leased
    work: Mapping[str, Record] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass
class OpenStep:
    decision: str = "done"


class Work(JobView):
    def __init__(self, board: Board, state: JobState, lease: Lease, settings: Settings, gateway: Gateway) -> None:
        super().__init__(board, state)
        self.light, self.token = lease.light, lease.token
        self.section = section_of(lease.light)
        self.settings = settings
        self.engine = state.terms.engine
        self.notes = state.slot(lease.light).standing_notes
        self.steps: list[Step] = []
        self._gateway = gateway
        self._caller = Caller(state.id, lease.light, state.slot(lease.light).revision + 1)

    def has(self, light: str) -> bool:
        """Once a brief has been reworded, its old plan is for people to read and no agent's to build on."""
        return super().has(light) and not self.state.slot(light).afresh

    async def library(self) -> "Library":
        """The facts of the job's sources."""
        from pressroom_agents.runtime.reading import library_of

        return await library_of(self)

    async def rules(self) -> list[str]:
        """The contract's rules that reach this role."""
        return await self.in_force((await self.plan()).contract, role_of(self.light))

    async def in_force(self, contract: Contract, *roles: Role) -> list[str]:
        return [rule.text for rule in await self.standing_rules(contract) if rule.role is None or rule.role in roles]

    async def standing_rules(self, contract: Contract) -> list[Rule]:
        """The contract's rules, less any whose finding has been rejected since."""
        rejected = await self.rejected_findings(contract)
        return [rule for rule in contract.rules if rule.finding not in rejected]

    def asked(self, *lights: str) -> list[str]:
        """Everything that a person has asked of these lights, oldest first."""
        return [note.text for light in lights for note in self.state.slot(light).notes if note.author == "person"]

    async def outdated(self, facts: Sequence[Fact]) -> list[Fact]:
        """Those that a corrected source no longer holds."""
        from pressroom_agents.sources.corrected import gone_from

        if self.state.slot(BRIEF).revision == 1:
            return []
        # The planner has brought every spec up to date, with whatever its engine works out from the tables.
        planned = {fact.id for spec in (await self.specs()).values() for fact in spec.facts}
        return await asyncio.to_thread(gone_from, await self.library(), [f for f in facts if f.id not in planned])

    async def ask(
        self,
        prompt: Prompt,
        output: type[T],
        *,
        layer: Layer | None = None,
        check: Callable[[T], None] | None = None,
        model: str | None = None,
    ) -> T:
        """`check` raises ValueError to have the model asked again with that error."""
        self._may_send()
        layer = layer or layer_of(self.light)
        return await self._gateway.ask(self._caller, layer, prompt, output, check=check, model=model)

    async def ask_once_a_job(self, prompt: Prompt, output: type[T]) -> T:
        """Every task of the job that asks this of the same model gets the first reply."""
        self._may_send()
        return await self._gateway.ask(Caller(self.job, PLAN, 0), "contract", prompt, output)

    async def context_tokens(self, model: str | None = None) -> int:
        """The most that a prompt and its reply may take together, for this role's model unless another is named."""
        self._may_send()
        return await self._gateway.context_tokens(model)

    async def paint(self, prompt: str, references: Sequence[bytes] = ()) -> bytes:
        self._may_send()
        return await self._gateway.paint(self._caller, prompt, references)

    @asynccontextmanager
    async def step(self, layer: Layer) -> AsyncIterator[OpenStep]:
        """Records a layer in the job's trace. A stop inside it names this layer, unless it names another."""
        step, started = OpenStep(), time.time()
        try:
            yield step
        except Stop as stop:
            stop.layer = stop.layer or layer
            raise
        self.trace_step(layer, started, step.decision)

    async def internal_ids(self) -> list[str]:
        """Of the passages that the planner found marked as not for readers."""
        return (await self.plan()).internal if self.has(PLAN) else []

    def trace_look_up(self, started: float, decision: str) -> None:
        self.trace_step(layer_of(self.light), started, decision)

    def trace_step(self, layer: Layer, started: float, decision: str) -> None:
        role, seconds = role_of(self.light), time.time() - started
        step = Step(layer=layer, role=role, light=self.light, started=started, seconds=seconds, decision=decision)
        self.steps.append(step)

    def _may_send(self) -> None:
        if self.engine != "model":
            raise RuntimeError("A job submitted with no model must send nothing out.")
