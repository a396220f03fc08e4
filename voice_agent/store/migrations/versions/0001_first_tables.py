"""The diary, the call record, the inbox, admitted streams and hand-offs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

STAFF_OVERLAP = """
    SELECT RAISE(ABORT, 'appointments overlap') FROM appointments other
    WHERE other.busy_until > NEW.starts_at AND other.starts_at < NEW.busy_until
      AND other.staff = NEW.staff AND other.id <> NEW.id
      AND other.status <> 'cancelled' AND NEW.status <> 'cancelled';
"""

# Use of a resource only rises when an appointment starts, so count at each start that this one spans.
RESOURCE_OVERUSE = """
    SELECT RAISE(ABORT, 'a resource is overbooked')
    FROM live_uses mine JOIN live_uses moment ON moment.resource = mine.resource
    WHERE mine.appointment_id = {appointment}
      AND moment.busy_until > mine.starts_at
      AND moment.starts_at >= mine.starts_at AND moment.starts_at < mine.busy_until
      AND mine.capacity < (
        SELECT count(*) FROM live_uses other WHERE other.resource = mine.resource
          AND other.busy_until > moment.starts_at AND other.starts_at <= moment.starts_at
      );
"""


def upgrade() -> None:
    _create_diary()
    _refuse_overlaps()
    _create_calls()


def _create_diary() -> None:
    op.create_table(
        "appointments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("idempotency_key", sa.Text, nullable=False, unique=True),
        sa.Column("revision", sa.Text, index=True),
        sa.Column("visit_id", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("staff", sa.Text),
        sa.Column("staff_chosen", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("starts_at", sa.DateTime, nullable=False),
        sa.Column("ends_at", sa.DateTime, nullable=False),
        sa.Column("busy_until", sa.DateTime, nullable=False, index=True),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("phone", sa.Text),
        sa.Column("calling_number", sa.Text),
        sa.Column("call_id", sa.Text),
        sa.Column("answers", sa.JSON),
        sa.Column("lapses_at", sa.DateTime, index=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.CheckConstraint("status IN ('booked', 'requested', 'cancelled')", name="known_status"),
        sa.CheckConstraint("starts_at < ends_at AND ends_at <= busy_until", name="times_in_order"),
    )
    op.create_index(
        "one_person_at_one_time",
        "appointments",
        ["calling_number", "name_key", "starts_at", "service"],
        unique=True,
        sqlite_where=sa.text("status <> 'cancelled'"),
    )
    op.create_table(
        "resource_uses",
        sa.Column(
            "appointment_id", sa.Text, sa.ForeignKey("appointments.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("resource", sa.Text, primary_key=True),
        sa.Column("capacity", sa.Integer, nullable=False),
    )
    op.create_table(
        "appointment_history",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column(
            "appointment_id",
            sa.Text,
            sa.ForeignKey("appointments.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("call_id", sa.Text),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("staff", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("starts_at", sa.DateTime, nullable=False),
        sa.Column("busy_until", sa.DateTime, nullable=False),
        sa.UniqueConstraint("key", "appointment_id", name="each_change_once"),
    )


def _refuse_overlaps() -> None:
    op.execute("""
        CREATE VIEW live_uses AS
        SELECT appointment_id, resource, capacity, starts_at, busy_until
        FROM appointments JOIN resource_uses ON appointment_id = id WHERE status <> 'cancelled'
    """)
    triggers = {
        "appointment_added AFTER INSERT ON appointments": STAFF_OVERLAP,
        "appointment_changed AFTER UPDATE OF status, staff, starts_at, busy_until ON appointments": (
            STAFF_OVERLAP + RESOURCE_OVERUSE.format(appointment="NEW.id")
        ),
        "use_added AFTER INSERT ON resource_uses": RESOURCE_OVERUSE.format(appointment="NEW.appointment_id"),
        "use_changed AFTER UPDATE ON resource_uses": RESOURCE_OVERUSE.format(
            appointment="NEW.appointment_id"
        ),
    }
    for when, checks in triggers.items():
        op.execute(f"CREATE TRIGGER {when} BEGIN {checks} END")


def _create_calls() -> None:
    op.create_table(
        "calls",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("calling_number", sa.Text, index=True),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("began_at", sa.DateTime, nullable=False, index=True),
        sa.Column("ended_at", sa.DateTime),
        sa.Column("ended", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("estimated_cost_usd", sa.Float, nullable=False, server_default="0"),
        sa.Column("lease_until", sa.DateTime, index=True),
    )
    op.create_table(
        "call_events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("call_id", sa.Text, nullable=False, index=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("fields", sa.JSON, nullable=False),
    )
    op.create_table(
        "inbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("call_id", sa.Text, index=True),
        sa.Column("appointment_id", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("done_at", sa.DateTime),
    )
    op.create_table(
        "streams",
        sa.Column("call_id", sa.Text, primary_key=True),
        sa.Column("leg", sa.Integer, primary_key=True),
    )
    op.create_table(
        "hand_offs",
        sa.Column("call_id", sa.Text, primary_key=True),
        sa.Column("leg", sa.Integer, primary_key=True),
        sa.Column("details", sa.Text, nullable=False),
    )
