"""A business, as its file describes it."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from voice_agent.business import fields
from voice_agent.business.region import DEFAULT_COUNTRY
from voice_agent.business.schedule import MINUTES_PER_DAY, Span, shared_spans
from voice_agent.business.typed_text import as_entries
from voice_agent.business.validation import Section

FORMAT = 1
"""The newest format of business file that this version reads."""


class Service(Section):
    main_key = "name"
    other_words: ClassVar = {
        "duration": "minutes",
        "length": "minutes",
        "cost": "price",
        "aliases": "also_called",
    }

    name: str
    minutes: fields.Minutes
    buffer_minutes: fields.BufferMinutes = 0
    """Kept free after it."""
    price: fields.Price | None = None
    also_called: fields.Phrases = ()
    staff: fields.StaffNames = ()
    """Empty when anyone may do it."""
    needs: fields.ResourceNames = ()
    needs_approval: fields.YesOrNo = False


class Staff(Section):
    main_key = "name"
    other_words: ClassVar = {"schedule": "hours", "vacation": "away", "holidays": "away", "closed": "away"}

    name: str
    hours: fields.Hours | None = None
    away: fields.Dates = ()
    services: fields.ServiceNames = ()
    """Empty when they do every service."""
    minutes: Mapping[fields.ServiceName, fields.Minutes] = Field(default_factory=dict)
    """Their own length for a service, where it differs."""

    def __hash__(self) -> int:
        # The generated hash would fail on `minutes`.
        return hash(self.name)


class BookingRules(Section):
    other_words: ClassVar = {"interval": "every_minutes", "slotminutes": "every_minutes"}

    every_minutes: fields.Minutes = 30
    notice_hours: fields.NoticeHours = 2.0
    horizon_days: fields.HorizonDays = 90

    @model_validator(mode="after")
    def _leaves_time_to_book(self) -> Self:
        if self.notice_hours >= self.horizon_days * 24:
            raise ValueError("'notice_hours' reaches past 'horizon_days', so nothing could be booked.")
        return self


class Destination(Section):
    """A number that callers can be put through to."""

    main_key = "number"
    other_words: ClassVar = {"phone": "number"}

    number: fields.Phone
    hours: fields.Hours | None = None
    ring_seconds: fields.RingSeconds = 20


Destinations = Annotated[tuple[Destination, ...], BeforeValidator(as_entries), Field(max_length=5)]


class Urgent(Section):
    other_words: ClassVar = {"number": "on_call", "phone": "on_call", "examples": "when"}

    when: fields.Phrases = ()
    on_call: Destinations = ()


class ModelRules(Section):
    other_words: ClassVar = {"prompt": "instructions"}

    instructions: Annotated[str, Field(max_length=4000)] = ""
    speaks: Annotated[Literal["checked", "never"], BeforeValidator(fields.lower_case)] = "checked"


class Emergency(Section):
    main_key = "say"
    other_words: ClassVar = {"message": "say"}

    say: str


class Fact(Section):
    other_words: ClassVar = {"question": "ask", "q": "ask", "answer": "say", "a": "say"}

    ask: str
    say: str


class Timetable(Section):
    """The part of a business that decides who can do what, and when."""

    hours: fields.Hours
    closed: fields.Dates = ()
    services: Annotated[tuple[Service, ...], BeforeValidator(as_entries)]
    staff: Annotated[tuple[Staff, ...], BeforeValidator(fields.read_staff_entries)] = ()

    def open_on(self, day: date) -> tuple[Span, ...]:
        return () if any(day in dates for dates in self.closed) else self.hours.on(day)

    def working_on(self, member: Staff, day: date) -> tuple[Span, ...]:
        if any(day in dates for dates in member.away):
            return ()
        if member.hours is None or (member.hours.lists_only_time_off and not member.hours.mentions(day)):
            return self.open_on(day)
        return shared_spans(member.hours.on(day), self.open_on(day))

    def service(self, name: str) -> Service | None:
        return next((service for service in self.services if fields.same_name(service.name, name)), None)

    def member(self, name: str) -> Staff | None:
        return next((member for member in self.staff if fields.same_name(member.name, name)), None)

    def staff_for(self, service: Service) -> tuple[Staff, ...]:
        return tuple(
            member
            for member in self.staff
            if (not service.staff or member.name in service.staff)
            and (not member.services or service.name in member.services)
        )

    def minutes_for(self, service: Service, member: Staff | None) -> int:
        return member.minutes.get(service.name, service.minutes) if member else service.minutes


class Business(Timetable):
    other_words: ClassVar = {"tz": "timezone", "holidays": "closed", "faq": "facts", "transfer": "handoff"}

    format: fields.Count = FORMAT
    name: str
    timezone: fields.TimeZone
    country: fields.Country = DEFAULT_COUNTRY
    phone: fields.Phone | None = None
    address: str | None = None
    resources: Mapping[str, fields.Count] = Field(default_factory=dict)
    booking: BookingRules = BookingRules()
    handoff: Destinations = ()
    urgent: Urgent = Urgent()
    ladder: fields.Ladder = ("keypad", "person", "message")
    model: ModelRules = ModelRules()
    emergency: Emergency | None = None
    facts: Annotated[tuple[Fact, ...], BeforeValidator(as_entries)] = ()
    wording: fields.Wording = Field(default_factory=dict)

    @property
    def own_numbers(self) -> set[str]:
        listed = {each.number for each in (*self.handoff, *self.urgent.on_call)}
        return listed | ({self.phone} if self.phone else set())

    def reachable(self, now: datetime, *, urgent: bool = False) -> list[Destination]:
        """In the order to try them. By default the desk keeps the opening hours, and on-call keeps none."""
        local = now.astimezone(self.timezone)
        day, minute = local.date(), local.hour * 60 + local.minute

        def answers(destination: Destination, usually: tuple[Span, ...]) -> bool:
            spans = destination.hours.on(day) if destination.hours else usually
            return any(span.start <= minute < span.end for span in spans)

        on_call = [
            each for each in self.urgent.on_call if urgent and answers(each, (Span(0, MINUTES_PER_DAY),))
        ]
        return on_call + [each for each in self.handoff if answers(each, self.open_on(day))]
