"""Call records, and the list of calls and the inbox that are derived from them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Executable, func, select, update
from sqlalchemy.dialects.sqlite import insert

from voice_agent.call.events import Ending, Reason
from voice_agent.call.record import (
    CallBegan,
    CallEnded,
    CallResumed,
    Entry,
    IdentityChecked,
    InboxKind,
    LeftForStaff,
    ModelUsed,
    NoLongerNeeded,
    Transferring,
    TransferStage,
)
from voice_agent.store.database import Database
from voice_agent.store.schema import call_events, calls, hand_offs, inbox, streams

LEASE_S = 10.0
# Long enough for one number to ring out and for staff to hear who is calling.
TRANSFER_LEASES = 12
_ADD_NEW_ENTRIES = insert(call_events).on_conflict_do_nothing().returning(call_events.c.key)


@dataclass(frozen=True)
class StoredEntry:
    key: str
    call: str
    at: datetime
    type: str
    fields: dict[str, Any]

    @classmethod
    def of(cls, entry: Entry, key: str, call: str, at: datetime) -> "StoredEntry":
        # A call begins once, however many processes and retries report it.
        once = isinstance(entry, CallBegan)
        return cls(f"{call}:{entry.type}" if once else key, call, at, entry.type, asdict(entry))


@dataclass(frozen=True)
class StoredCall:
    id: str
    channel: str
    calling_number: str | None
    began: datetime  # In the business's zone.
    ended: Ending | None
    reason: Reason | None
    estimated_cost_usd: float


@dataclass(frozen=True)
class InboxItem:
    id: int
    kind: InboxKind
    call: str | None
    text: str
    # For an approval, the request that it stands for.
    key: str


class StoredCalls:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def append(self, entries: Sequence[StoredEntry]) -> None:
        """Stores all of them or none. One that is already stored is passed over."""
        rows = [
            {"key": e.key, "call_id": e.call, "at": e.at, "type": e.type, "fields": e.fields} for e in entries
        ]
        async with self._database.write() as connection:
            added = set(await connection.scalars(_ADD_NEW_ENTRIES, rows))
            for entry in {entry.key: entry for entry in entries}.values():
                if entry.key in added and (consequence := _consequence(entry)) is not None:
                    await connection.execute(consequence)

    async def claim_stream(self, call: str, leg: int) -> bool:
        """True the first time that it is asked about this stream, in any process."""
        async with self._database.write() as connection:
            claim = insert(streams).values(call_id=call, leg=leg).on_conflict_do_nothing()
            return (await connection.execute(claim)).rowcount == 1

    async def is_ringing_staff(self) -> bool:
        return bool(await self._select(calls.c.ended.is_not(None), calls.c.lease_until > datetime.now(UTC)))

    async def save_hand_off(self, call: str, leg: int, details: str) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                insert(hand_offs).values(call_id=call, leg=leg, details=details).on_conflict_do_nothing()
            )

    async def hand_off(self, call: str, leg: int) -> str | None:
        query = select(hand_offs.c.details).where(hand_offs.c.call_id == call, hand_offs.c.leg == leg)
        async with self._database.read() as connection:
            details: str | None = await connection.scalar(query)
        return details

    async def renew(self, running: Collection[str]) -> None:
        async with self._database.write() as connection:
            still_open = calls.c.id.in_(running), calls.c.ended.is_(None)
            await connection.execute(update(calls).where(*still_open).values(lease_until=_lease_end()))

    async def abandoned(self) -> list[StoredCall]:
        """The open calls that no process is renewing."""
        return await self._select(calls.c.lease_until < datetime.now(UTC))

    async def all(self) -> list[StoredCall]:
        return await self._select()

    async def get(self, call: str) -> StoredCall | None:
        return next(iter(await self._select(calls.c.id == call)), None)

    async def entries(self, call: str) -> list[StoredEntry]:
        query = select(call_events).where(call_events.c.call_id == call).order_by(call_events.c.id)
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        return [StoredEntry(row.key, call, row.at, row.type, row.fields) for row in rows]

    async def failed_checks(self, calling_number: str, since: datetime) -> int:
        event = call_events.c
        query = (
            select(func.count())
            .select_from(calls.join(call_events, event.call_id == calls.c.id))
            .where(calls.c.calling_number == calling_number, calls.c.began_at >= since)
            .where(event.type == IdentityChecked.type, ~event.fields["passed"].as_boolean())
        )
        async with self._database.read() as connection:
            return await connection.scalar(query) or 0

    async def inbox(self) -> list[InboxItem]:
        """What is still waiting."""
        return await self._items(inbox.c.done_at.is_(None))

    async def inbox_item(self, number: int) -> InboxItem | None:
        return next(iter(await self._items(inbox.c.id == number)), None)

    async def _items(self, condition: ColumnElement[bool]) -> list[InboxItem]:
        async with self._database.read() as connection:
            rows = await connection.execute(select(inbox).where(condition).order_by(inbox.c.id))
        return [InboxItem(row.id, InboxKind(row.kind), row.call_id, row.text, row.key) for row in rows]

    async def _select(self, *conditions: ColumnElement[bool]) -> list[StoredCall]:
        async with self._database.read() as connection:
            rows = await connection.execute(select(calls).where(*conditions).order_by(calls.c.began_at))
        return [
            StoredCall(
                row.id,
                row.channel,
                row.calling_number,
                row.began_at.astimezone(ZoneInfo(row.timezone)),
                row.ended and Ending(row.ended),
                row.reason and Reason(row.reason),
                row.estimated_cost_usd,
            )
            for row in rows
        ]


def _consequence(entry: StoredEntry) -> Executable | None:

    def change(**values: object) -> Executable:
        return update(calls).where(calls.c.id == entry.call).values(**values)

    match entry.type:
        case CallBegan.type:
            return insert(calls).values(
                id=entry.call, began_at=entry.at, lease_until=_lease_end(), **entry.fields
            )
        case CallEnded.type:
            return change(ended_at=entry.at, lease_until=None, **entry.fields)
        case CallResumed.type:
            return change(ended_at=None, ended=None, reason=None, lease_until=_lease_end())
        case Transferring.type:
            # Until someone answers, the caller is still ours to lose.
            answered = entry.fields["stage"] == TransferStage.ANSWERED
            return change(lease_until=None if answered else _lease_end(TRANSFER_LEASES))
        case ModelUsed.type:
            return change(estimated_cost_usd=calls.c.estimated_cost_usd + entry.fields["estimated_cost_usd"])
        case LeftForStaff.type:
            item = {"kind": entry.fields["kind"], "text": entry.fields["note"], "created_at": entry.at}
            key = _subject_key(entry) if entry.fields.get("subject") else entry.key
            new = insert(inbox).values(key=key, call_id=entry.call, **item)
            return new.on_conflict_do_update(
                index_elements=["key"], set_={"kind": item["kind"], "text": item["text"], "done_at": None}
            )
        case NoLongerNeeded.type:
            return update(inbox).where(inbox.c.key == _subject_key(entry)).values(done_at=entry.at)
    return None


def _subject_key(entry: StoredEntry) -> str:
    return f"{entry.call}:{entry.fields['subject']}"


def _lease_end(leases: int = 1) -> datetime:
    # Real time, not a call's clock: processes that share a database may be told different times of day.
    return datetime.now(UTC) + timedelta(seconds=leases * LEASE_S)
