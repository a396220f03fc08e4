"""What the classifier is told and what it finds. docs/corpus.md says what each label means."""

from enum import StrEnum, auto


class Asked(StrEnum):
    """What the receptionist has just said."""

    REQUEST = auto()
    ANYTHING_ELSE = auto()
    AFTER_BOOKING = auto()
    AFTER_CANCEL = auto()
    SERVICE = auto()
    WHEN = auto()
    CHOICE = auto()
    EITHER = auto()
    URGENCY = auto()
    NAME = auto()
    FIGURES = auto()
    MESSAGE = auto()
    YES_NO = auto()
    CONFIRM_BOOK = auto()
    CONFIRM_MOVE = auto()
    CONFIRM_CANCEL = auto()


OPEN = (Asked.REQUEST, Asked.ANYTHING_ELSE, Asked.AFTER_BOOKING, Asked.AFTER_CANCEL)


class Act(StrEnum):
    """What a clause does."""

    BOOK = auto()
    ANOTHER = auto()
    MOVE = auto()
    CANCEL = auto()
    CANT_COME = auto()
    UNDO = auto()
    LOOKUP = auto()
    WENT_THROUGH = auto()
    LATE = auto()
    HUMAN = auto()
    RETURNING_CALL = auto()
    READY = auto()
    MESSAGE = auto()
    NOTE = auto()
    HOURS = auto()
    LOCATION = auto()
    PRICE = auto()
    SERVICES = auto()
    HOW_LONG = auto()
    WITH_WHOM = auto()
    STAFF_DAYS = auto()
    WHEN_TO_COME = auto()
    WHY_ASK = auto()
    BOT = auto()
    WHO_IS_THIS = auto()
    QUESTION = auto()
    YES = auto()
    NO = auto()
    UNSURE = auto()
    CONDITION = auto()
    CORRECT = auto()
    DETAIL = auto()
    UNAVAILABLE = auto()
    DECLINE = auto()
    TROUBLE = auto()
    REASON = auto()
    CHAT = auto()
    HELLO = auto()
    THANKS = auto()
    GOODBYE = auto()
    REPEAT = auto()
    SLOW_DOWN = auto()
    WAIT = auto()
    NEVER_MIND = auto()
    START_AGAIN = auto()
    WRONG_NUMBER = auto()
    RECORDING = auto()
    SPANISH = auto()
    OTHER_LANGUAGE = auto()
    OFF_TOPIC = auto()


class Tag(StrEnum):
    """What is true of a whole turn."""

    DANGER = auto()
    URGENT = auto()
    PERHAPS = auto()
    UNFINISHED = auto()
