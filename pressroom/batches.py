"""What a person does to a batch is done to its jobs."""

from contextlib import suppress

from pressroom.part import Part
from specs import events
from specs.errors import BadInput, NotFound
from specs.lights import ROWS
from specs.state import JobState


class Batches(Part):
    async def retry(self, batch: JobState) -> None:
        if batch.lights[ROWS] != "done" or batch.outcome == "accepted":
            await self.request(batch, events.Retry())
        for job in batch.members:
            with suppress(NotFound):
                state = await self.board.state(job)
                if state.outcome in ("failed", "blocked", "cancelled"):
                    await self.request(state, events.Retry())

    async def cancel_members(self, batch: JobState) -> None:
        for job in batch.members:
            with suppress(BadInput):  # it has ended, or was never made
                await self.board.apply(job, events.Cancel())

    async def before_deleting(self, state: JobState) -> None:
        """A batch's jobs go before it, so that a broken-off deletion can be repeated. One job leaves its batch."""
        if state.is_batch:
            with suppress(BadInput):  # it has ended
                await self.board.apply(state.id, events.Cancel())
        for job in state.members:
            with suppress(NotFound):
                await self.board.delete(job)
        if state.terms.batch:
            with suppress(NotFound):
                await self.board.apply(state.terms.batch, events.MemberChanged(state.id, deleted=True))
