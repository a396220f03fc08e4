"""Answers that come straight from the business file."""

import calendar
from collections.abc import Sequence
from datetime import time
from itertools import groupby

from voice_agent.business.schedule import Span
from voice_agent.business.wording import Line
from voice_agent.call.phrases import Phrases
from voice_agent.language.meaning import Intent, Meaning
from voice_agent.language.spoken import say_list, say_time, with_article

MOST_LISTED = 3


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
        return None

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
        line = Line.SERVICES if len(names) <= MOST_LISTED else Line.SERVICES_AND_MORE
        return self._phrases.say(line, services=say_list(names[:MOST_LISTED]))

    def _hours(self, meaning: Meaning) -> str | None:
        if meaning.days and meaning.days.single:
            spans = self._business.open_on(meaning.days.single)
            return self._phrases.say(
                Line.HOURS_ON_DAY if spans else Line.CLOSED_ON_DAY, hours=_say_spans(spans)
            )
        runs = []
        for spans, run in groupby(range(7), key=lambda weekday: self._business.hours.weekly[weekday]):
            first, *others = (calendar.day_name[weekday] for weekday in run)
            if spans:
                runs.append(f"{first}{f' to {others[-1]}' if others else ''}, {_say_spans(spans)}")
        return self._phrases.say(Line.HOURS, hours="; ".join(runs)) if runs else None

    def _prices(self, names: tuple[str, ...]) -> str | None:
        priced = [s for s in self._business.services if s.price and (s.name in names or not names)]
        return (
            " ".join(
                self._phrases.say(Line.PRICE, service=with_article(service.name), price=service.price or "")
                for service in priced[:MOST_LISTED]
            )
            or None
        )


def _say_spans(spans: Sequence[Span]) -> str:
    return ", and ".join(f"{_say_minute(span.start)} to {_say_minute(span.end)}" for span in spans)


def _say_minute(minute: int) -> str:
    return say_time(time(*divmod(minute % (24 * 60), 60)))
