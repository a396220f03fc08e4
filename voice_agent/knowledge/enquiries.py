"""Answers about the appointment in hand, from the business file and the call's state."""

import calendar
from datetime import timedelta
from typing import assert_never

from voice_agent.business.wording import Line
from voice_agent.call.phrases import Phrases
from voice_agent.call.questions import Topic
from voice_agent.call.state import CallState
from voice_agent.understanding.en.meaning import Enquiry, Meaning
from voice_agent.understanding.en.spoken import say_duration, say_list

REASONS = {Topic.NAME: Line.NEED_NAME, Topic.SPELLING: Line.NEED_NAME, Topic.PHONE: Line.WHY_PHONE}


def answer_enquiry(meaning: Meaning, state: CallState, phrases: Phrases) -> str | None:
    business, wish = phrases.business, state.dialogue.wish
    visit = wish.visit if wish else next(iter(state.in_mind), None)
    match meaning.enquiry:
        case None:
            return None
        case Enquiry.LENGTH:
            services = business.services_named(meaning.services or state.services_in_mind)
            member = business.member((wish.staff if wish else visit.first.staff if visit else None) or "")
            lengths = [business.minutes_for(service, member) for service in services]
            return (
                phrases.say(Line.TAKES, length=say_duration(sum(lengths)))
                if lengths and all(lengths)
                else None
            )
        case Enquiry.WITH_WHOM:
            staff = (
                [wish.staff]
                if wish and wish.staff
                else [part.staff for part in visit.parts]
                if visit and not wish
                else []
            )
            if names := list(dict.fromkeys(filter(None, staff))):
                return phrases.say(Line.IS_WITH, staff=say_list(names, "and"))
            able = business.staff_for_all(wish.services) if wish else []
            return phrases.say(Line.WOULD_BE_WITH, staff=say_list(able[:3])) if able else None
        case Enquiry.THEIR_DAYS:
            return _working_days(meaning.staff or (wish.staff if wish else None), state, phrases)
        case Enquiry.WHEN_TO_COME:
            return phrases.about(Line.COME_AT, visit.slot) if visit and not wish else None
        case Enquiry.WHY_ASKED:
            question = state.dialogue.question
            if question.about:
                return phrases.say(
                    Line.WHY_PROOF if question.about in business.identity else Line.WHY_QUESTION
                )
            return phrases.say(REASONS[question.topic]) if question.topic in REASONS else None
        case _:
            assert_never(meaning.enquiry)


def _working_days(name: str | None, state: CallState, phrases: Phrases) -> str | None:
    business, today = phrases.business, state.began.astimezone(phrases.business.timezone).date()
    if (member := business.member(name or "")) is None:
        return None
    coming = (today + timedelta(days=ahead) for ahead in range(28))
    weekdays = sorted({day.weekday() for day in coming if business.working_on(member, day)})
    days = say_list([f"{calendar.day_name[weekday]}s" for weekday in weekdays], "and")
    return phrases.say(Line.WORKS_ON, staff=member.name, days=days) if weekdays else None
