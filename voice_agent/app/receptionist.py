"""Wires a business, its diary and its tools into conversations, spoken or typed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from voice_agent.app.housekeeping import Housekeeping
from voice_agent.business.model import Business
from voice_agent.business.wording import Line
from voice_agent.call.clock import Clock, Ids, RandomIds
from voice_agent.call.events import Say
from voice_agent.call.hearing import Hearing, Understander
from voice_agent.call.limits import Limits
from voice_agent.call.phone_numbers import calling_number
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Model, Planners
from voice_agent.call.questions import Topic
from voice_agent.call.record import CallBegan, CallEnded, Channel, Record
from voice_agent.call.state import CallState, Dialogue, Rung
from voice_agent.conversation.conversation import Conversation
from voice_agent.diary.diary import Diary
from voice_agent.language.encoder import SentenceEncoder
from voice_agent.language.interpreter import Interpreter
from voice_agent.planners.keypad import Keypad
from voice_agent.planners.model.loop import ModelPlanner
from voice_agent.planners.model.prompt import Prompt
from voice_agent.planners.model.service import ModelService
from voice_agent.planners.model.step import Stepper
from voice_agent.planners.script.planner import Script
from voice_agent.speech import model_files
from voice_agent.store.journal import CallRecord
from voice_agent.store.store import Store, open_store
from voice_agent.tools import existing, steering
from voice_agent.tools.changes import Book, Cancel, Move
from voice_agent.tools.check_identity import CheckIdentity, Identities
from voice_agent.tools.find_times import FindTimes
from voice_agent.tools.gate import Gate, GateFor
from voice_agent.tools.save_message import SaveMessage
from voice_agent.tools.tool import Caller, Tool


class Receptionist:
    def __init__(
        self,
        business: Business,
        store: Store,
        understander: Understander,
        clock: Clock,
        ids: Ids,
        limits: Limits,
        model: ModelService | None = None,
    ) -> None:
        self.business, self.store, self.model = business, store, model
        self.clock, self.ids, self.limits = clock, ids, limits
        self.phrases = phrases = Phrases(business, clock.now)
        self.diary = diary = Diary(business, store.appointments, clock, ids)
        self._hearing = hearing = Hearing(business, understander, clock)
        identities = Identities(store.calls, business, clock)
        # Nothing that writes is offered to a model.
        offered: list[Tool[Any]] = [
            steering.Ask(phrases),
            FindTimes(diary, identities, hearing, phrases),
            steering.ProposeBooking(),
            existing.LookUp(),
            existing.BeginMove(),
            existing.BeginCancel(),
            existing.RunningLate(),
            steering.GiveFacts(hearing, phrases),
            steering.TakeMessage(),
            steering.GetAPerson(phrases),
            steering.DidNotUnderstand(),
            steering.EndCall(),
        ]
        self.tools = [
            *offered,
            CheckIdentity(diary, identities),
            *(change(diary, identities, phrases) for change in (Book, Move, Cancel)),
            SaveMessage(phrases),
        ]
        self.gate = Gate(self.tools, clock)
        self._prompt = Prompt(phrases, offered) if model else None
        # The calls that this process answers for, whose leases it renews.
        self.running: set[str] = set()
        # Told of everything that any call says, before it is played.
        self.on_say: Callable[[CallState, Say], None] = lambda state, say: None

    def record_of(self, call: str, writer: str | None = None) -> Record:
        """Two writers with the same name write the same entries once."""
        return CallRecord(self.store.journal, self.clock, call, writer or self.ids.new("w"))

    def number_of(self, caller_id: str | None) -> str | None:
        return calling_number(caller_id, self.business.country, self.business.own_numbers)

    async def register(self, call: str, channel: Channel, number: str | None) -> None:
        await self.record_of(call).save(CallBegan(channel, number, self.business.timezone.key))

    def new_state(self, call: str, number: str | None) -> CallState:
        dialogue = Dialogue(self.phrases.ask(Topic.REQUEST, Line.ASK_REQUEST))
        return CallState(call, number, self.clock.now(), dialogue, Rung.MODEL if self.model else Rung.SCRIPT)

    def conversation(self, state: CallState, speak: Callable[[Say], None]) -> Conversation:
        record = self.record_of(state.id)
        tools = GateFor(self.gate, Caller.on(state, record))
        script = Script(state, tools, self.phrases)
        keypad = Keypad(script, state, self.phrases, self.clock)

        def say_and_tell(say: Say) -> None:
            self.on_say(state, say)
            speak(say)

        return Conversation(
            state,
            say_and_tell,
            planners=Planners(self._model_planner(state, script, record), script, keypad),
            tools=tools,
            hearing=self._hearing,
            phrases=self.phrases,
            record=record,
            clock=self.clock,
            ids=self.ids,
            limits=self.limits,
        )

    async def run(self, conversation: Conversation) -> CallEnded:
        self.running.add(conversation.state.id)
        try:
            return await conversation.run()
        finally:
            self.running.discard(conversation.state.id)

    def _model_planner(self, state: CallState, script: Script, record: Record) -> Model | None:
        if not (self.model and self._prompt):
            return None
        return ModelPlanner(
            state,
            stepper=Stepper(self.model, self._prompt, state, record, self.clock, self.limits),
            prompt=self._prompt,
            tools=GateFor(
                self.gate, Caller.on(state, record, allowed=[tool.name for tool in self._prompt.tools])
            ),
            script=script,
            phrases=self.phrases,
            record=record,
            clock=self.clock,
            limits=self.limits,
        )


def load_interpreter() -> Interpreter:
    return Interpreter(SentenceEncoder(model_files.fetch(model_files.SENTENCE_ENCODER)))


@asynccontextmanager
async def open_receptionist(
    business: Business,
    database: str,
    understander: Understander,
    clock: Clock,
    limits: Limits,
    model: ModelService | None = None,
) -> AsyncIterator[Receptionist]:
    async with open_store(database, clock) as store:
        receptionist = Receptionist(business, store, understander, clock, RandomIds(), limits, model)
        keeper = Housekeeping(store, receptionist.running, clock)
        await keeper.try_to_tidy()  # So that the first caller is offered any time that has lapsed.
        housekeeping = asyncio.create_task(keeper.run())
        try:
            yield receptionist
        finally:
            housekeeping.cancel()
            await asyncio.wait([housekeeping])
            await receptionist.gate.finish_writes()
            if model:
                await model.close()
