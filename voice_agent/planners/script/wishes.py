"""Folds what the caller just said into the booking that they want."""

from datetime import timedelta

from voice_agent.call.booking import Slot
from voice_agent.call.state import Question, Topic, Wish
from voice_agent.language.meaning import Answer, Days, Detail, Intent, Meaning, Times

MOST_WORDS_ALONE = 6
A_MINUTE = timedelta(minutes=1)
OFFERING = (Topic.OFFERS, Topic.ONLY_OFFER)


def concerns_a_booking(meaning: Meaning) -> bool:
    when = meaning.days or meaning.times or meaning.date_problem or meaning.shift
    return bool(when or meaning.services or meaning.staff or meaning.any_staff) or meaning.choice is not None


def is_only_a_when(meaning: Meaning) -> bool:
    return concerns_a_booking(meaning) and meaning.intent is not Intent.BOOK and not meaning.services


def opens_a_booking(meaning: Meaning) -> bool:
    """A lone day or time in a long sentence is more often a story than a request."""
    in_passing = (
        not (meaning.services or (meaning.days and meaning.times))
        and len(meaning.text.split()) > MOST_WORDS_ALONE
    )
    return meaning.intent is Intent.BOOK or (concerns_a_booking(meaning) and not in_passing)


def absorb(wish: Wish, meaning: Meaning, question: Question) -> None:
    _forget_what_is_disputed(wish, meaning)
    if meaning.services:
        wish.service = meaning.services[0] if len(meaning.services) == 1 else None
    if meaning.staff or meaning.any_staff:
        wish.staff = meaning.staff
    if slot := _chosen_slot(meaning, question):
        wish.days, wish.times = Days.only(slot.start.date()), Times.only(slot.start.time())
    elif question.days and meaning.choice is not None:
        wish.days = Days.only(question.days[meaning.choice])
    elif meaning.shift and question.slots and not (meaning.days or meaning.times):
        _shift(wish, meaning.shift, question.slots)
    else:
        _absorb_when(wish, meaning, question)


def _forget_what_is_disputed(wish: Wish, meaning: Meaning) -> None:
    if meaning.disputed is Detail.SERVICE:
        wish.service = None
    if meaning.disputed is Detail.DAY or meaning.date_problem:
        wish.days = None
    if meaning.disputed is Detail.TIME:
        wish.times = None


def _chosen_slot(meaning: Meaning, question: Question) -> Slot | None:
    if question.topic not in OFFERING:
        return None
    if meaning.choice is not None:
        return question.slots[meaning.choice]
    only = question.slots[0] if question.topic is Topic.ONLY_OFFER else None
    return only if only and meaning.answer is Answer.YES and only.fits(meaning) else None


def _shift(wish: Wish, direction: int, offered: tuple[Slot, ...]) -> None:
    edge = offered[-1].start if direction > 0 else offered[0].start
    beyond = (edge + direction * A_MINUTE).time()
    wish.days = Days.only(edge.date())
    wish.times = Times(earliest=beyond) if direction > 0 else Times(latest=beyond)


def _absorb_when(wish: Wish, meaning: Meaning, question: Question) -> None:
    offered = [slot.start for slot in question.slots]
    if meaning.days == Days() and question.topic is Topic.TIME:
        wish.times = Times()  # We asked about the time, so "whenever" does not undo the day.
    elif meaning.days:
        wish.days = meaning.days
        if question.topic in OFFERING and not meaning.days.single and wish.times and wish.times.single:
            wish.times = None  # "Anything next week?", after hearing some times, means at any time.
    elif meaning.times and wish.days and offered and not any(start.date() in wish.days for start in offered):
        wish.days = Days.only(offered[0].date())  # We moved them to another day, and they are choosing on it.
    if meaning.times:
        wish.times = meaning.times
