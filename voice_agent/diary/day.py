"""One day of the diary for one service: which times are free, and why the others are not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto
from functools import cached_property

from voice_agent.business.model import Business, Service, Staff
from voice_agent.business.schedule import Span
from voice_agent.call.booking import Appointment

# What an appointment occupies when the business lists no staff and the service needs nothing else.
WHOLE_DIARY = "(diary)"


class Obstacle(Enum):
    PAST = auto()
    TOO_SOON = auto()
    TOO_FAR = auto()
    CLOSED_DAY = auto()
    CLOSED_THEN = auto()
    ON_A_BREAK = auto()
    RUNS_OVER = auto()
    NOT_WORKING = auto()
    BETWEEN_SLOTS = auto()
    TAKEN = auto()
    FULL = auto()


@dataclass(frozen=True)
class Opening:
    """A time at which someone could do the service. In UTC, because local times repeat in autumn."""

    staff: str | None
    start: datetime
    end: datetime
    busy_until: datetime


class Day:
    def __init__(self, business: Business, service: Service, staff: str | None, day: date) -> None:
        self._business = business
        self._service = service
        self._date = day
        eligible = [member for member in business.staff_for(service) if staff in (None, member.name)]
        self._members: Sequence[Staff | None] = eligible if business.staff else [None]
        needs = service.needs or (() if business.staff else (WHOLE_DIARY,))
        self.needs = {resource: business.resources.get(resource, 1) for resource in needs}

    @cached_property
    def openings(self) -> list[Opening]:
        return sorted(self._openings(), key=lambda opening: opening.start)

    def free(self, taken: Sequence[Appointment]) -> list[Opening]:
        """In order of time, then of the business file's list of staff."""
        return [opening for opening in self.openings if self._is_free(opening, taken)]

    def obstacle_at(self, moment: time) -> Obstacle:
        """Why that time is not free, leaving aside the notice and the horizon."""
        minute = moment.hour * 60 + moment.minute
        open_spans = self._business.open_on(self._date)
        if not open_spans:
            return Obstacle.CLOSED_DAY
        if not any(span.start <= minute < span.end for span in open_spans):
            within_the_day = open_spans[0].start <= minute < open_spans[-1].end
            return Obstacle.ON_A_BREAK if within_the_day else Obstacle.CLOSED_THEN
        if any(self._local(opening.start).time() == moment for opening in self.openings):
            return Obstacle.TAKEN
        shifts = [shift for shift in self._shifts() if shift[1].start <= minute < shift[1].end]
        if not shifts:
            return Obstacle.NOT_WORKING
        if all(minute + self._business.minutes_for(self._service, who) > span.end for who, span in shifts):
            return Obstacle.RUNS_OVER
        return Obstacle.BETWEEN_SLOTS

    def _shifts(self) -> Iterator[tuple[Staff | None, Span]]:
        business = self._business
        for member in self._members:
            spans = business.working_on(member, self._date) if member else business.open_on(self._date)
            yield from ((member, span) for span in spans)

    def _openings(self) -> Iterator[Opening]:
        buffer = timedelta(minutes=self._service.buffer_minutes)
        for member, span in self._shifts():
            length = timedelta(minutes=self._business.minutes_for(self._service, member))
            closes = self._wall_clock(span.end).astimezone(UTC)
            for minute in range(span.start, span.end, self._business.booking.every_minutes):
                on_the_wall = self._wall_clock(minute)
                start = on_the_wall.astimezone(UTC)
                skipped_by_clock_change = self._local(start).time() != on_the_wall.time()
                if not skipped_by_clock_change and start + length <= closes:
                    yield Opening(
                        member.name if member else None, start, start + length, start + length + buffer
                    )

    def _is_free(self, opening: Opening, taken: Sequence[Appointment]) -> bool:
        overlapping = [a for a in taken if a.start < opening.busy_until and opening.start < a.busy_until]
        if opening.staff and any(other.staff == opening.staff for other in overlapping):
            return False
        return all(
            _peak_use([other for other in overlapping if resource in other.resources], opening.start) < count
            for resource, count in self.needs.items()
        )

    def _wall_clock(self, minute: int) -> datetime:
        return datetime.combine(self._date, time(), self._business.timezone) + timedelta(minutes=minute)

    def _local(self, moment: datetime) -> datetime:
        return moment.astimezone(self._business.timezone)


def _peak_use(users: Sequence[Appointment], since: datetime) -> int:
    # Use only rises when an appointment starts, so those are the moments to count at.
    moments = {max(user.start, since) for user in users}
    return max((sum(user.start <= at < user.busy_until for user in users) for at in moments), default=0)
