"""What a run leaves to be judged: what passed down the line, and what the database holds."""

import json
import sqlite3
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from voice_agent.business.model import Business


@dataclass(frozen=True)
class Heard:
    """A stretch of the agent's speech. Times are seconds from the start of the call."""

    at: float
    until: float
    text: str
    whole: bool = True
    # Spoken by TwiML, after our stream had closed.
    from_twilio: bool = False


@dataclass(frozen=True)
class Said:
    at: float
    until: float
    text: str  # Empty for a noise or keys.
    keys: str = ""
    clear: bool = True
    # The recogniser was broken at the time.
    lost: bool = False


@dataclass(frozen=True)
class Row:
    """An appointment."""

    start: datetime  # In the business's zone.
    busy_until: datetime
    made_at: float
    id: str
    name: str
    service: str
    staff: str | None
    status: str
    phone: str | None
    calling_number: str | None
    call: str | None


@dataclass
class Evidence:
    business: Business
    call: str
    number: str | None
    began: datetime
    spoken: bool
    heard: list[Heard] = field(default_factory=list)
    said: list[Said] = field(default_factory=list)
    # When the agent began each question, and what it expected.
    asked: list[tuple[float, str]] = field(default_factory=list)
    dialled: list[str] = field(default_factory=list)
    # How often the agent answered in a pause of the caller's, and how often it broke off its own line.
    cut_ins: int = 0
    stops: int = 0
    staff_answered: bool = False
    caller_hung_up: bool = False
    never_ended: bool = False
    ended_at: float = 0
    before: list[Row] = field(default_factory=list)
    after: list[Row] = field(default_factory=list)
    ended: str | None = None
    reason: str | None = None
    inbox: list[tuple[str, str]] = field(default_factory=list)
    record: list[dict[str, Any]] = field(default_factory=list)

    @property
    def precision_s(self) -> float:
        """A mark comes back a frame or so after its words have ended."""
        return 0.15 if self.spoken else 0.0001

    def diary_in(self, database: sqlite3.Connection) -> list[Row]:
        rows = database.execute("""
            SELECT starts_at, busy_until, created_at, id, name, service, staff, status, phone, calling_number,
                call_id FROM appointments ORDER BY starts_at, id
        """)
        return [
            Row(self._local(start), self._local(busy), self._seconds(made), *rest)
            for start, busy, made, *rest in rows
        ]

    def read(self, database: sqlite3.Connection) -> None:
        """With plain SQL, so that none of the product's own reading is taken on trust."""
        call = (self.call,)
        self.after = self.diary_in(database)
        self.ended, self.reason = database.execute(
            "SELECT ended, reason FROM calls WHERE id = ?", call
        ).fetchone() or (None, None)
        self.inbox = database.execute(
            "SELECT kind, text FROM inbox WHERE call_id = ? ORDER BY id", call
        ).fetchall()
        entries = database.execute(
            "SELECT type, at, fields FROM call_events WHERE call_id = ? ORDER BY id", call
        )
        self.record = [
            {"type": kind, "at": self._seconds(at), **json.loads(fields)} for kind, at, fields in entries
        ]

    def _local(self, stored: str) -> datetime:
        return datetime.fromisoformat(stored).replace(tzinfo=UTC).astimezone(self.business.timezone)

    def _seconds(self, stored: str) -> float:
        return self._local(stored).timestamp() - self.began.timestamp()
