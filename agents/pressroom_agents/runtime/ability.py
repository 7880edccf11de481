"""Whether a role's model can manage the full steps. A weak one answers them with nonsense that fits the schema."""

from pydantic import BaseModel, Field

from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.tokens import MODEST_CONTEXT
from pressroom_agents.runtime.work import Work
from specs.errors import NoteRefused, Unable

UNSUPPORTED = {2, 3, 6}  # of the claims in prompts/ability.md


class Claims(BaseModel):
    supported: list[int] = Field(max_length=6)
    unsupported: list[int] = Field(max_length=6)

    @property
    def are_right(self) -> bool:
        return set(self.unsupported) == UNSUPPORTED and not UNSUPPORTED.intersection(self.supported)


TRIAL = Prompt("pressroom_agents.runtime", "ability", {}, reply_tokens=60, steady=True)


async def needs_simple_steps(work: Work) -> bool:
    """By one small fact check with a known answer. A job asks each model once, so all its tasks agree."""
    if work.settings.steps:
        return work.settings.steps == "simple"
    if await work.context_tokens() > MODEST_CONTEXT:
        return False
    try:
        return not (await work.ask_once_a_job(TRIAL, Claims)).are_right
    except Unable:
        return True


def refuse_any_note(work: Work, unable: Unable) -> None:
    """Before work that could not be redone is kept as it is: a person must not think that their note was followed."""
    if any(note.author == "person" for note in work.state.slot(work.light).open_notes):
        raise NoteRefused(str(unable)) from None
