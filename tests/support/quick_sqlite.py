"""Spares most tests the part of SQLite's cost that they do not test. The file, locks and SQL stay real.

aiosqlite passes each query to its thread and back five times, which costs more than the query. Here only a
statement that has to wait for a lock goes to the thread. Commits are not flushed to the disk, and a query is
compiled once, instead of once for each test's engine.
"""

import asyncio
import sqlite3

import aiosqlite
import pytest

from voice_agent.database.portable import ENGINE_OPTIONS

# The tests of the engine itself, and of calls and servers, have none of this.
AS_IN_PRODUCTION = ("tests/database/test_", "tests/telephony/", "tests/app/", "tests/cli/")
QUICK = ("SELECT", "INSERT", "UPDATE", "DELETE", "PRAGMA foreign_keys", "PRAGMA secure_", "PRAGMA synchr")
_in_thread = aiosqlite.Connection._execute


class _CompiledQueries(dict):
    """SQLAlchemy's keys begin with the engine's own dialect object, so here the driver stands for it."""

    def get(self, key):
        return super().get(self._shared(key))

    def __setitem__(self, key, compiled):
        super().__setitem__(self._shared(key), compiled)

    def _shared(self, key):
        return (key[0].driver, *key[1:])


_SHARED = {"compiled_cache": _CompiledQueries()}


async def _execute(self, function, *arguments, **options):
    statement = arguments[0].lstrip() if arguments and isinstance(arguments[0], str) else None
    if statement == "PRAGMA synchronous = FULL":
        arguments = ("PRAGMA synchronous = OFF",)
    if statement:
        await asyncio.sleep(0)  # Other tasks still get their turn between statements.
    if self._connection and not getattr(self, "thread_is_busy", False):
        if statement is None or statement.startswith(QUICK):
            return function(*arguments, **options)
        if statement == "BEGIN IMMEDIATE" and (
            begun := _unless_locked(self._connection, function, statement)
        ):
            return begun
    self.thread_is_busy = True  # It stays set if we are cancelled, so that nothing overtakes this.
    result = await _in_thread(self, function, *arguments, **options)
    self.thread_is_busy = False
    return result


def _unless_locked(connection, execute, statement):
    (wait_ms,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        return execute(statement)
    except sqlite3.OperationalError:
        return None
    finally:
        connection.execute(f"PRAGMA busy_timeout = {wait_ms}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    is_quick = not item.nodeid.startswith(AS_IN_PRODUCTION)
    aiosqlite.Connection._execute = _execute if is_quick else _in_thread
    ENGINE_OPTIONS["execution_options"] = _SHARED if is_quick else {}
