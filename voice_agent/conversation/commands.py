"""The commands that a caller's turn is read as. Readers produce these, and change nothing themselves."""

from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from enum import StrEnum, auto
from typing import TypeVar

from voice_agent.conversation.tagged import Tagged
from voice_agent.core.address import Address
from voice_agent.core.booking import Change
from voice_agent.core.when import Days, NoSuchDate, Times, WrongWeekday


class Command(Tagged):
    pass


class TaskKind(StrEnum):
    BOOK = auto()
    MOVE = auto()
    CANCEL = auto()
    LOOK_UP = auto()

    @property
    def changes_the_diary(self) -> bool:
        return self.value in tuple(Change)

    @property
    def needs_a_time(self) -> bool:
        return self in (TaskKind.BOOK, TaskKind.MOVE)


class Detail(StrEnum):
    """A part of a booking that a caller can correct."""

    SERVICE = auto()
    STAFF = auto()
    DAY = auto()
    TIME = auto()
    NAME = auto()
    PHONE = auto()


class Subject(StrEnum):
    """What a caller's question is about."""

    HOURS = auto()
    LOCATION = auto()
    PRICE = auto()
    SERVICES = auto()
    LENGTH = auto()
    WITH_WHOM = auto()
    STAFF_DAYS = auto()
    WHEN_TO_COME = auto()
    WHY_ASKED = auto()
    BOT = auto()
    WHO_IS_THIS = auto()
    # Whether a change was made.
    OUTCOME = auto()
    OTHER = auto()


# Nothing that a business has written answers these.
ABOUT_US = (Subject.BOT, Subject.WHY_ASKED, Subject.OUTCOME)


class HoursPart(StrEnum):
    NOW = auto()
    OPENING = auto()
    CLOSING = auto()


@dataclass(frozen=True)
class PossibleAnswer:
    """An answer that is said only if the caller agrees that they asked about its subject."""

    subject: str
    source: str
    text: str
    # Even then it may well not be the answer.
    doubtful: bool = False


@dataclass(frozen=True)
class Guest:
    """Someone whom an appointment is for."""

    # As the caller put it: "son", "friend". Empty for a bare "someone else". None for the caller.
    relation: str | None = None
    name: str | None = None
    # Only where the caller gave this person services of their own.
    services: tuple[str, ...] = ()


# Tasks


@dataclass(frozen=True)
class Start(Command):
    kind: TaskKind
    # On top of what they have or are arranging: "another one", "I also need to move my appointment".
    further: bool = False
    # Speaks of an appointment as such, where "cancel that" could be about anything.
    named: bool = False


@dataclass(frozen=True)
class Queue(Command):
    """A second request in the same breath, which waits its turn."""

    words: str
    commands: tuple[Command, ...]


@dataclass(frozen=True)
class Abandon(Command):
    # When it is only our best guess, staff still hear what was wanted.
    guessed: bool = False


@dataclass(frozen=True)
class Restart(Command):
    """Starts again, forgetting all that has not been stored."""


@dataclass(frozen=True)
class Undo(Command):
    """Takes back the change that was just made."""


@dataclass(frozen=True)
class UseTool(Command):
    name: str


@dataclass(frozen=True)
class LeaveMessage(Command):
    to: str | None = None
    late: bool = False


# Details


@dataclass(frozen=True)
class SetServices(Command):
    names: tuple[str, ...]
    # True when the words fit several, and only one is wanted.
    ambiguous: bool = False
    # On top of what is already being booked: "and a filling too".
    adds: bool = False


@dataclass(frozen=True)
class SetStaff(Command):
    """Names whom the caller wants to see, or not to see. With neither field, anyone will do."""

    name: str | None = None
    unwanted: tuple[str, ...] = ()


@dataclass(frozen=True)
class InZone:
    """A time as the caller gave it, in a zone that is not ours."""

    zone: str
    theirs: time
    ours: time


