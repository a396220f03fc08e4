"""What we know of each event that we have put in a calendar."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import ColumnElement, and_, or_, select

from voice_agent.store.calendar_schema import calendar_events
from voice_agent.store.database import Database
from voice_agent.store.portable import insert

Interval = tuple[datetime, datetime]
_event = calendar_events.c


class Standing(StrEnum):
    LIVE = auto()
    # Stored before we delete it, so that its absence is never taken for staff's doing.
    LEAVING = auto()
    REMOVED = auto()
    # Someone else deleted it.
    LOST = auto()
    # An imported appointment's original, which we cannot write to.
    WATCHED = auto()


@dataclass(frozen=True)
class Link:
    id: str
    appointment: str
    calendar: str
    # The times on which the diary and the calendar last agreed.
    agreed: Interval
    standing: Standing = Standing.LIVE
    # The version of the appointment that the event shows. None while a write is outstanding.
    revision: str | None = None
    # Whether it has ever been seen there.
    is_confirmed: bool = False
    # Times that we have sent since, in writes whose result we never learned.
    attempts: tuple[Interval, ...] = ()
    # Staff made it, before its appointment was imported.
    is_inherited: bool = False

    def explains(self, period: Interval) -> bool:
        """Whether an event at these times could be our own doing."""
        return period in (self.agreed, *self.attempts)


class StoredLinks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def current(self, now: datetime) -> list[Link]:
        """Those that stand for something still to come, or are waiting to be deleted."""
        to_come = and_(_event.standing.in_((Standing.LIVE, Standing.WATCHED)), _event.ends_at > now)
        return await self._select(or_(to_come, _event.standing == Standing.LEAVING))

    async def with_ids(self, ids: Collection[str]) -> list[Link]:
        return await self._select(_event.id.in_(ids)) if ids else []

    async def of(self, *appointments: str) -> list[Link]:
        return await self._select(_event.appointment_id.in_(appointments))

    async def inherited(self) -> list[Link]:
        return await self._select(_event.is_inherited.is_(True))

    async def save(self, link: Link) -> Link:
        values = {
            "calendar": link.calendar,
            "standing": link.standing,
            "starts_at": link.agreed[0],
            "ends_at": link.agreed[1],
            "revision": link.revision,
            "is_confirmed": link.is_confirmed,
            "is_inherited": link.is_inherited,
            "attempts": [[each.isoformat() for each in period] for period in link.attempts],
        }
        new = insert(calendar_events).values(id=link.id, appointment_id=link.appointment, **values)
        async with self._database.write() as connection:
            await connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=values))
        return link

    async def _select(self, condition: ColumnElement[bool]) -> list[Link]:
        async with self._database.read() as connection:
            rows = await connection.execute(select(calendar_events).where(condition))
        return [
            Link(
                row.id,
                row.appointment_id,
                row.calendar,
                (row.starts_at, row.ends_at),
                Standing(row.standing),
                row.revision,
                row.is_confirmed,
                tuple(
                    (datetime.fromisoformat(start), datetime.fromisoformat(end))
                    for start, end in row.attempts
                ),
                row.is_inherited,
            )
            for row in rows
        ]
