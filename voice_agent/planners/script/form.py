"""Runs any task: hears details in any order, lets the caller repair them, and asks for what is missing."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from voice_agent.business.wording import Line
from voice_agent.call.events import DICTATED, Expects
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Plan
from voice_agent.call.questions import Topic
from voice_agent.call.state import WORDS_IN_A_REQUEST, CallState
from voice_agent.call.wants import Contact, Errand
from voice_agent.planners.script.fields.field import Field
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

MOST_QUOTED = 4


@dataclass(frozen=True)
class Task:
    """What has to be settled, in the order to ask for it, and what to do then."""

    fields: tuple[Field, ...]
    conclude: Callable[[], Awaitable[Plan]]


class Form:
    def __init__(
        self, state: CallState, phrases: Phrases, task: Callable[[], Task], always: tuple[Field, ...]
    ) -> None:
        """`task` gives the one that the state calls for. The `always` fields listen whatever that is."""
        self._state, self._phrases, self._task, self._always = state, phrases, task, always

    def absorb(self, meaning: Meaning) -> bool:
        """True if the words gave or took back anything."""
        return self.take_as_answer(meaning) or self.take_details(meaning)

    def take_details(self, meaning: Meaning) -> bool:
        wish = None if self._state.dialogue.action else self._state.dialogue.wish
        describes = (
            self._state.dialogue.question.expects not in DICTATED
            and len(meaning.text.split()) >= WORDS_IN_A_REQUEST
        )
        if wish and describes and len(wish.words) < MOST_QUOTED:
            wish.words = (*wish.words, meaning.text)
        forgot = False
        for field in self._fields:
            if meaning.disputed in field.details:
                field.forget(meaning.disputed)
                forgot = True
        taken = [field.take(meaning) for field in self._fields]
        return forgot or any(taken)

    def note_contact(self, meaning: Meaning) -> bool:
        """For words that are about something else, but may still say who is calling."""
        taken = [field.take(meaning) for field in self._always]
        return any(taken)

    def take_as_answer(self, meaning: Meaning) -> bool:
        """Takes the words if they can only be the answer to what was asked."""
        asker, dictating = self._asker, self._state.dialogue.question.expects is Expects.MESSAGE
        withdraws = meaning.intent in (Intent.NEVER_MIND, Intent.START_AGAIN) and not dictating
        return bool(asker and not withdraws and asker.claim(meaning))

    async def hear(self, meaning: Meaning, *, opening: bool = False) -> Plan | None:
        """The next step after these words, or None if they did nothing for the task."""
        topic, asker = self._state.dialogue.question.topic, self._asker
        heard = self.absorb(meaning)
        if query := next(filter(None, (field.query(meaning) for field in self._fields)), None):
            return query
        if heard or opening or (topic is Topic.WHAT_TO_CHANGE and meaning.answer is Answer.YES):
            return await self.next_step()
        refuses = meaning.answer is Answer.NO or meaning.declines or meaning.other
        wants_another_time = meaning.intent is Intent.RESCHEDULE and self._state.dialogue.question.slots
        if not (refuses or wants_another_time):
            return None
        if topic in (Topic.READ_BACK, Topic.REQUEST_CORRECT):
            return self.rejected()
        return asker.refused() if asker else None

    async def next_step(self) -> Plan:
        task = self._task()
        remarks: list[str] = []
        for field in task.fields:
            step = await field.settle()
            if isinstance(step, Plan):
                return step.after(*remarks)
            remarks += [step] if step else []
            if self._task() is not task:
                return (await self.next_step()).after(*remarks)
        return (await task.conclude()).after(*remarks)

    def rejected(self) -> Plan:
        """A no to the whole of what was read back."""
        wish = self._state.dialogue.wish
        if wish and wish.errand is Errand.CANCEL:
            return self.drop()
        return Plan(self._phrases.ask(Topic.WHAT_TO_CHANGE, Line.ASK_WHAT_TO_CHANGE))

    def drop(self) -> Plan:
        dialogue, say = self._state.dialogue, self._phrases.say
        if dialogue.message or dialogue.action:
            dialogue.message = dialogue.action = None
            return Plan(CarryOn(), (say(Line.DROPPED),))
        wish, dialogue.wish = dialogue.wish, None
        dialogue.waiting = [each for each in dialogue.waiting if not each.follows_on]
        if wish and wish.visit:
            return Plan(CarryOn(), (say(Line.LEFT_AS_IT_IS),))
        unmade = (say(Line.NOT_BOOKED),) if wish and wish.errand is Errand.BOOK else ()
        return Plan(CarryOn(), (say(Line.DROPPED), *unmade))

    def start_again(self) -> Plan:
        """Forgets all that has not been stored. It may have been the name that went wrong."""
        state, dialogue = self._state, self._state.dialogue
        dialogue.wish, dialogue.message, dialogue.action, dialogue.waiting = None, None, None, []
        if not state.done:
            dialogue.contact = Contact()
        return Plan(
            self._phrases.ask(Topic.REQUEST, Line.ASK_REQUEST), (self._phrases.say(Line.STARTING_AGAIN),)
        )

    @property
    def _fields(self) -> list[Field]:
        return list(dict.fromkeys((*self._task().fields, *self._always)))

    @property
    def _asker(self) -> Field | None:
        question = self._state.dialogue.question
        return next((field for field in self._fields if field.asked(question)), None)
