"""The tables of keys, what they have asked for, and the writes that wait for staff."""

from sqlalchemy import JSON, Column, ForeignKey, Table, Text

from voice_agent.store.portable import Instant, Whole
from voice_agent.store.schema import metadata

held_actions = Table(
    "held_actions",
    metadata,
    Column("key", Text, primary_key=True),
    Column("inbox_id", Whole, ForeignKey("inbox.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("tool", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("by", Text, nullable=False),
    Column("lapses_at", Instant, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("result", Text, nullable=False),
    # By the database's clock, since it says whether the process that is running it may still be alive.
    Column("claimed_at", Instant),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    # A revoked key keeps its name, so that a name in the record means one key.
    Column("name", Text, nullable=False, unique=True),
    Column("secret_hash", Text, nullable=False),
    Column("scopes", JSON, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("revoked_at", Instant),
)

# What each idempotency key was first sent with.
key_writes = Table(
    "key_writes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
)

key_uses = Table(
    "key_uses",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("by", Text, nullable=False),
    Column("at", Instant, nullable=False, index=True),
    Column("tool", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("outcome", Text, nullable=False),
)
