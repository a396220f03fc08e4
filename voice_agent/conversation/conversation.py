"""One call, from greeting to goodbye. Events go in through `tell`, and speech comes out as `Say`s."""

import asyncio
import logging
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import assert_never

from voice_agent.business.wording import Line
from voice_agent.call.clock import Clock, Ids, finishes_within
from voice_agent.call.events import (
    CallerHeard,
    CallerHungUp,
    CallerMurmured,
    CallerPressed,
    CallerSaid,
    CallerTurn,
    CallerWasSilent,
    Completeness,
    Ending,
    Event,
    Reason,
    Say,
)
from voice_agent.call.limits import Limits
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Finish, Planner
from voice_agent.call.record import CallEnded, CallerSpoke, Fault, KeysPressed, Record, Silence
from voice_agent.call.state import CallState, Dialogue
from voice_agent.call.tooling import Tools
from voice_agent.conversation.appraisal import appraise
from voice_agent.conversation.changes import Changes
from voice_agent.conversation.closing import unfinished_business
from voice_agent.conversation.consent import ReadBack
from voice_agent.conversation.hearing import Hearing
from voice_agent.conversation.responder import Reply, Responder
from voice_agent.conversation.speaker import Speaker, Statement

log = logging.getLogger(__name__)

# With the wait for the end of their turn, the caller hears something within 1.5 s.
HOLD_AFTER_S = 0.45
HOLD_AGAIN_S = 5.0
MOST_HOLDS = 6
GOODBYE_DEADLINE_S = 45.0
SILENCE_PROMPTS = (Line.STILL_THERE, Line.NOTHING_HEARD)


@dataclass(frozen=True)
class _Earlier:
    """The caller's last words and how things stood before them, in case they were only half a sentence."""

    text: str
    dialogue: Dialogue


