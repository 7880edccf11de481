"""What every part of the Python API works with."""

from blackboard.board import Board
from blackboard.presence import Presence
from blackboard.view import JobView
from pressroom.client import Client
from specs.errors import Blocked
from specs.state import JobState


class Part:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.settings = client.settings

    @property
    def board(self) -> Board:
        return self.client.board

    async def view(self, job: str) -> JobView:
        return JobView(self.board, await self.board.state(job))

    async def profile_for(self, state: JobState) -> str | None:
        """Whose settings the job goes on with: ours, unless only standing agents could have its model."""
        if state.terms.engine == "quote" or self.settings.engine == "model":
            return self.settings.profile
        if not state.terms.private and any(not member.guest for member in await Presence(self.board).members()):
            return None
        raise Blocked(f"Job {state.id} was written by a model. Set PRESSROOM_MODEL to work on it again.")
