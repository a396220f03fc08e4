"""What is remembered of the caller. They are asked the same whether or not anything is."""

from voice_agent.business.model import IntakeQuestion
from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.plans import Plan
from voice_agent.call.questions import REVIEWING, Topic
from voice_agent.call.wants import Errand, Suggestion, Wish
from voice_agent.diary.people import name_key
from voice_agent.planners.script.fields.answers import Intake
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.planners.script.fields.people import Name
from voice_agent.understanding.en.meaning import Answer, Meaning


class EarlyName(Name):
    """Asks who it is first, where knowing could spare them the other questions."""

    def take(self, meaning: Meaning) -> bool:
        return False

    async def settle(self) -> Settling:
        wish = self.wish
        has_said_enough = wish.services and (wish.days or wish.times)
        if self.dialogue.name_in_hand or has_said_enough or not self.remembers:
            return None
        return await super().settle()


class EarlyProofs(Intake):
    """The identity questions, which every booking asks sooner or later."""

    def questions(self) -> list[IntakeQuestion]:
        return self.business.questions_for(()) if self.remembers and self.dialogue.name_in_hand else []

    def take(self, meaning: Meaning) -> bool:
        return False

    def _going_without(self) -> None:
        return None


class Remembered(Field):
    topics = (Topic.AS_BEFORE,)

    def claim(self, meaning: Meaning) -> bool:
        wish = self.wish
        if not wish.suggestions or not (meaning.answer or meaning.declines or meaning.any_staff):
            return False
        self.take(meaning)
        if meaning.answer is Answer.YES and not meaning.declines:
            self._accept(wish.suggestions[0])
        elif wish.suggestions[0].resumes:
            wish.suggestions = [each for each in wish.suggestions if not each.services]
        else:
            wish.suggestions = []
        return not (meaning.has_details or meaning.unwanted_staff)

    def take(self, meaning: Meaning) -> bool:
        if meaning.any_staff or meaning.unwanted_staff:
            self.wish.anyone = True
        return False

    async def settle(self) -> Settling:
        wish = self.wish
        if not self.remembers or not self.dialogue.name_in_hand or wish.found is not None:
            return None
        if wish.recalled_for != self._who and len(wish.given_answers) >= len(self.business.identity):
            wish.suggestions = []
            await self.tools.call("recall")
            wish.recalled_for = self._who
            if self.topic in REVIEWING or self.topic is Topic.SPELLING:
                # They have heard it all read back, and are only mending the name.
                wish.suggestions = [
                    each for each in wish.suggestions if each.name and self.state.latest.spelled_over is None
                ]
        wish.suggestions = [each for each in wish.suggestions if self._would_help(each, wish)]
        return self._suggest(wish.suggestions[0]) if wish.suggestions else None

    def _would_help(self, suggestion: Suggestion, wish: Wish) -> bool:
        if suggestion.name:
            return True
        if suggestion.resumes:
            return wish.services in ((), suggestion.services) and not (wish.days or wish.times or wish.staff)
        if suggestion.services:
            return not wish.services and len(self.business.services) > 1
        able = self.business.staff_for_all(wish.services)
        return not (wish.staff or wish.anyone) and suggestion.staff in able and len(able) > 1

    def _suggest(self, suggestion: Suggestion) -> Plan | None:
        wish = self.wish
        if suggestion.name:
            return self.ask(Topic.AS_BEFORE, Line.ASK_IS_THAT, name=suggestion.name)
        if not suggestion.services:
            asking = self.ask(Topic.AS_BEFORE, Line.ASK_USUAL_STAFF, staff=suggestion.staff or "")
            return asking if wish.services else None
        service = self.phrases.what(
            suggestion.services, None if wish.anyone else wish.staff or suggestion.staff
        )
        if not suggestion.resumes:
            return self.ask(Topic.AS_BEFORE, Line.ASK_USUAL, service=service)
        # The time is left out, since it may no longer be free.
        day = notes.describe_when(suggestion.days, None)
        return self.ask(Topic.AS_BEFORE, Line.ASK_TO_RESUME, booking=f"{service} {day}".strip())

    def _accept(self, suggestion: Suggestion) -> None:
        wish = self.wish
        wish.suggestions = []
        if suggestion.name:
            self.dialogue.name_in_hand = suggestion.name
        if wish.errand is Errand.BOOK:
            wish.services = wish.services or suggestion.services
            wish.staff = wish.staff or (None if wish.anyone else suggestion.staff)
            wish.days, wish.times = wish.days or suggestion.days, wish.times or suggestion.times

    @property
    def _who(self) -> str:
        proofs = [answer for answer in self.wish.given_answers if answer[0] in self.business.identity]
        return repr((name_key(self.dialogue.name_in_hand or ""), proofs))
