"""What a caller's words can mean, and what is needed to tell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import StrEnum, auto

from voice_agent.call.booking import Change
from voice_agent.call.events import Expects
from voice_agent.call.when import Days, NoSuchDate, Times, WrongWeekday


class Answer(StrEnum):
    YES = auto()
    NO = auto()


class Intent(StrEnum):
    BOOK = auto()
    RESCHEDULE = auto()
    CANCEL = auto()
    LOOKUP = auto()  # Also "did that go through?"
    LATE = auto()  # On their way to an appointment, and behind time.
    HUMAN = auto()  # Anyone, or someone by name.
    RETURNING_CALL = auto()
    READY = auto()  # "Is my car ready?": only a person knows.
    MESSAGE = auto()
    HOURS = auto()
    LOCATION = auto()
    PRICE = auto()
    SERVICES = auto()
    REPEAT = auto()
    SLOW_DOWN = auto()
    WAIT = auto()
    NEVER_MIND = auto()
    START_AGAIN = auto()
    WHO_IS_THIS = auto()  # Also "is this the pizza place?"
    WRONG_NUMBER = auto()
    RECORDING = auto()  # Not a caller at all: hold music, an announcement, a voicemail greeting.
    HELLO = auto()  # Also "are you there?"
    THANKS = auto()
    GOODBYE = auto()
    ARE_YOU_A_BOT = auto()
    URGENT = auto()  # Cannot wait, but is no danger to life.
    EMERGENCY = auto()


ASKS_FOR_INFORMATION = (Intent.HOURS, Intent.LOCATION, Intent.PRICE)


class Enquiry(StrEnum):
    """A question about the appointment in hand, or about what we have just asked."""

    LENGTH = auto()
    WITH_WHOM = auto()
    THEIR_DAYS = auto()
    WHEN_TO_COME = auto()
    WHY_ASKED = auto()


class Detail(StrEnum):
    SERVICE = auto()
    STAFF = auto()
    DAY = auto()
    TIME = auto()
    NAME = auto()
    PHONE = auto()


@dataclass(frozen=True)
class Guest:
    """Someone whom an appointment is for."""

    # As the caller put it: "son", "friend". Empty for a bare "someone else". None for the caller.
    relation: str | None = None
    name: str | None = None
    # Only where the caller gave this person services of their own.
    services: tuple[str, ...] = ()


@dataclass(frozen=True)
class Existing:
    """When the caller says that an appointment of theirs now is: "my two o'clock", "from Tuesday"."""

    days: Days | None = None
    times: Times | None = None


@dataclass(frozen=True)
class ToolCues:
    """How one of the business's own tools is asked for."""

    name: str
    examples: tuple[str, ...]
    # The choices of each argument that has them.
    options: tuple[tuple[str, ...], ...] = ()
    writes: bool = False


@dataclass(frozen=True)
class Context:
    now: datetime  # In the business's zone.
    expects: Expects = Expects.REQUEST
    # Each service's name, with its other names.
    services: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    staff: tuple[str, ...] = ()
    # The questions that the business has answers for.
    questions: tuple[str, ...] = ()
    tools: tuple[ToolCues, ...] = ()
    has_documents: bool = False
    # A code has just been read back, so figures in the answer most likely put it right.
    code_in_hand: bool = False
    # Whether it remembers its regulars, so that "the usual" can mean something.
    remembers: bool = False
    # The owner's short phrases for troubles that cannot wait: "broken tooth", "leak".
    urgent: tuple[str, ...] = ()
    # An hour with no am or pm is the reading nearest to this range.
    business_day: tuple[time, time] = (time(7), time(19))
    # The options just spoken, in order, in the business's zone.
    offered: tuple[datetime, ...] = ()
    # What "the day after" and "that day" refer to.
    day_in_mind: date | None = None
    # After "next week", a bare "Tuesday" is in that week.
    stretch_in_mind: Days | None = None
    # The name that we have so far, of which the caller may respell one word.
    name: str | None = None
    # At a read-back, what it is of. "Yes, cancel it" agrees to one thing and withdraws from another.
    change: Change = Change.BOOK
    # At a read-back, whom it is for. While this is None, a yes that says whom it is for is no consent.
    guest: Guest | None = None
    # In a date that is all numbers: 05/09 is the 5th of September in Britain, and May 9th in the US.
    day_first: bool = False


