"""The tables as they stand today. The migrations make them, along with the triggers that refuse overlaps."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    text,
)


class Instant(TypeDecorator[datetime]):
    """A moment in UTC. SQLite compares these as text, so every one must be stored in the same zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData()

appointments = Table(
    "appointments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("idempotency_key", Text, nullable=False, unique=True),
    # The key of its latest change. A change is made only to the revision that its maker saw.
    Column("revision", Text, index=True),
    # Shared by the services of one visit.
    Column("visit_id", Text),
    Column("status", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("staff", Text),
    Column("staff_chosen", Boolean, nullable=False, server_default="0"),
    Column("starts_at", Instant, nullable=False),
    Column("ends_at", Instant, nullable=False),
    Column("busy_until", Instant, nullable=False, index=True),
    Column("timezone", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("phone", Text),
    Column("calling_number", Text),
    Column("call_id", Text),
    Column("answers", JSON),
    Column("lapses_at", Instant, index=True),
    Column("created_at", Instant, nullable=False),
    CheckConstraint("status IN ('booked', 'requested', 'cancelled')", name="known_status"),
    CheckConstraint("starts_at < ends_at AND ends_at <= busy_until", name="times_in_order"),
    Index(
        "one_person_at_one_time",
        *("calling_number", "name_key", "starts_at", "service"),
        unique=True,
        sqlite_where=text("status <> 'cancelled'"),
    ),
)

resource_uses = Table(
    "resource_uses",
    metadata,
    Column("appointment_id", Text, ForeignKey("appointments.id", ondelete="CASCADE"), primary_key=True),
    Column("resource", Text, primary_key=True),
    # How many the business had when this was booked, so that the database can do the counting.
    Column("capacity", Integer, nullable=False),
)

# Each change to an appointment, and how that left it. A key can be used only once.
appointment_history = Table(
    "appointment_history",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False),
    Column(
        "appointment_id", Text, ForeignKey("appointments.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("event", Text, nullable=False),
    Column("call_id", Text),
    Column("at", Instant, nullable=False),
    Column("status", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("staff", Text),
    Column("name", Text, nullable=False),
    Column("starts_at", Instant, nullable=False),
    Column("busy_until", Instant, nullable=False),
    UniqueConstraint("key", "appointment_id", name="each_change_once"),
)

calls = Table(
    "calls",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("calling_number", Text, index=True),
    Column("timezone", Text, nullable=False),
    Column("began_at", Instant, nullable=False, index=True),
    Column("ended_at", Instant),
    Column("ended", Text),
    Column("reason", Text),
    Column("estimated_cost_usd", Float, nullable=False, server_default="0"),
    # Set while the call is open, and renewed by the process that is running it.
    Column("lease_until", Instant, index=True),
)

call_events = Table(
    "call_events",
    metadata,
    Column("id", Integer, primary_key=True),
    # Lets the spool be drained twice without doubles.
    Column("key", Text, nullable=False, unique=True),
    Column("call_id", Text, nullable=False, index=True),
    Column("at", Instant, nullable=False),
    Column("type", Text, nullable=False),
    Column("fields", JSON, nullable=False),
)

inbox = Table(
    "inbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("call_id", Text, index=True),
    Column("appointment_id", Text),
    Column("text", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("done_at", Instant),
)

# One row for each media stream that has been admitted, so that no stream token works twice.
streams = Table(
    "streams",
    metadata,
    Column("call_id", Text, primary_key=True),
    Column("leg", Integer, primary_key=True),
)

# What a later request needs to carry on a transfer, since it may reach another process.
hand_offs = Table(
    "hand_offs",
    metadata,
    Column("call_id", Text, primary_key=True),
    Column("leg", Integer, primary_key=True),
    Column("details", Text, nullable=False),
)
