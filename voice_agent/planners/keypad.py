"""The script, with each question put as a menu. Speech still works."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from voice_agent.business.wording import Line
from voice_agent.call.clock import Clock
from voice_agent.call.phone_numbers import name_from_number
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Plan, Planner
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import CallState
from voice_agent.call.when import Days, Times
from voice_agent.understanding.en.meaning import Answer, Detail, Intent, Meaning
from voice_agent.understanding.en.spoken import say_day, say_time, with_article

Option = tuple[str, Meaning]

PAGE = 5
MORE, OTHER_DAY = "9", "8"
NEXT_PAGE = Meaning(shift=1)
REQUESTS = [
    Meaning(intent=intent)
    for intent in (Intent.BOOK, Intent.MESSAGE, Intent.GOODBYE, Intent.RESCHEDULE, Intent.CANCEL)
]
CHANGES = [Meaning(disputed=detail) for detail in (Detail.DAY, Detail.TIME, Detail.SERVICE, Detail.NAME)]


class Keypad:
    def __init__(self, script: Planner, state: CallState, phrases: Phrases, clock: Clock) -> None:
        self._script, self._state, self._phrases, self._clock = script, state, phrases, clock
        self._business = phrases.business

    async def plan(self, meaning: Meaning) -> Plan:
        question = self._state.dialogue.question
        if meaning == NEXT_PAGE and not question.slots:
            return Plan(replace(question, keys={}, page=question.page + 1))
        return await self._script.plan(meaning)

    async def carry_on(self) -> Plan:
        return await self._script.carry_on()

    def as_menu(self, question: Question) -> Question:
        if question.keys:
            return question
        say = self._phrases.say
        match question.topic:
            case Topic.REQUEST | Topic.ANYTHING_ELSE | Topic.MODELS_OWN:
                return replace(question, text=say(Line.KEY_REQUESTS), keys=_numbered(REQUESTS))
            case Topic.WHAT_TO_CHANGE:
                return replace(question, text=say(Line.KEY_CHANGES), keys=_numbered(CHANGES))
            case Topic.NAME | Topic.SPELLING:
                named = [Meaning(name=name_from_number(self._state.phone))]
                return replace(question, text=f"{question.text} {say(Line.KEY_NAME)}", keys=_numbered(named))
            case Topic.PHONE:
                return replace(question, text=say(Line.HINT_PHONE))
            case Topic.MESSAGE:
                return question
            case Topic.BIRTH_DATE | Topic.CODE | Topic.DESCRIPTION:
                return replace(
                    question, text=f"{question.text} {say(Line.KEY_SKIP)}", keys={"": Meaning(declines=True)}
                )
            case Topic.OFFERS:
                return self._offers(question)
        if options := self._options(question):
            return self._listing(question, options)
        yes_or_no = _numbered([Meaning(answer=Answer.YES), Meaning(answer=Answer.NO)])
        return replace(question, text=f"{question.text} {say(Line.KEY_YES_NO)}", keys=yes_or_no)

    def _options(self, question: Question) -> list[Option]:
        business, say = self._business, self._phrases.say
        match question.topic:
            case Topic.SERVICE:
                return [
                    (with_article(each.name), Meaning(services=(each.name,))) for each in business.services
                ]
            case Topic.STAFF:
                anyone = (say(Line.KEY_ANYONE), Meaning(any_staff=True))
                return [anyone, *((each.name, Meaning(staff=each.name)) for each in business.staff)]
            case Topic.WHEN | Topic.DAY | Topic.WHICH_DAY:
                return [
                    (say_day(day), Meaning(days=Days.only(day))) for day in question.days or self._open_days()
                ]
            case Topic.WHICH_APPOINTMENT:
                return [(_when(slot.start, ()), Meaning(choice=n)) for n, slot in enumerate(question.slots)]
            case Topic.TIME:
                return [
                    (say(Line.KEY_MORNING), Meaning(times=Times(latest=time(11, 59)))),
                    (say(Line.KEY_AFTERNOON), Meaning(times=Times(earliest=time(12)))),
                ]
        return []

    def _open_days(self) -> list[date]:
        rules = self._business.booking
        now = self._clock.now().astimezone(self._business.timezone)
        soonest = now + timedelta(hours=rules.notice_hours)
        days = [now.date() + timedelta(days=ahead) for ahead in range(rules.horizon_days + 1)]
        return [
            day
            for day in days
            if (spans := self._business.open_on(day)) and (day, spans[-1].end) > _minute(soonest)
        ] or days

    def _listing(self, question: Question, options: Sequence[Option]) -> Question:
        pages = [options[start : start + PAGE] for start in range(0, len(options), PAGE)]
        page = pages[question.page % len(pages)]
        said = [
            self._phrases.say(Line.KEY_OPTION, option=name, key=str(key))
            for key, (name, _) in enumerate(page, 1)
        ]
        keys = _numbered([meaning for _, meaning in page])
        if len(pages) > 1:
            said.append(self._phrases.say(Line.KEY_MORE))
            keys[MORE] = NEXT_PAGE
        return replace(question, text=" ".join(said), keys=keys)

    def _offers(self, question: Question) -> Question:
        starts = [slot.start for slot in question.slots]
        options = [(_when(at, starts[:n]), Meaning(choice=n)) for n, at in enumerate(starts)]
        menu = self._listing(question, options)
        extras = f"{self._phrases.say(Line.KEY_OTHER_DAY)} {self._phrases.say(Line.KEY_MORE)}"
        keys = menu.keys | {OTHER_DAY: Meaning(declines=True), MORE: NEXT_PAGE}
        return replace(menu, text=f"{menu.text} {extras}", keys=keys)


def _when(start: datetime, earlier: Sequence[datetime]) -> str:
    same_day = earlier and earlier[-1].date() == start.date()
    return say_time(start.time()) if same_day else f"{say_day(start.date())}, at {say_time(start.time())}"


def _numbered(meanings: Sequence[Meaning]) -> dict[str, Meaning]:
    return {str(key): meaning for key, meaning in enumerate(meanings, 1)}


def _minute(moment: datetime) -> tuple[date, int]:
    return moment.date(), moment.hour * 60 + moment.minute
