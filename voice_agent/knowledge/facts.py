"""Answers that come straight from the business file."""

import calendar
import re
from collections.abc import Sequence
from datetime import date, time, timedelta
from itertools import groupby

from voice_agent.business.schedule import Span
from voice_agent.business.wording import Line
from voice_agent.conversation.commands import Ask, Subject
from voice_agent.conversation.phrases import MOST_SAID_AT_ONCE, Phrases
from voice_agent.understanding.en.spoken import say_services, say_time, say_weekday, with_article

BUSINESS_FILE = "Business file"
_PROPER_NOUN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*")


class Facts:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases, self._business = phrases, phrases.business

    def answer(self, ask: Ask, services_in_mind: tuple[str, ...] = ()) -> str | None:
        """None if this is not a question that the file answers."""
        if ask.fact is not None:
            return self._business.facts[ask.fact].say
        match ask.subject:
            case Subject.BOT:
                return self._phrases.say(Line.AUTOMATED)
            case Subject.WHO_IS_THIS:
                return self._phrases.say(Line.THIS_IS)
            case Subject.LOCATION if self._business.address:
                return self._phrases.say(Line.ADDRESS, address=self._business.address)
            case Subject.HOURS:
                return self._hours(ask)
            case Subject.PRICE:
                return self._prices(ask.services or services_in_mind)
            case Subject.SERVICES if ask.services:
                return self._phrases.say(Line.SERVICES, services=say_services(ask.services))
            case Subject.SERVICES:
                return self._phrases.services()
            case Subject.OTHER:
                return self._naming(ask.words)
        return None

    def all(self) -> list[str]:
        """Every true statement that the file gives us."""
        questions = [Ask(each) for each in (Subject.HOURS, Subject.LOCATION, Subject.SERVICES, Subject.BOT)]
        questions += [Ask(Subject.PRICE, services=(service.name,)) for service in self._business.services]
        return [*filter(None, map(self.answer, questions)), *(fact.say for fact in self._business.facts)]

    def _hours(self, ask: Ask) -> str | None:
        if ask.days and ask.days.single:
            spans = self._business.open_on(ask.days.single)
            if spans:
                return self._phrases.say(Line.HOURS_ON_DAY, hours=_say_spans(spans))
            return " ".join((self._phrases.say(Line.CLOSED_ON_DAY), *self._next_open(ask.days.single)))
        runs = []
        for spans, run in groupby(range(7), key=lambda weekday: self._business.hours.weekly[weekday]):
            first, *others = (calendar.day_name[weekday] for weekday in run)
            if spans:
                runs.append(f"{first}{f' to {others[-1]}' if others else ''}, {_say_spans(spans)}")
        return self._phrases.say(Line.HOURS, hours="; ".join(runs)) if runs else None

    def _next_open(self, closed: date) -> list[str]:
        for day in (closed + timedelta(days=ahead) for ahead in range(1, 7)):
            if spans := self._business.open_on(day):
                return [
                    self._phrases.say(
                        Line.NEXT_OPEN, weekday=say_weekday(day), time=_say_minute(spans[0].start)
                    )
                ]
        return []

    def _naming(self, question: str) -> str | None:
        """The one fact that names what the question does, as "we take Cigna" answers "do you take Cigna?"."""
        asked = set(re.findall(r"\w+", question.casefold()))
        naming = [
            fact.say
            for fact in self._business.facts
            if any(set(name.casefold().split()) <= asked for name in _PROPER_NOUN.findall(fact.say))
        ]
        return naming[0] if len(naming) == 1 else None

    def _prices(self, names: tuple[str, ...]) -> str | None:
        priced = [s for s in self._business.services if s.price and (s.name in names or not names)]
        return (
            " ".join(
                self._phrases.say(Line.PRICE, service=with_article(service.name), price=service.price or "")
                for service in priced[:MOST_SAID_AT_ONCE]
            )
            or None
        )


def _say_spans(spans: Sequence[Span]) -> str:
    return ", and ".join(f"{_say_minute(span.start)} to {_say_minute(span.end)}" for span in spans)


def _say_minute(minute: int) -> str:
    return say_time(time(*divmod(minute % (24 * 60), 60)))
