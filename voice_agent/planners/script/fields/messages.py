"""The words of a message."""

from voice_agent.business.wording import Line
from voice_agent.call.events import Reason
from voice_agent.call.plans import GetPerson, Plan
from voice_agent.call.questions import Topic
from voice_agent.call.wants import Message
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.understanding.en.meaning import ASKS_FOR_INFORMATION, Answer, Intent, Meaning

FEW_WORDS = 4


class Words(Field):
    topics = (Topic.MESSAGE, Topic.OFFER_MESSAGE)

    @property
    def message(self) -> Message:
        assert self.dialogue.message, "this field belongs to tasks that have a message"
        return self.dialogue.message

    def is_declined(self, meaning: Meaning) -> bool:
        """Whether, offered the chance to leave a message, the caller has turned to something else."""
        message = self.dialogue.message
        if not (message and message.optional and self.topic in self.topics):
            return False
        offered = self.topic is Topic.OFFER_MESSAGE
        refuses = meaning.answer is Answer.NO or meaning.declines or meaning.intent is Intent.GOODBYE
        if (refuses and (offered or _is_brief(meaning))) or meaning.intent is Intent.BOOK:
            return True
        # They have not asked to leave one, so a question that we can answer is still put to us.
        answerable = meaning.intent in ASKS_FOR_INFORMATION or meaning.question is not None or meaning.enquiry
        if meaning.asks and answerable:
            return True
        moves_on = meaning.intent not in (None, Intent.MESSAGE) or meaning.has_details or meaning.asks
        return offered and meaning.answer is not Answer.YES and moves_on

    def claim(self, meaning: Meaning) -> bool:
        message = self.message
        if self.topic is Topic.OFFER_MESSAGE:
            return meaning.answer is not None or meaning.intent is Intent.MESSAGE
        withdraws = meaning.intent in (Intent.NEVER_MIND, Intent.START_AGAIN)
        if withdraws or not meaning.text:
            return False
        message.complete = not (meaning.answer is Answer.YES and _is_brief(meaning))
        message.words += [meaning.text] if message.complete else []
        message.urgent |= meaning.intent is Intent.URGENT
        return True

    async def settle(self) -> Settling:
        message = self.message
        if message.complete:
            return await self._send_at_once() if message.late and not message.words_sent else None
        if message.to:
            return self.ask(Topic.MESSAGE, Line.ASK_MESSAGE_FOR, staff=message.to)
        return self.ask(Topic.MESSAGE, Line.ASK_MESSAGE)

    async def _send_at_once(self) -> Settling:
        """Staff need this now, so it does not wait for the caller's name."""
        if self.dialogue.contact.name and self.state.phone:
            return None
        result = await self.tools.call("save_message", more_to_come=True)
        return Plan(GetPerson(Reason.INTERNAL_ERROR)) if result.is_error else result.say


def _is_brief(meaning: Meaning) -> bool:
    return len(meaning.text.split()) <= FEW_WORDS
