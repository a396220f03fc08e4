"""Tells callers from wrong numbers, recordings and hold music, which get a short call and no inbox item."""

import re

from voice_agent.business.wording import Line
from voice_agent.call.events import CallerPressed, CallerTurn, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import AskAgain, Finish, Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import CallState, Dialogue
from voice_agent.understanding.en.meaning import Intent, Meaning

# Someone who is not understood says it again, but not word for word at this length, time after time.
WORDS_IN_A_LOOP, TIMES_ROUND = 8, 3
# By then they have been offered the keypad twice.
MOST_WORDLESS_TURNS = 5
NO_SIGN_OF_A_CALLER = (Intent.RECORDING, Intent.HELLO, Intent.THANKS, Intent.WAIT)


def is_a_pause(meaning: Meaning, dialogue: Dialogue) -> bool:
    """In mid-task, a recording is the caller's own hold music."""
    on_hold = meaning.intent is Intent.RECORDING and dialogue.wish is not None
    return on_hold or (meaning.intent is Intent.WAIT and not meaning.has_details)


def screen(state: CallState, turn: CallerTurn, meaning: Meaning, phrases: Phrases) -> Plan | None:
    dialogue = state.dialogue
    if meaning.intent is Intent.RECORDING:
        if dialogue.heard_recording:
            return None if state.engaged else Plan(Finish(Reason.NOT_A_CALLER))
        # We may be wrong, so whoever it is gets one chance to speak up.
        dialogue.heard_recording = True
        return None if state.engaged else Plan(Question(Topic.REQUEST, phrases.say(Line.ARE_YOU_A_PERSON)))
    if not dialogue.has_task and not state.done and _has_the_wrong_number(meaning, dialogue):
        return Plan(Finish(Reason.WRONG_NUMBER), (phrases.say(Line.WRONG_NUMBER),))
    dialogue.misdialled = meaning.doubts_the_place
    changes = meaning.intent in (Intent.CANCEL, Intent.RESCHEDULE)
    if (
        meaning.doubts_the_place
        and changes
        and not (meaning.services or _names(phrases.business.name, meaning.text))
    ):
        return Plan(AskAgain(), (phrases.say(Line.THIS_IS),))  # It may be someone else's that they mean.
    if isinstance(turn, CallerPressed) or (
        meaning.is_understood and meaning.intent not in NO_SIGN_OF_A_CALLER
    ):
        state.engaged = True
    return None


def is_no_caller(state: CallState) -> bool:
    """After a turn that was not understood."""
    misses = state.dialogue.misses
    loops = misses.count(misses[-1]) >= TIMES_ROUND and len(misses[-1].split()) >= WORDS_IN_A_LOOP
    wordless = len(misses) >= MOST_WORDLESS_TURNS and not any(misses)
    return not state.engaged and (state.dialogue.heard_recording or loops or wordless)


def _names(business: str, words: str) -> bool:
    """Loosely, so that "the dentist" names Maple Street Dental."""
    stems = [set(re.findall(r"\b\w{4}", text.casefold())) for text in (business, words)]
    return bool(stems[0] & stems[1])


def _has_the_wrong_number(meaning: Meaning, dialogue: Dialogue) -> bool:
    withdraws = meaning.intent in (Intent.CANCEL, Intent.NEVER_MIND) and not (
        meaning.mentions_appointment or meaning.has_details
    )
    apologises = (
        meaning.corrects
        and meaning.intent in (None, Intent.REPEAT)
        and not (meaning.asks or meaning.has_details)
    )
    return meaning.intent is Intent.WRONG_NUMBER or (
        dialogue.misdialled and (withdraws or (apologises and len(meaning.text.split()) <= 5))
    )
