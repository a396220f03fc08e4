"""One call, from greeting to goodbye. Events go in through `tell`, and speech comes out as `Say`s."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import assert_never

from voice_agent.business.wording import Line
from voice_agent.call.clock import Clock, Ids, finishes_within
from voice_agent.call.events import (
    CallerHeard,
    CallerHungUp,
    CallerIsWaiting,
    CallerMurmured,
    CallerPressed,
    CallerSaid,
    CallerTurn,
    CallerWasSilent,
    Completeness,
    Cue,
    Ending,
    Event,
    Reason,
    Say,
    StaffTookOver,
)
from voice_agent.call.hearing import Hearing
from voice_agent.call.limits import Limits
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Finish, Planners
from voice_agent.call.questions import Question
from voice_agent.call.record import CallEnded, CallerNamed, CallerSpoke, Fault, KeysPressed, Record, Silence
from voice_agent.call.state import CallState, Dialogue
from voice_agent.call.tooling import Tools
from voice_agent.conversation.actions import Actions
from voice_agent.conversation.appraisal import appraise
from voice_agent.conversation.changes import Changes
from voice_agent.conversation.closing import recap, unfinished_business
from voice_agent.conversation.consent import ReadBack
from voice_agent.conversation.escalation import Escalation
from voice_agent.conversation.ladder import Ladder
from voice_agent.conversation.planning import Planning
from voice_agent.conversation.responder import Responder
from voice_agent.conversation.speaker import Reply, Speaker, Statement
from voice_agent.conversation.wrap_up import WrapUp

log = logging.getLogger(__name__)

# Counted from the caller's last sound, so that they hear something within 1.5 s.
HOLD_AFTER_S = 1.15
SOONEST_HOLD_S = 0.25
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
        planners: Planners,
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
        self._clock, self._tools = clock, tools
        self._speaker = speaker = Speaker(state, speak, record)
        ladder = Ladder(state, phrases.business, record)
        self._changes = Changes(state, tools, phrases, speaker, record, clock)
        self._planning = Planning(state, planners, ladder, speaker, record)
        self._escalation = Escalation(state, phrases, ladder, clock)
        self._wrap_up = WrapUp(state, phrases, record, clock, limits)
        self._responder = Responder(
            state,
            phrases,
            planning=self._planning,
            speaker=speaker,
            read_back=ReadBack(state, phrases, speaker, record, ids),
            changes=self._changes,
            actions=Actions(state, tools, phrases, speaker, record, clock),
            ladder=ladder,
            escalation=self._escalation,
        )
        self._events: asyncio.Queue[Cue] = asyncio.Queue()
        self._nothing_playing = asyncio.Event()
        self._hung_up: Reason | None = None
        self._earlier: _Earlier | None = None
        self._silences = 0

    def tell(self, event: Event) -> None:
        """Records the event at once, even if we are still working on an earlier one."""
        match event:
            case CallerHeard():
                self._speaker.note(event)
            case CallerMurmured(text):
                self._record.add(CallerSpoke(text, aside=True))
            case CallerIsWaiting():
                if self._speaker.is_done:
                    self._speaker.fill_wait(self._phrases.say(Line.HOLD))
            case CallerSaid(text, sure=sure):
                self._record.add(CallerSpoke(text, sure, began_ms_ago=event.began_ms_ago))
                self.state.transcript += [(True, text)] if text else []
            case CallerPressed(keys):
                self._record.add(KeysPressed(keys))
            case CallerWasSilent():
                self._record.add(Silence())
            case CallerHungUp(reason):
                self._hung_up = self._hung_up or reason
            case StaffTookOver():
                pass  # Whoever asked has recorded it.
            case _:
                assert_never(event)
        if isinstance(event, Cue):
            self._events.put_nowait(event)
            self._planning.overtaken.set()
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
            plan = self._escalation.get_person(Reason.INTERNAL_ERROR)
            assert isinstance(plan.then, Finish), "after a fault, nothing more is asked"
            last = Reply(tuple(map(Statement, plan.say)), plan.then)
        return await self._close(last)

    async def _converse(self) -> Reply:
        reply: Reply | None = await self._responder.opening()
        while not (reply and isinstance(reply.then, Finish)):
            if reply and isinstance(reply.then, Question):
                self._speaker.ask(reply.statements, reply.then, patient=self.state.dialogue.paused)
            try:
                async with self._clock.timeout(self._wrap_up.seconds_left):
                    event = await self._events.get()
            except TimeoutError:
                return self._wrap_up.goodbye(Reason.TIME_LIMIT)
            if self._events.empty():
                self._planning.overtaken.clear()
            self._changes.catch_up()
            reply = await self._react(event)
        return reply

    async def _react(self, event: Cue) -> Reply | None:
        if isinstance(event, CallerHungUp):
            return Reply((), Finish(event.reason, Ending.HANGUP))
        if isinstance(event, CallerWasSilent):
            return self._prompt()
        if isinstance(event, StaffTookOver):
            return await self._responder.follow(self._escalation.hand_over_to(event.number))
        self._silences = 0
        self.state.turns += 1
        waited_s = event.quiet_s if isinstance(event, CallerSaid) else 0
        reply = await self._filling_the_wait(asyncio.create_task(self._answer(event)), waited_s)
        return reply and self._wrap_up.review(reply)

    def _prompt(self) -> Reply:
        self._silences += 1
        self._earlier, self.state.dialogue.paused = None, False
        if self.state.dialogue.heard_recording and not self.state.engaged:
            return Reply((), Finish(Reason.NOT_A_CALLER))
        if self._silences > len(SILENCE_PROMPTS):
            return Reply((Statement(self._phrases.say(Line.CANNOT_HEAR)),), Finish(Reason.SILENCE))
        return self._responder.ask_again(self._phrases.say(SILENCE_PROMPTS[self._silences - 1]))

    async def _answer(self, turn: CallerTurn) -> Reply | None:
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

    async def _filling_the_wait(self, answering: asyncio.Task[Reply | None], waited_s: float) -> Reply | None:
        first_s = max(HOLD_AFTER_S - waited_s, SOONEST_HOLD_S)
        for holds in range(MOST_HOLDS):
            if await finishes_within(self._clock, HOLD_AGAIN_S if holds else first_s, answering):
                return answering.result()
            if self._speaker.is_done:
                self._speaker.fill_wait(self._phrases.say(Line.STILL_HOLDING if holds else Line.HOLD))
        answering.cancel()
        raise TimeoutError("no reply was ready within the turn's deadline")

    async def _close(self, last: Reply) -> CallEnded:
        assert isinstance(last.then, Finish)
        ended = CallEnded(last.then.ending, last.then.reason)
        self._changes.catch_up()
        if ended.ended is Ending.TRANSFER:
            await self._play_out(last.statements, ended.ended)
            if self._hung_up:
                self.state.transfer, ended = None, CallEnded(Ending.HANGUP, self._hung_up)
                self._leave_for_staff(ended.reason)
        else:
            if ended.reason is Reason.EMERGENCY:
                self._speaker.forgive()  # Nothing comes before the emergency line.
            self._leave_for_staff(ended.reason)
            await self._play_out((*last.statements, *self._parting_words(last)), ended.ended)
        if name := self.state.dialogue.contact.name:
            self._record.add(CallerNamed(name))
        if self._phrases.business.memory.enabled and self.state.calling_number:
            await self._tools.call("remember")
        await self._record.save(ended)
        return ended

    def _leave_for_staff(self, reason: Reason) -> None:
        if item := unfinished_business(self.state, reason):
            self._record.add(item)

    async def _play_out(self, statements: Sequence[Statement], ending: Ending) -> None:
        if self._hung_up:
            return
        self._nothing_playing.clear()
        self._speaker.end(statements, ending)
        with suppress(TimeoutError):
            async with self._clock.timeout(GOODBYE_DEADLINE_S):
                await self._nothing_playing.wait()

    def _parting_words(self, last: Reply) -> list[Statement]:
        if last.then == Finish(Reason.EMERGENCY):
            return []
        # An outcome that is about to be said anyway is its own recap.
        standing = [] if self._speaker.owes else recap(self.state, self._phrases)
        just_heard = [statement.text for statement in self._speaker.last_statements if statement.heard]
        standing = [text for text in standing if text not in just_heard]
        return [Statement(text) for text in (*standing, self._phrases.say(Line.GOODBYE))]
