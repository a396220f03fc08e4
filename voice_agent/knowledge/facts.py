"""Answers that come straight from the business file."""

import calendar
import re
from collections.abc import Sequence
from datetime import date, time, timedelta
from itertools import groupby

from voice_agent.business.schedule import Span
from voice_agent.business.wording import Line
from voice_agent.call.phrases import Phrases
from voice_agent.understanding.en.meaning import Intent, Meaning
from voice_agent.understanding.en.spoken import (
    MOST_SAID_AT_ONCE,
    say_list,
    say_time,
    say_weekday,
    with_article,
)

BUSINESS_FILE = "Business file"
_PROPER_NOUN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*")


class Facts:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases, self._business = phrases, phrases.business

    def answer(self, meaning: Meaning, services_in_mind: tuple[str, ...] = ()) -> str | None:
        """None if this is not a question that the file answers."""
        if meaning.question is not None:
            return self._business.facts[meaning.question].say
        match meaning.intent:
            case Intent.ARE_YOU_A_BOT:
                return self._phrases.say(Line.AUTOMATED)
            case Intent.WHO_IS_THIS:
                return self._phrases.say(Line.THIS_IS)
            case Intent.LOCATION if self._business.address:
                return self._phrases.say(Line.ADDRESS, address=self._business.address)
            case Intent.HOURS:
                return self._hours(meaning)
            case Intent.PRICE:
                return self._prices(meaning.services or services_in_mind)
            case Intent.SERVICES if not meaning.services:
                return self.services()
        unplaced = (
            meaning.asks
            and meaning.intent in (None, Intent.SERVICES)
            and not (meaning.has_details or meaning.enquiry)
        )
        return self._naming(meaning.text) if unplaced else None

    def all(self) -> list[str]:
        """Every true statement that the file gives us."""
        general = (Intent.HOURS, Intent.LOCATION, Intent.SERVICES, Intent.ARE_YOU_A_BOT)
        questions = [Meaning(intent=intent) for intent in general]
        questions += [
            Meaning(intent=Intent.PRICE, services=(service.name,)) for service in self._business.services
        ]
        return [*filter(None, map(self.answer, questions)), *(fact.say for fact in self._business.facts)]

    def services(self) -> str:
        names = [with_article(service.name) for service in self._business.services]
        line = Line.SERVICES if len(names) <= MOST_SAID_AT_ONCE else Line.SERVICES_AND_MORE
        return self._phrases.say(line, services=say_list(names[:MOST_SAID_AT_ONCE]))

    def _hours(self, meaning: Meaning) -> str | None:
        if meaning.days and meaning.days.single:
            spans = self._business.open_on(meaning.days.single)
            if spans:
                return self._phrases.say(Line.HOURS_ON_DAY, hours=_say_spans(spans))
            return " ".join((self._phrases.say(Line.CLOSED_ON_DAY), *self._next_open(meaning.days.single)))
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
