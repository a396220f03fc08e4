"""Which turns a model is given. The rest have one right answer, which code has at once."""

from voice_agent.call.questions import Topic
from voice_agent.call.state import CallState
from voice_agent.call.wants import Errand
from voice_agent.planners.script.errands import is_an_afterthought
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

# The words that answer these are taken exactly as they come.
CODES_OWN_TOPICS = {
    Topic.PHONE,
    Topic.PHONE_CORRECT,
    Topic.SPELLING,
    Topic.MESSAGE,
    Topic.OFFER_MESSAGE,
    Topic.WHICH_APPOINTMENT,
    Topic.THAT_APPOINTMENT,
    Topic.REQUEST_CORRECT,
    Topic.AS_BEFORE,
}
CODES_OWN_INTENTS = {
    Intent.GOODBYE,
    Intent.NEVER_MIND,
    Intent.START_AGAIN,
    Intent.CANCEL,
    Intent.LATE,
    Intent.ARE_YOU_A_BOT,
    Intent.WHO_IS_THIS,
}


def is_for_the_model(meaning: Meaning, state: CallState) -> bool:
    dialogue, wish = state.dialogue, state.dialogue.wish
    if not meaning.text or dialogue.question.topic in CODES_OWN_TOPICS or meaning.intent in CODES_OWN_INTENTS:
        return False
    if dialogue.action or meaning.tool or meaning.aside or (dialogue.last_action and meaning.is_understood):
        return False
    if dialogue.message or dialogue.question.about or meaning.enquiry or meaning.unwanted_staff:
        return False
    if wish and wish.errand is not Errand.BOOK:
        # It may read a new time that code could not, but has no part in the identity check.
        return (
            wish.errand is Errand.MOVE and bool(wish.visit) and not (wish.for_staff or meaning.is_understood)
        )
    if meaning.intent is Intent.RESCHEDULE and (not wish or meaning.mentions_appointment):
        return False
    return not (_needs_untangling(meaning, state) or _only_refuses(meaning))


def needs_a_tool(meaning: Meaning) -> bool:
    return meaning.intent in (Intent.LOOKUP, Intent.MESSAGE)


def _needs_untangling(meaning: Meaning, state: CallState) -> bool:
    ambiguous = meaning.date_problem or (len(meaning.services) > 1 and not meaning.together)
    several = meaning.further or meaning.party or meaning.another or (meaning.name and state.done)
    mid_booking_look_up = meaning.intent is Intent.LOOKUP and state.dialogue.wish
    return bool(ambiguous or several or meaning.digits or mid_booking_look_up) or is_an_afterthought(
        meaning, state
    )


def _only_refuses(meaning: Meaning) -> bool:
    refuses = meaning.answer is Answer.NO or meaning.declines or meaning.disputed is not None
    return (
        refuses
        and not (meaning.has_details or meaning.asks or meaning.intent)
        and len(meaning.text.split()) <= 6
    )
