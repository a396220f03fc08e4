"""Decides the reply to one turn. A planner proposes; consent, outcomes and emergencies are settled here."""

from dataclasses import replace
from typing import assert_never

from voice_agent.business.wording import Line
from voice_agent.call.events import CallerPressed, CallerSaid, CallerTurn, Expects, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import (
    AskAgain,
    CarryOn,
    Finish,
    GetPerson,
    HandToStaff,
    NotUnderstood,
    Plan,
    Propose,
    ProposeAction,
)
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import WORDS_IN_A_REQUEST, CallState, Rung, Setback
from voice_agent.conversation.actions import Actions
from voice_agent.conversation.changes import Changes
from voice_agent.conversation.consent import ReadBack, Verdict
from voice_agent.conversation.escalation import Escalation
from voice_agent.conversation.ladder import Ladder
from voice_agent.conversation.planning import Planning
from voice_agent.conversation.screening import is_a_pause, is_no_caller, screen
from voice_agent.conversation.speaker import Reply, Speaker, Statement
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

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
    Expects.BIRTH_DATE: Line.HINT_BIRTH_DATE,
    Expects.CODE: Line.HINT_CODE,
}
NEEDS_A_PERSON = {
    Intent.HUMAN: Reason.ASKED_FOR_PERSON,
    Intent.RETURNING_CALL: Reason.ASKED_FOR_PERSON,
    Intent.READY: Reason.ASKED_FOR_PERSON,
    Intent.URGENT: Reason.URGENT,
    Intent.EMERGENCY: Reason.EMERGENCY,
}
# What may come in the same breath as the yes, and still deserves an answer after the outcome.
FOLLOW_UPS = {Intent.HOURS, Intent.LOCATION, Intent.PRICE, Intent.GOODBYE}
GUESSED_ENDINGS = (Finish(Reason.CALLER_FINISHED), Finish(Reason.WRONG_NUMBER))


