"""Where a job stands, and what its caller can do next."""

from datetime import datetime
from typing import Self

from pydantic import Field

from blackboard.presence import Presence
from pressroom.api import Pressroom
from specs.lights import Status
from specs.names import Engine, Layer, Outcome
from specs.record import Record
from specs.state import JobState

_NEXT: dict[Outcome | None, str] = {
    None: "The job is running. Call follow.",
    "accepted": "The reviewer accepted it. fetch gives the article, and rework changes a part of it.",
    "needs_attention": "Problems remain. fetch lists them: rework their sections, or leave them to a person.",
    "blocked": "It cannot be done as asked. `reason` says what would unblock it; tell the user.",
    "failed": "See `reason` and read_trace. A person can continue it with `pressroom retry`.",
    "cancelled": "A person cancelled it, and can continue it with `pressroom retry`.",
}
_HELD = "It waits for a person to approve its outline, on the web page or with `pressroom approve`."
_IDLE = "No agent is running, so the job waits. Tell the user to start them, for instance with `pressroom up`."


def next_step(state: JobState) -> str:
    return _HELD if state.held else _NEXT[state.outcome]


class Job(Record):
    job: str = Field(description="The id that other tools take")
    title: str
    engine: Engine = Field(description="quote: no model is set, so the text is selected from the sources")
    created: datetime
    outcome: Outcome | None = Field(description="Null while it runs")
    layer: Layer | None = Field(description="The layer that stopped it")
    reason: str | None
    held: bool = Field(description="Waiting for a person to approve the outline")


class Jobs(Record):
    jobs: list[Job] = Field(description="Newest first")
    agents: list[str] = Field(description="The roles that are running")


class Row(Record):
    id: str = Field(description="What rework and fetch take as `section`")
    heading: str
    lights: dict[str, Status]


class Progress(Job):
    sections: list[Row]
    next: str

    @classmethod
    async def of(cls, press: Pressroom, state: JobState) -> Self:
        idle = not state.settled and not await Presence(press.board).members()
        return cls.model_validate({**await press.status_of(state), "next": _IDLE if idle else next_step(state)})


class Submitted(Record):
    job: str = Field(description="The id that other tools take")
    notices: list[str] = Field(description="Files that were left out")
    next: str = _NEXT[None]
