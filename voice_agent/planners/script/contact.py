"""Finding out who is calling, and where staff can reach them."""

from voice_agent.business.wording import Line
from voice_agent.call.phone_numbers import as_dialled, dictated_number
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Plan
from voice_agent.call.state import CallState, Topic
from voice_agent.language.meaning import Answer, Detail, Meaning
from voice_agent.language.spoken import say_digits

MOST_PHONE_ATTEMPTS = 3


class ContactDetails:
    def __init__(self, state: CallState, phrases: Phrases) -> None:
        self._state, self._phrases, self._country = state, phrases, phrases.business.country

    def absorb(self, meaning: Meaning) -> bool:
        """Takes in any name or number. True if there was one, or a refusal to give one."""
        contact = self._state.dialogue.contact
        # "Yes, it's Ines" must not cost us the surname.
        if meaning.name and not (meaning.answer is Answer.YES and meaning.name in (contact.name or "")):
            contact.name = meaning.name
        return self._absorb_phone(meaning) or meaning.name is not None

    def _absorb_phone(self, meaning: Meaning) -> bool:
        contact, topic = self._state.dialogue.contact, self._state.dialogue.question.topic
        refuses = meaning.declines or meaning.answer is Answer.NO
        if meaning.digits:
            contact.unconfirmed_phone = dictated_number(meaning.digits, self._country)
            contact.phone_attempts += 1
            contact.wants_phone = True
        elif topic is Topic.PHONE and refuses:
            contact.phone_attempts = MOST_PHONE_ATTEMPTS
        elif topic is Topic.PHONE_CORRECT and (refuses or meaning.answer):
            if not refuses:
                contact.phone, contact.wants_phone = contact.unconfirmed_phone, False
            contact.unconfirmed_phone = None
        elif meaning.disputed is Detail.PHONE:
            contact.phone, contact.phone_attempts, contact.wants_phone = None, 0, True
        else:
            return False
        return True

    def ask_for_phone(self) -> Plan | None:
        """None once we have a number, or have to do without."""
        contact, ask = self._state.dialogue.contact, self._phrases.ask
        if contact.unconfirmed_phone:
            number = say_digits(as_dialled(contact.unconfirmed_phone, self._country))
            return Plan(ask(Topic.PHONE_CORRECT, Line.ASK_PHONE_CORRECT, number=number))
        if contact.phone_attempts >= MOST_PHONE_ATTEMPTS or (self._state.phone and not contact.wants_phone):
            return None
        return Plan(ask(Topic.PHONE, Line.ASK_PHONE_AGAIN if contact.phone_attempts else Line.ASK_PHONE))

    def going_without(self) -> tuple[str, ...]:
        """What to say on moving on from asking for a number."""
        asked = self._state.dialogue.question.topic in (Topic.PHONE, Topic.PHONE_CORRECT)
        return (self._phrases.say(Line.NO_NUMBER),) if asked and not self._state.phone else ()
