"""Joins conversations to speech and to Twilio's streams."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from voice_agent.app.housekeeping import close_unanswered
from voice_agent.app.receptionist import Receptionist
from voice_agent.business.wording import Line
from voice_agent.call.clock import finishes_within
from voice_agent.call.events import Ending, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import Channel
from voice_agent.conversation.conversation import Conversation
from voice_agent.diary.storage import Unavailable
from voice_agent.speech import model_files
from voice_agent.speech.audio import RATE
from voice_agent.speech.playback import Wire
from voice_agent.speech.recognition import WORKERS, Whisper
from voice_agent.speech.synthesis import Piper
from voice_agent.speech.turn_taking import Engines, TurnTaker
from voice_agent.speech.voice_detection import Silero
from voice_agent.telephony.account import Ticket

log = logging.getLogger(__name__)

# Far more calls than can begin while one token is still valid.
REMEMBERED_CALLS = 4096
STOP_DEADLINE_S = 10


def load_speech(phrases: Phrases) -> Engines:
    """Blocks for a few seconds, and for longer the first time."""
    voice = Piper(model_files.fetch(model_files.AGENT_VOICE))
    voice.prepare(phrases.foreseeable_clauses())
    return Engines(Silero().detector, Whisper(model_files.fetch(model_files.RECOGNISER)), voice)


async def warm_up(engines: Engines) -> None:
    """A model's first run is slow, and should not fall on a caller."""
    quiet = np.zeros(RATE // 2, np.float32)
    await asyncio.gather(
        engines.voice.speak("Ready."), *(engines.recogniser.transcribe(quiet, "") for _ in range(WORKERS))
    )


@dataclass(eq=False)
class _SpokenCall:
    lines: "PhoneLines"
    conversation: Conversation
    turns: TurnTaker

    async def run(self) -> None:
        await self.lines.run(self)


class PhoneLines:
    def __init__(self, receptionist: Receptionist, engines: Engines) -> None:
        self._receptionist, self._engines = receptionist, engines
        self._store, self._clock = receptionist.store, receptionist.clock
        self._live: dict[_SpokenCall, asyncio.Task[object]] = {}
        # These two let the routes answer rightly while the database is down.
        self._admitted: deque[Ticket] = deque(maxlen=REMEMBERED_CALLS)
        self._said_goodbye: deque[str] = deque(maxlen=REMEMBERED_CALLS)

    async def ring(self, call: str, caller_id: str | None) -> Ticket | str:
        number = await self._receptionist.register(call, Channel.PHONE, caller_id)
        if self._is_full():
            await close_unanswered(self._store, self._clock, call, number, Reason.LINES_BUSY)
            return self._receptionist.phrases.say(Line.BUSY)
        return Ticket(call, number)

    async def admit(self, ticket: Ticket) -> bool:
        if ticket in self._admitted or self._is_full():
            return False
        self._admitted.append(ticket)
        try:
            return await self._store.calls.claim_stream(ticket.call, ticket.leg)
        except Exception as error:
            log.warning("Admitting a stream without the database: %s", error)
            return True

    def connect(self, ticket: Ticket, wire: Wire) -> _SpokenCall:
        receptionist = self._receptionist
        turns = TurnTaker(self._engines, wire, receptionist.business, self._clock, receptionist.limits)
        turns.listener = conversation = receptionist.conversation(
            ticket.call, ticket.calling_number, turns.speak
        )
        return _SpokenCall(self, conversation, turns)

    async def run(self, call: _SpokenCall) -> None:
        listening = asyncio.create_task(call.turns.run())
        talking = self._live[call] = asyncio.create_task(self._receptionist.run(call.conversation))
        talking.add_done_callback(lambda _: self._live.pop(call))
        try:
            # Shielded, so that the record is finished even if the server drops this connection's task.
            ended = await asyncio.shield(talking)
            if ended.ended is not Ending.HANGUP:
                self._said_goodbye.append(call.conversation.state.id)
        finally:
            call.turns.hang_up(Reason.LINE_FAILED)
            await asyncio.wait([listening])

    async def stream_ended(self, call: str) -> str | None:
        if call in self._said_goodbye:
            return None
        with suppress(Unavailable):
            stored = await self._store.calls.get(call)
            if stored and stored.ended not in (None, Ending.HANGUP):
                return None
            if stored and stored.ended is None and not await self._store.calls.had_stream(call):
                await close_unanswered(
                    self._store, self._clock, call, stored.calling_number, Reason.LINE_FAILED
                )
        return self._receptionist.phrases.say(Line.WENT_WRONG)

    async def close(self) -> None:
        """Ends the calls in progress, and waits for their records."""
        for call in self._live:
            call.turns.hang_up(Reason.SERVER_STOPPED)
        await finishes_within(
            self._clock, STOP_DEADLINE_S, asyncio.gather(*self._live.values(), return_exceptions=True)
        )

    def _is_full(self) -> bool:
        return len(self._live) >= self._receptionist.limits.max_calls
