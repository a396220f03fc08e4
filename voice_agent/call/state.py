"""Everything known in one call. It lives outside any planner, so that another can take over."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from voice_agent.call.booking import Answers, Proposal, Slot, Status, Visit
from voice_agent.call.events import Reason
from voice_agent.language.meaning import Change, Days, Expects, Meaning, Times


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
    WHICH_APPOINTMENT = auto()
    THAT_APPOINTMENT = auto()
    REQUEST_CORRECT = auto()
    # The business's own questions, by the type of their answers.
    YES_OR_NO = auto()
    BIRTH_DATE = auto()
    CODE = auto()
    DESCRIPTION = auto()
    ANSWER_CORRECT = auto()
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
    Topic.WHICH_APPOINTMENT: Expects.CHOICE,
    Topic.THAT_APPOINTMENT: Expects.YES_NO,
    Topic.REQUEST_CORRECT: Expects.YES_NO,
    Topic.YES_OR_NO: Expects.YES_NO,
    Topic.BIRTH_DATE: Expects.BIRTH_DATE,
    Topic.CODE: Expects.CODE,
    Topic.DESCRIPTION: Expects.MESSAGE,
    Topic.ANSWER_CORRECT: Expects.YES_NO,
    Topic.OFFER_MESSAGE: Expects.YES_NO,
    Topic.MESSAGE: Expects.MESSAGE,
}


WORDS_IN_A_REQUEST = 5
MOST_ATTEMPTS = 3
OPEN_TOPICS = (Topic.REQUEST, Topic.ANYTHING_ELSE, Topic.MODELS_OWN)
# Here the caller has just heard every detail, and may correct any of them.
REVIEWING = (Topic.READ_BACK, Topic.REQUEST_CORRECT, Topic.WHAT_TO_CHANGE)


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
    services: tuple[str, ...] = ()
    # For a keypad menu: what each key stands for, and which page of a long menu this is.
    keys: dict[str, Meaning] = field(default_factory=dict)
    page: int = 0
    # The name of the business's own question, if this is one.
    about: str | None = None

    @property
    def expects(self) -> Expects:
        return EXPECTS[self.topic]


class Errand(StrEnum):
    BOOK = auto()
    MOVE = auto()
    CANCEL = auto()
    LOOK_UP = auto()


@dataclass
class Dictated:
    """Something that is easily misheard, and that we can do without."""

    value: str | None = None
    # Read back before it is used.
    unconfirmed: str | None = None
    attempts: int = 0

    @property
    def is_settled(self) -> bool:
        return not self.unconfirmed and (self.value is not None or self.attempts >= MOST_ATTEMPTS)

    def hear(self, value: str | None) -> None:
        """None for an attempt that came to nothing."""
        self.value, self.unconfirmed = None, value
        self.attempts += 1

    def confirm(self, *, right: bool) -> None:
        self.value, self.unconfirmed = self.unconfirmed if right else None, None

    def give_up(self) -> None:
        self.unconfirmed, self.attempts = None, MOST_ATTEMPTS


@dataclass
class Clue:
    """What the caller has said of the appointment that they mean."""

    services: tuple[str, ...] = ()
    days: Days | None = None
    times: Times | None = None
    # The visits that they have said it is not.
    not_these: tuple[str, ...] = ()
    every: bool = False


@dataclass
class Wish:
    """What the caller wants of the diary, as far as we know it."""

    services: tuple[str, ...] = ()
    staff: str | None = None
    days: Days | None = None
    times: Times | None = None
    errand: Errand = Errand.BOOK
    # How they are related to the caller, and their name, when it is for someone else.
    guest: str | None = None
    name: str | None = None
    answers: dict[str, Dictated] = field(default_factory=dict)
    # It belongs straight after the one before it. If they asked for that, both must fit.
    follows_on: bool = False
    back_to_back: bool = False
    # What the caller said of it at any length, since staff may need more than we took from it.
    words: tuple[str, ...] = ()
    # Why only staff can see to it, once we know that.
    for_staff: str | None = None
    # The free time that was found for it.
    slot_id: str | None = None
    # Where the diary is kept elsewhere: the caller has heard the request back, and it is right.
    confirmed: bool = False

    clue: Clue = field(default_factory=Clue)
    # Their appointments, once the identity check has passed, and the one that this is about.
    found: tuple[Visit, ...] | None = None
    visit: Visit | None = None
    retried: bool = False
    # Where it should go, counted from where it is.
    offset: timedelta | None = None
    shift: int = 0
    same_time: bool = False
    wants_new_time: bool = False

    @property
    def given_answers(self) -> Answers:
        return tuple((name, each.value) for name, each in self.answers.items() if each.value is not None)


@dataclass
class Contact:
    """Who the caller says they are."""

    name: str | None = None
    phone: Dictated = field(default_factory=Dictated)
    # They began to give a number, so ask for it even though we have their caller ID.
    wants_phone: bool = False
    # The groups of digits that they have given so far.
    part_of_phone: str = ""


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
    late: bool = False
    to: str | None = None
    # Staff have it already, and only who it is from may still be added.
    sent: bool = False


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
    # What to turn to after that, in order.
    waiting: list[Wish] = field(default_factory=list)
    # The services whose price or length they asked, and so most likely want.
    asked_about: tuple[str, ...] = ()
    # The last one that got as far as a read-back, which the next may take after.
    previous: Wish | None = None
    contact: Contact = field(default_factory=Contact)
    message: Message | None = None
    proposal: Proposal | None = None
    # Turns in a row that we could make nothing of.
    misses: list[str] = field(default_factory=list)
    # Whole sentences of that kind, which the caller then moved on from.
    unresolved: list[str] = field(default_factory=list)
    # The caller asked us to hang on, so their next "okay" means only that they are back.
    paused: bool = False
    just_back: bool = False
    thanked: bool = False
    # They have asked who we are, and may have meant to ring someone else.
    misdialled: bool = False
    # What we last heard sounded like a recording.
    heard_recording: bool = False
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
        return bool(self.wish or self.message or self.waiting)

    @property
    def name_in_hand(self) -> str | None:
        """The name that the present task is under."""
        wish = None if self.message else self.wish
        if wish and (wish.name or wish.guest is not None):
            return wish.name
        return self.contact.name

    @name_in_hand.setter
    def name_in_hand(self, name: str | None) -> None:
        wish = None if self.message else self.wish
        if wish and (wish.name or wish.guest is not None):
            wish.name = name
        else:
            self.contact.name = name


@dataclass(frozen=True)
class Done:
    change: Change
    visit: Visit
    for_a_guest: bool = False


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
    # The latest change to each visit, oldest first.
    done: list[Done] = field(default_factory=list)
    # What the caller has asked for and not had, even if they have since given up on it.
    unmet: set[Errand] = field(default_factory=set)
    # Every visit that they have made or proved to be theirs, by id. They can change no other.
    theirs: dict[str, Visit] = field(default_factory=dict)
    # What a bare "it" would mean: the visits that were last spoken of.
    in_mind: tuple[Visit, ...] = ()
    messages_taken: int = 0
    requests_passed_on: int = 0
    # Counts what cannot be taken back: consents, appointments, and notes left for staff.
    consequences: int = 0
    failed_checks: set[str] = field(default_factory=set)
    # Whether anything has been heard that only a person would say.
    engaged: bool = False
    slowly: bool = False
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
        return self.dialogue.contact.phone.value or self.calling_number

    @property
    def is_served(self) -> bool:
        """They have had something that they rang for, and have asked for nothing more."""
        return (
            bool(self.done or self.messages_taken or self.requests_passed_on) and not self.dialogue.has_task
        )

    @property
    def services_in_mind(self) -> tuple[str, ...]:
        wish = self.dialogue.wish
        if wish or not self.in_mind:
            return wish.services if wish else self.dialogue.asked_about
        return self.in_mind[0].slot.services

    def take_up(self, wish: Wish) -> Wish:
        self.dialogue.wish = wish
        if wish.errand is not Errand.LOOK_UP:
            self.unmet.add(wish.errand)
        return wish

    def note_done(self, done: Done) -> None:
        visit = done.visit
        self.done = [*(each for each in self.done if each.visit.id != visit.id), done]
        self.unmet.discard(Errand(done.change))
        self.consequences += 1
        self.theirs.pop(visit.id, None)
        self.in_mind = ()
        if visit.first.status is not Status.CANCELLED:
            self.theirs[visit.id], self.in_mind = visit, (visit,)
