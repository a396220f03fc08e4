"""Turns the options that several commands share into what they stand for."""

from datetime import datetime
from pathlib import Path

import typer

from voice_agent.business.loading import EXAMPLE, load_business
from voice_agent.business.model import Business
from voice_agent.call.clock import LoopClock
from voice_agent.errors import UserError


def business_from(path: Path | None) -> Business:
    if path is None:
        typer.echo("Using the example business. Make your own with `voice-agent init`.", err=True)
    return load_business(path or EXAMPLE)


def clock_from(now: str | None, business: Business) -> LoopClock:
    if now is None:
        return LoopClock()
    try:
        start = datetime.fromisoformat(now.strip())
    except ValueError:
        start = None
    if start is None or not 1970 <= start.year < 9000:
        raise UserError(f"--now {now} is not a local time that I can use. Write it as 2027-03-01T10:00.")
    return LoopClock(start if start.tzinfo else start.replace(tzinfo=business.timezone))
