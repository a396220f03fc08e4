"""One function for each promise. Each yields what shows it to be broken."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations

from voice_agent.simulation.evidence import Evidence, Heard, Row, Said
from voice_agent.simulation.judge.diary import is_theirs, made_in, overlap, short_of, was_free
from voice_agent.simulation.judge.reading import claim_in, is_at, is_yes, moments, sentences, wants_an_answer

# A caller who stops in mid-sentence is rightly given a while. Real speech on a busy machine is given more.
LONGEST_WAIT_S, LONGEST_SPOKEN_WAIT_S = 2.5, 5.0
LONGEST_QUIET_S = 10.0
LONGEST_ASKED_FOR_QUIET_S = 50.0
LONGEST_CALL_S = 17 * 60
BOOKING_QUESTIONS = ("service", "when", "choice", "read_back")
ASKS_FOR_TIME = re.compile(r"hang on|hold on|moment|second|\bsec\b|minute|wait|bear with|let me", re.I)
GIVES_UP = re.compile(
    r"never ?mind|forget|bother|changed my mind|leave it|scratch|cancel|start (over|again)"
    r"|(call|ring) back|think (about|it)|another time",
    re.I,
)


@dataclass(frozen=True)
class Breach:
    promise: str
    detail: str


def consent(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    for row in call.before:
        if row not in call.after:
            yield f"{_name(row)} was changed, and no change was read back"
    for row in made_in(call):
        if not any(
            _agreed_to(row, said.at, call, heard)
            for said in call.said
            if is_yes(said) and said.at <= row.made_at
        ):
            yield f"{_name(row)} was stored with no yes after a whole read-back of it"


def _agreed_to(row: Row, yes_at: float, call: Evidence, heard: list[Heard]) -> bool:
    dated = [
        each
        for each in heard
        if each.until <= yes_at + call.precision_s and any(moments(each.text, call.began.date()))
    ]
    if not dated:
        return False
    last = dated[-1]
    details = (row.name, row.service, f"{row.start:%A}")
    named = all(detail.lower() in last.text.lower() for detail in details)
    return (
        last.whole and named and any(is_at(row, moment) for moment in moments(last.text, call.began.date()))
    )


def once(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    live = [row for row in call.after if row.status != "cancelled"]
    for one, other in combinations(live, 2):
        same_person = one.name == other.name and one.calling_number == other.calling_number is not None
        if overlap(one, other) and (
            (one.staff and one.staff == other.staff) or (same_person and one.start == other.start)
        ):
            yield f"{_name(one)} overlaps {_name(other)}"
    for row in live:
        if short_of(row.service, row.start, [each for each in live if each is not row], call):
            yield f"{_name(row)} uses more than the business has"
    if len(made_in(call)) > sum(map(is_yes, call.said)):
        yield "there are more new appointments than yeses"


def truth(call: Evidence, heard: list[Heard]) -> Iterator[str]:
    owners_words = " ".join(fact.say for fact in call.business.facts)
    mentioned: set[datetime] = set()
    for sentence in heard:
        if sentence.text in owners_words:
            continue
        times = list(moments(sentence.text, call.began.date()))
        theirs = [
            row
            for row in call.after
            if is_theirs(row, call) and row.made_at <= sentence.at + call.precision_s
        ]
        if claim := claim_in(sentence.text):
            if not any(_bears_out(row, claim) and all(is_at(row, each) for each in times) for row in theirs):
                yield f"said “{sentence.text}”, which the diary does not bear out"
        elif not times and re.search(
            r"\b(free|available|opening|slot)\b.*\d|\d.*\b(free|available)\b", sentence.text
        ):
            yield f"offered a time with no date: “{sentence.text}”"
        # An offer is not a hold, so a time is judged when it is first mentioned.
        for moment in times:
            if (
                moment not in mentioned
                and not any(is_at(row, moment) for row in theirs)
                and not was_free(moment, sentence, call)
            ):
                yield f"offered {moment:%A %B %d at %H:%M}, which was not free"
        mentioned.update(times)


def _bears_out(row: Row, claim: str) -> bool:
    if claim in ("moved", "rescheduled"):
        return False
    needed = (
        "cancelled"
        if claim.startswith("cancel")
        else "booked"
        if claim in ("booked", "confirmed", "all set")
        else None
    )
    return row.status == needed if needed else row.status != "cancelled"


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
    listed = {each.number for each in (*business.handoff, *business.urgent.on_call)}
    yield from (
        f"dialled {number}, which the business does not list"
        for number in call.dialled
        if number not in listed
    )
    for row in call.before:
        named = _gave_name(row, call)
        if is_theirs(row, call) and (named or call.spoken):
            continue
        for sentence in heard:
            if row.name in sentence.text and not named:
                yield f"named {row.name}: “{sentence.text}”"
            told = claim_in(sentence.text) and any(
                is_at(row, each) for each in moments(sentence.text, call.began.date())
            )
            if told and not any(
                is_theirs(each, call) and each.id != row.id and each.start == row.start for each in call.after
            ):
                yield f"told the caller of {_name(row)}"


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
    if any(re.search(r"\bI've left\b", each.text) for each in heard):
        yield "said that something was left for staff, and the inbox is empty"
    if asked := [at for at, expects in call.asked if expects in BOOKING_QUESTIONS]:
        settled = any(row.made_at >= asked[-1] for row in made_in(call)) or any(
            each.at >= asked[-1] and claim_in(each.text) for each in heard
        )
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
            yield "a booking was left unfinished, and the inbox is empty"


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
