"""The business's own questions: those that go with a service, and those that show who is calling."""

from datetime import date

from voice_agent.business.fields import AnswerType
from voice_agent.business.model import IntakeQuestion
from voice_agent.business.wording import Line
from voice_agent.call.plans import Plan
from voice_agent.call.questions import REVIEWING, Question, Topic
from voice_agent.call.wants import Dictated, Errand
from voice_agent.diary.people import same_person
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning
from voice_agent.understanding.en.spoken import say_birth_date, say_code

TOPICS = {
    AnswerType.YES_NO: Topic.YES_OR_NO,
    AnswerType.DATE_OF_BIRTH: Topic.BIRTH_DATE,
    AnswerType.CODE: Topic.CODE,
    AnswerType.TEXT: Topic.DESCRIPTION,
}
EASILY_MISHEARD = (AnswerType.DATE_OF_BIRTH, AnswerType.CODE)
MOST_ANSWER_CHARACTERS = 500
FEW_WORDS = 6
# Said while describing a fault, these are still meant for us.
NOT_AN_ANSWER = (Intent.NEVER_MIND, Intent.START_AGAIN, Intent.GOODBYE, Intent.HELLO)


class Intake(Field):
    topics = (*TOPICS.values(), Topic.ANSWER_CORRECT)

    @property
    def answers(self) -> dict[str, Dictated]:
        return self.wish.answers

    def questions(self) -> list[IntakeQuestion]:
        wish = self.wish
        return self.business.questions_for(wish.services) if wish.errand is Errand.BOOK or wish.visit else []

    def asked(self, question: Question) -> bool:
        return any(each.name == question.about for each in self.questions())

    def claim(self, meaning: Meaning) -> bool:
        question = next(each for each in self.questions() if each.name == self.dialogue.question.about)
        answer = self._answer(question)
        if value := _value_in(meaning, question.type):
            self._keep(question, value)
        elif self.topic is Topic.ANSWER_CORRECT and meaning.answer:
            answer.confirm(right=meaning.answer is Answer.YES)
            return not meaning.has_details
        elif meaning.declines or (meaning.answer is Answer.NO and not meaning.has_details):
            answer.give_up()
        elif meaning.text and self.dialogue.misses and not meaning.is_understood:
            # A second miss should not cost them the booking. Staff may make sense of the words.
            answer.give_up()
            answer.value = None if question.type in EASILY_MISHEARD else meaning.text[:MOST_ANSWER_CHARACTERS]
        else:
            return False
        return True

    def take(self, meaning: Meaning) -> bool:
        for question in self.questions():
            if question.type in EASILY_MISHEARD and (value := _value_in(meaning, question.type)):
                self._keep(question, value)
                return True
            if self.topic in REVIEWING and question.name.lower() in meaning.text.lower():
                self.wish.answers[question.name] = Dictated()
                return True
        return self.topic is Topic.ANSWER_CORRECT and meaning.answer is not None

    async def settle(self) -> Settling:
        for question in self.questions():
            answer = self._answer(question)
            if answer.unconfirmed:
                said = (
                    say_birth_date(date.fromisoformat(answer.unconfirmed))
                    if question.type is AnswerType.DATE_OF_BIRTH
                    else say_code(answer.unconfirmed)
                )
                return Plan(
                    Question(
                        Topic.ANSWER_CORRECT,
                        self.phrases.say(Line.ASK_ANSWER_CORRECT, answer=said),
                        about=question.name,
                    )
                )
            if not answer.is_settled:
                asking = Question(TOPICS[question.type], question.ask, about=question.name)
                return Plan(asking, self._lead_in(answer))
        return self._going_without()

    def _going_without(self) -> str | None:
        question = self.dialogue.question
        left_out = self.asked(question) and self.wish.answers[question.about or ""].value is None
        return self.phrases.say(Line.NO_ANSWER_NEEDED) if left_out else None

    def _lead_in(self, answer: Dictated) -> tuple[str, ...]:
        return (self.phrases.say(Line.ONCE_MORE),) if answer.attempts else ()

    def _keep(self, question: IntakeQuestion, value: str) -> None:
        answer = self._answer(question)
        answer.hear(value)
        if question.type not in EASILY_MISHEARD:
            answer.confirm(right=True)

    def _answer(self, question: IntakeQuestion) -> Dictated:
        answer = self.answers.setdefault(question.name, Dictated())
        if answer == Dictated() and self.topic not in REVIEWING:
            answer.value = self._known(question)
        return answer

    def _known(self, question: IntakeQuestion) -> str | None:
        """What they have told us of themselves in this call. A second car or a second fault may differ."""
        if (
            question.type in (AnswerType.TEXT, AnswerType.CODE)
            and question.name not in self.business.identity
        ):
            return None
        name = self.dialogue.name_in_hand or ""
        visits = (visit.first for visit in self.state.theirs.values() if same_person(visit.first.name, name))
        return next(filter(None, (dict(each.answers).get(question.name) for each in visits)), None)


class Recalled(Intake):
    """Fills in what is already known before the diary is searched, since that may depend on it."""

    def asked(self, question: Question) -> bool:
        return False

    def take(self, meaning: Meaning) -> bool:
        return False

    async def settle(self) -> Settling:
        for question in self.questions():
            self._answer(question)
        return None


class Proofs(Intake):
    """Asked of every caller alike, so that being asked shows nothing. Never read back, only compared."""

    def questions(self) -> list[IntakeQuestion]:
        can_pass = self.state.calling_number and self.wish.found is None
        return self.business.questions_for(()) if can_pass else []

    def _lead_in(self, answer: Dictated) -> tuple[str, ...]:
        first = not self.wish.retried and not self.wish.given_answers
        return (self.phrases.say(Line.SECURITY_CHECK),) if first else ()

    def _going_without(self) -> None:
        return None

    def _keep(self, question: IntakeQuestion, value: str) -> None:
        self.wish.answers[question.name] = Dictated(value)


def _value_in(meaning: Meaning, wanted: AnswerType) -> str | None:
    match wanted:
        case AnswerType.YES_NO:
            return (
                None
                if meaning.declines or meaning.corrects or meaning.enquiry
                else meaning.answer and meaning.answer.value
            )
        case AnswerType.DATE_OF_BIRTH:
            return meaning.birth_date.isoformat() if meaning.birth_date else None
        case AnswerType.CODE:
            return meaning.code
        case AnswerType.TEXT:
            brief = len(meaning.text.split()) <= FEW_WORDS
            for_us = meaning.declines or meaning.intent in NOT_AN_ANSWER or meaning.backchannel
            asks_us = meaning.asks and bool(meaning.intent or meaning.enquiry or meaning.question is not None)
            corrects = meaning.corrects and meaning.has_details
            return (
                None if (brief and for_us) or asks_us or corrects else meaning.text[:MOST_ANSWER_CHARACTERS]
            )
