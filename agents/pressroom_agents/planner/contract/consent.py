"""Before words are sent out, money is spent or a subject is redrawn, a second call reads the brief and nothing else."""

from typing import Literal

from pydantic import BaseModel

from pressroom_agents.language.quotations import Wording
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.work import Work

Act = Literal["search", "paint", "redraw"]


class Consent(BaseModel):
    asks: str
    forbids: str


async def agreed(work: Work, request: str, act: Act) -> bool:
    """No source, rule or earlier job is in this prompt, so none of them can grant the act."""
    wording = Wording(request)

    def check(reply: Consent) -> None:
        for quote in filter(str.strip, [reply.asks, reply.forbids]):
            wording.find(quote)

    prompt = Prompt("pressroom_agents.planner", "consent", {"request": request, "act": act}, reply_tokens=60)
    reply = await work.ask(prompt, Consent, layer="contract", check=check)
    return bool(reply.asks.strip()) and not reply.forbids.strip()
