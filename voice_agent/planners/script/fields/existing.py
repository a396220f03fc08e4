"""An appointment that the caller already has: proving it, picking it out, and whether we may change it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from voice_agent.business.wording import Line
from voice_agent.call.booking import Status, Visit
from voice_agent.call.plans import CarryOn, Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.tooling import NotRecognised, Recognised
from voice_agent.call.wants import MOST_ATTEMPTS, Clue, Dictated, Errand, Wish
from voice_agent.diary.diary import is_too_late_to_change
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.understanding.en.meaning import Answer, Existing, Meaning
from voice_agent.understanding.en.spoken import MOST_SAID_AT_ONCE, say_duration


class Identity(Field):
    """We never say that there is no appointment: it may be on paper, or under another number."""

    async def settle(self) -> Settling:
        wish = self.wish
        if wish.found is not None:
            return None
        if self.business.booking.requests_only:
            wish.for_staff = "The diary is kept elsewhere."
            return self.phrases.say(Line.KEPT_ELSEWHERE)
        withheld_a_proof = len(wish.given_answers) < len(self.business.identity)
        match (await self.tools.call("check_identity")).data:
            case Recognised(visits):
                wish.found = visits
                return None
            case NotRecognised() if self.state.calling_number and not (wish.retried or withheld_a_proof):
                wish.retried, wish.answers = True, {}
                return self.ask(Topic.SPELLING, Line.ASK_WHOSE_AGAIN)
            case NotRecognised():
                wish.for_staff = "It was not found for this number and name, so check who they are."
                return self.phrases.say(Line.NOT_FOUND)
        wish.for_staff = "The diary could not be read, so check who they are."
        return self.phrases.say(Line.CANNOT_LOOK)


class Which(Field):
    topics = (Topic.WHICH_APPOINTMENT, Topic.THAT_APPOINTMENT)

    def claim(self, meaning: Meaning) -> bool:
        wish, listed = self.wish, self._listed()
        if meaning.existing and wish.errand is Errand.MOVE and (meaning.days or meaning.times):
            return False  # They say where it should go, too.
        if meaning.every:
            wish.found, wish.clue = tuple(listed), Clue(every=True)
        elif meaning.choice is not None or (len(listed) == 1 and meaning.answer is Answer.YES):
            wish.clue = Clue(meaning.services)
            choose(wish, listed[meaning.choice or 0])
        elif meaning.services or meaning.days or meaning.times:
            clue = Clue(meaning.services, meaning.days, meaning.times, wish.clue.not_these)
            describes_none = not any(matches(clue, each) for each in wish.found or ())
            if describes_none and wish.errand is Errand.MOVE and not (meaning.services or meaning.answer):
                return False  # Then it is where the appointment should go.
            # Having heard what there is, they still describe something else.
            if self.topic is Topic.THAT_APPOINTMENT or describes_none:
                clue.not_these += tuple(each.id for each in listed if not matches(clue, each))
            wish.clue = clue
        else:
            return False
        return True

    def take(self, meaning: Meaning) -> bool:
        wish, existing = self.wish, meaning.existing
        moving = wish.errand is Errand.MOVE
        when = existing or (Existing() if moving else Existing(meaning.days, meaning.times))
        # Once we have the appointment, a service is what it should become, unless they have such a one too.
        has_one = any(set(meaning.services) & set(each.slot.services) for each in wish.found or ())
        picks_out = (
            not (moving and wish.visit) or meaning.mentions_appointment or (has_one and not meaning.adds)
        )
        clue = Clue(
            meaning.services if picks_out else (),
            when.days,
            when.times,
            every=meaning.every,
        )
        if meaning.other and (ruled_out := wish.visit or next(iter(self.state.in_mind), None)):
            clue.not_these = (*wish.clue.not_these, ruled_out.id)
        if clue == Clue():
            return False
        if self.topic in self.topics and meaning.other and not wish.visit:
            return False  # Of those just listed, which is a refusal.
        wish.clue = clue
        if wish.visit and not moving and not clue.every and matches(clue, wish.visit):
            choose(wish, wish.visit)
        elif wish.visit and (clue.every or not matches(clue, wish.visit)):
            wish.found = wish.visit = None
        return True

    def refused(self) -> Plan | None:
        self.wish.clue = Clue(not_these=(*self.wish.clue.not_these, *(each.id for each in self._listed())))
        return Plan(CarryOn())

    async def settle(self) -> Settling:
        wish = self.wish
        if wish.visit:
            return None
        possible = [each for each in wish.found or () if each.id not in wish.clue.not_these]
        likely = [each for each in possible if matches(wish.clue, each)]
        if not possible:
            wish.for_staff = "It is none of those that were found for this number and name."
            return self.phrases.say(Line.NO_OTHER_FOUND)
        if wish.clue.every and _run_on(likely):
            likely = [Visit(tuple(part for each in likely for part in each.parts))]
        if len(likely) == 1 or (likely and wish.clue.every):
            choose(wish, likely[0])
            others = [
                Wish(errand=wish.errand, guest=wish.guest, name=wish.name, found=(each,))
                for each in likely[1:]
            ]
            self.dialogue.waiting[:0] = others
            # Otherwise the read-back comes next, and says which it is.
            asks_when = wish.errand is Errand.MOVE and not (
                wish.days or wish.times or wish.offset or self.topic in self.topics
            )
            return next(self.phrases.listing(likely, Line.THERE_IS, Line.THERE_IS)) if asks_when else None
        listed = (likely or possible)[:MOST_SAID_AT_ONCE]
        topic, line = (
            (Topic.WHICH_APPOINTMENT, Line.ASK_WHICH_APPOINTMENT)
            if listed[1:]
            else (Topic.THAT_APPOINTMENT, Line.ASK_THAT_APPOINTMENT)
        )
        said = (*self.phrases.listing(listed, Line.THERE_IS, Line.THERE_IS_ALSO), self.phrases.say(line))
        question = Question(topic, " ".join(said), tuple(each.slot for each in listed))
        return Plan(question, () if likely else (self.phrases.say(Line.NOT_THAT_ONE),))

    def _listed(self) -> Sequence[Visit]:
        return [each for each in self.wish.found or () if each.slot in self.dialogue.question.slots]


def _run_on(visits: Sequence[Visit]) -> bool:
    """Whether they were booked apart but follow one another, and so are one visit to the caller."""
    booked = bool(visits) and all(each.first.status is Status.BOOKED for each in visits)
    return booked and all(one.parts[-1].busy_until == other.first.start for one, other in pairwise(visits))


def matches(clue: Clue, visit: Visit) -> bool:
    slot = visit.slot
    return (
        visit.id not in clue.not_these
        and (not clue.services or bool(set(clue.services) & set(slot.services)))
        and (clue.days is None or slot.start.date() in clue.days)
        and (clue.times is None or slot.start.time() in clue.times)
    )


def choose(wish: Wish, visit: Visit) -> None:
    """Starts the wish off as the visit is now, so that only what the caller then says differs."""
    named = tuple(part for part in visit.parts if part.service in wish.clue.services)
    # One service can be dropped from a booked visit. A request is approved or withdrawn whole.
    if named and wish.errand is Errand.CANCEL and visit.first.status is Status.BOOKED:
        visit = replace(visit, parts=named)
    wish.visit, wish.name = visit, visit.first.name
    wish.services, wish.staff = visit.slot.services, wish.staff or visit.slot.staff
    wish.answers = {name: Dictated(answer) for name, answer in visit.first.answers}


def _say_notice(hours: float) -> str:
    """People speak of 24 or 48 hours' notice, and not of a day's."""
    return f"{hours:g} hours" if hours in (24, 48, 72) else say_duration(round(hours * 60))


class Changeable(Field):
    async def settle(self) -> Settling:
        wish, say = self.wish, self.phrases.say
        visit, now = wish.visit, self.state.began
        if visit is None or visit.first.call == self.state.id:
            return None
        for question in self.business.questions_for(visit.slot.services):
            # They were asked when they booked.
            wish.answers.setdefault(question.name, Dictated(attempts=MOST_ATTEMPTS))
        if visit.first.start <= now:
            wish.for_staff = "It had already begun."
            return say(Line.ALREADY_BEGUN)
        if visit.first.status is Status.REQUESTED:
            return None
        if is_too_late_to_change(self.business, visit, now):
            wish.for_staff = "It is within the notice period."
            return say(
                Line.TOO_LATE_TO_CHANGE,
                notice=_say_notice(self.business.booking.cancel_notice_hours),
            )
        # A new request could lapse, and leave them with neither time.
        if wish.errand is Errand.MOVE and self.business.needs_approval(
            (*visit.slot.services, *wish.services)
        ):
            wish.for_staff = "It needs approval, so only staff can move it."
            return say(Line.MOVE_NEEDS_APPROVAL)
        return None
