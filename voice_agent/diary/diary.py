"""The diary's rules applied to the stored appointments."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from voice_agent.business.model import Business, Service
from voice_agent.call import notes
from voice_agent.call.booking import Appointment, Proposal, Status
from voice_agent.call.clock import Clock, Ids
from voice_agent.diary.day import Day, Opening
from voice_agent.diary.people import same_person
from voice_agent.diary.search import Found, Search, taken_on
from voice_agent.diary.storage import Appointments, Clash
from voice_agent.language.meaning import Days, Times


@dataclass(frozen=True)
class Origin:
    """The call that a booking comes from. Withheld callers are known only within their own call."""

    call: str | None
    calling_number: str | None

    def made(self, appointment: Appointment) -> bool:
        same_call = self.call is not None and appointment.call == self.call
        return same_call or (
            self.calling_number is not None and appointment.calling_number == self.calling_number
        )


class Diary:
    def __init__(self, business: Business, stored: Appointments, clock: Clock, ids: Ids) -> None:
        self._business, self._stored, self._clock, self._ids = business, stored, clock, ids

    async def find(self, service: Service, staff: str | None, days: Days, times: Times) -> Found:
        return await Search(self._business, self._stored, service, staff, self._clock.now()).find(days, times)

    async def held_by(self, origin: Origin, start: datetime) -> list[Appointment]:
        """What this caller's number already has at that time, under any name."""
        then = await self._stored.live_between(start, start + timedelta(minutes=1))
        return [a for a in then if a.start.timestamp() == start.timestamp() and origin.made(a)]

    async def belonging_to(self, calling_number: str, name: str) -> list[Appointment]:
        upcoming = await self._stored.upcoming_for(calling_number, self._clock.now())
        return [appointment for appointment in upcoming if same_person(appointment.name, name)]

    async def book(self, proposal: Proposal, origin: Origin) -> Appointment | None:
        """The new appointment, or the one that this proposal or this person already has. None if it is gone.

        Notice is not checked again: a time that we offered stands for as long as it is free and ahead.
        """
        slot = proposal.slot
        service = self._business.service(slot.service)
        if service is None:
            return None
        day = Day(self._business, service, slot.staff, slot.start.date())
        for_staff = notes.approval_request(proposal) if service.needs_approval else None
        # Each clash means that another call took one of the people who could do it.
        for _ in range(len(self._business.staff) + 2):
            if existing := await self._existing(proposal, origin):
                return existing
            free = day.free(await taken_on(day, self._stored))
            opening = next((o for o in free if o.start.timestamp() == slot.start.timestamp()), None)
            if opening is None or opening.start <= self._clock.now():
                break
            appointment = self._appointment(proposal, origin, service, opening, tuple(day.needs))
            try:
                await self._stored.add(appointment, day.needs, for_staff)
            except Clash:
                continue
            return appointment
        # What took the slot may have been another attempt at this very proposal.
        return await self._existing(proposal, origin)

    async def _existing(self, proposal: Proposal, origin: Origin) -> Appointment | None:
        if repeated := await self._stored.with_key(proposal.id):
            return repeated
        held = await self.held_by(origin, proposal.slot.start)
        return next((a for a in held if same_person(a.name, proposal.name)), None)

    def _appointment(
        self,
        proposal: Proposal,
        origin: Origin,
        service: Service,
        opening: Opening,
        resources: tuple[str, ...],
    ) -> Appointment:
        return Appointment(
            id=self._ids.new("apt"),
            key=proposal.id,
            status=Status.REQUESTED if service.needs_approval else Status.BOOKED,
            service=service.name,
            staff=opening.staff,
            resources=resources,
            start=opening.start.astimezone(self._business.timezone),
            end=opening.end,
            busy_until=opening.busy_until,
            name=proposal.name,
            phone=proposal.phone,
            calling_number=origin.calling_number,
            call=origin.call,
        )