@dataclass(frozen=True)
class Meaning:
    """Everything found in one turn. A detail that the caller rejects ("not Tuesday") is never given here."""

    text: str = ""
    answer: Answer | None = None
    intent: Intent | None = None
    days: Days | None = None
    times: Times | None = None
    date_problem: WrongWeekday | NoSuchDate | None = None
    # -1 for "anything earlier?", +1 for "something later".
    shift: int = 0
    # Several when the words fit more than one service, or name several.
    services: tuple[str, ...] = ()
    # True when every one of several services is wanted: "a cut and colour".
    together: bool = False
    # Wanted on top of what is already being booked: "and a filling too".
    adds: bool = False
    # Asks for a further appointment: "another one", "a second one", "also one for".
    another: bool = False
    # Whom it is for, in the order spoken. Empty unless the caller said.
    party: tuple[Guest, ...] = ()
    back_to_back: bool = False
    # `days` and `times` then hold only what is wanted instead.
    existing: Existing | None = None
    # From an existing appointment: "an hour later", "a week earlier".
    offset: timedelta | None = None
    same_time: bool = False
    # Names an appointment as such, where "cancel that" could be about anything.
    mentions_appointment: bool = False
    # "Both", "all of them".
    every: bool = False
    # "The other one".
    other: bool = False
    staff: str | None = None
    any_staff: bool = False
    # "Anyone but Callum."
    unwanted_staff: tuple[str, ...] = ()
    name: str | None = None
    # Set when a name was spelled: what we had taken it for, if anything.
    spelled_over: str | None = None
    digits: str | None = None
    # These two are read only when they were asked for, or come with their own cue.
    birth_date: date | None = None
    code: str | None = None  # In capitals, with no spaces.
    # An index into Context.offered.
    choice: int | None = None
    # An index into Context.questions.
    question: int | None = None
    enquiry: Enquiry | None = None
    # The name of one of Context.tools.
    tool: str | None = None
    # A detail called wrong, with or without its replacement: "the name's wrong", "a different day".
    disputed: Detail | None = None
    # A second request that came in the same breath. None of its details are given here.
    further: "Meaning | None" = None
    # A question, or a request for a tool, that came after a yes or a booking in the same breath.
    aside: "Meaning | None" = None
    # Asks whether a change was made: "did my booking go through?"
    asks_if_done: bool = False
    # Asks which business this is, whatever else it asks.
    doubts_the_place: bool = False
    # Takes back something said before: "make it eleven", "Thursday instead", "sorry, I meant".
    corrects: bool = False
    # Will not or cannot give what was asked: "I'd rather not", "none of those".
    declines: bool = False
    # Asks something, whether or not we can tell what.
    asks: bool = False
    # Only a hesitation: "um", "er", "let me see".
    hesitation: bool = False
    # Only the sounds of someone listening: "mm-hm", "okay", "yeah", "right".
    backchannel: bool = False
    # Stops in mid-thought: "on Tuesday at", "yes, but", "my name is".
    unfinished: bool = False

    @property
    def is_understood(self) -> bool:
        """Whether there is anything here that code can act on by itself."""
        acts = self.intent is not None or self.question is not None or self.enquiry or self.tool
        return bool(acts) or self.has_details or bool(self.answer or self.disputed or self.declines)

    @property
    def has_details(self) -> bool:
        details = (self.days, self.times, self.date_problem, self.staff, self.name, self.digits)
        about = (self.party, self.offset, self.same_time, self.birth_date, self.code)
        return (
            any((*details, *about))
            or bool(self.services or self.shift or self.any_staff)
            or self.choice is not None
        )
