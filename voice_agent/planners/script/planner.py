"""Routes each turn to the task that it belongs to."""

from voice_agent.business.wording import Line
from voice_agent.call.events import Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import AskAgain, Finish, NotUnderstood, Plan
from voice_agent.call.state import OPEN_TOPICS, CallState, Dialogue, Message, Topic
from voice_agent.call.tooling import Tools
from voice_agent.knowledge.facts import Facts
from voice_agent.language.meaning import Answer, Intent, Meaning
from voice_agent.planners.script import wishes
from voice_agent.planners.script.booking import Booking
from voice_agent.planners.script.contact import ContactDetails
from voice_agent.planners.script.messages import Messages
from voice_agent.tools.look_up import pass_lookup_to_staff

MOST_WORDS_IN_A_BARE_ANSWER = 6
ASKS_FOR_INFORMATION = (Intent.HOURS, Intent.LOCATION, Intent.PRICE)


class Script:
    def __init__(self, state: CallState, tools: Tools, phrases: Phrases) -> None:
        self._state, self._tools, self._phrases = state, tools, phrases
        self._contact = ContactDetails(state, phrases)
        self.booking = Booking(state, tools, phrases, self._contact)
        self._messages = Messages(state, tools, phrases, self._contact)
        self._facts = Facts(phrases)

    @property
    def _dialogue(self) -> Dialogue:
        return self._state.dialogue

    async def plan(self, meaning: Meaning) -> Plan:
        asked = self._dialogue.question
        plan = await self._route(meaning)
        # They gave us something other than what we asked for, and should know that it was heard.
        if plan == Plan(asked) and meaning.has_details and not asked.slots:
            return plan.after(self._phrases.say(Line.NOTED))
        return plan

    async def _route(self, meaning: Meaning) -> Plan:
        gave_contact = self._contact.absorb(meaning)
        for route in (self._as_a_message, self._as_a_question, self._as_an_errand, self._as_a_booking):
            if plan := await route(meaning):
                return plan
        if gave_contact:
            return (
                await self.carry_on()
                if self._dialogue.has_task
                else self._ask(Topic.REQUEST, Line.ASK_REQUEST)
            )
        return self._as_small_talk(meaning)

    async def carry_on(self) -> Plan:
        if message := self._dialogue.message:
            step = await self._messages.next_step(message)
            return step if isinstance(step, Plan) else (await self.carry_on()).after(step)
        if self._dialogue.looking_up:
            return await self._look_up()
        if self._dialogue.wish:
            return await self.booking.next_step()
        return self._ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE)

    def absorb(self, meaning: Meaning) -> None:
        """Takes in the details without answering, so that they are kept whatever a model makes of them."""
        self._contact.absorb(meaning)
        only_asks = meaning.question is not None or meaning.intent in (*ASKS_FOR_INFORMATION, Intent.LOOKUP)
        books_too = (
            bool(meaning.services and (meaning.days or meaning.times)) and meaning.intent is not Intent.LOOKUP
        )
        wants = self._dialogue.wish or wishes.opens_a_booking(meaning)
        if wants and (books_too or not only_asks):
            wishes.absorb(self.booking.begin(), meaning, self._dialogue.question)

    async def _as_a_message(self, meaning: Meaning) -> Plan | None:
        if self._messages.is_declined(meaning):
            self._dialogue.message = None
            self._dialogue.question = self._phrases.ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE)
            return None if meaning.intent or meaning.has_details or meaning.asks else await self.carry_on()
        return await self.carry_on() if self._messages.absorb(meaning) else None

    async def _as_a_question(self, meaning: Meaning) -> Plan | None:
        answer = self._facts.answer(meaning, self._state.service_in_mind)
        if answer is None:
            return self._do_not_know(meaning) if meaning.intent in ASKS_FOR_INFORMATION else None
        # A day in "are you open on Saturday?" is no wish, but one that comes with a service is.
        if (
            meaning.services
            and (meaning.days or meaning.times)
            and (plan := await self.booking.take(meaning))
        ):
            return plan.after(answer)
        return (await self._resume(meaning)).after(answer)

    async def _as_an_errand(self, meaning: Meaning) -> Plan | None:
        """What the script cannot do itself goes to staff."""
        dialogue = self._dialogue
        match meaning.intent:
            case Intent.NEVER_MIND | Intent.CANCEL if self._dialogue.has_task and not meaning.has_details:
                return await self._drop()
            case Intent.CANCEL | Intent.RESCHEDULE if dialogue.wish is None:
                return await self._pass_on_change(meaning.text)
            case Intent.LOOKUP if dialogue.wish is None:
                dialogue.looking_up = True
                return await self.carry_on()
            case Intent.MESSAGE:
                dialogue.message = dialogue.message or Message([meaning.text])
                return await self.carry_on()
        return None

    async def _as_a_booking(self, meaning: Meaning) -> Plan | None:
        dialogue, topic = self._dialogue, self._dialogue.question.topic
        if topic is Topic.SECOND_BOOKING and meaning.answer is Answer.NO:
            return await self._pass_on_change((dialogue.afterthought or meaning).text)
        if topic is Topic.SECOND_BOOKING and (meaning.answer or meaning.services):
            return await self.booking.open(meaning)
        leaving = meaning.intent is Intent.GOODBYE and not meaning.has_details
        about_the_phone = topic in (Topic.PHONE, Topic.PHONE_CORRECT) and not wishes.concerns_a_booking(
            meaning
        )
        if dialogue.message or dialogue.looking_up or leaving or about_the_phone:
            return None
        if dialogue.wish:
            return await self.booking.take(meaning)
        if self._state.appointments and wishes.is_only_a_when(meaning):
            return self.booking.query_afterthought(meaning)
        return await self.booking.open(meaning) if wishes.opens_a_booking(meaning) else None

    def _as_small_talk(self, meaning: Meaning) -> Plan:
        dialogue, topic = self._dialogue, self._dialogue.question.topic
        idle = topic in OPEN_TOPICS and not dialogue.has_task
        # "No, but I left my coat there" is not a goodbye, and must not be lost.
        says_more = meaning.asks or len(meaning.text.split()) > MOST_WORDS_IN_A_BARE_ANSWER
        refuses = meaning.answer is Answer.NO or meaning.declines
        finished = meaning.intent is Intent.NEVER_MIND or (
            refuses and (meaning.intent is Intent.THANKS or not says_more)
        )
        if meaning.intent is Intent.GOODBYE or (finished and (idle or topic is Topic.WHAT_TO_CHANGE)):
            return Plan(Finish(Reason.CALLER_FINISHED))
        if meaning.intent is Intent.THANKS and topic in (Topic.ANYTHING_ELSE, Topic.MODELS_OWN):
            # Thanks may be a farewell or a pause for breath, so only the second one ends the call.
            if dialogue.thanked:
                return Plan(Finish(Reason.CALLER_FINISHED))
            dialogue.thanked = True
            return Plan(AskAgain(), (self._phrases.say(Line.WELCOME),))
        if idle and meaning.answer is Answer.YES and not says_more:
            return self._ask(Topic.REQUEST, Line.ASK_REQUEST)
        if meaning.intent in (Intent.HELLO, Intent.THANKS):
            return Plan(AskAgain())
        if topic is Topic.SERVICE and meaning.text:
            return Plan(NotUnderstood(), (self._facts.services(),))
        return self._do_not_know(meaning) if idle and meaning.asks else Plan(NotUnderstood())

    async def _look_up(self) -> Plan:
        result = await self._tools.call("look_up_appointments")
        return (
            result.data
            if isinstance(result.data, Plan)
            else pass_lookup_to_staff(self._state, self._phrases, Line.CANNOT_LOOK)
        )

    async def _pass_on_change(self, words: str) -> Plan:
        self._state.asked_for_change = True
        self._dialogue.message = Message([words], complete=True)
        return (await self.carry_on()).after(self._phrases.say(Line.CANNOT_CHANGE))

    async def _drop(self) -> Plan:
        dialogue = self._dialogue
        said = [self._phrases.say(Line.DROPPED)]
        if dialogue.message:
            dialogue.message = None
        elif dialogue.looking_up:
            dialogue.looking_up = False
        else:
            dialogue.wish = None
            said.append(self._phrases.say(Line.NOT_BOOKED))
        return (await self.carry_on()).after(*said)

    async def _resume(self, meaning: Meaning) -> Plan:
        """Goes back to where the call was."""
        topic = self._dialogue.question.topic
        if topic is Topic.READ_BACK and meaning.answer is Answer.NO and not meaning.has_details:
            return self._ask(Topic.WHAT_TO_CHANGE, Line.ASK_WHAT_TO_CHANGE)
        return await self.carry_on() if topic in OPEN_TOPICS or meaning.name else Plan(AskAgain())

    def _do_not_know(self, meaning: Meaning) -> Plan:
        if self._dialogue.has_task:
            return Plan(AskAgain(), (self._phrases.say(Line.DO_NOT_KNOW),))
        return self._messages.offer(meaning.text, Line.DO_NOT_KNOW)

    def _ask(self, topic: Topic, line: Line) -> Plan:
        return Plan(self._phrases.ask(topic, line))
