"""What is to be done, and by whom."""

from dataclasses import replace

from voice_agent.business.wording import Line
from voice_agent.call.plans import CarryOn, Plan
from voice_agent.call.questions import Topic
from voice_agent.call.wants import Errand
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.understanding.en.meaning import Detail, Meaning
from voice_agent.understanding.en.spoken import MOST_SAID_AT_ONCE, say_list, with_article

MOST_IN_A_VISIT = 4


class Services(Field):
    details = (Detail.SERVICE,)
    topics = (Topic.SERVICE,)

    def forget(self, detail: Detail) -> None:
        self.wish.services = ()

    def take(self, meaning: Meaning) -> bool:
        wish, options = self.wish, self.dialogue.question.services
        if not self._is_open:
            return False
        if options and (meaning.every or meaning.together) and not meaning.services:
            wish.services = options
        elif not meaning.services:
            return False
        elif _is_ambiguous(meaning):
            wish.services = ()
        else:
            named = (*wish.services, *meaning.services) if meaning.adds else meaning.services
            wish.services = tuple(dict.fromkeys(named))[:MOST_IN_A_VISIT]
        return True

    def query(self, meaning: Meaning) -> Plan | None:
        if not (self._is_open and _is_ambiguous(meaning) and not self.wish.services):
            return None
        options = meaning.services[:MOST_SAID_AT_ONCE]
        question = self.phrases.ask(
            Topic.SERVICE, Line.ASK_WHICH_SERVICE, services=say_list([with_article(each) for each in options])
        )
        return Plan(replace(question, services=options))

    async def settle(self) -> Settling:
        wish, offered = self.wish, self.business.services
        if not wish.services and len(offered) == 1:
            wish.services = (offered[0].name,)
        if wish.services:
            return None
        return self.ask(Topic.SERVICE, Line.ASK_SERVICE if wish.guest is None else Line.ASK_THEIR_SERVICE)

    @property
    def _is_open(self) -> bool:
        """Until we know which appointment is meant, a service only helps to tell."""
        return self.wish.errand is Errand.BOOK or self.wish.visit is not None


def _is_ambiguous(meaning: Meaning) -> bool:
    return len(meaning.services) > 1 and not meaning.together


class Staff(Field):
    details = (Detail.STAFF,)
    topics = (Topic.STAFF,)

    def forget(self, detail: Detail) -> None:
        self.wish.staff = None

    def take(self, meaning: Meaning) -> bool:
        if meaning.staff or (meaning.any_staff and not (self.topic is Topic.STAFF and self.wish.staff)):
            self.wish.staff = meaning.staff
        return bool(meaning.staff or meaning.any_staff or meaning.unwanted_staff)

    def query(self, meaning: Meaning) -> Plan | None:
        unwanted = meaning.unwanted_staff
        if meaning.staff or not (unwanted or (meaning.disputed is Detail.STAFF and not meaning.any_staff)):
            return None
        others = self._others(unwanted)
        if unwanted and others:
            # Whoever is free might be the one whom they do not want, so another is chosen by name.
            self.wish.staff = others[0]
            if len(others) == 1:
                return None
        if 1 < len(others) <= MOST_SAID_AT_ONCE:
            return self.ask(Topic.STAFF, Line.ASK_WHICH_STAFF, staff=say_list(others))
        return self.ask(Topic.STAFF, Line.ASK_STAFF)

    def refused(self) -> Plan | None:
        return Plan(CarryOn())

    def _others(self, unwanted: tuple[str, ...]) -> list[str]:
        business, day = self.business, self.wish.days.single if self.wish.days else None
        able = [each for each in business.staff if each.name in business.staff_for_all(self.wish.services)]
        others = [each for each in able if each.name not in unwanted]
        there = [each for each in others if not day or business.working_on(each, day)]
        return [each.name for each in there or others]

    async def settle(self) -> Settling:
        wish = self.wish
        able, asked_for = self.business.staff_for_all(wish.services), wish.staff
        if asked_for is None or asked_for in able:
            return None
        wish.staff = able[0] if len(able) == 1 else None
        if not able:
            return None if self.business.is_drop_off(wish.services) else self.phrases.say(Line.SHARED_VISIT)
        return self.phrases.say(
            Line.STAFF_DOES_NOT, staff=asked_for, others=say_list(able[:MOST_SAID_AT_ONCE])
        )
