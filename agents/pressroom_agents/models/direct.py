"""A model for a command that has no job: the same corrections and retries as the gateway's, with nothing stored."""

import asyncio
from collections.abc import Callable

from pressroom_agents.models import failures
from pressroom_agents.models.agent import Asker
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.models.failures import Failure, Tries
from pressroom_agents.models.listing import Context, context_of
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.models.question import Question
from pressroom_agents.models.reply import T, checked
from pressroom_agents.models.server import Server
from pressroom_agents.runtime.settings import Settings
from specs.errors import BadInput
from specs.names import Role


class DirectModel:
    def __init__(self, settings: Settings, role: Role) -> None:
        if role not in settings.models:
            raise BadInput("This needs a model. Set PRESSROOM_MODEL.")
        self._settings, self._model = settings, settings.models[role]
        try:
            self._server = Server(settings)
        except Failure as failure:
            raise BadInput(failure.explained(self._model, settings)) from None
        self._asker = Asker(self._server, settings, role)
        self._context: Context | None = None

    async def aclose(self) -> None:
        await self._server.close()

    async def context_tokens(self) -> int:
        return (await self._known_context()).tokens

    async def ask(self, prompt: Prompt, output: type[T], *, check: Callable[[T], None] | None = None) -> T:
        """`check` raises ValueError to have the model asked again with that error."""
        question, tries = Question(self._model, prompt, output, await self._known_context()), Tries()
        while True:
            question = question.fitted()
            exchange = Exchange(self._model, question.transcript, question.size, question.most_tokens)
            try:
                return await checked(await self._asker.ask_in_time(question, exchange), check)
            except Failure as failure:
                pause = tries.pause_after(failure)
                shorter = question.shorter() if failure.kind is failures.TOO_LONG else question
                if pause is None or shorter is None:
                    raise failure.kind.stop(failure.explained(self._model, self._settings)) from None
                await asyncio.sleep(pause)
                question = shorter.corrected(failure, exchange.text) if failure.kind.correct else shorter

    async def _known_context(self) -> Context:
        self._context = self._context or await context_of(self._server, self._settings, self._model)
        return self._context
