"""A database in one file, for the processes of one machine."""

import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from voice_agent.store.portable import CONNECTIONS, ENGINE_OPTIONS, send_only_storable_text

LOCK_WAIT_S = 2
PATIENT_LOCK_WAIT_S = 10


@dataclass(frozen=True)
class SqliteFile:
    path: Path

    def __str__(self) -> str:
        return str(self.path)

    def beside(self, suffix: str) -> Path:
        return Path(f"{self.path}{suffix}")

    def engine(self, *, patient: bool) -> AsyncEngine:
        url = URL.create("sqlite+aiosqlite", database=str(self.path))
        wait = {"timeout": PATIENT_LOCK_WAIT_S if patient else LOCK_WAIT_S}
        engine = create_async_engine(url, connect_args=wait, pool_size=CONNECTIONS, **ENGINE_OPTIONS)
        _configure(engine.sync_engine)
        return engine

    def blocking_engine(self) -> Engine:
        url, wait = URL.create("sqlite", database=str(self.path)), {"timeout": PATIENT_LOCK_WAIT_S}
        engine = create_engine(url, connect_args=wait, poolclass=NullPool, **ENGINE_OPTIONS)
        _configure(engine)
        return engine

    def prepare(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # It holds people's details.
        # Checked here because a connection that fails leaves aiosqlite's thread to die noisily.
        if not (self.path.is_file() and os.access(self.path, os.R_OK)):
            raise OSError("it is not a file that can be read")

    def set_up(self, connection: Connection) -> None:
        """A write-ahead log lets calls read while another writes. The setting stays with the file."""
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except DBAPIError as error:
            # Another process is creating the same database at this moment, and sets it for us.
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                raise

    async def begin_write(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql("BEGIN IMMEDIATE")


def _configure(engine: Engine) -> None:
    send_only_storable_text(engine)

    @event.listens_for(engine, "connect")
    def on_connecting(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # We begin transactions ourselves, so that they cover DDL too.
        cursor = connection.cursor()
        cursor.execute("PRAGMA foreign_keys = ON")
        cursor.execute("PRAGMA synchronous = FULL")  # A booking that was announced must survive a power cut.
        cursor.execute("PRAGMA secure_delete = ON")  # What is erased must leave the file.
        cursor.close()
