"""Every task that the script can do: its fields, and what to do once they are settled."""

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.events import Ending, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Finish, GetPerson, HandToStaff, Plan, Propose
from voice_agent.call.questions import Topic
from voice_agent.call.state import CallState
from voice_agent.call.tooling import Tools
from voice_agent.call.wants import Errand, Wish
from voice_agent.planners.script.actions import Actions
from voice_agent.planners.script.fields.answers import Intake, Proofs, Recalled
from voice_agent.planners.script.fields.existing import Changeable, Identity, Which
from voice_agent.planners.script.fields.messages import Words
from voice_agent.planners.script.fields.people import Name, Party, Phone
from voice_agent.planners.script.fields.regulars import EarlyName, EarlyProofs, Remembered
from voice_agent.planners.script.fields.services import Services, Staff
from voice_agent.planners.script.fields.times import FreeTime, Preference, When
from voice_agent.planners.script.form import Task
from voice_agent.understanding.en.spoken import MOST_SAID_AT_ONCE


class Tasks:
    def __init__(self, state: CallState, tools: Tools, phrases: Phrases) -> None:
        self._state, self._tools, self._phrases = state, tools, phrases
        call = (state, tools, phrases)
        party, name, phone = Party(*call), Name(*call), Phone(*call)
        what, intake = (Services(*call), Staff(*call)), Intake(*call)
        remembered = Remembered(*call)
        proved = (party, name, Proofs(*call), remembered, Identity(*call))
        who = (party, EarlyName(*call), EarlyProofs(*call), remembered)
        picked = (*proved, Which(*call), Changeable(*call))
        when, preference = When(*call), Preference(*call)
        self.words, self.free_time, self.contact = Words(*call), FreeTime(*call), (name, phone)

        self._errands = {
            Errand.BOOK: Task(
                (*who, *what, when, Recalled(*call), self.free_time, name, intake, phone), self._read_back
            ),
            Errand.MOVE: Task((*picked, *what, when, self.free_time, intake), self._read_back),
            Errand.CANCEL: Task(picked, self._read_back),
            Errand.LOOK_UP: Task(proved, self._tell),
        }
        self._request = Task((party, *what, preference, name, intake, phone), self._check_request)
        self._pass_on = Task((name, phone), self._hand_over)
        self._pass_on_move = Task((preference, name, phone), self._hand_over)
        self._message = Task((self.words, name, phone), self._save_message)
        self.actions = Actions(*call)
        self._action = Task((self.actions.arguments,), self.actions.conclude)
        self._idle = Task((), self._anything_else)

    def current(self) -> Task:
        dialogue, requests_only = self._state.dialogue, self._phrases.business.booking.requests_only
        if dialogue.message:
            return self._message
        if dialogue.action:
            return self._action
        if (wish := dialogue.wish) is None:
            return self._idle
        if wish.for_staff:
            # Someone who has not been recognised is not led on as if it were being moved.
            return (
                self._pass_on_move
                if wish.errand is Errand.MOVE and (wish.visit or requests_only)
                else self._pass_on
            )
        return self._request if requests_only and wish.errand is Errand.BOOK else self._errands[wish.errand]

    @property
    def _wish(self) -> Wish:
        assert self._state.dialogue.wish
        return self._state.dialogue.wish

    async def _read_back(self) -> Plan:
        wish = self._state.dialogue.previous = self._wish
        if wish.errand is Errand.CANCEL:
            return Plan(Propose())
        return Plan(Propose(wish.slot_id) if wish.slot_id else HandToStaff(Line.DIARY_DOWN))

    async def _tell(self) -> Plan:
        wish, say = self._wish, self._phrases.say
        found = wish.found or ()
        self._state.in_mind, self._state.dialogue.wish = found[:MOST_SAID_AT_ONCE], None
        first, also = (
            (Line.YOU_HAVE, Line.YOU_ALSO_HAVE)
            if wish.guest is None
            else (Line.THEY_HAVE, Line.THERE_IS_ALSO)
        )
        more = [say(Line.AND_MORE)] if found[MOST_SAID_AT_ONCE:] else []
        return Plan(CarryOn(), (*self._phrases.listing(found[:MOST_SAID_AT_ONCE], first, also), *more))

    async def _check_request(self) -> Plan:
        """It changes no diary, but staff should not ring back about the wrong day."""
        state, wish = self._state, self._wish
        if wish.confirmed:
            state.dialogue.previous = wish
            return await self._hand_over()
        service, name = self._phrases.what(wish.services, wish.staff), state.dialogue.name_in_hand or ""
        when = notes.describe_when(wish.days, wish.times)
        return Plan(
            self._phrases.ask(
                Topic.REQUEST_CORRECT, Line.READ_BACK_REQUEST, service=service, name=name, when=when
            )
        )

    async def _hand_over(self) -> Plan:
        return Plan(HandToStaff())

    async def _save_message(self) -> Plan:
        last_resort = self.words.message.last_resort
        result = await self._tools.call("save_message")
        if result.is_error:
            return Plan(GetPerson(Reason.INTERNAL_ERROR))
        return Plan(
            Finish(Reason.NOT_UNDERSTOOD, Ending.MESSAGE) if last_resort else CarryOn(), (result.say,)
        )

    async def _anything_else(self) -> Plan:
        return Plan(self._phrases.ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE))
