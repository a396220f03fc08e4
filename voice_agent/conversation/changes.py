"""Commits what the caller agreed to, and tells them the truth about it."""

import asyncio
from dataclasses import replace

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.booking import Change
from voice_agent.call.clock import Clock, finishes_within
from voice_agent.call.events import Reason
from voice_agent.call.phrases import AT_THE_END, WHEN_ASKED, Phrases
from voice_agent.call.plans import CarryOn, GetPerson, Plan
from voice_agent.call.questions import REVIEWING
from voice_agent.call.record import InboxKind, LeftForStaff, NoLongerNeeded, Record
from voice_agent.call.state import CallState, Done
from voice_agent.call.tooling import (
    AlreadyTheirs,
    Committed,
    ForStaff,
    Outcome,
    SlotLost,
    ToolResult,
    Tools,
)
from voice_agent.call.wants import Errand, Wish
from voice_agent.conversation.speaker import Speaker
from voice_agent.understanding.en.meaning import Meaning

# How long a caller holds, beyond the tool's own timeout, for a write that is still running.
EXTRA_WAIT_S = 5.0
DIARY_DOWN_LINES = {
    Errand.BOOK: Line.DIARY_DOWN,
    Errand.MOVE: Line.DIARY_DOWN_FOR_CHANGE,
    Errand.CANCEL: Line.DIARY_DOWN_FOR_CHANGE,
    Errand.LOOK_UP: Line.CANNOT_LOOK,
}


