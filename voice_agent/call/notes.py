"""What staff read in the inbox about a call."""

import calendar

from voice_agent.call.booking import Proposal, Slot
from voice_agent.call.events import Reason
from voice_agent.call.state import CallState, Wish
from voice_agent.language.meaning import Days, Times
from voice_agent.language.spoken import say_day, say_list, say_time, with_article


def note(call: CallState, *sentences: str) -> str:
    contact = call.dialogue.contact
    return note_from(contact.name, call.phone or contact.unconfirmed_phone, *sentences)


def note_from(name: str | None, number: str | None, *sentences: str) -> str:
    return f"{name or 'A caller'} ({number or 'no number'}): {' '.join(sentences)}"


def quoted(words: list[str]) -> str:
    return " ".join(f"“{each}”" for each in dict.fromkeys(words)) or "Wanted someone from the team."


def cut_off(reason: Reason) -> str:
    return (
        "Rang while all our lines were busy."
        if reason is Reason.LINES_BUSY
        else "Cut off by a fault on our side."
    )


def unfinished_booking(wish: Wish) -> str:
    wanted = [
        with_article(wish.service or "appointment"),
        f"with {wish.staff}" if wish.staff else "",
        describe_days(wish.days) if wish.days else "",
        describe_times(wish.times) if wish.times else "",
    ]
    return f"Wanted {' '.join(filter(None, wanted))}. It was not booked."


def uncertain_booking(proposal: Proposal) -> str:
    return f"Agreed to {_slot(proposal.slot)}, which may not be in the diary. Check, and let them know."


def approval_request(proposal: Proposal) -> str:
    return note_from(proposal.name, proposal.phone, f"Needs approval for {_slot(proposal.slot)}.")


def _slot(slot: Slot) -> str:
    return f"{with_article(slot.service)} on {say_day(slot.start.date())} at {say_time(slot.start.time())}"


def describe_days(days: Days) -> str:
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


def describe_times(times: Times) -> str:
    if times.single:
        return f"at {say_time(times.single)}"
    ends = [
        f"from {say_time(times.earliest)}" if times.earliest else "",
        f"up to {say_time(times.latest)}" if times.latest else "",
    ]
    return " ".join(filter(None, ends)) or "at any time"
