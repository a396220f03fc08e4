"""The configured model, shared by all calls: its prices, and whether it is worth waiting for."""

import asyncio
from contextlib import aclosing
from contextvars import Context
from dataclasses import dataclass

from voice_agent.agent.provider import FromCaller, Provider, ProviderError, Request, Usage
from voice_agent.call.clock import Clock
from voice_agent.tools.breaker import Breaker

PROBE_EVERY_S = 10
PROBE = Request("Answer in one word.", (), (FromCaller("Hello"),), most_tokens=16)


@dataclass(frozen=True)
class Prices:
    """US dollars for a million tokens. Cached input is priced in full, so an estimate errs high."""

    input: float = 3
    output: float = 15

    def of(self, usage: Usage) -> float:
        return (usage.input_tokens * self.input + usage.output_tokens * self.output) / 1e6


class ModelService:
    def __init__(self, provider: Provider, prices: Prices, clock: Clock, stall_s: float) -> None:
        self.provider, self.prices = provider, prices
        self.breaker = Breaker(clock, failures_to_open=2, probe_every_s=PROBE_EVERY_S)
        self._clock, self._stall_s = clock, stall_s
        self._probing: asyncio.Task[None] | None = None

    def failed(self, *, hung: bool) -> None:
        if hung:
            self.breaker.trip()
        else:
            self.breaker.failed()
        if self.breaker.is_open and (self._probing is None or self._probing.done()):
            self._probing = asyncio.create_task(self._probe_until_well(), context=Context())

    async def close(self) -> None:
        if self._probing:
            self._probing.cancel()
            await asyncio.wait([self._probing])
        await self.provider.close()

    async def _probe_until_well(self) -> None:
        """In the background, so that no caller has to be the one who finds out."""
        while self.breaker.is_open:
            await self._clock.sleep(PROBE_EVERY_S)
            try:
                async with (
                    self._clock.timeout(self._stall_s),
                    aclosing(self.provider.stream(PROBE)) as stream,
                ):
                    async for _ in stream:
                        pass
            except (ProviderError, TimeoutError):
                self.breaker.failed()
            else:
                self.breaker.succeeded()