@dataclass(frozen=True)
class SetWhen(Command):
    days: Days | None = None
    times: Times | None = None
    problem: WrongWeekday | NoSuchDate | None = None
    # From a time in hand: "an hour later"; -1 for "anything earlier?" and +1 for "something later".
    offset: timedelta | None = None
    shift: int = 0
    same_time: bool = False
    stated: InZone | None = None
    # They gave this too, but we did not hear it well enough.
    missed: Detail | None = None


@dataclass(frozen=True)
class SetParty(Command):
    """Says whom the appointments are for, in the order spoken."""

    guests: tuple[Guest, ...]


@dataclass(frozen=True)
class BackToBack(Command):
    """Asks for the appointments to follow one another."""


@dataclass(frozen=True)
class SetName(Command):
    # None when what was spelled is a guest's name, which comes in `SetParty`.
    name: str | None
    # Set when it was spelled: what we had taken it for, if anything.
    spelled_over: str | None = None


@dataclass(frozen=True)
class SetPhone(Command):
    digits: str


@dataclass(frozen=True)
class SetAnswer(Command):
    """Answers one of the business's own questions, or gives an outside tool's argument."""

    birth_date: date | None = None
    code: str | None = None
    options: tuple[str, ...] = ()
    email: str | None = None


@dataclass(frozen=True)
class SetAddress(Command):
    """Gives those parts of an address that were said."""

    address: Address


@dataclass(frozen=True)
class Identify(Command):
    """Says which of their appointments the caller means."""

    services: tuple[str, ...] = ()
    days: Days | None = None
    times: Times | None = None
    other: bool = False
    every: bool = False


@dataclass(frozen=True)
class Choose(Command):
    """Picks one of the options that were offered."""

    index: int


@dataclass(frozen=True)
class Correct(Command):
    """Says that a detail is wrong. Any replacement comes in a command of its own."""

    detail: Detail | None = None
    # The name of one of the business's own questions.
    about: str | None = None


@dataclass(frozen=True)
class Dictate(Command):
    """Takes the whole turn as the free-text answer that was asked for."""

    # A name or the like, where most are a message or a description.
    is_a_value: bool = False


@dataclass(frozen=True)
class Note(Command):
    words: str


@dataclass(frozen=True)
class Complain(Command):
    """A symptom or a fault, which is worth keeping only with a booking."""

    words: str
    # A person or an animal is suffering, as a sink is not.
    ails: bool = False


@dataclass(frozen=True)
class SuggestServices(Command):
    """What a complaint or a need calls for, where no service was named. With two, it is close."""

    names: tuple[str, ...]
    # The rest, the likeliest first.
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class SetSubject(Command):
    """The pet or the car that a visit is for."""

    name: str


@dataclass(frozen=True)
class QueueMessage(Command):
    """A message that came beside a task, and is passed on once that is done."""

    words: str
    to: str | None = None
    # False when they have only said that they have one.
    complete: bool = True


# Answers


@dataclass(frozen=True)
class Agree(Command):
    # An explicit yes, and no catch in any clause. Nothing less is consent.
    clean: bool = True
    # It may have been another voice than the caller's.
    overheard: bool = False


@dataclass(frozen=True)
class Condition(Command):
    """What a yes seems to depend on."""

    words: str
    # False if saying the words back could pass for news of the diary.
    quotable: bool = True


@dataclass(frozen=True)
class Refuse(Command):
    pass


@dataclass(frozen=True)
class Decline(Command):
    """The caller will not or cannot give what was asked: "I'd rather not", "none of those"."""


# Everything else


@dataclass(frozen=True)
class Ask(Command):
    subject: Subject
    words: str = ""
    services: tuple[str, ...] = ()
    staff: str | None = None
    days: Days | None = None
    # An index into the business's facts, where a model has chosen one.
    fact: int | None = None
    part: HoursPart | None = None
    # The search is sure of an answer.
    known: bool = False
    # What the words ask for, if they turn out not to be this question.
    otherwise: tuple[Command, ...] = ()
    # Once we have suggested subjects, those that they meant. And answers whose subject they have turned down.
    meant: tuple[PossibleAnswer, ...] | None = None
    ruled_out: tuple[str, ...] = ()

    @property
    def is_placed(self) -> bool:
        return self.subject is not Subject.OTHER or self.known or self.fact is not None


