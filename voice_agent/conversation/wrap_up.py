"""Ends a call that is going nowhere or running out: two attempts, and then the fixed goodbye."""

from dataclasses import replace
from datetime import timedelta

from voice_agent.business.wording import Line
from voice_agent.call.clock import Clock
from voice_agent.call.events import Reason
from voice_agent.call.limits import Limits
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Finish
from voice_agent.call.record import Record, WrappingUp
from voice_agent.call.state import CallState
from voice_agent.conversation.speaker import Reply, Statement

ATTEMPTS = (Line.WRAP_UP, Line.LAST_WRAP_UP)
# Turns in a row with nothing new. Someone in mid-task gets more room than someone with nothing to ask.
STALLS_WHEN_IDLE, STALLS_IN_A_TASK = 2, 5
LAST_SHARE_OF_THE_TIME = 0.1


class WrapUp:
    def __init__(
        self, state: CallState, phrases: Phrases, record: Record, clock: Clock, limits: Limits
    ) -> None:
        self._state, self._phrases, self._record, self._clock, self._limits = (
            state,
            phrases,
            record,
            clock,
            limits,
        )
        self._seen: set[str] = set()
        self._attempts = 0

    @property
    def seconds_left(self) -> float:
        ends = self._state.began + timedelta(minutes=self._limits.max_call_minutes)
        return (ends - self._clock.now()).total_seconds()

    def review(self, reply: Reply) -> Reply:
        """The reply, with a warning or a goodbye if one is due."""
        if isinstance(reply.then, Finish):
            return reply
        self._count_stalls(reply)
        reason = self._reason_to_end()
        self._attempts = self._attempts + 1 if reason else 0
        if reason is None:
            return reply
        if self._attempts > len(ATTEMPTS):
            return self.goodbye(reason)
        self._record.add(WrappingUp(self._attempts, reason))
        return Reply(
            (*reply.statements, Statement(self._phrases.say(ATTEMPTS[self._attempts - 1]))), reply.then
        )

    def goodbye(self, reason: Reason) -> Reply:
        return Reply((Statement(self._phrases.say(Line.OUT_OF_TIME)),), Finish(reason))

    def _count_stalls(self, reply: Reply) -> None:
        state, dialogue = self._state, self._state.dialogue
        if dialogue.misses and not state.is_served:
            return  # The ladder deals with a caller whom we cannot understand.
        told = [] if dialogue.misses else [statement.text for statement in reply.statements]
        position = repr(
            (
                dialogue.wish and replace(dialogue.wish, words=()),
                len(dialogue.waiting),
                dialogue.action and dialogue.action.answers,
                dialogue.contact,
                dialogue.question.topic,
                dialogue.question.page,
                state.consequences,
                told,
            )
        )
        dialogue.stalls = dialogue.stalls + 1 if position in self._seen else 0
        self._seen.add(position)

    def _reason_to_end(self) -> Reason | None:
        dialogue, limits = self._state.dialogue, self._limits
        if self._state.turns >= limits.max_turns - len(ATTEMPTS):
            return Reason.TURN_LIMIT
        if self.seconds_left < limits.max_call_minutes * 60 * LAST_SHARE_OF_THE_TIME:
            return Reason.TIME_LIMIT
        allowed = (
            STALLS_IN_A_TASK if dialogue.wish or dialogue.action or dialogue.paused else STALLS_WHEN_IDLE
        )
        return Reason.GOING_NOWHERE if dialogue.stalls >= allowed else None
