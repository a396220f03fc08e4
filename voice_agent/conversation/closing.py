"""What stands, and what is still open, when a call ends."""

from collections.abc import Iterator

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.booking import Change
from voice_agent.call.events import OUR_FAULT, Reason
from voice_agent.call.phrases import AT_THE_END, Phrases
from voice_agent.call.record import InboxKind, LeftForStaff
from voice_agent.call.state import CallState
from voice_agent.call.wants import Errand


def unfinished_business(state: CallState, reason: Reason) -> LeftForStaff | None:
    """One inbox item for everything that the caller wanted and did not get."""
    if reason in (Reason.WRONG_NUMBER, Reason.NOT_A_CALLER) or (
        state.dialogue.heard_recording and not state.engaged
    ):
        return None
    loose_ends = list(_loose_ends(state))
    if not loose_ends and reason in OUR_FAULT and not state.is_served:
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
    if dialogue.message and not dialogue.message.is_sent:
        yield notes.message(dialogue.message)
    if state.agreed and not state.write_unknown:
        yield notes.uncertain_change(state.agreed)
    if state.agreed_action:
        yield notes.uncertain_action(state.agreed_action)
    if dialogue.action:
        yield f"{notes.quoted(dialogue.action.words)} {notes.unfinished_action(dialogue.action)}"
    if dialogue.wish or dialogue.waiting:
        yield notes.unfinished(dialogue)
    if words := list(filter(None, (*dialogue.unresolved, *dialogue.misses))):
        yield f"We did not understand: {notes.quoted(words)}"


def recap(state: CallState, phrases: Phrases) -> list[str]:
    """What really stands, from the state alone, whatever may have been said along the way."""
    said = [phrases.outcome(done, AT_THE_END) for done in state.done]
    if state.left_a_request:
        said.append(phrases.say(Line.RECAP_PASSED_ON))
    if state.agreed:
        return [*said, phrases.say(Line.NOT_SURE)]
    changes = {done.change for done in state.done}
    if Errand.BOOK in state.unmet:
        said.append(phrases.say(Line.NO_OTHER_BOOKING if changes - {Change.CANCEL} else Line.NOT_BOOKED))
    if state.unmet - {Errand.BOOK}:
        said.append(phrases.say(Line.NOTHING_ELSE_CHANGED if changes else Line.NOTHING_CHANGED))
    return said
