"""What staff read in the inbox about a call."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import time

from voice_agent.call.actions import Action, ActionProposal
from voice_agent.call.booking import Answers, Change, Proposal, Slot, Visit
from voice_agent.call.events import Reason
from voice_agent.call.state import CallState, Dialogue
from voice_agent.call.wants import Errand, Message, Wish
from voice_agent.call.when import Days, Times
from voice_agent.understanding.en.spoken import say_day, say_list, say_time, with_article

NO_NAME, NO_NUMBER = "A caller", "no number"
MISSED_CALL = "Rang, and nobody picked up."
UNCHECKED = "The calendar could not be read, so check that the time is free."
LEFT_A_VOICEMAIL = "Left a voicemail: "


def note(call: CallState, *sentences: str) -> str:
    contact = call.dialogue.contact
    return note_from(contact.name, call.phone or contact.phone.unconfirmed, *sentences)


def note_from(name: str | None, number: str | None, *sentences: str) -> str:
    return f"{name or NO_NAME} ({number or NO_NUMBER}): {' '.join(sentences)}"


def read_note(text: str) -> tuple[str | None, str | None, str]:
    """The name, the number and the sentences that `note_from` was given."""
    if not (found := re.fullmatch(r"(.*?) \(([+\d ]+|no number)\): ?(.*)", text, re.S)):
        return None, None, text
    name, number, sentences = found.groups()
    return None if name == NO_NAME else name, None if number == NO_NUMBER else number, sentences


def without_link(text: str) -> str:
    before, voicemail, _ = text.partition(f"): {LEFT_A_VOICEMAIL}")
    return f"{before}): Left a voicemail." if voicemail else text


def quoted(words: list[str]) -> str:
    return " ".join(f"“{each}”" for each in dict.fromkeys(words)) or "Wanted someone from the team."


def message(taken: Message) -> str:
    heading = "Running late. " if taken.late else f"For {taken.to}. " if taken.to else ""
    return f"{heading}{quoted(taken.words)} {taken.background}".strip()


def cut_off(reason: Reason) -> str:
    return (
        "Rang while all our lines were busy."
        if reason is Reason.LINES_BUSY
        else "Cut off by a fault on our side."
    )


def unfinished(dialogue: Dialogue, *, quoting: bool = True) -> str:
    return " ".join(
        _wanted(wish if quoting else replace(wish, words=(), answers={}), dialogue.contact.name)
        for wish in filter(None, (dialogue.wish, *dialogue.waiting))
    )


def _wanted(wish: Wish, caller: str | None) -> str:
    whose = (
        f"for {wish.name}"
        if wish.name not in (None, caller)
        else f"for their {wish.guest}"
        if wish.guest
        else ""
    )
    when = describe_when(wish.days, wish.times)
    if wish.errand is Errand.BOOK:
        staff = f"with {wish.staff}" if wish.staff else ""
        sentences = [
            _sentence("Wanted", say_services(wish.services), staff, when, whose),
            "It was not booked.",
        ]
    else:
        clue = wish.clue
        which = (
            describe_slot(wish.visit.slot)
            if wish.visit
            else f"{say_services(clue.services)} {describe_when(clue.days, clue.times)}"
        )
        verb = {Errand.MOVE: "Wanted to move", Errand.CANCEL: "Wanted to cancel"}.get(
            wish.errand, "Asked about"
        )
        sentences = [
            _sentence(verb, which.strip(), whose),
            _sentence("Would rather come", when) if when else "",
            "They were not told." if wish.errand is Errand.LOOK_UP else "Nothing was changed.",
        ]
    said = f"They said: {quoted(list(wish.words))}" if wish.words else ""
    return " ".join(filter(None, (*sentences, wish.for_staff, *_answers(wish.given_answers), said)))


def uncertain_change(proposal: Proposal) -> str:
    what = describe_slot(proposal.slot)
    if proposal.replaces:
        old = describe_slot(proposal.replaces.slot)
        what = f"cancel {old}" if proposal.change is Change.CANCEL else f"change {old} to {what}"
    return f"Agreed to {what}, for {proposal.name}, which may not be in the diary. Check, and let them know."


def unfinished_action(action: Action) -> str:
    return " ".join(("Nothing was looked up or done.", *_answers(tuple(action.given.items()))))


def uncertain_action(agreed: ActionProposal) -> str:
    return f"Agreed that we {agreed.text}, which may or may not have happened. Check, and let them know."


def approval_request(visit: Visit, *, unchecked: bool = False) -> str:
    first, doubt = visit.first, [UNCHECKED] * unchecked
    return note_from(
        first.name,
        first.phone,
        f"Needs approval for {describe_slot(visit.slot)}.",
        *doubt,
        *_answers(first.answers),
    )


def lapsed_request(visit: Visit) -> str:
    slot = describe_slot(visit.slot)
    lapsed = f"Nobody answered their request for {slot}, so it has lapsed and the time is free again."
    unless = ", unless a text reached them" if visit.first.calling_number else ""
    return note_from(visit.first.name, visit.first.phone, lapsed, f"They have not been told{unless}.")


def _answers(answers: Answers) -> list[str]:
    return [f"{name[0].upper()}{name[1:]}: {answer.rstrip('.')}." for name, answer in answers]


def _sentence(*parts: str) -> str:
    return " ".join(filter(None, parts)) + "."


def describe_slot(slot: Slot) -> str:
    return f"{say_services(slot.services)} on {say_day(slot.start.date())} at {say_time(slot.start.time())}"


def say_services(services: Sequence[str], *, definite: bool = False) -> str:
    if definite:
        return "the " + say_list([re.sub(r"(?i)^(an?|the) ", "", service) for service in services], "and")
    return say_list([with_article(service) for service in services or ["appointment"]], "and")


def describe_when(days: Days | None, times: Times | None) -> str:
    parts = (describe_days(days) if days else "", describe_times(times) if times else "")
    return ", ".join(filter(None, parts))


def describe_days(days: Days) -> str:
    if days.single:
        return f"on {say_day(days.single)}"
    weekdays = say_list([calendar.day_name[weekday] for weekday in sorted(days.weekdays)])
    left_out = say_list([calendar.day_name[weekday] for weekday in sorted(Days().weekdays - days.weekdays)])
    parts = [
        f"on a {weekdays}"
        if len(days.weekdays) < 5
        else f"on any day but {left_out}"
        if left_out
        else "on any day",
        f"from {say_day(days.first)}" if days.first else "",
        f"until {say_day(days.last)}" if days.last else "",
        *(f"but not {say_day(day)}" for day in sorted(days.excluded)),
    ]
    return " ".join(filter(None, parts))


def describe_times(times: Times) -> str:
    if times.single:
        return f"at {say_time(times.single)}"
    if times.earliest is None and times.latest and time(11, 30) <= times.latest <= time(12):
        return "in the morning"
    if times.earliest == time(12) and (times.latest is None or times.latest >= time(16, 30)):
        return "in the afternoon"
    ends = [
        f"from {say_time(_round(times.earliest))}" if times.earliest else "",
        f"up to {say_time(_round(times.latest))}" if times.latest else "",
    ]
    return " ".join(filter(None, ends)) or ("as late as possible" if times.latest_first else "at any time")


def _round(moment: time) -> time:
    """ "Before noon" is held as 11:59, which nobody would say."""
    return time(*divmod(min(round((moment.hour * 60 + moment.minute) / 5) * 5, 24 * 60 - 5), 60))