class Changes:
    def __init__(
        self, state: CallState, tools: Tools, phrases: Phrases, speaker: Speaker, record: Record, clock: Clock
    ) -> None:
        self._state, self._tools, self._phrases = state, tools, phrases
        self._speaker, self._record, self._clock = speaker, record, clock
        self._still_running: asyncio.Future[ToolResult] | None = None
        self._given_up: set[str | None] = set()

    async def commit(self) -> Plan:
        """Leaves the outcome owed to the caller, so that it is said until it has been heard."""
        state = self._state
        proposal = state.agreed
        assert proposal, "only an agreed proposal is committed"
        result = await self._tools.call(proposal.change.value, proposal_id=proposal.id)
        if result.eventually and await finishes_within(self._clock, EXTRA_WAIT_S, result.eventually):
            result = result.eventually.result()
        if result.outcome is Outcome.UNKNOWN:
            state.write_unknown, self._still_running, state.dialogue.wish = True, result.eventually, None
            note = notes.note(
                state, notes.uncertain_change(proposal), notes.unfinished(state.dialogue)
            ).strip()
            return await self._hand_to_staff(LeftForStaff(InboxKind.UNCERTAIN_WRITE, note), Line.NOT_SURE)
        state.agreed = None
        if self._announce(result):
            state.dialogue.wish = None
        elif isinstance(result.data, ForStaff):
            return await self.give_up(result.data.apology)
        elif not isinstance(result.data, SlotLost):
            return await self.give_up(Line.DIARY_DOWN)
        # If the slot was lost the wish stands, so the planner searches again and offers other times.
        return Plan(CarryOn())

    async def pass_on(self) -> Plan:
        """For a wish that only staff can see to. Nothing has failed, so any others can still be seen to."""
        state, dialogue = self._state, self._state.dialogue
        wish, waiting, dialogue.waiting = dialogue.wish or Wish(), dialogue.waiting, []
        wish.subject = wish.subject or f"request-{state.consequences}"
        item = LeftForStaff(InboxKind.REQUEST, notes.note(state, notes.unfinished(dialogue)), wish.subject)
        is_a_booking = wish.errand is Errand.BOOK
        plan = await self._hand_to_staff(
            item, None, Line.REQUEST_PASSED_ON if is_a_booking else Line.PASSED_TO_THEM
        )
        dialogue.waiting, state.left_word = waiting, True
        if is_a_booking:
            state.left_a_request = True
            state.unmet.discard(Errand.BOOK)
        return plan

    async def give_up(self, apology: Line) -> Plan:
        """Passes the caller's wish to staff, and says so only if that worked."""
        state, dialogue = self._state, self._state.dialogue
        wish = dialogue.wish or Wish()
        if apology is Line.DIARY_DOWN:
            apology = DIARY_DOWN_LINES[wish.errand]
        subject = None if dialogue.waiting else _subject(wish.errand, dialogue.name_in_hand, wish.services)
        item = LeftForStaff(InboxKind.UNFINISHED, notes.note(state, notes.unfinished(dialogue)), subject)
        self._given_up.add(subject)
        return await self._hand_to_staff(item, apology)

    def catch_up(self) -> None:
        """Takes in the result of a write that we had stopped waiting for, if it has one by now."""
        if not (self._still_running and self._still_running.done()):
            return
        result, self._still_running = self._still_running.result(), None
        if result.outcome is not Outcome.UNKNOWN:
            was_a_change = self._state.agreed and self._state.agreed.replaces
            self._state.agreed, self._state.write_unknown = None, False
            self._speaker.forgive()
            # The talk has moved on, so a bare "that's done" could be taken for something else.
            if isinstance(result.data, Committed) and was_a_change:
                result = replace(result, say=self._phrases.outcome(result.data.done, AT_THE_END))
            if not self._announce(result):
                self._speaker.owe(
                    self._phrases.say(Line.NOTHING_CHANGED if was_a_change else Line.NOT_BOOKED)
                )

    def say_what_stands(self, asked: Meaning) -> bool:
        """Answers "did that go through?". False if this call has discussed no change that they could mean."""
        state, wish = self._state, self._state.dialogue.wish
        about_another = (
            asked.other or asked.every or asked.party or asked.name or (wish and asked.has_details)
        )
        in_mid_booking = (
            wish and wish.errand is Errand.BOOK and state.dialogue.question.topic not in REVIEWING
        )
        if about_another or (in_mid_booking and asked.mentions_appointment):
            return False
        if asked.mentions_appointment and not (asked.asks_if_done or wish or state.write_unknown):
            return False
        if state.write_unknown:
            answer = self._phrases.say(Line.NOT_SURE)
        elif state.left_a_request and not (wish or asked.mentions_appointment):
            answer = self._phrases.say(Line.RECAP_PASSED_ON)
        elif state.unmet and (wish or not asked.mentions_appointment):
            answer = self._phrases.say(
                Line.NOT_BOOKED if Errand.BOOK in state.unmet else Line.NOTHING_CHANGED
            )
        elif state.done and state.done[-1].visit.slot.fits(asked):
            answer = self._phrases.outcome(state.done[-1], WHEN_ASKED)
        else:
            return False
        self._speaker.forgive()
        self._speaker.owe(answer)
        return True

    def _announce(self, result: ToolResult) -> bool:
        match result.data:
            case Committed(done):
                pass
            case AlreadyTheirs(visit):
                done = Done(Change.BOOK, visit)
            case _:
                return False
        self._state.note_done(done)
        self._speaker.owe(result.say)
        subject = _subject(Errand(done.change), done.visit.first.name, done.visit.slot.services)
        if subject in self._given_up:
            self._record.add(NoLongerNeeded(subject))
        return True

    async def _hand_to_staff(
        self, item: LeftForStaff, apology: Line | None, passed_on: Line = Line.PASSED_ON
    ) -> Plan:
        dialogue = self._state.dialogue
        dialogue.wish, dialogue.waiting = None, []
        self._state.consequences += 1
        kept = await self._record.save(item)
        if apology:
            self._speaker.owe(self._phrases.say(apology))
        if not kept:
            return Plan(GetPerson(Reason.INTERNAL_ERROR))
        self._speaker.owe(self._phrases.say(passed_on))
        return Plan(CarryOn())


def _subject(errand: Errand, name: str | None, services: tuple[str, ...]) -> str:
    """The same for a wish that we gave up on and for a later try at it, which makes its note needless."""
    return "/".join((errand, name or "", *services))