class Responder:
    def __init__(
        self,
        state: CallState,
        phrases: Phrases,
        *,
        planning: Planning,
        speaker: Speaker,
        read_back: ReadBack,
        changes: Changes,
        actions: Actions,
        ladder: Ladder,
        escalation: Escalation,
    ) -> None:
        self._state, self._phrases, self._planning, self._speaker = state, phrases, planning, speaker
        self._read_back, self._changes, self._actions = read_back, changes, actions
        self._ladder, self._escalation = ladder, escalation

    async def opening(self) -> Reply:
        state, say = self._state, self._phrases.say
        if state.transfer:
            return await self.follow(self._escalation.after_no_answer(state.transfer))
        announcements = filter(None, (say(Line.RECORDED) if state.recorded else "", state.notice))
        reply = self.ask_again(say(Line.GREETING))
        return replace(reply, statements=(*reply.statements, *self._speaker.announce(*announcements)))

    async def reply_to(self, turn: CallerTurn, meaning: Meaning) -> Reply | None:
        """None if the caller spoke again before there was anything to say."""
        self._state.latest = meaning
        verdict = self._read_back.judge(turn, meaning)
        dialogue = self._state.dialogue
        dialogue.just_back, dialogue.paused = dialogue.paused, is_a_pause(meaning, dialogue)
        if verdict is Verdict.AGREED:
            return await self.follow(await self._commit(meaning))
        if verdict is Verdict.ASK_AGAIN or meaning.hesitation:
            return await self.follow(Plan(AskAgain()))
        if dialogue.proposal and (meaning.answer is Answer.NO or not dialogue.proposal.slot.fits(meaning)):
            dialogue.proposal = None
        if dialogue.action and meaning.answer is Answer.NO:
            dialogue.action.proposal = None
        elif dialogue.action:
            self._read_back.read_again()  # "Shall I go ahead?" says too little to stand after anything else.
        if dialogue.paused:
            return Reply((), replace(dialogue.question, text=self._phrases.say(Line.TAKE_YOUR_TIME)))
        if meaning.intent is Intent.SLOW_DOWN:
            self._state.slowly = True
            return self._repeat(Statement(self._phrases.say(Line.SLOWING_DOWN)))
        if meaning.intent is Intent.REPEAT and not meaning.has_details and not dialogue.unanswered:
            return self._repeat()
        plan = self._before_any_planner(turn, meaning) or await self._planning.plan(meaning)
        if plan is None:
            return None
        name = self._phrases.say(Line.THIS_IS)
        if meaning.doubts_the_place and name not in plan.say and plan.then != Finish(Reason.WRONG_NUMBER):
            plan = plan if meaning.intent is Intent.EMERGENCY else plan.after(name)
        return await self.follow(self._with_doubts(plan, turn))

    def _before_any_planner(self, turn: CallerTurn, meaning: Meaning) -> Plan | None:
        dialogue, intent = self._state.dialogue, meaning.intent
        dictating = dialogue.question.topic is Topic.MESSAGE and isinstance(turn, CallerSaid)
        describing = dialogue.question.topic is Topic.DESCRIPTION and intent not in (
            Intent.HUMAN,
            Intent.URGENT,
        )
        if intent is not Intent.EMERGENCY and (dictating or describing):
            return None
        if screened := screen(self._state, turn, meaning, self._phrases):
            return screened
        if intent in NEEDS_A_PERSON:
            dialogue.contact.name = meaning.name or dialogue.contact.name
            why = (self._phrases.say(Line.CANNOT_SEE_THAT),) if intent is Intent.READY else ()
            return Plan(GetPerson(NEEDS_A_PERSON[intent]), why)
        return (
            Plan(AskAgain()) if intent is Intent.LOOKUP and self._changes.say_what_stands(meaning) else None
        )

    def ask_again(self, *first: str) -> Reply:
        dialogue = self._state.dialogue
        dialogue.question = self._planning.put(dialogue.question)
        return Reply((*map(Statement, first), *self._read_back.details()), dialogue.question)

    async def follow(self, plan: Plan) -> Reply:
        dialogue, step = self._state.dialogue, plan.then
        stale = dialogue.unanswered or (
            dialogue.question.expects is Expects.READ_BACK and not dialogue.pending
        )
        dialogue.unanswered = False
        if isinstance(step, CarryOn) or (stale and isinstance(step, AskAgain | NotUnderstood)):
            return await self.follow((await self._planning.carry_on()).after(*plan.say))
        if not isinstance(step, NotUnderstood | GetPerson) and self._state.rung not in (
            Rung.MESSAGE,
            Rung.GOODBYE,
        ):
            dialogue.get_past_misses()
            self._ladder.recover_from(Setback.NOT_UNDERSTOOD)
        match step:
            case NotUnderstood(asking):
                return await self._not_understood(plan, asking)
            case AskAgain():
                pass
            case Question():
                dialogue.proposal, dialogue.question = None, step
            case Propose() if self._state.write_unknown:
                return await self.follow(Plan(HandToStaff(Line.DIARY_DOWN)))
            case Propose(slot_id):
                dialogue.question = self._read_back.propose(slot_id)
            case ProposeAction():
                dialogue.question = self._read_back.propose_action()
            case HandToStaff(apology):
                dialogue.proposal = None
                self._speaker.owe(*plan.say)
                return await self.follow(
                    await (self._changes.give_up(apology) if apology else self._changes.pass_on())
                )
            case GetPerson(reason):
                return await self.follow(self._escalation.get_person(reason).after(*plan.say))
            case Finish():
                return Reply(tuple(map(Statement, plan.say)), step)
            case _:
                assert_never(step)
        return self.ask_again(*plan.say)

    def _repeat(self, *first: Statement) -> Reply:
        again = dict.fromkeys(
            (*first, *self._speaker.last_statements, *self._read_back.details(even_if_heard=True))
        )
        return Reply(tuple(again), self._state.dialogue.question)

    async def _commit(self, meaning: Meaning) -> Plan:
        writer = self._actions if self._state.agreed_action else self._changes
        plan, dialogue = await writer.commit(), self._state.dialogue
        if meaning.another and plan.then == CarryOn():
            further = replace(meaning, answer=None, intent=Intent.BOOK)
            if not dialogue.has_task:
                dialogue.question = self._phrases.ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE)
            return await self._planning.script.plan(further)
        follows_up = meaning.intent in FOLLOW_UPS or meaning.question is not None or meaning.aside
        if not follows_up or dialogue.has_task or plan.then != CarryOn():
            return plan
        self._state.latest = meaning.aside or meaning
        dialogue.question = self._phrases.ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE)
        return await self._planning.script.plan(
            meaning.aside or Meaning(meaning.text, intent=meaning.intent, question=meaning.question)
        )

    def _with_doubts(self, plan: Plan, turn: CallerTurn) -> Plan:
        if isinstance(turn, CallerSaid) and not turn.sure and plan.then in GUESSED_ENDINGS:
            return Plan(NotUnderstood())  # Never hang up on a guess.
        wants_keys = (
            isinstance(turn, CallerPressed) and plan.then == NotUnderstood() and self._ladder.has(Rung.KEYPAD)
        )
        if wants_keys and self._ladder.suffer(Setback.PRESSED_KEYS):
            return Plan(AskAgain(), (self._phrases.say(Line.KEYPAD),))
        return plan

    async def _not_understood(self, plan: Plan, asking: Question | None) -> Reply:
        state, dialogue, say = self._state, self._state.dialogue, self._phrases.say
        dialogue.misses.append(state.latest.text)
        if len(state.latest.text.split()) >= WORDS_IN_A_REQUEST:
            self._read_back.read_again()  # What we missed may have been a correction.
        if is_no_caller(state):
            return await self.follow(Plan(Finish(Reason.NOT_A_CALLER)))
        # Someone who has had what they rang for needs a goodbye, not the keypad.
        if not state.is_served and self._ladder.suffer(Setback.NOT_UNDERSTOOD):
            if state.rung is Rung.KEYPAD:
                return self.ask_again(say(Line.KEYPAD))
            lower = (
                Plan(GetPerson(Reason.NOT_UNDERSTOOD))
                if state.rung is Rung.PERSON
                else self._escalation.last_resort()
            )
            return await self.follow(lower)
        if state.rung is Rung.KEYPAD:
            return self.ask_again(say(Line.NOT_CAUGHT if state.latest.text else Line.NO_SUCH_KEY))
        if asking:
            if asking.topic is Topic.MODELS_OWN:
                dialogue.question = asking
            return replace(self.ask_again(), then=asking)
        if len(dialogue.misses) % 2:
            return self.ask_again(*(plan.say or (say(Line.NOT_CAUGHT),)))
        hint = replace(dialogue.question, text=say(HINTS[dialogue.question.expects]))
        return replace(self.ask_again(say(Line.NOT_CAUGHT_AGAIN)), then=hint)
