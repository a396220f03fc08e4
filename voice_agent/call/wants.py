"""What the caller wants, and who they say they are, as far as we know it yet."""

from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum, auto

from voice_agent.call.booking import Answers, Visit
from voice_agent.call.when import Days, Times

MOST_ATTEMPTS = 3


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


@dataclass(frozen=True)
class Suggestion:
    """Something remembered of the caller, which is used only if they say yes to it."""

    services: tuple[str, ...] = ()
    staff: str | None = None
    days: Days | None = None
    times: Times | None = None
    resumes: bool = False
    # Whom we take them for, having misheard that name in just this way before.
    name: str | None = None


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
    # Of its inbox item, which a correction replaces.
    subject: str | None = None

    # Whom memory was last asked about, and what it suggested that has not been settled.
    recalled_for: str | None = None
    suggestions: list[Suggestion] = field(default_factory=list)
    # They have said that they do not mind whom they see.
    anyone: bool = False

    clue: Clue = field(default_factory=Clue)
    # Their appointments, once the identity check has passed, and the one that this is about.
    found: tuple[Visit, ...] | None = None
    visit: Visit | None = None
    retried: bool = False
    # Where it should go, counted from where it is.
    offset: timedelta | None = None
    shift: int = 0
    same_time: bool = False
    disputes_the_day: bool = False

    @property
    def given_answers(self) -> Answers:
        return tuple((name, each.value) for name, each in self.answers.items() if each.value is not None)


@dataclass
class Contact:
    """Who the caller says they are."""

    name: str | None = None
    # Times that they have said it was wrong since anything was last stored, and been asked to spell it.
    spellings: int = 0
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
    # For staff: what came before the words.
    background: str = ""
    # Once staff have it: the subject of their inbox item, and how many of the words are in that.
    subject: str | None = None
    words_sent: int = 0

    @property
    def is_sent(self) -> bool:
        return 0 < self.words_sent == len(self.words)
