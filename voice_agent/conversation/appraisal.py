"""Judges from the words, and from what we asked, whether the caller has finished."""

import re

from voice_agent.call.events import CallerPressed, CallerTurn, Completeness, Expects
from voice_agent.call.phone_numbers import dictated_number
from voice_agent.call.questions import Topic
from voice_agent.call.state import Dialogue
from voice_agent.call.wants import Wish
from voice_agent.conversation.consent import is_plain_yes
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

# After these, the real point often follows. A bare "sorry" reads as a request to repeat.
PREAMBLES = {Intent.HELLO, Intent.THANKS, Intent.REPEAT}
SIGNS_OFF = re.compile(r"(bye|thanks|thank you)\W*$", re.IGNORECASE)


def appraise(
    turn: CallerTurn, meaning: Meaning, dialogue: Dialogue, *, had_asked: bool, country: str
) -> Completeness:
    if dialogue.question.expects is Expects.PHONE and meaning.digits:
        whole = dictated_number(meaning.digits, country)
        ended = isinstance(turn, CallerPressed) and turn.keys.endswith("#")
        return Completeness.PLAUSIBLE if whole or ended else Completeness.UNFINISHED
    if dialogue.question.expects in (Expects.BIRTH_DATE, Expects.CODE) and not meaning.hesitation:
        ended = isinstance(turn, CallerPressed) and turn.keys.endswith("#")
        # A code has no set length, so only a long pause ends it.
        return (
            Completeness.PLAUSIBLE
            if meaning.birth_date or ended or meaning.intent
            else Completeness.UNFINISHED
        )
    if isinstance(turn, CallerPressed):
        return (
            Completeness.PLAUSIBLE if meaning.name else Completeness.COMPLETE
        )  # A number may stand for a name.
    if meaning.hesitation:
        return Completeness.ASIDE
    if meaning.unfinished:
        return Completeness.UNFINISHED
    agrees = dialogue.pending is not None and is_plain_yes(meaning, dialogue.pending)
    if not had_asked and (agrees or _only_listening(meaning, turn.sure)):
        return Completeness.ASIDE
    if agrees:
        return Completeness.CONSENT
    return _as_an_answer(meaning, dialogue)


def _only_listening(meaning: Meaning, sure: bool) -> bool:
    """Words said over us that are no reason to stop."""
    if meaning.has_details or meaning.disputed or meaning.answer is Answer.NO:
        return False
    return meaning.backchannel or meaning.intent is Intent.THANKS or (meaning.intent is None and not sure)


def _as_an_answer(meaning: Meaning, dialogue: Dialogue) -> Completeness:
    topic, wish = dialogue.question.topic, dialogue.wish or Wish()
    if meaning.intent is Intent.EMERGENCY:
        return Completeness.COMPLETE
    if topic in (Topic.MESSAGE, Topic.DESCRIPTION, Topic.SPELLING):
        return Completeness.UNFINISHED  # People pause between sentences, and between letters.
    if meaning.has_details and meaning.intent in (None, Intent.BOOK, Intent.RESCHEDULE, *PREAMBLES):
        return Completeness.COMPLETE if _nothing_left_to_add(meaning, topic, wish) else Completeness.PLAUSIBLE
    if meaning.intent in PREAMBLES:
        return Completeness.DOUBTFUL
    # A goodbye cannot be taken back, so "that's all" is given a moment in which to go on.
    if (meaning.intent is Intent.GOODBYE and SIGNS_OFF.search(meaning.text)) or meaning.question is not None:
        return Completeness.COMPLETE
    if meaning.intent or meaning.tool or meaning.answer or meaning.disputed or meaning.declines:
        return Completeness.PLAUSIBLE
    # Words that mean nothing yet are more often half a sentence than a whole one, unless they ask something.
    return Completeness.DOUBTFUL if meaning.text.endswith("?") or meaning.enquiry else Completeness.UNFINISHED


def _nothing_left_to_add(meaning: Meaning, topic: Topic, wish: Wish) -> bool:
    day_and_time = bool(meaning.days or wish.days) and bool(meaning.times or wish.times)
    match topic:
        case Topic.NAME:
            return meaning.name is not None and " " in meaning.name
        case Topic.SERVICE:
            return bool(meaning.services) and (day_and_time or not (meaning.days or meaning.times))
        case Topic.REQUEST | Topic.ANYTHING_ELSE | Topic.MODELS_OWN:
            return bool(meaning.services) and day_and_time
        case _:
            return meaning.choice is not None or (day_and_time and bool(meaning.days or meaning.times))
