"""What staff read in the inbox about a call."""

import calendar

from voice_agent.call.booking import Proposal
from voice_agent.call.events import Reason
from voice_agent.call.state import CallState, Wish
from voice_agent.language.meaning import Days, Times
from voice_agent.language.spoken import say_day, say_list, say_time, with_article


def who(call: CallState) -> str:
    contact = call.dialogue.contact
    return f"{contact.name or 'A caller'} ({call.phone or contact.unconfirmed_phone or 'no number'})"


def quoted(call: CallState, words: list[str]) -> str:
    return f"{who(call)} said: “{' '.join(words)}”" if words else f"{who(call)} wanted to leave a message."


def cut_off(caller: str, reason: Reason) -> str:
    if reason is Reason.LINES_BUSY:
        return f"{caller} rang while all our lines were busy."
    return f"{caller} was cut off by a fault on our side."


def unfinished_booking(call: CallState, wish: Wish) -> str:
    wanted = [
        with_article(wish.service or "appointment"),
        f"with {wish.staff}" if wish.staff else "",
        _days(wish.days) if wish.days else "",
        _times(wish.times) if wish.times else "",
    ]
    return f"{who(call)} wanted {' '.join(filter(None, wanted))}. It was not booked."


def uncertain_booking(call: CallState, proposal: Proposal) -> str:
    slot = proposal.slot
    return (
        f"{who(call)} agreed to {with_article(slot.service)} on {say_day(slot.start.date())} "
        f"at {say_time(slot.start.time())}, but it may not have been stored. "
        "Check the diary and let them know."
    )


def _days(days: Days) -> str:
    if days.single:
        return f"on {say_day(days.single)}"
    weekdays = say_list([calendar.day_name[weekday] for weekday in sorted(days.weekdays)])
    parts = [
        "on any day" if days.weekdays == Days().weekdays else f"on a {weekdays}",
        f"from {say_day(days.first)}" if days.first else "",
        f"until {say_day(days.last)}" if days.last else "",
        *(f"but not {say_day(day)}" for day in sorted(days.excluded)),
    ]
    return " ".join(filter(None, parts))


def _times(times: Times) -> str:
    if times.single:
        return f"at {say_time(times.single)}"
    ends = [
        f"from {say_time(times.earliest)}" if times.earliest else "",
        f"up to {say_time(times.latest)}" if times.latest else "",
    ]
    return " ".join(filter(None, ends)) or "at any time"
