"""Reaches the outside tools that the owner has approved."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import JsonValue

from voice_agent.business.model import Business
from voice_agent.business.outside_tools import OutsideTool
from voice_agent.call.clock import Clock
from voice_agent.diary.storage import Unavailable
from voice_agent.store.store import Store


class LiveConnectors:
    def __init__(self, business: Callable[[], Business], folder: Path, store: Store, clock: Clock) -> None:
        self._business, self._folder, self._store, self._clock = business, folder, store, clock

    async def refresh(self) -> None:
        """No tool can be approved yet."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield

    def description_of(self, tool: OutsideTool) -> str | None:
        return None

    async def call(self, tool: OutsideTool, arguments: Mapping[str, str]) -> JsonValue:
        raise Unavailable(f"{tool.name} has not been approved.")
