"""Wires a business, its diary and its tools into conversations, spoken or typed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from voice_agent.app.housekeeping import Housekeeping
from voice_agent.business.model import Business
from voice_agent.business.wording import Line
from voice_agent.call.clock import Clock, Ids, RandomIds
from voice_agent.call.events import Say
from voice_agent.call.limits import Limits
from voice_agent.call.phone_numbers import calling_number
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import CallBegan, CallEnded, Channel, Record
from voice_agent.call.state import CallState, Dialogue, Topic
from voice_agent.conversation.conversation import Conversation
from voice_agent.conversation.hearing import Hearing, Understander
from voice_agent.diary.diary import Diary
from voice_agent.language.encoder import SentenceEncoder
from voice_agent.language.interpreter import Interpreter
from voice_agent.planners.script.planner import Script
from voice_agent.speech import model_files
from voice_agent.store.journal import CallRecord
from voice_agent.store.store import Store, open_store
from voice_agent.tools.book import Book
from voice_agent.tools.find_times import FindTimes
from voice_agent.tools.gate import Gate, GateFor
from voice_agent.tools.take_message import TakeMessage
from voice_agent.tools.tool import Caller


class Receptionist:
    def __init__(
        self,
        business: Business,
        store: Store,
        understander: Understander,
        clock: Clock,
        ids: Ids,
        limits: Limits,
    ) -> None:
        self.business, self.store, self.clock, self.ids, self.limits = business, store, clock, ids, limits
        self.phrases = Phrases(business)
        self.diary = Diary(business, store.appointments, clock, ids)
        tools = (
            FindTimes(self.diary, self.phrases),
            Book(self.diary, self.phrases),
            TakeMessage(self.phrases),
        )
        self.gate = Gate(tools, clock)
        self._hearing = Hearing(business, understander, clock)
        # The calls that this process answers for, whose leases it renews.
        self.running: set[str] = set()

    def record_of(self, call: str) -> Record:
        return CallRecord(self.store.journal, self.clock, call, self.ids.new("w"))

    async def register(self, call: str, channel: Channel, caller_id: str | None) -> str | None:
        """Opens the call's record. Returns the number that identifies the caller, if there is one."""
        business = self.business
        own_numbers = {business.phone, business.handoff.number if business.handoff else None}
        number = calling_number(caller_id, business.country, own_numbers)
        await self.record_of(call).save(CallBegan(channel, number, business.timezone.key))
        return number

    def conversation(self, call: str, number: str | None, speak: Callable[[Say], None]) -> Conversation:
        state = CallState(call, number, Dialogue(self.phrases.ask(Topic.REQUEST, Line.ASK_REQUEST)))
        record = self.record_of(call)
        tools = GateFor(self.gate, Caller.on(state, record))
        return Conversation(
            state,
            speak,
            planner=Script(state, tools, self.phrases),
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


def load_interpreter() -> Interpreter:
    return Interpreter(SentenceEncoder(model_files.fetch(model_files.SENTENCE_ENCODER)))


@asynccontextmanager
async def open_receptionist(
    business: Business, database: str, understander: Understander, clock: Clock, limits: Limits
) -> AsyncIterator[Receptionist]:
    async with open_store(database, clock) as store:
        receptionist = Receptionist(business, store, understander, clock, RandomIds(), limits)
        housekeeping = asyncio.create_task(Housekeeping(store, receptionist.running, clock).run())
        try:
            yield receptionist
        finally:
            housekeeping.cancel()
            await asyncio.wait([housekeeping])
            await receptionist.gate.finish_writes()