class Conversation:
    def __init__(
        self,
        state: CallState,
        speak: Callable[[Say], None],
        *,
        planner: Planner,
        tools: Tools,
        hearing: Hearing,
        phrases: Phrases,
        record: Record,
        clock: Clock,
        ids: Ids,
        limits: Limits,
    ) -> None:
        self.state = state
        self._hearing, self._phrases, self._record = hearing, phrases, record
        self._clock, self._limits = clock, limits
        self._speaker = Speaker(speak, record)
        self._changes = Changes(state, tools, phrases, self._speaker, record, clock)
        read_back = ReadBack(state, phrases, self._speaker, record, ids)
        self._responder = Responder(state, planner, phrases, self._speaker, read_back, self._changes)
        self._events: asyncio.Queue[CallerTurn | CallerWasSilent | CallerHungUp] = asyncio.Queue()
        self._nothing_playing = asyncio.Event()
        self._hung_up = False
        self._earlier: _Earlier | None = None
        self._silences = 0

    def tell(self, event: Event) -> None:
        """Records the event at once, even if we are still working on an earlier one."""
        match event:
            case CallerHeard():
                self._speaker.note(event)
            case CallerMurmured(text):
                self._record.add(CallerSpoke(text, aside=True))
            case CallerSaid(text, sure=sure):
                self._record.add(CallerSpoke(text, sure))
            case CallerPressed(keys):
                self._record.add(KeysPressed(keys))
            case CallerWasSilent():
                self._record.add(Silence())
            case CallerHungUp():
                self._hung_up = True
            case _:
                assert_never(event)
        if not isinstance(event, CallerHeard | CallerMurmured):
            self._events.put_nowait(event)
        if self._hung_up or self._speaker.is_done:
            self._nothing_playing.set()

    async def appraise(self, turn: CallerTurn) -> Completeness:
        dialogue, had_asked = self.state.dialogue, self._speaker.had_asked(turn.began)
        meaning = await self._hearing.meaning_of(turn, dialogue)
        joined, before = self._joined(turn)
        if joined is not turn and not (meaning.hesitation or meaning.backchannel):
            turn, dialogue, had_asked = joined, before, True
            meaning = await self._hearing.meaning_of(turn, dialogue)
        return appraise(turn, meaning, dialogue, had_asked=had_asked, country=self._phrases.business.country)

    async def run(self) -> CallEnded:
        """Returns once the goodbye has played and the record is saved. Stop it with a hang-up."""
        try:
            last = await self._converse()
        except Exception as error:
            log.exception("The call %s failed", self.state.id)
            self._record.add(Fault(type(error).__name__))
            last = self._ending(Line.WENT_WRONG, Reason.INTERNAL_ERROR)
        return await self._close(last)

    async def _converse(self) -> Reply:
        deadline = self._clock.monotonic() + self._limits.max_call_minutes * 60
        reply = self._responder.ask_again(self._phrases.say(Line.GREETING))
        while not isinstance(reply.then, Finish):
            self._speaker.ask(reply.statements, reply.then, patient=self.state.dialogue.paused)
            try:
                async with self._clock.timeout(deadline - self._clock.monotonic()):
                    event = await self._events.get()
            except TimeoutError:
                return self._ending(Line.OUT_OF_TIME, Reason.TIME_LIMIT)
            self._changes.catch_up()
            reply = await self._react(event)
        return reply

    async def _react(self, event: CallerTurn | CallerWasSilent | CallerHungUp) -> Reply:
        if isinstance(event, CallerHungUp):
            return Reply((), Finish(event.reason, Ending.HANGUP))
        if isinstance(event, CallerWasSilent):
            return self._prompt()
        self._silences = 0
        self.state.turns += 1
        if self.state.turns > self._limits.max_turns:
            return self._ending(Line.OUT_OF_TIME, Reason.TURN_LIMIT)
        return await self._filling_the_wait(asyncio.create_task(self._answer(event)))

    def _prompt(self) -> Reply:
        self._silences += 1
        self._earlier, self.state.dialogue.paused = None, False
        if self._silences > len(SILENCE_PROMPTS):
            return self._ending(Line.CANNOT_HEAR, Reason.SILENCE)
        return self._responder.ask_again(self._phrases.say(SILENCE_PROMPTS[self._silences - 1]))

    async def _answer(self, turn: CallerTurn) -> Reply:
        turn, self.state.dialogue = self._joined(turn)
        self._earlier = None
        before, consequences = deepcopy(self.state.dialogue), self.state.consequences
        meaning = await self._hearing.meaning_of(turn, self.state.dialogue)
        reply = await self._responder.reply_to(turn, meaning)
        if isinstance(turn, CallerSaid) and turn.text and self.state.consequences == consequences:
            self._earlier = _Earlier(turn.text, before)
        return reply

    def _joined(self, turn: CallerTurn) -> tuple[CallerTurn, Dialogue]:
        """If we answered half a sentence, takes that turn back and puts the halves together."""
        if isinstance(turn, CallerSaid) and turn.continues and self._earlier:
            return replace(turn, text=f"{self._earlier.text.rstrip('.')} {turn.text}"), self._earlier.dialogue
        return turn, self.state.dialogue

    async def _filling_the_wait(self, answering: asyncio.Task[Reply]) -> Reply:
        for holds in range(MOST_HOLDS):
            if await finishes_within(self._clock, HOLD_AGAIN_S if holds else HOLD_AFTER_S, answering):
                return answering.result()
            self._speaker.fill_wait(self._phrases.say(Line.STILL_HOLDING if holds else Line.HOLD))
        answering.cancel()
        raise TimeoutError("no reply was ready within the turn's deadline")

    def _ending(self, line: Line, reason: Reason) -> Reply:
        return Reply((Statement(self._phrases.say(line)),), Finish(reason))

    async def _close(self, last: Reply) -> CallEnded:
        assert isinstance(last.then, Finish)
        ended = CallEnded(last.then.ending, last.then.reason)
        self._changes.catch_up()
        if item := unfinished_business(self.state, ended.reason):
            self._record.add(item)
        if not self._hung_up:
            self._nothing_playing.clear()
            self._speaker.end((*last.statements, *self._parting_words(ended.reason)), ended.ended)
            played = asyncio.create_task(self._nothing_playing.wait())
            await finishes_within(self._clock, GOODBYE_DEADLINE_S, played)
            played.cancel()
        await self._record.save(ended)
        return ended

    def _parting_words(self, reason: Reason) -> list[Statement]:
        if reason is Reason.EMERGENCY:
            return []
        left_open = self.state.dialogue.wish and not self.state.agreed
        lines = (Line.NOT_BOOKED, Line.GOODBYE) if left_open else (Line.GOODBYE,)
        return [Statement(self._phrases.say(line)) for line in lines]
