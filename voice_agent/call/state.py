"""Everything known in one call. It lives outside any planner, so that another can take over."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum, auto

from voice_agent.call.booking import Appointment, Proposal, Slot
from voice_agent.call.events import Reason
from voice_agent.language.meaning import Days, Expects, Meaning, Times


class Topic(StrEnum):
    """What a question is about: finer than `Expects`, which says only what kind of answer is wanted."""

    REQUEST = auto()
    ANYTHING_ELSE = auto()
    MODELS_OWN = auto()
    SERVICE = auto()
    STAFF = auto()
    WHEN = auto()
    DAY = auto()
    TIME = auto()
    WHICH_DAY = auto()
    OFFERS = auto()
    ONLY_OFFER = auto()
    NAME = auto()
    SPELLING = auto()
    PHONE = auto()
    PHONE_CORRECT = auto()
    READ_BACK = auto()
    WHAT_TO_CHANGE = auto()
    SECOND_BOOKING = auto()
    OFFER_MESSAGE = auto()
    MESSAGE = auto()


EXPECTS: dict[Topic, Expects] = {
    Topic.REQUEST: Expects.REQUEST,
    Topic.ANYTHING_ELSE: Expects.REQUEST,
    Topic.MODELS_OWN: Expects.REQUEST,
    Topic.SERVICE: Expects.SERVICE,
    Topic.STAFF: Expects.REQUEST,
    Topic.WHEN: Expects.WHEN,
    Topic.DAY: Expects.WHEN,
    Topic.TIME: Expects.WHEN,
    Topic.WHICH_DAY: Expects.WHEN,
    Topic.OFFERS: Expects.CHOICE,
    Topic.ONLY_OFFER: Expects.YES_NO,
    Topic.NAME: Expects.NAME,
    Topic.SPELLING: Expects.SPELLING,
    Topic.PHONE: Expects.PHONE,
    Topic.PHONE_CORRECT: Expects.YES_NO,
    Topic.READ_BACK: Expects.READ_BACK,
    Topic.WHAT_TO_CHANGE: Expects.REQUEST,
    Topic.SECOND_BOOKING: Expects.YES_NO,
    Topic.OFFER_MESSAGE: Expects.YES_NO,
    Topic.MESSAGE: Expects.MESSAGE,
}


WORDS_IN_A_REQUEST = 5
OPEN_TOPICS = (Topic.REQUEST, Topic.ANYTHING_ELSE, Topic.MODELS_OWN)


class Rung(StrEnum):
    """Who is running the call, from the top of the ladder down."""

    MODEL = auto()
    SCRIPT = auto()
    KEYPAD = auto()
    PERSON = auto()
    MESSAGE = auto()
    GOODBYE = auto()


class Setback(StrEnum):
    MODEL_ERRED = auto()
    MODEL_UNUSABLE = auto()
    NOT_UNDERSTOOD = auto()
    PRESSED_KEYS = auto()
    NOBODY_THERE = auto()


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str
    # What it asks the caller to choose from, in the order spoken.
    slots: tuple[Slot, ...] = ()
    days: tuple[date, ...] = ()
    # For a keypad menu: what each key stands for, and which page of a long menu this is.
    keys: dict[str, Meaning] = field(default_factory=dict)
    page: int = 0

    @property
    def expects(self) -> Expects:
        return EXPECTS[self.topic]


@dataclass
class Wish:
    """The booking that the caller wants, as far as we know it."""

    service: str | None = None
    staff: str | None = None
    days: Days | None = None
    times: Times | None = None


@dataclass
class Contact:
    """Who the caller says they are."""

    name: str | None = None
    # A dictated number is read back before it is used.
    unconfirmed_phone: str | None = None
    phone: str | None = None
    phone_attempts: int = 0
    # They began to give a number, so ask for it even though we have their caller ID.
    wants_phone: bool = False


@dataclass
class Message:
    """Something for staff that has not been passed on yet."""

    words: list[str] = field(default_factory=list)
    complete: bool = False
    anonymous: bool = False
    # The call ends once it is taken.
    last_resort: bool = False
    # We suggested it, so the caller may well prefer to do something else.
    optional: bool = False
    urgent: bool = False


@dataclass(frozen=True)
class Transfer:
    """Putting the caller through. Each number has its seconds of ringing."""

    reason: Reason
    numbers: tuple[tuple[str, int], ...]
    # What staff hear before they accept.
    brief: str
    # What goes to the inbox if the caller is lost on the way.
    note: str


@dataclass
class Dialogue:
    """The part of the state that is only talk, and so can be taken back."""

    question: Question
    wish: Wish | None = None
    contact: Contact = field(default_factory=Contact)
    message: Message | None = None
    proposal: Proposal | None = None
    # Said just after a booking, and kept while we ask whether it means another one.
    afterthought: Meaning | None = None
    # Turns in a row that we could make nothing of.
    misses: list[str] = field(default_factory=list)
    # Whole sentences of that kind, which the caller then moved on from.
    unresolved: list[str] = field(default_factory=list)
    # The caller asked us to hang on, so their next "okay" means only that they are back.
    paused: bool = False
    thanked: bool = False
    # They asked about an appointment that they already have, and we need their name first.
    looking_up: bool = False
    # Their last turn was cut into before we had answered it, so `question` is out of date.
    unanswered: bool = False
    setbacks: dict[Setback, int] = field(default_factory=dict)
    # Turns in a row that brought nothing new.
    stalls: int = 0

    def get_past_misses(self) -> None:
        """A booking that follows was most likely the same request. Anything else leaves it unanswered."""
        sentences = [words for words in self.misses if len(words.split()) >= WORDS_IN_A_REQUEST]
        if self.message:
            self.message.words += sentences
        elif self.question.topic in OPEN_TOPICS and not self.has_task:
            self.unresolved += sentences
        self.misses.clear()

    @property
    def has_task(self) -> bool:
        return bool(self.wish or self.message or self.looking_up)


@dataclass
class CallState:
    id: str
    # None when withheld. Nothing else says who is calling.
    calling_number: str | None
    began: datetime
    dialogue: Dialogue
    rung: Rung = Rung.SCRIPT
    # What each side has heard of the other. True marks the caller's words.
    transcript: list[tuple[bool, str]] = field(default_factory=list)
    # The turn being answered.
    latest: Meaning = field(default_factory=Meaning)
    # Every slot issued in this call, by id. A caller can book no other.
    slots: dict[str, Slot] = field(default_factory=dict)
    # The proposal that the caller agreed to, until its write has ended. Only the read-back sets it.
    agreed: Proposal | None = None
    # True while we cannot tell whether that write committed.
    write_unknown: bool = False
    appointments: list[Appointment] = field(default_factory=list)
    # True from when the caller asks for a booking until they have one, even if they give up on it.
    wished_since_booking: bool = False
    messages_taken: int = 0
    # Counts what cannot be taken back: consents, appointments, and notes left for staff.
    consequences: int = 0
    asked_for_change: bool = False
    names_tried: set[str] = field(default_factory=set)
    # Set from the start of a transfer until the caller comes back from it.
    transfer: Transfer | None = None
    # Numbers that did not answer, or that would only ring back to us.
    unreachable: set[str] = field(default_factory=set)
    turns: int = 0
    tokens: int = 0
    cost_usd: float = 0

    @property
    def phone(self) -> str | None:
        """Where staff can reach the caller."""
        return self.dialogue.contact.phone or self.calling_number

    @property
    def is_served(self) -> bool:
        """They have had something that they rang for, and have asked for nothing more."""
        return bool(self.appointments or self.messages_taken) and not self.dialogue.has_task

    @property
    def service_in_mind(self) -> str | None:
        latest = self.dialogue.wish or (self.appointments[-1] if self.appointments else None)
        return latest.service if latest else None

    def add_appointment(self, appointment: Appointment) -> None:
        self.appointments.append(appointment)
        self.wished_since_booking = False
        self.consequences += 1
