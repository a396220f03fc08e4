"""What is still open when a call ends."""

from collections.abc import Iterator

from voice_agent.call import notes
from voice_agent.call.events import Reason
from voice_agent.call.record import InboxKind, LeftForStaff
from voice_agent.call.state import CallState

OUR_FAULT = {Reason.INTERNAL_ERROR, Reason.LINE_FAILED, Reason.SERVER_STOPPED}


def unfinished_business(state: CallState, reason: Reason) -> LeftForStaff | None:
    """One inbox item for everything that the caller wanted and did not get."""
    loose_ends = list(_loose_ends(state))
    if not loose_ends and reason in OUR_FAULT and not (state.appointments or state.messages_taken):
        loose_ends = [notes.cut_off(reason)]
    if not loose_ends:
        return None
    kind = InboxKind.EMERGENCY if reason is Reason.EMERGENCY else InboxKind.UNFINISHED
    return LeftForStaff(kind, notes.note(state, *loose_ends))


def _loose_ends(state: CallState) -> Iterator[str]:
    dialogue = state.dialogue
    if dialogue.message:
        yield notes.quoted(dialogue.message.words)
    if state.agreed and not state.write_unknown:
        yield notes.uncertain_booking(state.agreed)
    elif dialogue.wish:
        yield notes.unfinished_booking(dialogue.wish)
    if words := list(filter(None, dialogue.misses)):
        yield f"We did not understand: {notes.quoted(words)}"
