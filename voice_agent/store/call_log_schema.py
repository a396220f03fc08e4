"""How far Twilio's call log has been read."""

from sqlalchemy import Column, Table, Text

from voice_agent.store.portable import Instant
from voice_agent.store.schema import metadata

# For each of our Twilio numbers, the moment before which nothing is left to look for.
call_log_marks = Table(
    "call_log_marks",
    metadata,
    Column("number", Text, primary_key=True),
    Column("read_from", Instant, nullable=False),
)

# Calls that were deleted on purpose. Twilio still lists them, and they must not be taken for missed ones.
removed_calls = Table(
    "removed_calls",
    metadata,
    Column("id", Text, primary_key=True),
    Column("removed_at", Instant, nullable=False),
)
