"""The real SQLite, schema and queries, in memory and with no threads, so that runs repeat exactly."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.ext.asyncio import AsyncConnection

from voice_agent.call.clock import Clock
from voice_agent.store.database import Database, upgrade


class _InlineConnection:
    """Awaitable like an AsyncConnection, but does its work at once."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __getattr__(self, name: str) -> Callable[..., Any]:
        async def run(*arguments: object) -> object:
            return getattr(self._connection, name)(*arguments)

        return run


class InlineSqlite:
    """Kept from run to run, along with its compiled queries."""

    def __init__(self) -> None:
        self.raw = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self.raw.execute("PRAGMA foreign_keys = ON")
        self._connection = create_engine(
            "sqlite://", creator=lambda: self.raw, poolclass=StaticPool
        ).connect()
        upgrade(self._connection)
        self._connection.commit()
        self._empty = self.raw.serialize()

    def emptied(self, clock: Clock) -> Database:
        self.raw.deserialize(self._empty)
        return Database(Path(":memory:"), clock, self._connect)

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[AsyncConnection]:
        await asyncio.sleep(0)  # Other tasks get their turn, as they would while a thread worked.
        try:
            yield cast(AsyncConnection, _InlineConnection(self._connection))
        finally:
            self._connection.rollback()
