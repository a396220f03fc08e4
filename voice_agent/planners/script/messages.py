"""Taking a message: the words, then who it is from."""

from voice_agent.business.wording import Line
from voice_agent.call.events import Ending, Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Finish, GetPerson, Plan
from voice_agent.call.state import CallState, Message, Topic
from voice_agent.call.tooling import Tools
from voice_agent.language.meaning import Answer, Intent, Meaning
from voice_agent.planners.script.contact import ContactDetails

FEW_WORDS = 4


class Messages:
    def __init__(self, state: CallState, tools: Tools, phrases: Phrases, contact: ContactDetails) -> None:
        self._state, self._tools, self._phrases, self._contact = state, tools, phrases, contact

    def offer(self, words: str, why: Line) -> Plan:
        """The words that prompted the offer are kept, in case the caller hangs up instead of answering."""
        self._state.dialogue.message = Message([words] if words else [], optional=True)
        return Plan(self._phrases.ask(Topic.OFFER_MESSAGE, Line.OFFER_MESSAGE), (self._phrases.say(why),))

    def is_declined(self, meaning: Meaning) -> bool:
        """Whether, offered the chance to leave a message, the caller has turned to something else."""
        message, topic = self._state.dialogue.message, self._state.dialogue.question.topic
        if not (message and message.optional and topic in (Topic.MESSAGE, Topic.OFFER_MESSAGE)):
            return False
        offered = topic is Topic.OFFER_MESSAGE
        refuses = meaning.answer is Answer.NO or meaning.declines or meaning.intent is Intent.GOODBYE
        if (refuses and (offered or _is_brief(meaning))) or meaning.intent is Intent.BOOK:
            return True
        moves_on = meaning.intent not in (None, Intent.MESSAGE) or meaning.has_details or meaning.asks
        return offered and meaning.answer is not Answer.YES and moves_on

    def absorb(self, meaning: Meaning) -> bool:
        """True if these words moved the message on."""
        message, topic = self._state.dialogue.message, self._state.dialogue.question.topic
        if message is None:
            return False
        if topic is Topic.MESSAGE and meaning.text and meaning.intent is not Intent.NEVER_MIND:
            message.complete = not (meaning.answer is Answer.YES and _is_brief(meaning))
            message.words += [meaning.text] if message.complete else []
            message.urgent |= meaning.intent is Intent.URGENT
            return True
        if topic is Topic.NAME and (meaning.answer is Answer.NO or meaning.declines):
            message.anonymous = True
            return True
        return topic is Topic.OFFER_MESSAGE and (
            meaning.answer is not None or meaning.intent is Intent.MESSAGE
        )

    async def next_step(self, message: Message) -> Plan | str:
        """The next question, or, once the message is taken, what to say about it."""
        if not message.complete:
            return Plan(self._phrases.ask(Topic.MESSAGE, Line.ASK_MESSAGE))
        # Someone we could not understand is not put through any more questions.
        if not message.last_resort:
            if self._state.dialogue.contact.name is None and not message.anonymous:
                return Plan(self._phrases.ask(Topic.NAME, Line.ASK_MESSAGE_NAME))
            if question := self._contact.ask_for_phone():
                return question
        result = await self._tools.call("save_message")
        if result.is_error:
            return Plan(GetPerson(Reason.INTERNAL_ERROR))
        if message.last_resort:
            return Plan(Finish(Reason.NOT_UNDERSTOOD, Ending.MESSAGE), (result.say,))
        return result.say


def _is_brief(meaning: Meaning) -> bool:
    return len(meaning.text.split()) <= FEW_WORDS
