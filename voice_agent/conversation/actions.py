"""Carries out an outside tool's write that the caller agreed to, and tells them the truth about it."""

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.clock import Clock, finishes_within
from voice_agent.call.events import Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, GetPerson, Plan
from voice_agent.call.record import InboxKind, LeftForStaff, Record
from voice_agent.call.state import CallState
from voice_agent.call.tooling import Outcome, Tools
from voice_agent.conversation.changes import EXTRA_WAIT_S
from voice_agent.conversation.speaker import Speaker
from voice_agent.tools.outside import gate_name, to_send


class Actions:
    def __init__(
        self, state: CallState, tools: Tools, phrases: Phrases, speaker: Speaker, record: Record, clock: Clock
    ) -> None:
        self._state, self._tools, self._phrases = state, tools, phrases
        self._speaker, self._record, self._clock = speaker, record, clock

    async def commit(self) -> Plan:
        state, agreed = self._state, self._state.agreed_action
        assert agreed, "only an agreed action is carried out"
        tool = self._phrases.business.tool(agreed.tool)
        sent = to_send(tool, state, agreed.given, agreed.id) or {}
        result = await self._tools.call(gate_name(tool), sent=sent, key=agreed.id)
        if result.eventually and await finishes_within(self._clock, EXTRA_WAIT_S, result.eventually):
            result = result.eventually.result()
        state.agreed_action, state.left_word = None, True
        if result.outcome is Outcome.OK:
            state.acted[agreed.text] = result.say
            self._speaker.owe(result.say)
            return Plan(CarryOn())
        if result.outcome is Outcome.UNKNOWN:
            apology = state.acted[agreed.text] = self._phrases.say(Line.NOT_SURE)
            item = LeftForStaff(InboxKind.UNCERTAIN_WRITE, notes.note(state, notes.uncertain_action(agreed)))
        else:
            apology = self._phrases.say(Line.ACTION_FAILED)
            wanted = f"Wanted us to {agreed.text}. It was not done. {result.say}"
            item = LeftForStaff(InboxKind.UNFINISHED, notes.note(state, wanted))
        kept = await self._record.save(item)
        self._speaker.owe(apology, *[self._phrases.say(Line.PASSED_ON)] * kept)
        return Plan(CarryOn() if kept else GetPerson(Reason.INTERNAL_ERROR))
