from collections.abc import Mapping
from datetime import datetime
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Executable, Row, bindparam, func, insert, select
from sqlalchemy.exc import IntegrityError

from voice_agent.call.booking import Appointment, Status
from voice_agent.call.clock import Clock
from voice_agent.call.record import Agreed, InboxKind
from voice_agent.diary.people import name_key
from voice_agent.diary.storage import Clash
from voice_agent.store.database import Database
from voice_agent.store.schema import appointments, call_events, inbox, resource_uses

# The queries of every turn are built once, since building one costs more than running it.
_row = appointments.c
_ALL = (
    select(appointments, resource_uses.c.resource)
    .outerjoin(resource_uses)
    .order_by(_row.starts_at, _row.created_at, _row.id)
)
_LIVE = _ALL.where(_row.status != Status.CANCELLED)
_LIVE_BETWEEN = _LIVE.where(_row.busy_until > bindparam("start"), _row.starts_at < bindparam("end"))
_WITH_KEY = _ALL.where(_row.idempotency_key == bindparam("key"))


class StoredAppointments:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def all(self) -> list[Appointment]:
        return await self._select(_ALL)

    async def made_before(self, call: str) -> list[Appointment]:
        """Goes by the order of the record, since two calls may have been told different times of day."""
        event = call_events.c
        began = select(func.min(event.id)).where(event.call_id == call).scalar_subquery()
        since = select(event.fields["proposal"].as_string()).where(
            event.type == Agreed.type, event.id >= began
        )
        return await self._select(_ALL.where(_row.idempotency_key.not_in(since)))

    async def live_between(self, start: datetime, end: datetime) -> list[Appointment]:
        return await self._select(_LIVE_BETWEEN, start=start, end=end)

    async def upcoming_for(self, calling_number: str, now: datetime) -> list[Appointment]:
        return await self._select(_LIVE.where(_row.calling_number == calling_number, _row.ends_at > now))

    async def with_key(self, key: str) -> Appointment | None:
        return next(iter(await self._select(_WITH_KEY, key=key)), None)

    async def add(self, appointment: Appointment, counts: Mapping[str, int], for_staff: str | None) -> None:
        now = self._clock.now()
        rows = [(appointments, _columns(appointment) | {"created_at": now})]
        for name in appointment.resources:
            rows.append(
                (
                    resource_uses,
                    {"appointment_id": appointment.id, "resource": name, "capacity": counts[name]},
                )
            )
        if for_staff:
            item = {"key": appointment.key, "kind": InboxKind.APPROVAL, "text": for_staff, "created_at": now}
            rows.append((inbox, item | {"call_id": appointment.call, "appointment_id": appointment.id}))
        try:
            async with self._database.write() as connection:
                for table, row in rows:
                    await connection.execute(insert(table), row)
        except IntegrityError as error:
            raise Clash(str(error.orig)) from error

    async def _select(self, query: Executable, **parameters: object) -> list[Appointment]:
        async with self._database.read() as connection:
            rows = (await connection.execute(query, parameters)).all()
        return [_appointment(list(uses)) for _, uses in groupby(rows, key=lambda row: row.id)]


def _columns(appointment: Appointment) -> dict[str, object]:
    return {
        "id": appointment.id,
        "idempotency_key": appointment.key,
        "status": appointment.status,
        "service": appointment.service,
        "staff": appointment.staff,
        "starts_at": appointment.start,
        "ends_at": appointment.end,
        "busy_until": appointment.busy_until,
        "timezone": str(appointment.start.tzinfo),
        "name": appointment.name,
        "name_key": name_key(appointment.name),
        "phone": appointment.phone,
        "calling_number": appointment.calling_number,
        "call_id": appointment.call,
    }


def _appointment(uses: list[Row[*tuple[Any, ...]]]) -> Appointment:
    row = uses[0]
    return Appointment(
        id=row.id,
        key=row.idempotency_key,
        status=Status(row.status),
        service=row.service,
        staff=row.staff,
        resources=tuple(use.resource for use in uses if use.resource),
        start=row.starts_at.astimezone(ZoneInfo(row.timezone)),
        end=row.ends_at,
        busy_until=row.busy_until,
        name=row.name,
        phone=row.phone,
        calling_number=row.calling_number,
        call=row.call_id,
    )
