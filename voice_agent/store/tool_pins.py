"""Which outside tools the owner has approved, and exactly what they were shown."""

from voice_agent.call.clock import Clock
from voice_agent.store.database import Database


class StoredPins:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
