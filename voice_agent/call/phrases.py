"""Fills in the business's wording, and cuts it into clauses for speaking."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from voice_agent.business.model import Business
from voice_agent.business.wording import DEFAULT_WORDING, Line, blanks_in
from voice_agent.call.booking import Appointment, Slot, Status
from voice_agent.call.phone_numbers import as_dialled
from voice_agent.call.state import Question, Topic
from voice_agent.language.spoken import say_day, say_digits, say_list, say_time, with_article

# A full stop after an initial or a title does not end a sentence.
_FULL_STOP = r"(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|Mx)\.)(?<!\bMrs\.)(?<!\bProf\.)(?<=[.?!])\s+"
_SENTENCE_BREAK = re.compile(_FULL_STOP)
_CLAUSE_BREAK = re.compile(rf"{_FULL_STOP}|(?<=[,;:])\s+")
_UNFORESEEABLE = "\0"


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_BREAK.split(text.strip())


def clauses_of(text: str) -> list[str]:
    return [clause for clause in _CLAUSE_BREAK.split(text.strip()) if clause]


class Phrases:
    def __init__(self, business: Business) -> None:
        self.business = business
        emergency = {Line.EMERGENCY: _literal(business.emergency.say)} if business.emergency else {}
        self._templates = {**DEFAULT_WORDING, **emergency, **business.wording}

    def say(self, line: Line, **blanks: str) -> str:
        return self._templates[line].format(business=self.business.name, **blanks)

    def ask(self, topic: Topic, line: Line, **blanks: str) -> Question:
        return Question(topic, self.say(line, **blanks))

    def about(self, line: Line, booking: Slot | Appointment, **blanks: str) -> str:
        start = booking.start.astimezone(self.business.timezone)
        return self.say(
            line,
            service=with_article(booking.service),
            staff=booking.staff or "",
            day=say_day(start.date()),
            time=say_time(start.time()),
            **blanks,
        )

    def standing(self, appointment: Appointment) -> str:
        requested = appointment.status is Status.REQUESTED
        return self.about(Line.REQUEST_WENT_THROUGH if requested else Line.WENT_THROUGH, appointment)

    def recap(self, appointment: Appointment) -> str:
        requested = appointment.status is Status.REQUESTED
        return self.about(Line.RECAP_REQUESTED if requested else Line.RECAP_BOOKED, appointment)

    def brief(self, name: str | None, number: str | None, why: str) -> str:
        """What staff hear before they accept a transfer."""
        caller = name or (
            say_digits(as_dialled(number, self.business.country)) if number else "a withheld number"
        )
        return self.say(Line.STAFF_BRIEF, caller=caller, why=why)

    def offer(self, slots: Sequence[Slot], *, nearest: bool) -> Question:
        days = [
            self.say(
                Line.OFFER_DAY, day=say_day(day), times=say_list([say_time(s.start.time()) for s in on_day])
            )
            for day, on_day in groupby(slots, key=lambda slot: slot.start.date())
        ]
        offer = self.say(Line.OFFER_NEAREST if nearest else Line.OFFER, times=", or ".join(days))
        if len(slots) == 1:
            return Question(Topic.ONLY_OFFER, f"{offer} {self.say(Line.ASK_ONLY_TIME)}", tuple(slots))
        return Question(Topic.OFFERS, f"{offer} {self.say(Line.ASK_WHICH_TIME)}", tuple(slots))

    def foreseeable_clauses(self) -> list[str]:
        """The clauses that do not depend on the caller, which can be rendered before anyone rings."""
        clauses = (clause for text in self._foreseeable_lines() for clause in clauses_of(text))
        return list(dict.fromkeys(clause for clause in clauses if _UNFORESEEABLE not in clause))

    def _foreseeable_lines(self) -> Iterator[str]:
        for line, template in self._templates.items():
            unknown = dict.fromkeys(blanks_in(template) - {"business"}, _UNFORESEEABLE)
            yield self.say(line, **unknown)
        read_back = dict.fromkeys(("name", "day", "time"), _UNFORESEEABLE)
        for service in self.business.services:
            yield self.say(Line.READ_BACK, service=with_article(service.name), **read_back)
        for fact in self.business.facts:
            yield clauses_of(fact.say)[0]


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
