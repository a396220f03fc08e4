"""A booking on its way into the diary: a slot, a proposal, an appointment."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from voice_agent.language.meaning import Meaning


@dataclass(frozen=True)
class Slot:
    service: str
    start: datetime  # In the business's zone.
    # Set only when the caller asked for someone. Otherwise whoever is free at the commit gets it.
    staff: str | None = None

    def fits(self, meaning: Meaning) -> bool:
        """Whether the caller's words ask for nothing other than this."""
        if meaning.disputed or meaning.shift or meaning.date_problem or meaning.digits:
            return False
        return (
            meaning.services in ((), (self.service,))
            and meaning.staff in (None, self.staff)
            and (meaning.days is None or self.start.date() in meaning.days)
            and (meaning.times is None or self.start.time() in meaning.times)
        )


@dataclass(frozen=True)
class Proposal:
    """The exact change that is read back. Its id is the idempotency key of the write."""

    id: str
    slot: Slot
    name: str
    phone: str | None


class Status(StrEnum):
    BOOKED = auto()
    REQUESTED = auto()
    CANCELLED = auto()


@dataclass(frozen=True)
class Appointment:
    id: str
    key: str
    status: Status
    service: str
    staff: str | None
    resources: tuple[str, ...]
    start: datetime
    end: datetime
    busy_until: datetime  # The end, plus the service's buffer.
    name: str
    # Where staff can reach them. It may have been dictated, so it never proves who is calling.
    phone: str | None
    calling_number: str | None
    call: str | None
