"""What a caller's words entitle a tool to do. A model may read what code cannot, but not contradict it."""

from rapidfuzz import fuzz

from voice_agent.call.questions import Topic
from voice_agent.call.state import CallState
from voice_agent.call.wants import Errand
from voice_agent.diary.people import name_key
from voice_agent.understanding.en.meaning import Answer, Intent

NOT_WHAT_THEY_SAID = "That is not what the caller asked for. Read their last words and the state again."
HEARD_LIKENESS = 80


def objection_to_booking(call: CallState) -> str | None:
    """Code opens a booking when it hears one asked for. If none is open, it heard something else."""
    wish = call.dialogue.wish
    if wish is None:
        return NOT_WHAT_THEY_SAID if call.latest.is_understood and not agreed(call) else None
    needs_a_time = wish.errand is Errand.BOOK or (wish.errand is Errand.MOVE and wish.visit)
    return None if needs_a_time and not wish.for_staff else "No time is being chosen just now."


def objection_unless(call: CallState, *intents: Intent) -> str | None:
    fits = call.latest.intent in intents or not call.latest.is_understood or agreed(call)
    return None if fits else NOT_WHAT_THEY_SAID


def agreed(call: CallState) -> bool:
    """A bare yes to a question of the model's own, such as "would you like to book?"."""
    latest = call.latest
    bare_yes = latest.answer is Answer.YES and latest.intent is None and not latest.has_details
    return bare_yes and call.dialogue.question.topic is Topic.MODELS_OWN


def objection_to_name(call: CallState, name: str | None) -> str | None:
    """A name must be one that the caller gave, so that a model cannot guess its way to someone's diary."""
    if not name or name == call.dialogue.name_in_hand:
        return None
    heard = name_key(" ".join(text for from_caller, text in call.transcript if from_caller)).split()
    words = name_key(name).split()
    if words and all(any(fuzz.ratio(word, each) >= HEARD_LIKENESS for each in heard) for word in words):
        return None
    return "The caller has not given that name. Ask for it."
