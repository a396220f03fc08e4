"""Which turns a model is given. The rest have one right answer, which code has at once."""

from voice_agent.call.state import CallState, Topic
from voice_agent.language.meaning import Answer, Intent, Meaning
from voice_agent.planners.script.wishes import is_only_a_when

# The words that answer these are taken exactly as they come.
CODES_OWN_TOPICS = {
    Topic.PHONE,
    Topic.PHONE_CORRECT,
    Topic.SPELLING,
    Topic.MESSAGE,
    Topic.OFFER_MESSAGE,
    Topic.SECOND_BOOKING,
}
CODES_OWN_INTENTS = {Intent.GOODBYE, Intent.NEVER_MIND, Intent.CANCEL, Intent.ARE_YOU_A_BOT}


def is_for_the_model(meaning: Meaning, state: CallState) -> bool:
    dialogue = state.dialogue
    if not meaning.text or dialogue.question.topic in CODES_OWN_TOPICS or meaning.intent in CODES_OWN_INTENTS:
        return False
    if dialogue.message or dialogue.looking_up or (meaning.intent is Intent.RESCHEDULE and not dialogue.wish):
        return False
    return not (_needs_clarifying(meaning, state) or _only_refuses(meaning))


def needs_a_tool(meaning: Meaning) -> bool:
    return meaning.intent in (Intent.LOOKUP, Intent.MESSAGE)


def _needs_clarifying(meaning: Meaning, state: CallState) -> bool:
    just_booked = bool(state.appointments) and state.dialogue.wish is None
    afterthought = just_booked and is_only_a_when(meaning) and meaning.intent is not Intent.HOURS
    return bool(meaning.date_problem or meaning.digits) or len(meaning.services) > 1 or afterthought


def _only_refuses(meaning: Meaning) -> bool:
    refuses = meaning.answer is Answer.NO or meaning.declines or meaning.disputed is not None
    return (
        refuses
        and not (meaning.has_details or meaning.asks or meaning.intent)
        and len(meaning.text.split()) <= 6
    )
