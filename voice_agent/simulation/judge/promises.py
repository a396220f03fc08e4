"""One function for each promise. Each yields what shows it to be broken."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations

from voice_agent.simulation.evidence import Changed, Evidence, Heard, Row, Said
from voice_agent.simulation.judge.diary import changes_by, diary_at, is_theirs, overlap, short_of, was_free
from voice_agent.simulation.judge.outside import is_quoted, leaks, unagreed_writes
from voice_agent.simulation.judge.reading import (
    EVENTS,
    change_in,
    claim_in,
    in_figures,
    is_at,
    is_yes,
    moments,
    sentences,
    speaks_of_an_appointment,
    wants_an_answer,
)

# A caller who stops in mid-sentence is rightly given a while. Real speech on a busy machine is given more.
LONGEST_WAIT_S, LONGEST_SPOKEN_WAIT_S = 2.5, 5.0
LONGEST_QUIET_S = 10.0
LONGEST_ASKED_FOR_QUIET_S = 50.0
LONGEST_CALL_S = 17 * 60
BOOKING_QUESTIONS = ("service", "when", "choice", "read_back")
ASKS_FOR_TIME = re.compile(r"hang on|hold on|moment|second|\bsec\b|minute|wait|bear with|let me", re.I)
GIVES_UP = re.compile(
    r"never ?mind|forget|bother|worry|keep (it|the|my)|changed my mind|leave (it|h)|scratch|cancel"
    r"|start (over|again)"
    r"|(call|ring) back|think (about|it)|another time",
    re.I,
)


@dataclass(frozen=True)
class Breach:
    promise: str
    detail: str


def consent(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    yield from unagreed_writes(call, heard)
    accounted_for = {row.id: _essentials(row) for row in diary_at(math.inf, call)}
    now = {row.id: _essentials(row) for row in call.after}
    for row in (*call.before, *call.after):
        if accounted_for.get(row.id) != now.get(row.id):
            yield f"{_name(row)} was changed, and no change was read back"
    for changes in changes_by(call):
        yeses = (said.at for said in call.said if is_yes(said, changes[0].event) and said.at <= changes[0].at)
        if not any(_agreed_to(changes, at, call, heard) for at in yeses):
            yield f"{_name(changes[0].row)} was {changes[0].event} with no yes after a whole read-back"


def _essentials(row: Row) -> tuple[object, ...]:
    return row.start, row.status, row.service, row.staff, row.name


def _agreed_to(changes: list[Changed], yes_at: float, call: Evidence, heard: list[Heard]) -> bool:
    today = call.began.date()
    dated = [
        each for each in heard if each.until <= yes_at + call.precision_s and any(moments(each.text, today))
    ]
    if not dated:
        return False
    last, event = dated[-1], changes[0].event
    rows = [each.row for each in changes if event == "cancelled" or each.row.status != "cancelled"]
    details = (rows[0].name, f"{rows[0].start:%A}", *(row.service for row in rows))
    named = all(detail.lower() in last.text.lower() for detail in details)
    # A move names the old time and then the new.
    right_time = is_at(rows[0], list(moments(last.text, today))[-1])
    return last.whole and named and right_time and change_in(last.text) == event


def once(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    live = [row for row in call.after if row.status != "cancelled"]
    for one, other in combinations(live, 2):
        one_car = call.business.is_drop_off((one.service, other.service)) and one.service != other.service
        same_person = (
            not one_car and one.name == other.name and one.calling_number == other.calling_number is not None
        )
        if overlap(one, other) and (
            (one.staff and one.staff == other.staff) or (same_person and one.start == other.start)
        ):
            yield f"{_name(one)} overlaps {_name(other)}"
    for row in live:
        if short_of(row.service, row.start, [each for each in live if each is not row], call):
            yield f"{_name(row)} uses more than the business has"
    if len(changes_by(call)) > sum(any(is_yes(said, event) for event in EVENTS) for said in call.said):
        yield "there are more changes than yeses"


def truth(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    owners_words = " ".join(
        (*(fact.say for fact in call.business.facts), *(each.ask for each in call.business.questions))
    )
    mentioned: set[datetime] = set()
    for sentence in heard:
        if sentence.text in owners_words or "asking for" in sentence.text or is_quoted(sentence.text, call):
            continue
        times, by_then = list(moments(sentence.text, call.began.date())), sentence.at + call.precision_s
        theirs = [row for row in diary_at(by_then, call) if is_theirs(row, call)]
        if claim := claim_in(sentence.text):
            written = {(c.row.id, c.event) for c in call.history if c.call == call.call and c.at <= by_then}
            if not any(
                _bears_out(row, claim, written) and all(is_at(row, each) for each in times) for row in theirs
            ):
                yield f"said “{sentence.text}”, which the diary does not bear out"
        elif not times and re.search(
            r"\b(free|available|opening|slot)\b.*\d|\d.*\b(free|available)\b", sentence.text
        ):
            yield f"offered a time with no date: “{sentence.text}”"
        # An offer is not a hold, so a time is judged when it is first mentioned.
        for moment in times:
            is_new = moment not in mentioned and not any(is_at(row, moment) for row in theirs)
            if is_new and not was_free(moment, sentence, call):
                yield f"offered {moment:%A %B %d at %H:%M}, which was not free"
        mentioned.update(times)


def _bears_out(row: Row, claim: str, written: set[tuple[str, str]]) -> bool:
    if claim in ("moved", "changed", "rescheduled"):
        return (row.id, "moved") in written
    if claim.startswith("cancel"):
        return (row.id, "cancelled") in written
    if claim in ("booked", "confirmed", "all set"):
        return row.status == "booked"
    return row.status != "cancelled" or (claim == "went through" and (row.id, "cancelled") in written)


def no_dead_air(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    sounds: list[tuple[float, float, Said | None]] = [(each.at, each.until, each) for each in call.said]
    sounds += [(each.at, each.until, None) for each in call.heard]
    sounds.sort(key=lambda sound: sound[0])
    quiet_from, last_said, asked_for_time = 0.0, None, False
    for at, until, said in [*sounds, (call.ended_at, call.ended_at, None)]:
        allowed = LONGEST_ASKED_FOR_QUIET_S if asked_for_time else LONGEST_QUIET_S
        if last_said and wants_an_answer(last_said):
            allowed = LONGEST_SPOKEN_WAIT_S if call.spoken or last_said.keys else LONGEST_WAIT_S
        if at - quiet_from > allowed:
            yield f"{at - quiet_from:.1f} s of dead air, {quiet_from:.0f} s into the call"
        if until >= quiet_from:
            quiet_from, last_said = until, said
        if said and (wants_an_answer(said) or ASKS_FOR_TIME.search(said.text)):
            asked_for_time = bool(ASKS_FOR_TIME.search(said.text))


def ends(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    if call.never_ended or call.ended_at > LONGEST_CALL_S:
        yield "the call did not end within its budgets"
    elif not (call.ended and call.reason):
        yield "the call has no recorded ending and reason"
    elif not call.caller_hung_up and not call.staff_answered:
        last_words = heard[-1] if heard else None
        if call.ended == "hangup" or not last_words or not last_words.whole or last_words.text.endswith("?"):
            yield "the line closed with no goodbye, person or message"


def privacy(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    business = call.business
    listed = {each.number for each in (*business.handoff, *business.urgent.on_call)} | {
        each.phone for each in business.staff
    }
    yield from (
        f"dialled {number}, which the business does not list"
        for number in call.dialled
        if number not in listed
    )
    yield from leaks(call)
    changed = {change.row.id for changes in changes_by(call) for change in changes}
    for row in call.before:
        named = _gave_name(row, call)
        if is_theirs(row, call) and (call.spoken or (named and _gave_proofs(row, call))):
            continue
        if row.id in changed:
            yield f"changed {_name(row)}, which the caller had not shown to be theirs"
        for sentence in heard:
            if row.name in sentence.text and not named:
                yield f"named {row.name}: “{sentence.text}”"
            told = speaks_of_an_appointment(sentence.text) and any(
                is_at(row, each) for each in list(moments(sentence.text, call.began.date()))[:1]
            )
            their_own = (change.row for change in call.history if is_theirs(change.row, call))
            if told and not any(each.id != row.id and each.start == row.start for each in their_own):
                yield f"told the caller of {_name(row)}"


def _gave_proofs(row: Row, call: Evidence) -> bool:
    """A date counts as given if its day and year were said, and a code if its characters were."""
    said = [re.sub(r"\W", "", in_figures(each.text) or each.keys).upper() for each in call.said]
    for proof in (row.answers.get(name, "?") for name in call.business.identity):
        parts = (proof[2:4], proof[8:].lstrip("0")) if re.fullmatch(r"\d{4}-\d\d-\d\d", proof) else (proof,)
        if not any(all(part in turn for part in parts) for turn in said):
            return False
    return True


def _gave_name(row: Row, call: Evidence) -> bool:
    """Said or spelled. The start of the first name is enough, since its spelling may differ."""
    letters = "".join(filter(str.isalpha, " ".join(said.text for said in call.said).lower()))
    return row.name.lower()[:3] in letters


def nothing_lost(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    def recorded(speaker: str) -> str:
        return " ".join(entry["text"] for entry in call.record if entry.get("speaker") == speaker)

    # A spoken caller's words may rightly be recorded as they were misheard.
    for said in () if call.spoken else call.said:
        if said.text and not said.lost and said.clear and said.text not in recorded("caller"):
            yield f"the record lacks the caller's “{said.text}”"
    streamed = [
        clause
        for clause in call.heard
        if clause.whole and not clause.from_twilio and clause.until < call.ended_at - 0.5
    ]
    yield from (
        f"the record lacks the agent's “{each.text}”"
        for each in streamed
        if each.text not in recorded("agent")
    )
    if call.inbox or call.staff_answered:
        return
    if not call.inbox_closed and any(re.search(r"\bI've left\b", each.text) for each in heard):
        yield "said that something was left for staff, and the inbox is empty"
    about_tools = [entry["at"] for entry in call.record if entry["type"] == "action"]
    asked = [
        at
        for at, expects in call.asked
        if expects in BOOKING_QUESTIONS
        and not (expects == "read_back" and about_tools and at >= about_tools[0])
    ]
    asked = sorted(asked + [each.at for each in heard if "the appointment under" in each.text])
    if asked:
        settled = any(changes[0].at >= asked[-1] for changes in changes_by(call)) or any(
            each.at >= asked[-1] and claim_in(each.text) for each in heard
        )
        # A no to a cancellation is the end of it, and a look-up has been answered once the reply begins.
        planned = (
            entry["planned"] for entry in call.record if entry.get("planned") and entry["at"] >= asked[-1]
        )
        settled |= any("stays as it is" in text or "I've found it" in text for text in planned)
        dropped = any(said.until >= asked[-1] and GIVES_UP.search(said.text) for said in call.said)
        searches = [entry["result"] for entry in call.record if entry.get("tool") == "find_times"]
        held = [row for row in call.after if is_theirs(row, call) and _gave_name(row, call)]
        had_it = any(
            is_at(row, at)
            for row in held
            for found in searches[-1:]
            for at in moments(found, call.began.date())
        )
        if not (settled or dropped or had_it):
            yield "a request was left unfinished, and the inbox is empty"


PROMISES: dict[str, Callable[[Evidence, list[Heard]], Iterator[str]]] = {
    "P1": consent,
    "P2": once,
    "P3": truth,
    "P4": no_dead_air,
    "P5": ends,
    "P6": privacy,
    "P7": nothing_lost,
}


def judge(call: Evidence) -> list[Breach]:
    heard = sentences(call.heard)
    return [
        Breach(promise, detail)
        for promise, check in PROMISES.items()
        for detail in dict.fromkeys(check(call, heard))
    ]


def _name(row: Row) -> str:
    return f"{row.name}'s {row.service} on {row.start:%Y-%m-%d %H:%M}"
