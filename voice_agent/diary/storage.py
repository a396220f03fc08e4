"""What the diary needs from a database."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from voice_agent.call.booking import Appointment


class Clash(Exception):
    """The database refused an overlap, a repeated key, or the same person twice at one time."""


class Unavailable(Exception):
    """The database could not be used, and certainly stored nothing. It may work if tried again."""


class Appointments(Protocol):
    async def live_between(self, start: datetime, end: datetime) -> list[Appointment]:
        """The booked and requested appointments that are busy at some point in that period."""

    async def upcoming_for(self, calling_number: str, now: datetime) -> list[Appointment]:
        """The live appointments made from that number that have not ended, soonest first."""

    async def with_key(self, key: str) -> Appointment | None: ...

    async def add(self, appointment: Appointment, counts: Mapping[str, int], for_staff: str | None) -> None:
        """Stores it, with any request for approval, or raises. `counts` has each resource's total."""
