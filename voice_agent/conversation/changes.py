"""Commits what the caller agreed to, and tells them the truth about it."""

import asyncio

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.clock import Clock, finishes_within
from voice_agent.call.events import Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, GetPerson, Plan
from voice_agent.call.record import InboxKind, LeftForStaff, Record
from voice_agent.call.state import CallState, Wish
from voice_agent.call.tooling import AlreadyTheirs, Committed, Outcome, SlotLost, ToolResult, Tools
from voice_agent.conversation.speaker import Speaker
from voice_agent.language.meaning import Meaning

# How long a caller holds, beyond the tool's own timeout, for a write that is still running.
EXTRA_WAIT_S = 5.0


class Changes:
    def __init__(
        self, state: CallState, tools: Tools, phrases: Phrases, speaker: Speaker, record: Record, clock: Clock
    ) -> None:
        self._state, self._tools, self._phrases = state, tools, phrases
        self._speaker, self._record, self._clock = speaker, record, clock
        self._still_running: asyncio.Future[ToolResult] | None = None

    async def commit(self) -> Plan:
        """Leaves the outcome owed to the caller, so that it is said until it has been heard."""
        state = self._state
        proposal = state.agreed
        assert proposal, "only an agreed proposal is committed"
        result = await self._tools.call("book", proposal_id=proposal.id)
        if result.eventually and await finishes_within(self._clock, EXTRA_WAIT_S, result.eventually):
            result = result.eventually.result()
        if result.outcome is Outcome.UNKNOWN:
            state.write_unknown, self._still_running = True, result.eventually
            note = notes.note(state, notes.uncertain_booking(proposal))
            return await self._hand_to_staff(Line.NOT_SURE, LeftForStaff(InboxKind.UNCERTAIN_WRITE, note))
        state.agreed = None
        if self._announce(result):
            state.dialogue.wish = None
        elif not isinstance(result.data, SlotLost):
            return await self.give_up(Line.DIARY_DOWN)
        # If the slot was lost the wish stands, so the planner searches again and offers other times.
        return Plan(CarryOn())

    async def give_up(self, apology: Line) -> Plan:
        """Passes the caller's wish to staff, and says so only if that worked."""
        note = notes.note(self._state, notes.unfinished_booking(self._state.dialogue.wish or Wish()))
        return await self._hand_to_staff(apology, LeftForStaff(InboxKind.UNFINISHED, note))

    def catch_up(self) -> None:
        """Takes in the result of a write that we had stopped waiting for, if it has one by now."""
        if not (self._still_running and self._still_running.done()):
            return
        result, self._still_running = self._still_running.result(), None
        if result.outcome is not Outcome.UNKNOWN:
            self._state.agreed, self._state.write_unknown = None, False
            self._speaker.forgive()
            if not self._announce(result):
                self._speaker.owe(self._phrases.say(Line.NOT_BOOKED))

    def say_what_stands(self, asked: Meaning) -> bool:
        """Answers "did that go through?". False if this call has not discussed a booking."""
        state = self._state
        if state.dialogue.wish and asked.has_details:
            return False
        if state.write_unknown:
            answer = self._phrases.say(Line.NOT_SURE)
        elif state.wished_since_booking:
            answer = self._phrases.say(Line.NOT_BOOKED)
        elif state.appointments:
            answer = self._phrases.standing(state.appointments[-1])
        else:
            return False
        self._speaker.forgive()
        self._speaker.owe(answer)
        return True

    def _announce(self, result: ToolResult) -> bool:
        if not isinstance(result.data, Committed | AlreadyTheirs):
            return False
        self._state.add_appointment(result.data.appointment)
        self._speaker.owe(result.say)
        return True

    async def _hand_to_staff(self, apology: Line, item: LeftForStaff) -> Plan:
        self._state.dialogue.wish = None
        self._state.consequences += 1
        kept = await self._record.save(item)
        self._speaker.owe(self._phrases.say(apology))
        if not kept:
            return Plan(GetPerson(Reason.INTERNAL_ERROR))
        self._speaker.owe(self._phrases.say(Line.PASSED_ON))
        return Plan(CarryOn())
