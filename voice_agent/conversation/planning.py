"""Gives each turn to the planner on the call's rung, and to the script when the model lets it down."""

import asyncio
import logging
from copy import deepcopy

from voice_agent.call.plans import Model, Plan, Planner, Planners
from voice_agent.call.questions import Question
from voice_agent.call.record import ModelStopped, Record
from voice_agent.call.state import CallState, Rung, Setback
from voice_agent.conversation.ladder import Ladder
from voice_agent.conversation.speaker import Speaker
from voice_agent.understanding.en.meaning import Meaning

log = logging.getLogger(__name__)


class Planning:
    def __init__(
        self, state: CallState, planners: Planners, ladder: Ladder, speaker: Speaker, record: Record
    ) -> None:
        self._state, self._planners, self._ladder, self._speaker, self._record = (
            state,
            planners,
            ladder,
            speaker,
            record,
        )
        # Set while the caller has said or done something that we have not got to yet.
        self.overtaken = asyncio.Event()

    @property
    def script(self) -> Planner:
        return self._planners.keypad if self._state.rung is Rung.KEYPAD else self._planners.script

    async def plan(self, meaning: Meaning) -> Plan | None:
        """None if the caller cut into the model's turn."""
        state, model = self._state, self._planners.model
        if state.rung is Rung.MODEL and model and model.takes(meaning):
            before, unmet = deepcopy(state.dialogue), set(state.unmet)
            result = await self._consult(model, meaning)
            if result is None:
                state.dialogue.unanswered = state.dialogue.has_task
                return None
            if isinstance(result, Plan):
                self._ladder.recover_from(Setback.MODEL_ERRED)
                return result
            # The script answers this same turn, as though the model had never seen it.
            state.dialogue, state.unmet = before, unmet
            self._ladder.suffer(result)
        return await self.script.plan(meaning)

    async def carry_on(self) -> Plan:
        return await self.script.carry_on()

    def put(self, question: Question) -> Question:
        return self._planners.keypad.as_menu(question) if self._state.rung is Rung.KEYPAD else question

    async def _consult(self, model: Model, meaning: Meaning) -> Plan | Setback | None:
        thinking = asyncio.create_task(model.plan(meaning, self._speaker.begin_reply))
        overtaken = asyncio.create_task(self.overtaken.wait())
        try:
            await asyncio.wait([thinking, overtaken], return_when=asyncio.FIRST_COMPLETED)
        finally:
            thinking.cancel()
            overtaken.cancel()
        await asyncio.wait([thinking])
        if thinking.cancelled():
            self._record.add(ModelStopped("interrupted"))
            return None
        if error := thinking.exception():
            log.error("The model's turn failed", exc_info=error)
            self._record.add(ModelStopped("internal_error", type(error).__name__))
            return Setback.MODEL_UNUSABLE
        return thinking.result()
