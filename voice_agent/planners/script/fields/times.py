"""When the caller would like to come, and a free time that suits."""

from datetime import datetime, timedelta

from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.booking import Change, Slot, Visit
from voice_agent.call.plans import CarryOn, HandToStaff, NotUnderstood, Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import Done
from voice_agent.call.tooling import AlreadyTheirs, TimesFound, ToolResult
from voice_agent.call.wants import Errand, Wish
from voice_agent.call.when import Days, NoSuchDate, Times, WrongWeekday
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.understanding.en.meaning import Answer, Detail, Meaning
from voice_agent.understanding.en.spoken import say_day, say_month, say_ordinal, say_weekday

A_MINUTE = timedelta(minutes=1)
OFFERING = (Topic.OFFERS, Topic.ONLY_OFFER)


def fix_at(wish: Wish, start: datetime) -> None:
    wish.days, wish.times = Days.only(start.date()), Times.only(start.time())


class When(Field):
    details = (Detail.DAY, Detail.TIME)
    topics = (Topic.WHEN, Topic.DAY, Topic.TIME, Topic.WHICH_DAY, *OFFERING)

    def forget(self, detail: Detail) -> None:
        wish = self.wish
        if detail is Detail.DAY:
            wish.days, wish.disputes_the_day = None, True
            return
        wish.times, wish.same_time = None, False
        if wish.visit and wish.days is None:
            wish.days = Days.only(wish.visit.first.start.date())

    def take(self, meaning: Meaning) -> bool:
        wish, question = self.wish, self.dialogue.question
        if meaning.date_problem:
            wish.days = None
        spoken_of = question.slots if question.topic in (*OFFERING, Topic.READ_BACK) else ()
        if slot := _chosen_slot(meaning, question):
            fix_at(wish, slot.start)
        elif question.days and meaning.choice is not None:
            wish.days = Days.only(question.days[meaning.choice])
        elif meaning.days or meaning.times:
            _absorb_when(wish, meaning, question)
        elif meaning.offset and spoken_of:
            fix_at(wish, spoken_of[0].start + meaning.offset)
        elif meaning.shift and spoken_of:
            _shift(wish, meaning.shift, spoken_of[-1 if meaning.shift > 0 else 0].start)
        elif meaning.offset or meaning.shift:
            wish.offset, wish.shift = meaning.offset, meaning.shift
        elif not (meaning.date_problem or meaning.same_time):
            return False
        wish.same_time = meaning.same_time or (wish.same_time and not meaning.times)
        return True

    def query(self, meaning: Meaning) -> Plan | None:
        say = self.phrases.say
        match meaning.date_problem:
            case WrongWeekday(by_date, by_weekday):
                days = tuple(sorted((by_date, by_weekday)))
                which = say(Line.ASK_WHICH_DAY, days=", or ".join(map(say_day, days)))
                fact = say(Line.WRONG_WEEKDAY, ordinal=say_ordinal(by_date.day), weekday=say_weekday(by_date))
                return Plan(Question(Topic.WHICH_DAY, which, days=days), (fact,))
            case NoSuchDate(month, day):
                fact = say(Line.NO_SUCH_DATE, month=say_month(month), ordinal=say_ordinal(day))
                return self.ask(Topic.DAY, Line.ASK_DAY).after(fact)
        if (
            self.topic is Topic.OFFERS
            and meaning.answer is Answer.YES
            and not (meaning.has_details or meaning.disputed)
        ):
            return Plan(NotUnderstood(), (say(Line.SEVERAL_TIMES),))
        return None

    def refused(self) -> Plan | None:
        if self.topic not in OFFERING:
            return None
        self.wish.days = self.wish.times = None
        return self.ask(Topic.WHEN, Line.ASK_OTHER_WHEN)

    async def settle(self) -> Settling:
        wish = self.wish
        if wish.visit:
            self._count_from(wish.visit)
            if _is_unchanged(wish, wish.visit) and wish.days == Days.only(wish.visit.first.start.date()):
                now = wish.visit.first.start.time()
                if wish.times == Times.only(now):
                    wish.days = wish.times = None
                    return self.ask(Topic.WHEN, Line.ASK_NEW_WHEN).after(self.phrases.say(Line.ALREADY_THEN))
        if wish.days is None and self.business.is_drop_off(wish.services):
            return None if wish.times == Times() else self.ask(Topic.DAY, Line.ASK_DROP_OFF_DAY)
        if wish.days is None and wish.times is None:
            return self.ask(Topic.WHEN, Line.ASK_WHEN if wish.errand is Errand.BOOK else Line.ASK_NEW_WHEN)
        if wish.days is None and wish.times and (wish.times.earliest or wish.times.latest):
            return self.ask(Topic.DAY, Line.ASK_DAY)
        return None

    def _count_from(self, visit: Visit) -> None:
        """Fills in, from where it is now, whatever the caller left unsaid about where it should go."""
        wish, start = self.wish, visit.first.start
        if wish.offset:
            fix_at(wish, start + wish.offset)
        elif wish.shift and wish.days is None and wish.times is None:
            _shift(wish, wish.shift, start)
        elif (
            wish.days is None
            and wish.times is None
            and not (wish.disputes_the_day or _is_unchanged(wish, visit))
        ):
            fix_at(wish, start)
        elif wish.days is None and wish.times and not wish.disputes_the_day and wish.times != Times():
            wish.days = Days.only(start.date())
        elif wish.times is None and wish.days and wish.same_time:
            wish.times = Times.only(start.time())
        wish.offset, wish.shift, wish.same_time = None, 0, wish.same_time and wish.days is None


