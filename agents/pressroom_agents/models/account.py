"""A job's account with the models: its stored replies, its budget, and the trace of every call."""

import asyncio
import secrets
from collections.abc import Awaitable

from blackboard.calls import Calls, Cut
from pressroom_agents.models.exchange import Exchange
from pressroom_agents.runtime.outages import through_outages
from pressroom_agents.runtime.settings import Settings
from specs.errors import Fatal
from specs.names import Layer
from specs.trace import Call, Step

CLOSING_SECONDS = 2


class Account:
    def __init__(self, calls: Calls, settings: Settings) -> None:
        self._calls, self._settings = calls, settings
        self._storing: dict[asyncio.Task[None], str] = {}  # with the request that each belongs to

    async def stored(self, job: str, request: str) -> bytes | None:
        if underway := [task for task, about in self._storing.items() if about == request]:
            await asyncio.wait(underway)
        return await through_outages(lambda: self._calls.reply(job, request))

    async def check_budget(self, job: str, size: int, layer: Layer) -> None:
        usage = await through_outages(lambda: self._calls.usage(job))
        spent, budget = usage.input_tokens + usage.output_tokens, self._settings.job_tokens
        if spent + size > budget:
            raise Fatal(
                f"The job has used {spent:,} tokens, and its next call would pass the budget of {budget:,}. "
                "Raise PRESSROOM_JOB_TOKENS, then `pressroom retry`.",
                layer,
            )

    def call(self, exchange: Exchange, error: str | None) -> Call:
        sent, received = exchange.tokens
        price, redact = self._settings.prices.get(exchange.model), self._settings.redact
        return Call(
            model=exchange.model,
            input_tokens=sent,
            output_tokens=received,
            cost=(sent * price[0] + received * price[1]) / 1e6 if price else None,
            prompt=redact(exchange.prompt),
            reply=redact(exchange.text),
            error=error and redact(error),
        )

    def record(self, job: str, request: str, step: Step, reply: bytes | None, cut: Cut | None) -> Awaitable[None]:
        """Goes on if the caller is cancelled and while Redis is away, for the reply has been paid for."""
        receipt = secrets.token_hex(8)
        task = asyncio.create_task(through_outages(lambda: self._calls.record(job, receipt, step, request, reply, cut)))
        self._storing[task] = request
        task.add_done_callback(self._storing.pop)
        return asyncio.shield(task)

    async def close(self) -> None:
        if self._storing:
            for task in (await asyncio.wait(self._storing, timeout=CLOSING_SECONDS))[1]:
                task.cancel()
