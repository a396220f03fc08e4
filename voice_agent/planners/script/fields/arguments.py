"""What one of the business's outside tools needs from the caller."""

import re

from rapidfuzz import fuzz, process, utils

from voice_agent.business.fields import AnswerType
from voice_agent.business.model import IntakeQuestion
from voice_agent.business.outside_tools import Asked, OutsideTool, Supplied
from voice_agent.business.wording import Line
from voice_agent.call.actions import Action
from voice_agent.call.plans import CarryOn, Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.wants import Dictated
from voice_agent.planners.script.fields.answers import Intake
from voice_agent.planners.script.fields.field import Settling
from voice_agent.understanding.en.meaning import Meaning
from voice_agent.understanding.en.spoken import say_list

TYPES = {Asked.CODE: AnswerType.CODE, Asked.YES_NO: AnswerType.YES_NO}
OPTION_LIKENESS = 88
_WRONG = re.compile(r"\b(?:wrong|incorrect|mistake|misheard|not right)\b", re.IGNORECASE)
_REJECTED = re.compile(r"\b(?:not|instead of|rather than) (?:the |an? )?[\w-]+", re.IGNORECASE)


class ToolArguments(Intake):
    @property
    def action(self) -> Action:
        assert self.dialogue.action, "this field belongs to tasks that have an action"
        return self.dialogue.action

    @property
    def tool(self) -> OutsideTool:
        return self.business.tool(self.action.tool)

    @property
    def answers(self) -> dict[str, Dictated]:
        return self.action.answers

    def questions(self) -> list[IntakeQuestion]:
        return [
            IntakeQuestion.model_construct(
                name=name, ask=each.ask, type=TYPES.get(each.type, AnswerType.TEXT)
            )
            for name, each in self.tool.arguments.items()
            if each.ask
        ]

    @property
    def is_choosing(self) -> bool:
        argument = self.tool.arguments.get(self.dialogue.question.about or "")
        return bool(argument and argument.one_of)

    def asked(self, question: Question) -> bool:
        return question.topic is Topic.NAME or super().asked(question)

    def claim(self, meaning: Meaning) -> bool:
        if self.topic is Topic.NAME:
            self.dialogue.contact.name = meaning.name
            return meaning.name is not None
        if self.is_choosing and meaning.text and not self._options_in(meaning):
            self.action.words.append(meaning.text)
        return (
            self.take_from(meaning)
            if self.is_choosing and self._options_in(meaning)
            else super().claim(meaning)
        )

    def take(self, meaning: Meaning) -> bool:
        return bool(meaning.tool) and self.take_from(meaning)

    def take_from(self, meaning: Meaning) -> bool:
        """Whatever the words hold unasked, as "where is order 4471?" does."""
        codes = [question for question in self.questions() if question.type is AnswerType.CODE]
        # With two, we could not tell which was meant.
        code = meaning.code or meaning.digits if len(codes) == 1 else None
        if code:
            self._keep(codes[0], code)
        options = self._options_in(meaning)
        self.answers.update({name: Dictated(option) for name, option in options.items()})
        return bool(code or options)

    def is_disputed_by(self, meaning: Meaning) -> bool:
        """As in "that's the wrong number"."""
        return bool(self.questions() and (meaning.disputed or meaning.code or _WRONG.search(meaning.text)))

    def refused(self) -> Plan | None:
        self.dialogue.action = None
        return Plan(CarryOn(), (self.phrases.say(Line.DROPPED),))

    async def settle(self) -> Settling:
        if step := await super().settle():
            return step
        needs_a_name = any(each.fill is Supplied.CALLER_NAME for each in self.tool.arguments.values())
        return (
            self.ask(Topic.NAME, Line.ASK_CALLERS_NAME)
            if needs_a_name and not self.dialogue.contact.name
            else None
        )

    def _keep(self, question: IntakeQuestion, value: str) -> None:
        answer, options = self._answer(question), self.tool.arguments[question.name].one_of
        answer.hear(_only_option(value, options) if options else value)
        # A write is read back whole, so its code need not be read back twice.
        if question.type is not AnswerType.CODE or self.tool.does == "write":
            answer.confirm(right=True)

    def _options_in(self, meaning: Meaning) -> dict[str, str]:
        found = {name: _only_option(meaning.text, each.one_of) for name, each in self.tool.arguments.items()}
        return {name: option for name, option in found.items() if option}

    def _lead_in(self, answer: Dictated) -> tuple[str, ...]:
        name = next(name for name, each in self.answers.items() if each is answer)
        argument = self.tool.arguments[name]
        if answer.attempts and any(
            each.lower() not in (argument.ask or "").lower() for each in argument.one_of
        ):
            return (self.phrases.say(Line.THE_CHOICES, choices=say_list(argument.one_of)),)
        return super()._lead_in(answer)

    def _known(self, question: IntakeQuestion) -> None:
        return None

    def _going_without(self) -> None:
        return None


def _only_option(said: str, options: tuple[str, ...]) -> str | None:
    words = utils.default_process(_REJECTED.sub("", said)).split()
    stretches = [" ".join(words[start : start + n]) for n in (1, 2, 3, 4) for start in range(len(words))]
    named = [
        option
        for option in options
        if process.extractOne(
            utils.default_process(option), stretches, scorer=fuzz.ratio, score_cutoff=OPTION_LIKENESS
        )
    ]
    # "Extra large" names "large" too.
    named = [
        each for each in named if not any(each != other and each.lower() in other.lower() for other in named)
    ]
    return named[0] if len(named) == 1 else None
