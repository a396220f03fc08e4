"""What we have asked the caller."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto

from voice_agent.call.booking import Slot
from voice_agent.call.events import Expects
from voice_agent.understanding.en.meaning import Meaning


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
    # Something remembered of them, and an outside tool's write.
    AS_BEFORE = auto()
    ACTION = auto()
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
    Topic.AS_BEFORE: Expects.YES_NO,
    Topic.ACTION: Expects.READ_BACK,
    Topic.OFFER_MESSAGE: Expects.YES_NO,
    Topic.MESSAGE: Expects.MESSAGE,
}


OPEN_TOPICS = (Topic.REQUEST, Topic.ANYTHING_ELSE, Topic.MODELS_OWN)
# Here the caller has just heard every detail, and may correct any of them.
REVIEWING = (Topic.READ_BACK, Topic.REQUEST_CORRECT, Topic.WHAT_TO_CHANGE)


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
