from collections.abc import Mapping
from datetime import datetime
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Row, insert, select
from sqlalchemy.exc import IntegrityError

from voice_agent.call.booking import Appointment, Status
from voice_agent.call.clock import Clock
from voice_agent.call.record import InboxKind
from voice_agent.diary.people import name_key
from voice_agent.diary.storage import Clash
from voice_agent.store.database import Database
from voice_agent.store.schema import appointments, inbox, resource_uses


class StoredAppointments:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def all(self) -> list[Appointment]:
        return await self._select()

    async def made_before(self, moment: datetime) -> list[Appointment]:
        return await self._select(appointments.c.created_at <= moment)

    async def live_between(self, start: datetime, end: datetime) -> list[Appointment]:
        row = appointments.c
        return await self._select(row.status != Status.CANCELLED, row.busy_until > start, row.starts_at < end)

    async def upcoming_for(self, calling_number: str, now: datetime) -> list[Appointment]:
        row = appointments.c
        return await self._select(
            row.status != Status.CANCELLED, row.calling_number == calling_number, row.ends_at > now
        )

    async def with_key(self, key: str) -> Appointment | None:
        return next(iter(await self._select(appointments.c.idempotency_key == key)), None)

    async def add(self, appointment: Appointment, counts: Mapping[str, int], for_staff: str | None) -> None:
        now = self._clock.now()
        statements = [insert(appointments).values(**_columns(appointment), created_at=now)]
        statements += [
            insert(resource_uses).values(appointment_id=appointment.id, resource=name, capacity=counts[name])
            for name in appointment.resources
        ]
        if for_staff:
            item = {"key": appointment.key, "kind": InboxKind.APPROVAL, "text": for_staff, "created_at": now}
            statements.append(
                insert(inbox).values(**item, call_id=appointment.call, appointment_id=appointment.id)
            )
        try:
            async with self._database.write() as connection:
                for statement in statements:
                    await connection.execute(statement)
        except IntegrityError as error:
            raise Clash(str(error.orig)) from error

    async def _select(self, *conditions: ColumnElement[bool]) -> list[Appointment]:
        query = (
            select(appointments, resource_uses.c.resource)
            .outerjoin(resource_uses)
            .where(*conditions)
            .order_by(appointments.c.starts_at, appointments.c.created_at, appointments.c.id)
        )
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).all()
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
