"""Answers a question from the call's state, the business file or the documents, and records from where."""

from voice_agent.business.wording import Line
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import AskAgain, Plan
from voice_agent.call.questions import Topic
from voice_agent.call.record import Answered, Record, Unanswered
from voice_agent.call.state import CallState
from voice_agent.call.tooling import Retrieved, Tools
from voice_agent.call.wants import Message
from voice_agent.knowledge.enquiries import answer_enquiry
from voice_agent.knowledge.facts import BUSINESS_FILE, Facts
from voice_agent.knowledge.passages import Documents
from voice_agent.knowledge.scope import is_for_documents, is_only_for_documents
from voice_agent.understanding.en.meaning import Meaning


class Answering:
    def __init__(
        self, state: CallState, tools: Tools, phrases: Phrases, record: Record, documents: Documents
    ) -> None:
        self._state, self._tools, self._phrases, self._record = state, tools, phrases, record
        self._documents, self._facts = documents, Facts(phrases)

    def would_search(self, meaning: Meaning) -> bool:
        return not self._documents.is_empty and is_for_documents(meaning, self._phrases.business)

    def must_search(self, meaning: Meaning) -> bool:
        return not self._documents.is_empty and is_only_for_documents(meaning, self._phrases.business)

    async def answer(self, meaning: Meaning) -> str | None:
        if about_the_visit := answer_enquiry(meaning, self._state, self._phrases):
            return about_the_visit
        if self.would_search(meaning):
            match (await self._tools.call("search_documents")).data:
                case Retrieved((best, *_)):
                    self._record.add(Answered(meaning.text, best.source, best.text))
                    return best.text
            if meaning.intent and self.must_search(meaning):
                return None
        if fact := self._facts.answer(meaning, self._state.services_in_mind):
            self._record.add(Answered(meaning.text, BUSINESS_FILE, fact))
        return fact

    def do_not_know(self, meaning: Meaning) -> Plan:
        sorry = (self._phrases.say(Line.DO_NOT_KNOW),)
        self._record.add(Unanswered(meaning.text))
        if self._state.dialogue.has_task:
            return Plan(AskAgain(), sorry)
        # Their words are kept, in case they hang up instead of answering.
        self._state.dialogue.message = Message([meaning.text], optional=True)
        return Plan(self._phrases.ask(Topic.OFFER_MESSAGE, Line.OFFER_MESSAGE), sorry)
