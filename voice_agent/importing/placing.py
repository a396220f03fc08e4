"""Puts commitments in the diary, each whole or not at all. The database decides what overlaps."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from datetime import date, datetime, time
from itertools import groupby

from voice_agent.business.model import Business
from voice_agent.call.booking import Appointment
from voice_agent.call.names import name_key, same_person
from voice_agent.diary.day import WHOLE_DIARY
from voice_agent.diary.storage import Clash
from voice_agent.diary.time_off import DROP_OFF, TimeOff, is_drop_off
from voice_agent.importing.commitments import Commitment
from voice_agent.importing.fitting import Fit, able_staff, fit
from voice_agent.importing.report import Outcome, Place, Result
from voice_agent.store.appointments import LONGEST_BUSY, StoredAppointments


class Placer:
    def __init__(self, business: Business, stored: StoredAppointments) -> None:
        self._business, self._stored = business, stored
        # Every appointment that has ever been on each day.
        self._known: dict[date, list[Appointment]] = defaultdict(list)
        self._places: dict[str, Place] = {}

    async def place(self, commitments: Sequence[Commitment]) -> AsyncIterator[tuple[Commitment, Result]]:
        if not commitments:
            return
        ordered = sorted(commitments, key=self._precedence)
        first, last = (self._midnight(ordered[at].start.date()) for at in (0, -1))
        for each in await self._stored.ever_starting_between(first, last + LONGEST_BUSY):
            self._known[each.start.date()].append(each)
        for day, grouped in groupby(ordered, key=lambda each: each.start.date()):
            start, end = self._midnight(day), self._midnight(day) + LONGEST_BUSY
            live = await self._stored.live_between(start, end)
            time_off = await self._stored.time_off_between(start, end)
            of_the_day = list(grouped)
            for commitment in of_the_day:
                if commitment.cancelled:
                    yield commitment, self._cancelled(commitment, live)
                else:
                    yield commitment, await self._place(commitment, of_the_day, live, time_off)

    def _precedence(self, commitment: Commitment) -> tuple[date, bool, int, float]:
        """Those with the least choice of staff go first, so that the others cannot take their place."""
        choice = 0 if commitment.staff else len(able_staff(self._business, commitment))
        return commitment.start.date(), commitment.cancelled, choice, commitment.start.timestamp()

    async def _place(
        self,
        commitment: Commitment,
        of_the_day: Sequence[Commitment],
        live: list[Appointment],
        time_off: Sequence[TimeOff],
    ) -> Result:
        known = self._known[commitment.start.date()]
        if same := next((each for each in known if self._is_same(commitment, each)), None):
            return _result(
                commitment,
                Outcome.ALREADY_THERE,
                same,
                self._since(same, live),
                _differences(commitment, same),
            )
        fits = self._fits(commitment, of_the_day, live, time_off)
        if not fits:
            return _result(commitment, Outcome.BAD, reason="Nobody does all of it. Name a member of staff.")
        for candidate in fits:
            try:
                await self._stored.apply(candidate.amendment)
            except Clash:
                continue
            parts = candidate.amendment.after
            warnings = (*commitment.warnings, *candidate.warnings, *self._doubts(parts[0], live))
            known += parts
            live += parts
            self._places |= {part.id: commitment.place for part in parts}
            return _result(commitment, Outcome.IMPORTED, parts[0], warnings=warnings)
        return await self._refused(commitment, fits[0])

    def _fits(
        self,
        commitment: Commitment,
        of_the_day: Sequence[Commitment],
        live: Sequence[Appointment],
        time_off: Sequence[TimeOff],
    ) -> list[Fit]:
        """The best first: someone who is free and, if there is a choice, working."""
        fits = []
        for member in able_staff(self._business, commitment):
            starts = []
            if commitment.services[-1].buffer_minutes:
                starts = [
                    each.start for each in of_the_day if each.staff in (member, None) and not each.cancelled
                ]
                starts += [each.start for each in live if each.staff == (member.name if member else None)]
            # Busy time just then is most likely this very appointment, in its owner's calendar.
            busy = [each for each in time_off if not each.id and member and each.staff == member.name]
            is_in_their_calendar = any(each.start <= commitment.start < each.end for each in busy)
            candidate = fit(
                self._business, commitment, member, [each for each in time_off if each.id], starts
            )
            is_busy = any(
                part.staff and part.staff == other.staff and _overlap(part, other)
                for part in candidate.amendment.after
                for other in live
            )
            fits.append(((is_busy, not is_in_their_calendar, len(candidate.warnings)), candidate))
        return [candidate for _, candidate in sorted(fits, key=lambda each: each[0])]

    def _is_same(self, commitment: Commitment, other: Appointment) -> bool:
        """One person at one time is one appointment, whoever it is with. A drop-off has only a day."""
        contact, services = commitment.contact, commitment.services
        if is_drop_off(other) or services[0].per_day:
            if other.service != services[0].name or other.start.date() != commitment.start.date():
                return False
        elif other.start.timestamp() != commitment.start.timestamp():
            return False
        given, on_file = dict(commitment.answers), dict(other.answers)
        telling = self._business.telling_questions(each.name for each in services)
        if any(given[each] != on_file[each] for each in telling if each in given and each in on_file):
            return False
        if not contact.phone or not other.phone or contact.phone in (other.phone, other.calling_number):
            return same_person(contact.name, other.name)
        # The number may have been put right since, but namesakes with two members of staff are two people.
        elsewhere = commitment.staff is not None and commitment.staff.name != other.staff
        return name_key(contact.name) == name_key(other.name) and not elsewhere

    def _since(self, same: Appointment, live: Sequence[Appointment]) -> str | None:
        if earlier := self._places.get(same.id):
            return f"It repeats {earlier}."
        stands = any(each.id == same.id and each.start == same.start for each in live)
        return None if stands else "It has since been moved or cancelled here."

    def _doubts(self, new: Appointment, live: Sequence[Appointment]) -> list[str]:
        """A call may have misheard the name, and then this is the same booking under another."""
        return [
            f"The same number has booked that time by phone, for {other.name}."
            for other in live
            if other.call
            and new.phone in (other.calling_number or "", other.phone or "")
            and _overlap(new, other)
        ]

    def _cancelled(self, commitment: Commitment, live: Sequence[Appointment]) -> Result:
        # One that this import made was cancelled and then booked again.
        stands = any(each.id not in self._places and self._is_same(commitment, each) for each in live)
        warnings = ("It is still booked here. Cancel it in the console.",) if stands else ()
        return _result(commitment, Outcome.PASSED_OVER, reason="It was cancelled.", warnings=warnings)

    async def _refused(self, commitment: Commitment, best: Fit) -> Result:
        """Reads the diary again, since a call or another import may have just got in first."""
        parts = best.amendment.after
        around = await self._stored.live_between(parts[0].start, max(part.busy_until for part in parts))
        if same := next((each for each in around if self._is_same(commitment, each)), None):
            return _result(commitment, Outcome.ALREADY_THERE, same)
        pairs = [(part, other) for part in parts for other in around if _overlap(part, other)]
        reasons = (
            [
                f"{other.staff} already has {self._describe(other)}"
                + ("." if commitment.staff else ", and nobody else is free.")
                for part, other in pairs
                if part.staff and part.staff == other.staff
            ]
            + [
                f"This number already has {self._describe(other)}."
                for part, other in pairs
                if part.phone
                and (part.phone, part.name, part.start) == (other.phone, other.name, other.start)
            ]
            + [
                f"{_all_taken(resource)}, by {self._describe(other)}."
                for part, other in pairs
                for resource in part.resources
                if resource in other.resources
            ]
        )
        return _result(commitment, Outcome.BAD, reason=reasons[0] if reasons else "That time is taken.")

    def _describe(self, other: Appointment) -> str:
        where = self._places.get(other.id)
        return f"{other.name}'s {other.service} at {other.start:%H:%M}" + (f" ({where})" if where else "")

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self._business.timezone)


def _differences(commitment: Commitment, same: Appointment) -> tuple[str, ...]:
    same_staff = commitment.staff is None or commitment.staff.name == same.staff
    if same_staff and same.service == commitment.services[0].name:
        return ()
    with_whom = f" with {same.staff}" if same.staff else ""
    return (f"The diary has {same.service}{with_whom} then, and was left as it is.",)


def _all_taken(resource: str) -> str:
    if resource.startswith(DROP_OFF):
        return "The day's last place is taken"
    return "That time is taken" if resource == WHOLE_DIARY else f"The last {resource} is taken"


def _overlap(one: Appointment, other: Appointment) -> bool:
    return one.start < other.busy_until and other.start < one.busy_until


def _result(
    commitment: Commitment,
    outcome: Outcome,
    stored: Appointment | None = None,
    reason: str | None = None,
    warnings: tuple[str, ...] = (),
) -> Result:
    named = commitment.staff.name if commitment.staff else None
    details = {
        "start": commitment.start.isoformat(),
        "name": commitment.contact.name,
        "phone": commitment.contact.phone,
        "service": " + ".join(each.name for each in commitment.services),
        "staff": stored.staff if stored else named,
    }
    return Result(commitment.place, outcome, reason, warnings, details)
