"""The steps of a booking: whatever is missing is asked for next."""

from voice_agent.business.model import Service
from voice_agent.business.wording import Line
from voice_agent.call.booking import Slot
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import AskAgain, HandToStaff, NotUnderstood, Plan, ProposeBooking
from voice_agent.call.state import OPEN_TOPICS, CallState, Question, Topic, Wish
from voice_agent.call.tooling import AlreadyTheirs, NameNeeded, TimesFound, ToolResult, Tools
from voice_agent.language.meaning import Answer, Detail, Intent, Meaning, NoSuchDate, WrongWeekday
from voice_agent.language.spoken import say_day, say_list, say_month, say_ordinal, say_weekday, with_article
from voice_agent.planners.script import wishes
from voice_agent.planners.script.contact import ContactDetails


class Booking:
    def __init__(self, state: CallState, tools: Tools, phrases: Phrases, contact: ContactDetails) -> None:
        self._state, self._tools, self._phrases, self._contact = state, tools, phrases, contact
        self._business = phrases.business

    def begin(self) -> Wish:
        services = self._business.services
        dialogue = self._state.dialogue
        dialogue.wish = dialogue.wish or Wish(service=services[0].name if len(services) == 1 else None)
        self._state.wished_since_booking = True
        return dialogue.wish

    async def open(self, meaning: Meaning) -> Plan:
        dialogue = self._state.dialogue
        if dialogue.afterthought and dialogue.question.topic is Topic.SECOND_BOOKING:
            wishes.absorb(self.begin(), dialogue.afterthought, dialogue.question)
        return await self.take(meaning) or await self.next_step()

    def query_afterthought(self, meaning: Meaning) -> Plan:
        """A bare day or time could be the one just booked, a change to it, or another appointment."""
        latest = self._state.appointments[-1]
        only_asks = meaning.asks and not (meaning.days or meaning.times or meaning.shift)
        if only_asks or Slot(latest.service, latest.start, latest.staff).fits(meaning):
            return Plan(AskAgain(), (self._phrases.standing(latest),))
        self._state.dialogue.afterthought = meaning
        return self._ask(Topic.SECOND_BOOKING, Line.ASK_SECOND_BOOKING)

    async def take(self, meaning: Meaning) -> Plan | None:
        """The next step after these words, or None if they did nothing for the booking."""
        wish, question = self.begin(), self._state.dialogue.question
        wishes.absorb(wish, meaning, question)
        if clarification := self._clarify(meaning):
            return clarification
        if meaning.has_details or meaning.disputed:
            return await self.next_step()
        if meaning.asks and meaning.intent is None and question.topic is Topic.NAME:
            return Plan(AskAgain(), (self._phrases.say(Line.NEED_NAME),))
        if meaning.answer is Answer.NO or meaning.declines or meaning.intent is Intent.RESCHEDULE:
            return self._after_refusal(wish, question.topic)
        if meaning.answer is Answer.YES and question.topic is Topic.OFFERS:
            return Plan(NotUnderstood(), (self._phrases.say(Line.SEVERAL_TIMES),))
        accepts = meaning.answer is Answer.YES and question.topic in (Topic.ONLY_OFFER, Topic.WHAT_TO_CHANGE)
        opens = meaning.intent is Intent.BOOK and question.topic in OPEN_TOPICS
        return await self.next_step() if accepts or opens else None

    async def next_step(self) -> Plan:
        wish = self.begin()
        service = self._business.service(wish.service or "")
        if service is None:
            return self._ask(Topic.SERVICE, Line.ASK_SERVICE)
        said = self._check_staff(wish, service)
        if wish.days is None and wish.times is None:
            return self._ask(Topic.WHEN, Line.ASK_WHEN).after(*said)
        if wish.days is None and wish.times and (wish.times.earliest or wish.times.latest):
            return self._ask(Topic.DAY, Line.ASK_DAY).after(*said)
        return (await self._search(wish)).after(*said)

    def _clarify(self, meaning: Meaning) -> Plan | None:
        say = self._phrases.say
        match meaning.date_problem:
            case WrongWeekday(by_date, by_weekday):
                days = tuple(sorted((by_date, by_weekday)))
                which = say(Line.ASK_WHICH_DAY, days=", or ".join(map(say_day, days)))
                fact = say(Line.WRONG_WEEKDAY, ordinal=say_ordinal(by_date.day), weekday=say_weekday(by_date))
                return Plan(Question(Topic.WHICH_DAY, which, days=days), (fact,))
            case NoSuchDate(month, day):
                fact = say(Line.NO_SUCH_DATE, month=say_month(month), ordinal=say_ordinal(day))
                return self._ask(Topic.DAY, Line.ASK_DAY).after(fact)
        if len(meaning.services) > 1:
            services = say_list([with_article(service) for service in meaning.services])
            return self._ask(Topic.SERVICE, Line.ASK_WHICH_SERVICE, services=services)
        if meaning.disputed is Detail.NAME and not meaning.name:
            return self._ask(Topic.SPELLING, Line.ASK_SPELLING)
        if meaning.disputed is Detail.STAFF and not (meaning.staff or meaning.any_staff):
            return self._ask(Topic.STAFF, Line.ASK_STAFF)
        return None

    def _after_refusal(self, wish: Wish, topic: Topic) -> Plan | None:
        if topic is Topic.READ_BACK:
            return self._ask(Topic.WHAT_TO_CHANGE, Line.ASK_WHAT_TO_CHANGE)
        if topic in wishes.OFFERING:
            wish.days = wish.times = None
            return self._ask(Topic.WHEN, Line.ASK_OTHER_WHEN)
        if topic in (Topic.NAME, Topic.SPELLING):
            return Plan(AskAgain(), (self._phrases.say(Line.NEED_NAME),))
        return None

    def _check_staff(self, wish: Wish, service: Service) -> tuple[str, ...]:
        able = [member.name for member in self._business.staff_for(service)]
        if wish.staff is None or wish.staff in able:
            return ()
        explanation = self._phrases.say(Line.STAFF_DOES_NOT, staff=wish.staff, others=say_list(able))
        wish.staff = able[0] if len(able) == 1 else None
        return (explanation,)

    async def _search(self, wish: Wish) -> Plan:
        return self.after_search(await self._tools.call("find_times", service=wish.service))

    def after_search(self, result: ToolResult) -> Plan:
        wish = self.begin()
        match result.data:
            case NameNeeded():
                return self._ask(Topic.NAME, Line.ASK_NAME)
            case AlreadyTheirs(appointment):
                self._state.dialogue.wish = None
                self._state.add_appointment(appointment)
                return self._ask(Topic.ANYTHING_ELSE, Line.ASK_ANYTHING_ELSE).after(result.say)
            case TimesFound(exact=True, slot_ids=(slot_id,)):
                return self._ask_for_contact() or Plan(ProposeBooking(slot_id), self._contact.going_without())
            case TimesFound(slot_ids=()):
                return Plan(HandToStaff(Line.NOTHING_FREE))
            case TimesFound(more=True) if wish.times is None and wish.days and wish.days.single:
                return self._ask(Topic.TIME, Line.ASK_TIME)
            case TimesFound(slot_ids=slot_ids, nearest=nearest):
                offer = self._phrases.offer([self._state.slots[each] for each in slot_ids], nearest=nearest)
                return Plan(offer, (result.say,) if result.say else ())
        # Staff can only follow up if they know whom to ring.
        return self._ask_for_contact() or Plan(HandToStaff(Line.DIARY_DOWN))

    def _ask_for_contact(self) -> Plan | None:
        if self._state.dialogue.contact.name is None:
            return self._ask(Topic.NAME, Line.ASK_NAME)
        return self._contact.ask_for_phone()

    def _ask(self, topic: Topic, line: Line, **blanks: str) -> Plan:
        return Plan(self._phrases.ask(topic, line, **blanks))
