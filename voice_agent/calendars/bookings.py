"""An appointment as it stands in a calendar."""

from datetime import UTC

from voice_agent.calendars.interface import Booking, Event
from voice_agent.call.booking import Appointment, Status
from voice_agent.call.phone_numbers import as_written
from voice_agent.printable import printable
from voice_agent.store.calendar_events import Interval


def booking_for(appointment: Appointment, id: str, country: str, *, naming_staff: bool = False) -> Booking:
    """Answers to the business's questions are left out, since some of them prove who a caller is."""
    waits = appointment.status is Status.REQUESTED
    with_whom = f", with {appointment.staff}" if naming_staff and appointment.staff else ""
    title = f"{'Request: ' * waits}{appointment.name}, {appointment.service}{with_whom}"
    phone = f"Phone: {as_written(appointment.phone, country)}" if appointment.phone else ""
    return Booking(id, appointment.start.astimezone(UTC), appointment.end, printable(title), phone, waits)


def period_of(event: Event) -> Interval:
    """In UTC, because Python compares two times in one zone by the wall clock."""
    return event.start.astimezone(UTC), event.end.astimezone(UTC)
