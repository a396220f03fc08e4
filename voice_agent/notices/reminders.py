"""When a reminder may go."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from voice_agent.business.model import Business
from voice_agent.business.schedule import MINUTES_PER_DAY
from voice_agent.call.booking import Status, Visit
from voice_agent.diary.time_off import TimeOff

# Each is cut to half the lead time, where that is shorter.
TOO_LATE_TO_HELP = timedelta(hours=1)
TOO_SOON_AFTER_A_TEXT = timedelta(hours=12)
BEFORE_THE_QUIET = timedelta(hours=1)


def lead_time(business: Business) -> timedelta:
    return timedelta(hours=business.texts.remind_hours)


def is_held(business: Business, visit: Visit, time_off: Sequence[TimeOff]) -> bool:
    """Nobody should be reminded to come when staff have said that they will not be there."""
    day = visit.first.start.astimezone(business.timezone).date()
    members = filter(None, (business.member(part.staff or "") for part in visit.parts))
    days_off = (*business.closed, *(dates for member in members for dates in member.away))
    return any(day in dates for dates in days_off) or any(
        block.affects(part) for block in time_off if block.id for part in visit.parts
    )


def is_time_to_remind(business: Business, visit: Visit, now: datetime, told: datetime | None = None) -> bool:
    """`told` is when they were last texted about it."""
    lead, (earliest, latest) = lead_time(business), _window(business, visit)
    return (
        bool(lead)
        and visit.first.status is Status.BOOKED
        and earliest <= now <= latest
        and _minute(business, now) not in business.texts.quiet_hours
        and (told is None or now - told >= min(TOO_SOON_AFTER_A_TEXT, lead / 2))
    )


def fell_due_by(business: Business, visit: Visit, moment: datetime) -> bool:
    return _window(business, visit)[0] <= moment


def _window(business: Business, visit: Visit) -> tuple[datetime, datetime]:
    lead, start = lead_time(business), visit.first.start.astimezone(UTC)
    latest = start - min(TOO_LATE_TO_HELP, lead / 2)
    return _earliest(business, start - lead, latest), latest


def _earliest(business: Business, wanted: datetime, latest: datetime) -> datetime:
    """If the quiet hours would end too late for it, it goes before they begin."""
    quiet, minute = business.texts.quiet_hours, _minute(business, wanted)
    if minute not in quiet:
        return wanted
    local = wanted.astimezone(business.timezone)
    began = local - timedelta(minutes=(minute - quiet.start) % MINUTES_PER_DAY)
    return wanted if began + timedelta(minutes=quiet.minutes) < latest else began - BEFORE_THE_QUIET


def _minute(business: Business, moment: datetime) -> int:
    local = moment.astimezone(business.timezone)
    return local.hour * 60 + local.minute
