"""What stands, and what is still open, when a call ends."""

from collections.abc import Iterator

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.events import OUR_FAULT, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import InboxKind, LeftForStaff
from voice_agent.call.state import CallState


def unfinished_business(state: CallState, reason: Reason) -> LeftForStaff | None:
    """One inbox item for everything that the caller wanted and did not get."""
    loose_ends = list(_loose_ends(state))
    if not loose_ends and reason in OUR_FAULT and not (state.appointments or state.messages_taken):
        loose_ends = [notes.cut_off(reason)]
    if not loose_ends:
        return None
    kind = (
        InboxKind.URGENT if state.dialogue.message and state.dialogue.message.urgent else InboxKind.UNFINISHED
    )
    kind = InboxKind.EMERGENCY if reason is Reason.EMERGENCY else kind
    return LeftForStaff(kind, notes.note(state, *loose_ends))


def _loose_ends(state: CallState) -> Iterator[str]:
    dialogue = state.dialogue
    if dialogue.message:
        yield notes.quoted(dialogue.message.words)
    if dialogue.looking_up:
        yield "Asked about an appointment, and was not told."
    if state.agreed and not state.write_unknown:
        yield notes.uncertain_booking(state.agreed)
    elif dialogue.wish:
        yield notes.unfinished_booking(dialogue.wish)
    if words := list(filter(None, (*dialogue.unresolved, *dialogue.misses))):
        yield f"We did not understand: {notes.quoted(words)}"


def recap(state: CallState, phrases: Phrases) -> list[str]:
    """What really stands, from the state alone, whatever may have been said along the way."""
    said = [phrases.recap(appointment) for appointment in dict.fromkeys(state.appointments)]
    if state.agreed:
        said.append(phrases.say(Line.NOT_SURE))
    elif state.wished_since_booking:
        said.append(phrases.say(Line.NO_OTHER_BOOKING if said else Line.NOT_BOOKED))
    if state.asked_for_change:
        said.append(phrases.say(Line.NOTHING_CHANGED))
    return said
