"""A copy of the database, on which a change can be tried with every real check and then thrown away."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from voice_agent.errors import UserError
from voice_agent.store.location import locate


@contextmanager
def throwaway_copy(location: str) -> Iterator[str]:
    """Where the copy is. The original is neither created nor migrated."""
    original = locate(location).beside("")
    with TemporaryDirectory(prefix="voice-agent-") as folder:
        copy = Path(folder) / original.name
        if original.exists():
            try:
                with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect(copy)) as target:
                    source.backup(target)
            except sqlite3.Error as error:
                raise UserError(f"Could not open the database {original}: {error}.") from error
        yield str(copy)
