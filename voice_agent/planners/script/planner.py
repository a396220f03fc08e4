"""Routes each turn to the task that it belongs to."""

from dataclasses import replace

from voice_agent.business.wording import Line
from voice_agent.call.phrases import WHEN_ASKED, Phrases
from voice_agent.call.plans import AskAgain, CarryOn, Plan
from voice_agent.call.questions import OPEN_TOPICS, Topic
from voice_agent.call.state import WORDS_IN_A_REQUEST, CallState, Dialogue
from voice_agent.call.tooling import ToolResult, Tools
from voice_agent.call.wants import Errand, Message, Wish
from voice_agent.knowledge.scope import also_wants_an_errand
from voice_agent.planners.script.answering import Answering
from voice_agent.planners.script.errands import (
    EXISTING,
    Errands,
    is_an_afterthought,
    opens_a_booking,
    says_when,
)
from voice_agent.planners.script.form import Form
from voice_agent.planners.script.small_talk import small_talk
from voice_agent.planners.script.tasks import Tasks
from voice_agent.understanding.en.meaning import ASKS_FOR_INFORMATION, Answer, Intent, Meaning

MOST_WORDS_IN_AN_INTRODUCTION = 6


class Script:
    def __init__(self, state: CallState, tools: Tools, phrases: Phrases, answering: Answering) -> None:
        self._state, self._phrases, self._answering = state, phrases, answering
        self._tasks = Tasks(state, tools, phrases)
        self._form = Form(state, phrases, self._tasks.current, self._tasks.contact)
        self._errands = Errands(state, phrases, self._form)

    @property
    def _dialogue(self) -> Dialogue:
        return self._state.dialogue

    async def plan(self, meaning: Meaning) -> Plan:
        if meaning.aside and meaning.answer is not Answer.YES:
            self.absorb(replace(meaning, aside=None))
            self._dialogue.unanswered, self._state.latest = True, meaning.aside
            meaning = meaning.aside
        asked = self._dialogue.question
        plan = await self._route(meaning)
        # They gave us something other than what we asked for, and should know that it was heard.
        if (
            plan == Plan(asked)
            and meaning.has_details
            and not asked.slots
            and not (meaning.code or meaning.birth_date)
            and not meaning.digits
        ):
            return plan.after(self._phrases.say(Line.NOTED))
        return plan

    async def carry_on(self) -> Plan:
        dialogue = self._dialogue
        remarks = (
            self._errands.take_up_next()
            if dialogue.waiting and not (dialogue.wish or dialogue.message)
            else ()
        )
        return (await self._form.next_step()).after(*remarks)

    def absorb(self, meaning: Meaning) -> None:
        """Takes in the details without answering, so that they are kept whatever a model makes of them."""
        only_asks = meaning.question is not None or meaning.intent in ASKS_FOR_INFORMATION
        if (
            meaning.intent is Intent.LOOKUP
            or self._answering.must_search(meaning)
            or (only_asks and not _books_too(meaning))
        ):
            self._form.note_contact(meaning)
        else:
            self._errands.open(meaning)
            self._form.absorb(meaning)

    def would_search(self, meaning: Meaning) -> bool:
        return self._answering.would_search(meaning)

    def after_search(self, result: ToolResult) -> Plan:
        return self._tasks.free_time.after_search(result) or Plan(CarryOn())

    async def _route(self, meaning: Meaning) -> Plan:
        for route in (
            self._tasks.actions.hear,
            self._as_an_answer,
            self._as_more_of_a_message,
            self._as_a_repair,
            self._as_a_question,
            self._as_a_message,
            self._as_a_task,
        ):
            if plan := await route(meaning):
                return plan
        return small_talk(meaning, self._dialogue, self._phrases) or self._answering.do_not_know(meaning)

    async def _as_an_answer(self, meaning: Meaning) -> Plan | None:
        dialogue = self._dialogue
        if self._tasks.words.is_declined(meaning):
            dialogue.message = None
            dialogue.question = self._phrases.ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE)
            return None if meaning.intent or meaning.has_details or meaning.asks else await self.carry_on()
        if dialogue.wish and dialogue.question.topic is Topic.REQUEST_CORRECT and _only_agrees(meaning):
            dialogue.wish.confirmed = True
            dialogue.waiting += [Wish(follows_on=True, words=(meaning.text,))] if meaning.another else []
        elif not self._form.take_as_answer(meaning):
            return None
        elif dialogue.message:
            self._form.note_contact(replace(meaning, answer=None))
        return await self.carry_on()

    async def _as_more_of_a_message(self, meaning: Meaning) -> Plan | None:
        """Asked whom it is from, they go on with what they have to say."""
        dialogue, message = self._dialogue, self._dialogue.message
        goes_on = (
            meaning.intent in (None, Intent.LATE, Intent.BOOK, *EXISTING)
            and len(meaning.text.split()) >= WORDS_IN_A_REQUEST
        )
        for_us = (
            meaning.name
            or meaning.digits
            or meaning.declines
            or meaning.enquiry
            or meaning.question is not None
        )
        if (
            not (message and message.complete and goes_on)
            or for_us
            or dialogue.question.topic is not Topic.NAME
        ):
            return None
        message.words.append(meaning.text)
        if meaning.intent in (Intent.BOOK, *EXISTING) and not dialogue.wish:
            dialogue.message = None
            self._errands.open(meaning)
            self._form.take_details(replace(meaning, answer=None))
            dialogue.message = message
        return (await self.carry_on()).after(self._phrases.say(Line.NOTED))

    async def _as_a_repair(self, meaning: Meaning) -> Plan | None:
        dialogue, wish = self._dialogue, self._dialogue.wish
        if meaning.intent is Intent.START_AGAIN:
            plan = self._form.start_again()
            dialogue.question = self._phrases.ask(Topic.REQUEST, Line.ASK_REQUEST)
            further = opens_a_booking(meaning) and await self._errands.hear(
                replace(meaning, intent=Intent.BOOK)
            )
            return further.after(*plan.say) if further else plan
        # "Cancel that" withdraws a booking or a message. Anywhere else it means the appointment.
        withdraws = meaning.intent is Intent.NEVER_MIND or (
            meaning.intent is Intent.CANCEL
            and not meaning.further
            and (dialogue.message or (wish and wish.errand is Errand.BOOK))
            and not self._errands.is_about_another(meaning)
        )
        return self._form.drop() if withdraws and dialogue.has_task and not meaning.has_details else None

    async def _as_a_question(self, meaning: Meaning) -> Plan | None:
        answer = await self._answering.answer(meaning)
        unanswerable = (
            meaning.intent in ASKS_FOR_INFORMATION
            or (meaning.enquiry and not _books_too(meaning))
            or (self._answering.must_search(meaning) and not self._dialogue.has_task)
        )
        if answer is None and not unanswerable:
            return None
        wants_more = also_wants_an_errand(meaning)
        errand = meaning if wants_more else replace(meaning, intent=Intent.BOOK)
        if answer and (wants_more or _books_too(meaning)) and (plan := await self._errands.hear(errand)):
            return plan.after(answer)
        self._dialogue.asked_about = meaning.services or self._dialogue.asked_about
        gave_contact = self._form.note_contact(replace(meaning, answer=None, declines=False))
        if answer is None:
            return self._answering.do_not_know(meaning)
        topic = self._dialogue.question.topic
        if topic is Topic.READ_BACK and meaning.answer is Answer.NO and not meaning.has_details:
            return self._form.rejected().after(answer)
        if meaning.intent in (Intent.WHO_IS_THIS, Intent.ARE_YOU_A_BOT) and topic is Topic.REQUEST:
            return Plan(AskAgain(), (answer,))
        return Plan(CarryOn() if topic in OPEN_TOPICS or gave_contact else AskAgain(), (answer,))

    async def _as_a_message(self, meaning: Meaning) -> Plan | None:
        if meaning.intent not in (Intent.MESSAGE, Intent.LATE):
            return None
        late = meaning.intent is Intent.LATE
        message = Message([meaning.text], complete=late, late=late, to=meaning.staff)
        self._dialogue.message = self._dialogue.message or message
        self._form.note_contact(replace(meaning, answer=None))
        return await self.carry_on()

    async def _as_a_task(self, meaning: Meaning) -> Plan | None:
        state, dialogue = self._state, self._dialogue
        if meaning.intent is Intent.GOODBYE and not meaning.has_details:
            return None
        if dialogue.message or dialogue.action:
            return await self._form.hear(meaning)
        if (
            state.done
            and not meaning.further
            and is_an_afterthought(meaning, state)
            and self._only_repeats(meaning)
        ):
            return Plan(AskAgain(), (self._phrases.outcome(state.done[-1], WHEN_ASKED),))
        if plan := await self._errands.hear(meaning):
            return plan
        if dialogue.wish:
            books = meaning.intent is Intent.BOOK and dialogue.question.topic in OPEN_TOPICS
            repeats_the_request = books or (
                meaning.intent and EXISTING.get(meaning.intent) is dialogue.wish.errand
            )
            return await self.carry_on() if repeats_the_request else None
        # A name may come with a request that we have not understood, and that must not be lost.
        only_a_name = (
            self._form.note_contact(meaning)
            and _words_besides_a_name(meaning) <= MOST_WORDS_IN_AN_INTRODUCTION
        )
        return Plan(self._phrases.ask(Topic.REQUEST, Line.ASK_REQUEST)) if only_a_name else None

    def _only_repeats(self, meaning: Meaning) -> bool:
        """As in "Tuesday at ten, then?", just after booking that."""
        amends = meaning.name or meaning.party or meaning.adds or meaning.code or meaning.birth_date
        return not amends and self._state.done[-1].visit.slot.fits(meaning)


def _books_too(meaning: Meaning) -> bool:
    """A day in "are you open on Saturday?" is no wish, but one that comes with a service is."""
    return bool(meaning.services) and says_when(meaning)


def _words_besides_a_name(meaning: Meaning) -> int:
    return 0 if meaning.digits else len(meaning.text.split()) - len((meaning.name or "").split())


def _only_agrees(meaning: Meaning) -> bool:
    return meaning.answer is Answer.YES and not (
        meaning.has_details or meaning.disputed or meaning.unfinished
    )
