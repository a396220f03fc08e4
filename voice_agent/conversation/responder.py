"""Decides the reply to one turn. The planner proposes; consent, outcomes and repairs are settled here."""

from dataclasses import dataclass, replace
from typing import assert_never

from voice_agent.business.wording import Line
from voice_agent.call.events import CallerSaid, CallerTurn, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import AskAgain, Finish, HandToStaff, NotUnderstood, Plan, Planner, ProposeBooking
from voice_agent.call.state import CallState, Message, Question, Topic
from voice_agent.conversation.changes import Changes
from voice_agent.conversation.consent import ReadBack, Verdict
from voice_agent.conversation.speaker import Speaker, Statement
from voice_agent.language.meaning import Answer, Expects, Intent, Meaning

HINTS = {
    Expects.REQUEST: Line.HINT_REQUEST,
    Expects.SERVICE: Line.HINT_SERVICE,
    Expects.WHEN: Line.HINT_WHEN,
    Expects.NAME: Line.HINT_NAME,
    Expects.SPELLING: Line.HINT_NAME,
    Expects.PHONE: Line.HINT_PHONE,
    Expects.MESSAGE: Line.HINT_MESSAGE,
    Expects.CHOICE: Line.HINT_CHOICE,
    Expects.READ_BACK: Line.HINT_READ_BACK,
    Expects.YES_NO: Line.HINT_YES_NO,
}
# What may come in the same breath as the yes, and still deserves an answer after the outcome.
FOLLOW_UPS = {Intent.HOURS, Intent.LOCATION, Intent.PRICE, Intent.GOODBYE}


@dataclass(frozen=True)
class Reply:
    statements: tuple[Statement, ...]
    then: Question | Finish


class Responder:
    def __init__(
        self,
        state: CallState,
        planner: Planner,
        phrases: Phrases,
        speaker: Speaker,
        read_back: ReadBack,
        changes: Changes,
    ) -> None:
        self._state, self._planner, self._phrases = state, planner, phrases
        self._speaker, self._read_back, self._changes = speaker, read_back, changes

    async def reply_to(self, turn: CallerTurn, meaning: Meaning) -> Reply:
        verdict = self._read_back.judge(turn, meaning)
        dialogue = self._state.dialogue
        dialogue.paused = meaning.intent is Intent.WAIT and not meaning.has_details
        if verdict is Verdict.AGREED:
            return await self._follow(await self._commit(meaning), meaning)
        if verdict is Verdict.ASK_AGAIN or meaning.hesitation:
            return self.ask_again()
        if dialogue.proposal and (meaning.answer is Answer.NO or not dialogue.proposal.slot.fits(meaning)):
            dialogue.proposal = None
        if meaning.intent is Intent.EMERGENCY:
            dialogue.message = Message([meaning.text])
            return Reply((Statement(self._phrases.say(Line.EMERGENCY)),), Finish(Reason.EMERGENCY))
        if dialogue.paused:
            return Reply((), replace(dialogue.question, text=self._phrases.say(Line.TAKE_YOUR_TIME)))
        if meaning.intent is Intent.REPEAT and not meaning.has_details:
            return self._repeat()
        return await self._follow(await self._plan(turn, meaning), meaning)

    def ask_again(self, *first: str) -> Reply:
        return Reply((*map(Statement, first), *self._read_back.details()), self._state.dialogue.question)

    def _repeat(self) -> Reply:
        again = dict.fromkeys((*self._speaker.last_statements, *self._read_back.details(even_if_heard=True)))
        return Reply(tuple(again), self._state.dialogue.question)

    async def _commit(self, meaning: Meaning) -> Plan:
        await self._changes.commit()
        plan = await self._planner.carry_on()
        settled = isinstance(plan.then, Question) and plan.then.topic is Topic.ANYTHING_ELSE
        if (
            isinstance(plan.then, Question)
            and settled
            and (meaning.intent in FOLLOW_UPS or meaning.question is not None)
        ):
            self._state.dialogue.question = plan.then
            return await self._planner.plan(
                Meaning(meaning.text, intent=meaning.intent, question=meaning.question)
            )
        return plan

    async def _plan(self, turn: CallerTurn, meaning: Meaning) -> Plan:
        if (
            meaning.intent is Intent.LOOKUP
            and self._asks_about_this_call(meaning)
            and self._changes.say_what_stands()
        ):
            return Plan(AskAgain())
        plan = await self._planner.plan(meaning)
        doubted = isinstance(turn, CallerSaid) and not turn.sure
        if doubted and plan.then == Finish(Reason.CALLER_FINISHED):
            return Plan(NotUnderstood())  # Never hang up on a guess.
        return plan

    def _asks_about_this_call(self, meaning: Meaning) -> bool:
        dialogue = self._state.dialogue
        return dialogue.question.topic is not Topic.MESSAGE and not (dialogue.wish and meaning.has_details)

    async def _follow(self, plan: Plan, meaning: Meaning) -> Reply:
        dialogue, step = self._state.dialogue, plan.then
        read_back_voided = dialogue.question.topic is Topic.READ_BACK and dialogue.proposal is None
        if isinstance(step, AskAgain | NotUnderstood) and read_back_voided:
            step = (plan := (await self._planner.carry_on()).after(*plan.say)).then
        if not isinstance(step, NotUnderstood):
            dialogue.misses.clear()
        said = tuple(map(Statement, plan.say))
        match step:
            case NotUnderstood():
                return self._not_understood(plan, meaning)
            case AskAgain():
                return self.ask_again(*plan.say)
            case ProposeBooking() if self._state.write_unknown:
                return await self._follow(Plan(HandToStaff(Line.DIARY_DOWN)), meaning)
            case ProposeBooking(slot_id):
                dialogue.question = self._read_back.propose(slot_id)
                return self.ask_again(*plan.say)
            case HandToStaff(apology):
                dialogue.proposal = None
                await self._changes.give_up(apology)
                return await self._follow(await self._planner.carry_on(), meaning)
            case Question():
                dialogue.proposal, dialogue.question = None, step
                return Reply(said, step)
            case Finish():
                return Reply(said, step)
            case _:
                assert_never(step)

    def _not_understood(self, plan: Plan, meaning: Meaning) -> Reply:
        """Asks again, then asks more simply, then settles for a message, then gives up."""
        dialogue, say = self._state.dialogue, self._phrases.say
        dialogue.misses.append(meaning.text)
        match len(dialogue.misses):
            case 1:
                return self.ask_again(*(plan.say or (say(Line.NOT_CAUGHT),)))
            case 2:
                hint = replace(dialogue.question, text=say(HINTS[dialogue.question.expects]))
                return replace(self.ask_again(say(Line.NOT_CAUGHT_AGAIN)), then=hint)
            case 3 if dialogue.message is None:
                dialogue.proposal, dialogue.message = None, Message(last_resort=True)
                dialogue.question = self._phrases.ask(Topic.MESSAGE, Line.ASK_MESSAGE)
                return self.ask_again(say(Line.CANNOT_UNDERSTAND))
            case _:
                return Reply((Statement(say(Line.PLEASE_CALL_AGAIN)),), Finish(Reason.NOT_UNDERSTOOD))