def _is_unchanged(wish: Wish, visit: Visit) -> bool:
    """Apart from its time."""
    first = visit.first
    same_staff = wish.staff in (None, first.staff)
    same_answers = dict(wish.given_answers) == dict(first.answers)
    return wish.services == visit.slot.services and wish.name == first.name and same_staff and same_answers


def _chosen_slot(meaning: Meaning, question: Question) -> Slot | None:
    if question.topic not in OFFERING:
        return None
    if meaning.choice is not None:
        return question.slots[meaning.choice]
    only = question.slots[0] if question.topic is Topic.ONLY_OFFER else None
    return only if only and meaning.answer is Answer.YES and only.fits(meaning) else None


def _shift(wish: Wish, direction: int, edge: datetime) -> None:
    beyond = (edge + direction * A_MINUTE).time()
    wish.days = Days.only(edge.date())
    wish.times = Times(earliest=beyond) if direction > 0 else Times(latest=beyond, latest_first=True)


def _absorb_when(wish: Wish, meaning: Meaning, question: Question) -> None:
    offered = [slot.start for slot in question.slots] if question.topic in OFFERING else []
    if meaning.days == Days() and question.topic is Topic.TIME:
        wish.times = Times()  # We asked about the time, so "whenever" does not undo the day.
    elif meaning.days:
        wish.days = meaning.days
        if offered and not meaning.days.single and wish.times and wish.times.single:
            wish.times = None  # "Anything next week?", after hearing some times, means at any time.
    elif wish.days and offered and not any(start.date() in wish.days for start in offered):
        wish.days = Days.only(offered[0].date())  # We moved them to another day, and they are choosing on it.
    elif offered and len({start.date() for start in offered}) == 1 and meaning.times and meaning.times.single:
        wish.days = Days.only(offered[0].date())
    if meaning.times:
        wish.times = meaning.times


class Preference(When):
    """For a diary that we cannot see. Only the opening hours can be checked."""

    async def settle(self) -> Settling:
        wish = self.wish
        day = wish.days and wish.days.single
        if day and (
            day < self.state.began.astimezone(self.business.timezone).date() or not self.business.open_on(day)
        ):
            wish.days = None
            return self.ask(Topic.DAY, Line.ASK_DAY).after(
                self.phrases.say(Line.PAST if self.business.open_on(day) else Line.CLOSED_DAY)
            )
        if step := await super().settle():
            return step
        needs_a_time = (
            wish.days and wish.days.single and not (wish.times or self.business.is_drop_off(wish.services))
        )
        return self.ask(Topic.TIME, Line.ASK_TIME) if needs_a_time else None


class FreeTime(Field):
    """Without an answer from the diary the task goes on, since staff will need the other details."""

    async def settle(self) -> Settling:
        return self.after_search(await self.tools.call("find_times", service=self.wish.services[0]))

    def after_search(self, result: ToolResult) -> Plan | None:
        wish = self.wish
        wish.slot_id = None
        match result.data:
            case AlreadyTheirs() if wish.visit:
                wish.days = wish.times = None
                return self.ask(Topic.WHEN, Line.ASK_OTHER_WHEN).after(result.say)
            case AlreadyTheirs(visit):
                self.dialogue.previous, self.dialogue.wish = wish, None
                self.state.note_done(Done(Change.BOOK, visit, wish.guest is not None))
                return Plan(CarryOn(), (result.say,))
            case TimesFound(exact=True, slot_ids=(slot_id,)):
                wish.slot_id = slot_id
            case TimesFound(unchecked=True, nearest=True):
                wish.days = wish.times = None
                return self.ask(Topic.WHEN, Line.ASK_OTHER_WHEN).after(result.say)
            case TimesFound(unchecked=True) if (
                wish.times is None and wish.days and wish.days.single and not wish.visit
            ):
                return self.ask(Topic.TIME, Line.ASK_TIME)
            case TimesFound(unchecked=True):
                wish.for_staff = notes.UNCHECKED
                return Plan(
                    CarryOn(),
                    (self.phrases.say(Line.CANNOT_CHECK_FOR_CHANGE if wish.visit else Line.CANNOT_CHECK),),
                )
            case TimesFound(slot_ids=()):
                return Plan(HandToStaff(Line.NOTHING_FREE))
            case TimesFound(more=True) if wish.times is None and wish.days and wish.days.single:
                return self.ask(Topic.TIME, Line.ASK_TIME)
            case TimesFound(slot_ids=slot_ids, nearest=nearest):
                offer = self.phrases.offer([self.state.slots[each] for each in slot_ids], nearest=nearest)
                return Plan(offer, (result.say,) if result.say else ())
        return None
