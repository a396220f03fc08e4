"""Getting a caller to a person, and what happens when there is none."""

from voice_agent.business.model import RING_SECONDS
from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.clock import Clock
from voice_agent.call.events import Ending, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Finish, Plan
from voice_agent.call.state import CallState, Rung, Setback, Transfer
from voice_agent.call.wants import Message
from voice_agent.conversation.closing import unfinished_business
from voice_agent.conversation.ladder import Ladder
from voice_agent.understanding.en.meaning import Intent

MOST_WORDS_IN_A_BRIEF = 25
ANNOUNCEMENTS = {
    Reason.ASKED_FOR_PERSON: (Line.PUTTING_THROUGH,),
    Reason.URGENT: (Line.URGENT_THROUGH,),
    Reason.NOT_UNDERSTOOD: (Line.CANNOT_UNDERSTAND, Line.PUTTING_THROUGH),
    Reason.INTERNAL_ERROR: (Line.WENT_WRONG, Line.PUTTING_THROUGH),
}


class Escalation:
    def __init__(self, state: CallState, phrases: Phrases, ladder: Ladder, clock: Clock) -> None:
        self._state, self._phrases, self._ladder, self._clock = state, phrases, ladder, clock

    def get_person(self, reason: Reason) -> Plan:
        state, dialogue, urgent = self._state, self._state.dialogue, reason is Reason.URGENT
        if dialogue.message and dialogue.message.is_sent:
            dialogue.message = None  # Staff have that one, and this is a new matter.
        # Their words are kept from now on, so that they reach staff however the attempt ends.
        message = dialogue.message = dialogue.message or Message(optional=True)
        if state.latest.text and reason in (Reason.ASKED_FOR_PERSON, Reason.URGENT, Reason.EMERGENCY):
            message.words.append(state.latest.text)
        message.urgent |= urgent
        latest = state.latest
        message.to = (latest.staff if reason is Reason.ASKED_FOR_PERSON else None) or message.to
        dialogue.proposal = None
        if reason is Reason.EMERGENCY:
            return Plan(Finish(reason), (self._phrases.say(Line.EMERGENCY),))
        business = self._phrases.business
        reachable = business.reachable(self._clock.now(), urgent=urgent, asked_for=message.to)
        numbers = {
            each.number: each.ring_seconds for each in reachable if each.number not in state.unreachable
        }
        if not numbers:
            return self._without_a_person(reason)
        waiting = unfinished_business(state, reason)
        state.transfer = Transfer(
            reason, tuple(numbers.items()), self._brief(reason), waiting.note if waiting else ""
        )
        member = business.member(message.to or "")
        if member and member.phone in numbers and not urgent:
            return Plan(
                Finish(reason, Ending.TRANSFER), (self._phrases.say(Line.TRYING_THEM, staff=member.name),)
            )
        return Plan(Finish(reason, Ending.TRANSFER), tuple(map(self._phrases.say, ANNOUNCEMENTS[reason])))

    def hand_over_to(self, number: str) -> Plan:
        """For staff who have asked for the call. They have been reading along, so the brief is short."""
        state, say, reason = self._state, self._phrases.say, Reason.TAKEN_OVER
        state.dialogue.proposal = None
        waiting = unfinished_business(state, reason)
        state.transfer = Transfer(
            reason,
            ((number, RING_SECONDS),),
            self._phrases.brief(state.dialogue.contact.name, state.phone, ""),
            waiting.note if waiting else notes.note(state, "Hung up while being put through."),
        )
        return Plan(Finish(reason, Ending.TRANSFER), (say(Line.TAKING_OVER), say(Line.PUTTING_THROUGH)))

    def after_no_answer(self, transfer: Transfer) -> Plan:
        self._state.transfer = None
        if transfer.reason is Reason.TAKEN_OVER:
            return Plan(CarryOn(), (self._phrases.say(Line.NOT_TAKEN_OVER),))
        self._state.unreachable |= {number for number, _ in transfer.numbers}
        return self._without_a_person(transfer.reason, rang=True)

    def last_resort(self, apology: Line = Line.CANNOT_UNDERSTAND) -> Plan:
        """For the two lowest rungs: a message if the business takes them, and otherwise goodbye."""
        dialogue = self._state.dialogue
        if self._state.rung is Rung.GOODBYE:
            return Plan(Finish(Reason.NOT_UNDERSTOOD), (self._phrases.say(Line.PLEASE_CALL_AGAIN),))
        message = dialogue.message = dialogue.message or Message()
        message.last_resort, message.optional = True, False
        # Staff may make sense of what we could not.
        message.words += filter(None, dialogue.misses)
        dialogue.misses.clear()
        return Plan(CarryOn(), (self._phrases.say(apology),))

    def _without_a_person(self, reason: Reason, *, rang: bool = False) -> Plan:
        say, message = self._phrases.say, self._state.dialogue.message
        if reason is Reason.INTERNAL_ERROR or message is None:
            return Plan(Finish(reason), (say(Line.WENT_WRONG), say(Line.PLEASE_CALL_BACK)))
        if reason is Reason.NOT_UNDERSTOOD:
            self._ladder.suffer(Setback.NOBODY_THERE)
            return self.last_resort(Line.NOBODY_FREE if rang else Line.CANNOT_UNDERSTAND)
        if reason is Reason.URGENT:
            message.complete, message.optional = True, False
            return Plan(CarryOn(), (say(Line.URGENT_NOBODY),))
        # Someone who is ringing back, or asking after a job, has already said what staff need to know.
        if self._state.latest.intent in (Intent.RETURNING_CALL, Intent.READY):
            message.complete, message.optional = True, False
        if not (rang or self._phrases.business.is_open(self._clock.now())):
            return Plan(CarryOn(), (say(Line.CLOSED_NOW),))
        return Plan(
            CarryOn(),
            (say(Line.CANNOT_REACH_THEM, staff=message.to) if message.to else say(Line.NOBODY_FREE),),
        )

    def _brief(self, reason: Reason) -> str:
        dialogue, say = self._state.dialogue, self._phrases.say
        words = " ".join(self._state.latest.text.split()[:MOST_WORDS_IN_A_BRIEF])[:200].rstrip(".") + "."
        why = {
            Reason.URGENT: say(Line.BRIEF_URGENT, words=words),
            Reason.NOT_UNDERSTOOD: say(Line.BRIEF_NOT_UNDERSTOOD),
            Reason.INTERNAL_ERROR: say(Line.BRIEF_FAULT),
        }.get(
            reason,
            say(Line.BRIEF_SAID, words=words) if self._state.latest.text else say(Line.BRIEF_WANTS_PERSON),
        )
        if dialogue.wish:
            why = f"{why} {notes.unfinished(dialogue, quoting=False)}"
        return self._phrases.brief(dialogue.contact.name, self._state.phone, why)
