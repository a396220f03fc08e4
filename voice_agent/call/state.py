"""Everything known in one call. It lives outside any planner, so that another can take over."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto

from voice_agent.call.actions import Action, ActionProposal
from voice_agent.call.booking import Change, Proposal, Slot, Status, Visit
from voice_agent.call.events import Reason
from voice_agent.call.questions import OPEN_TOPICS, Question, Topic
from voice_agent.call.wants import Contact, Errand, Message, Wish
from voice_agent.understanding.en.meaning import Meaning

WORDS_IN_A_REQUEST = 5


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
    action: Action | None = None
    # The one that has just been carried out, which their next words may be about.
    last_action: Action | None = None
    # Each name that they have spelled, with what we had taken it for.
    spelled: dict[str, str] = field(default_factory=dict)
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
        return bool(self.wish or self.message or self.action or self.waiting)

    @property
    def pending(self) -> Proposal | ActionProposal | None:
        """What a yes would agree to."""
        if self.question.topic is Topic.ACTION:
            return self.action.proposal if self.action else None
        return self.proposal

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


@dataclass(frozen=True)
class Quotation:
    source: str
    text: str


@dataclass
class CallState:
    id: str
    # None when withheld. Nothing else says who is calling.
    calling_number: str | None
    began: datetime
    dialogue: Dialogue
    rung: Rung = Rung.SCRIPT
    # What staff want every caller told today.
    notice: str = ""
    recorded: bool = False
    # What each side has heard of the other. True marks the caller's words.
    transcript: list[tuple[bool, str]] = field(default_factory=list)
    # The turn being answered.
    latest: Meaning = field(default_factory=Meaning)
    # Every slot issued in this call, by id. A caller can book no other.
    slots: dict[str, Slot] = field(default_factory=dict)
    # The proposal that the caller agreed to, until its write has ended. Only the read-back sets it.
    agreed: Proposal | None = None
    agreed_action: ActionProposal | None = None
    # Each outside write that has been sent, with what the caller was told, so that none is sent twice.
    acted: dict[str, str] = field(default_factory=dict)
    # Every passage found in this call, by id. A model can cite no other.
    retrieved: dict[str, Quotation] = field(default_factory=dict)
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
    # Whether staff have been left a message or a wish, and whether a booking request is among those.
    left_word: bool = False
    left_a_request: bool = False
    # Counts what cannot be taken back: consents, appointments, and notes left for staff.
    consequences: int = 0
    failed_checks: set[str] = field(default_factory=set)
    names_not_remembered: set[str] = field(default_factory=set)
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
        return bool(self.done or self.left_word) and not self.dialogue.has_task

    @property
    def services_in_mind(self) -> tuple[str, ...]:
        wish = self.dialogue.wish
        if wish or not self.in_mind:
            suggested = wish.suggestions[0].services if wish and wish.suggestions else ()
            return wish.services or suggested if wish else self.dialogue.asked_about
        return self.in_mind[0].slot.services

    def take_up(self, wish: Wish) -> Wish:
        self.dialogue.wish = wish
        if wish.errand is not Errand.LOOK_UP:
            self.unmet.add(wish.errand)
        return wish

    def note_done(self, done: Done) -> None:
        visit = done.visit
        earlier = [
            each for each in self.done if each.visit.id == visit.id and each.change is not Change.CANCEL
        ]
        self.done = [each for each in self.done if each not in earlier]
        # After one service is cancelled, what was done to the rest of the visit still stands.
        changed = {part.id for part in visit.parts}
        for each in earlier if done.change is Change.CANCEL else ():
            if rest := tuple(part for part in each.visit.parts if part.id not in changed):
                self.done.append(replace(each, visit=Visit(rest)))
        self.done.append(done)
        self.dialogue.contact.spellings = 0
        self.unmet.discard(Errand(done.change))
        self.consequences += 1
        self.theirs.pop(visit.id, None)
        self.in_mind = ()
        if visit.first.status is not Status.CANCELLED:
            self.theirs[visit.id], self.in_mind = visit, (visit,)
