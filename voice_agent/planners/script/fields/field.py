from typing import ClassVar

from voice_agent.business.wording import Line
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import CallState, Dialogue
from voice_agent.call.tooling import Tools
from voice_agent.call.wants import Wish
from voice_agent.understanding.en.meaning import Detail, Meaning

# A question to ask, a remark to make before going on, or nothing.
Settling = Plan | str | None


class Field:
    """Keeps nothing of its own: what it learns goes into the call's state."""

    # What a caller may call wrong, and the questions that it asks.
    details: ClassVar[tuple[Detail, ...]] = ()
    topics: ClassVar[tuple[Topic, ...]] = ()

    def __init__(self, state: CallState, tools: Tools, phrases: Phrases) -> None:
        self.state, self.tools, self.phrases, self.business = state, tools, phrases, phrases.business

    def asked(self, question: Question) -> bool:
        return question.topic in self.topics

    def claim(self, meaning: Meaning) -> bool:
        """Takes words that answer its question, and that no other field should read anything into."""
        return False

    def forget(self, detail: Detail) -> None:
        pass

    def take(self, meaning: Meaning) -> bool:
        """Takes whatever is meant for it, whichever question was asked. True if there was anything."""
        return False

    def query(self, meaning: Meaning) -> Plan | None:
        """Something in these words that has to be cleared up first."""
        return None

    def refused(self) -> Plan | None:
        """The caller has said no to its question."""
        return None

    async def settle(self) -> Settling:
        return None

    @property
    def dialogue(self) -> Dialogue:
        return self.state.dialogue

    @property
    def topic(self) -> Topic:
        return self.dialogue.question.topic

    @property
    def wish(self) -> Wish:
        assert self.dialogue.wish, "this field belongs to tasks that have a wish"
        return self.dialogue.wish

    @property
    def remembers(self) -> bool:
        return self.business.memory.enabled and self.state.calling_number is not None

    def ask(self, topic: Topic, line: Line, **blanks: str) -> Plan:
        return Plan(self.phrases.ask(topic, line, **blanks))