@dataclass(frozen=True)
class GetPerson(Command):
    staff: str | None = None
    # They are ringing back or asking after a job, so have already said what staff need to know.
    returning_call: bool = False
    about_a_job: bool = False
    # They have raised something that only staff deal with, and it may be a grief.
    staff_only: bool = False
    grieves: bool = False


@dataclass(frozen=True)
class ReportDanger(Command):
    to_life: bool
    # An index into the business's hazards.
    hazard: int | None = None
    # No person's life may be at stake, but they should hear the emergency line all the same.
    grave: bool = False


@dataclass(frozen=True)
class SuspectDanger(Command):
    """The trouble may be urgent. The turn's other commands wait until the caller says whether it is."""

    to_life: bool = False
    hazard: int | None = None
    # We ask only to be safe.
    faint: bool = False


@dataclass(frozen=True)
class SetUrgency(Command):
    """The answer to whether the trouble can wait."""

    can_wait: bool
    # So plainly that we may drop our fear of a danger to life.
    denies_danger: bool = False


@dataclass(frozen=True)
class OtherLanguage(Command):
    code: str


@dataclass(frozen=True)
class Unclear(Command):
    """The turn was not understood, or lies between two readings. Its other commands wait for the answer."""

    between: tuple[Command, ...] = ()
    # It may well mean something to staff, as a mumble does not.
    worth_keeping: bool = False


@dataclass(frozen=True)
class WrongNumber(Command):
    pass


@dataclass(frozen=True)
class Recording(Command):
    """Not a caller at all: hold music, an announcement, a voicemail greeting."""


@dataclass(frozen=True)
class Greet(Command):
    pass


@dataclass(frozen=True)
class Thank(Command):
    pass


@dataclass(frozen=True)
class Hesitate(Command):
    """No answer yet: "um", "I'm not sure"."""


@dataclass(frozen=True)
class Wait(Command):
    pass


@dataclass(frozen=True)
class Repeat(Command):
    slowly: bool = False


@dataclass(frozen=True)
class NextPage(Command):
    """Asks for the next page of a keypad menu."""


@dataclass(frozen=True)
class Goodbye(Command):
    # Ends with the very word, where "that's all" may be followed by more.
    signs_off: bool = False


BOOKING_DETAILS = (SetServices, SetStaff, SetWhen, SetParty, BackToBack)
DETAILS = (*BOOKING_DETAILS, SetName, SetPhone, SetAnswer, SetAddress, SetSubject, Choose)
C = TypeVar("C", bound=Command)


@dataclass(frozen=True)
class Reading:
    """What a reader made of one turn."""

    text: str = ""
    commands: tuple[Command, ...] = ()
    # False when the reader doubts what is being asked for, so that a model's reading wins.
    sure: bool = True
    # Stops in mid-thought: "on Tuesday at", "yes, but".
    unfinished: bool = False
    # Only the sounds of someone listening or thinking: "mm-hm", "okay", "um".
    backchannel: bool = False
    pressed: bool = False

    def get(self, kind: type[C]) -> C | None:
        return next((each for each in self.commands if isinstance(each, kind)), None)

    def has(self, *kinds: type[Command]) -> bool:
        return any(isinstance(each, kinds) for each in self.commands)

    def asks(self, subject: Subject) -> bool:
        return any(isinstance(each, Ask) and each.subject is subject for each in self.commands)

    def only(self, *kinds: type[Command]) -> "Reading":
        return replace(self, commands=tuple(each for each in self.commands if isinstance(each, kinds)))

    def without(self, *kinds: type[Command]) -> "Reading":
        return replace(self, commands=tuple(each for each in self.commands if not isinstance(each, kinds)))

    def plus(self, *commands: Command) -> "Reading":
        return replace(self, commands=(*self.commands, *commands))
