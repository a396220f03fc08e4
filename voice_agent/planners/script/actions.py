"""Which turns belong to an outside tool, and what becomes of the request."""

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.actions import Action, describe
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Plan, ProposeAction
from voice_agent.call.questions import Topic
from voice_agent.call.state import CallState
from voice_agent.call.tooling import Tools
from voice_agent.call.wants import Message
from voice_agent.knowledge.scope import ERRANDS
from voice_agent.planners.script.fields.arguments import ToolArguments
from voice_agent.tools.outside import gate_name, to_send
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

MOST_WORDS_IN_A_BARE_NO = 4


class Actions:
    def __init__(self, state: CallState, tools: Tools, phrases: Phrases) -> None:
        self._state, self._tools, self._phrases = state, tools, phrases
        self.arguments = ToolArguments(state, tools, phrases)

    async def hear(self, meaning: Meaning) -> Plan | None:
        """None leaves the words to the other routes, which may ask for an argument or answer a question."""
        dialogue = self._state.dialogue
        last, dialogue.last_action = dialogue.last_action, None
        if dialogue.message and dialogue.question.topic is not Topic.OFFER_MESSAGE:
            return None
        is_an_answer = dialogue.action and dialogue.action.tool == meaning.tool
        if meaning.tool and not is_an_answer:
            return self._begin(meaning.tool, meaning)
        if dialogue.action:
            return self._in_the_middle(dialogue.action, meaning)
        return self._afterthought(last, meaning) if last and not dialogue.has_task else None

    async def conclude(self) -> Plan:
        """Once every argument has been asked for."""
        state, dialogue = self._state, self._state.dialogue
        action, tool = self.arguments.action, self.arguments.tool
        if (sent := to_send(tool, state, action.given, None)) is None:
            return self._for_staff(action, notes.unfinished_action(action))
        if tool.does == "write":
            if (told := state.acted.get(describe(tool, action.given))) is None:
                return Plan(ProposeAction())
            dialogue.action = None
            return Plan(CarryOn(), (self._phrases.say(Line.ACTION_REPEATED), told))
        result = await self._tools.call(gate_name(tool), sent=sent)
        if result.is_error:
            return self._for_staff(action, f"{notes.unfinished_action(action)} {result.say}")
        dialogue.action, dialogue.last_action = None, action
        return Plan(CarryOn(), (result.say,))

    def _begin(self, tool: str, meaning: Meaning) -> Plan:
        dialogue = self._state.dialogue
        dialogue.action, dialogue.message, dialogue.proposal = Action(tool, [meaning.text]), None, None
        dialogue.contact.name = dialogue.contact.name or meaning.name
        self.arguments.take_from(meaning)
        return Plan(CarryOn())

    def _in_the_middle(self, action: Action, meaning: Meaning) -> Plan | None:
        dialogue, topic = self._state.dialogue, self._state.dialogue.question.topic
        about_the_diary = meaning.mentions_appointment or (meaning.services and meaning.intent is Intent.BOOK)
        describing = topic is Topic.DESCRIPTION and not self.arguments.is_choosing
        wants_the_diary = meaning.intent in (*ERRANDS, Intent.MESSAGE) and meaning.intent is not Intent.CANCEL
        if (about_the_diary and meaning.intent in ERRANDS and (meaning.days or not describing)) or (
            wants_the_diary and not (describing or meaning.code or meaning.corrects)
        ):
            dialogue.action = None
            dialogue.question = self._phrases.ask(Topic.REQUEST, Line.ASK_REQUEST)
            return None
        if topic is not Topic.ACTION or meaning.intent is Intent.GOODBYE:
            return None
        if self.arguments.take_from(meaning):
            return Plan(CarryOn())
        is_brief = len(meaning.text.split()) <= MOST_WORDS_IN_A_BARE_NO
        says_nothing_of_it = meaning.answer is None and (is_brief or meaning.asks or meaning.intent)
        if says_nothing_of_it or (meaning.asks and not is_brief):
            return None
        if self.arguments.is_disputed_by(meaning):
            action.answers = {}
            return Plan(CarryOn())
        if meaning.intent in (Intent.NEVER_MIND, Intent.CANCEL) or (meaning.answer is Answer.NO and is_brief):
            dialogue.action = None
            return Plan(CarryOn(), (self._phrases.say(Line.DROPPED),))
        # "Yes, but not until next month" wants something, and not what the tool does.
        action.words.append(meaning.text)
        return self._for_staff(action, notes.unfinished_action(action), Line.NOT_AS_ASKED)

    def _afterthought(self, last: Action, meaning: Meaning) -> Plan | None:
        tool = self._phrases.business.tool(last.tool)
        if meaning.mentions_appointment or meaning.services or meaning.days or meaning.times:
            return None
        if tool.does == "write" and (
            meaning.corrects or meaning.intent in (Intent.CANCEL, Intent.RESCHEDULE)
        ):
            last.words.append(meaning.text)
            done = f"They had just agreed that we {describe(tool, last.given)}, and that has not been undone."
            return self._for_staff(last, done, Line.CANNOT_UNDO)
        return self._begin(last.tool, meaning) if meaning.another else None

    def _for_staff(self, action: Action, background: str, apology: Line = Line.CANNOT_FIND_OUT) -> Plan:
        dialogue = self._state.dialogue
        dialogue.action, dialogue.message = None, Message(action.words, complete=True, background=background)
        return Plan(CarryOn(), (self._phrases.say(apology),))
