"""A gateway on a real board, talking to the simulated server, with one job to ask for."""

from contextlib import AsyncExitStack
from dataclasses import dataclass

from pydantic import BaseModel

from blackboard import keys
from blackboard.board import Output, new_job_id
from blackboard.calls import Calls
from pressroom_agents.models.gateway import Caller, Gateway
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.settings import Settings
from specs.state import JobState, Terms
from specs.trace import Step
from tests.support.openai_server import OpenAIServer

GOOD = {"text": "Fine."}


class Answer(BaseModel):
    """A docstring, which no model should be sent."""

    text: str


def prompt(topic="tides", facts=(), **options):
    return Prompt("tests.support", "question", {"topic": topic, "facts": list(facts)}, shrink="facts", **options)


def in_turn(*replies):
    """Answers with each in turn, and then with the last for ever."""
    left = list(replies)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


async def new_job(board):
    return await board.create(JobState(new_job_id(), Terms("model"), {"plan": "pending"}), Output())


@dataclass
class Desk:
    board: object
    server: OpenAIServer
    job: str
    stack: AsyncExitStack
    env: dict
    gateway: Gateway = None

    @classmethod
    async def open(cls, stack, board, answer, env=None, **server_options):
        server = stack.enter_context(OpenAIServer(answer, **server_options))
        env = {"PRESSROOM_MODEL": "m", "OPENAI_BASE_URL": server.url, **(env or {})}
        return cls(board, server, await new_job(board), stack, env).another()

    def another(self, **env):
        """As a second process would see the same job and server."""
        gateway = Gateway(self.board, Settings.load({**self.env, **env}), "writer")
        self.stack.push_async_callback(gateway.close)
        return Desk(self.board, self.server, self.job, self.stack, self.env, gateway)

    async def ask(self, question=None, *, job=None, light="text:s1", revision=0, output=Answer, **options):
        caller = Caller(job or self.job, light, revision)
        return (await self.gateway.ask(caller, "execution", question or prompt(), output, **options)).text

    async def paint(self, *references):
        return await self.gateway.paint(Caller(self.job, "figure:s1", 0), "A cup on a 木桌", references)

    async def usage(self):
        return await Calls(self.board).usage(self.job)

    async def steps(self):
        stored = await self.board.redis.call("LRANGE", keys.job(self.job, "trace"), 0, -1)
        return [Step.model_validate_json(step) for step in stored]
