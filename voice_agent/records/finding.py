"""Finds all that is stored about whoever has one phone number."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import phonenumbers
from sqlalchemy import Column, and_, or_, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from voice_agent.call.notes import read_note
from voice_agent.call.phone_numbers import national_digits
from voice_agent.records.removal import ERASED_NAME, Rows, Subjects
from voice_agent.store.customer_schema import customers
from voice_agent.store.key_schema import key_uses
from voice_agent.store.knowledge_schema import memories, regulars, unanswered_questions
from voice_agent.store.notice_schema import notices, outbox
from voice_agent.store.notices import Purpose
from voice_agent.store.outbox import EventKind
from voice_agent.store.schema import (
    appointment_history,
    appointments,
    blocked_numbers,
    call_digests,
    calls,
    change_log,
    inbox,
)

ROWS_AT_ONCE = 500
_ABOUT_SOMEONE = re.compile(r"\+[1-9]\d{6,14}|/(?:calls|appointments)/.")
_history, _notice, _event = appointment_history.c, notices.c, outbox.c


class Marks:
    """Tells, from its words, whether a row that is tied to nobody is about them."""

    def __init__(
        self, number: str, ids: Collection[str], notes: Collection[str], names: Collection[str]
    ) -> None:
        self._number, self._ids, self._notes = _however_written(number), ids, notes
        whole = [rf"\b{re.escape(name)}\b" for name in names if " " in name]
        # One word of a name counts only where it is all that a key searched for.
        searched = [f'"{re.escape(word)}"' for name in names for word in name.split()]
        self._name = re.compile("|".join((*whole, *searched)) or "(?!)", re.IGNORECASE)

    def point(self, words: str) -> bool:
        """It has their number or the id of something of theirs, or quotes one of their inbox items."""
        return (
            bool(self._number.search(words))
            or any(each in self._ids for each in re.findall(r"[\w-]+", words))
            or any(each in words for each in self._notes)
        )

    def point_or_name(self, words: str) -> bool:
        """What has another's number, or leads to another's call or appointment, is a namesake's."""
        return self.point(words) or bool(self._name.search(words) and not _ABOUT_SOMEONE.search(words))


@dataclass(frozen=True)
class Found:
    number: str
    names: list[str]
    marks: Marks
    subjects: Subjects
    rows: Rows
    # Those of staff's daily digests that list them among other people.
    shared_notices: list[int]


async def find_caller(connection: AsyncConnection, number: str) -> Found:
    subjects = await _subjects(connection, number)
    rows = subjects.rows()
    visits = set(await connection.scalars(select(appointments.c.visit_id).where(rows[appointments])))
    notes = [
        each
        for each in await connection.scalars(select(inbox.c.text).where(rows[inbox]))
        if any(read_note(each)[:2])
    ]
    named = union(
        select(_history.name).where(rows[appointment_history]),
        select(call_digests.c.name).where(rows[call_digests]),
        select(customers.c.name).where(customers.c.phone == number),
        select(regulars.c.name).where(regulars.c.calling_number == number),
    )
    given = {*await connection.scalars(named), *(read_note(each)[0] for each in notes)}
    names = sorted(filter(None, given - {ERASED_NAME}))
    marks = Marks(number, {*subjects.calls, *subjects.appointments, *visits}, notes, names)

    quoting = await _ids_where(connection, marks.point, *_notice["id", "about", "title", "body"])
    events = await _ids_where(connection, marks.point, *_event["id", "subject", "details"])
    changes = await _ids_where(connection, marks.point_or_name, *change_log.c["id", "what", "link"])
    uses = await _ids_where(connection, marks.point_or_name, *key_uses.c["id", "arguments"])
    items, is_a_digest = list(map(str, subjects.items)), _notice.purpose == Purpose.DIGEST
    at_the_number = select(regulars.c.id).where(regulars.c.calling_number == number)
    rows |= {
        memories: or_(memories.c.call_id.in_(subjects.calls), memories.c.regular_id.in_(at_the_number)),
        regulars: regulars.c.calling_number == number,
        customers: customers.c.phone == number,
        unanswered_questions: unanswered_questions.c.call_id.in_(subjects.calls),
        notices: or_(
            _notice.visit_id.in_(visits),
            and_(_notice.visit_id.is_not(None), _notice.recipient == number),
            and_(_notice.visit_id.is_(None), ~is_a_digest, _notice.id.in_(quoting)),
            and_(_notice.purpose == Purpose.INBOX_ITEM, _notice.about.in_(items)),
        ),
        outbox: or_(_event.id.in_(events), and_(_event.kind == EventKind.INBOX, _event.subject.in_(items))),
        change_log: change_log.c.id.in_(changes),
        key_uses: key_uses.c.id.in_(uses),
        blocked_numbers: blocked_numbers.c.number == number,
    }
    shared = await connection.scalars(select(_notice.id).where(is_a_digest, _notice.id.in_(quoting)))
    return Found(number, names, marks, subjects, rows, list(shared))


async def _subjects(connection: AsyncConnection, number: str) -> Subjects:
    written = _however_written(number)

    def is_from_them(note: str) -> bool:
        return bool(written.search(read_note(note)[1] or ""))

    has_the_number = or_(appointments.c.phone == number, appointments.c.calling_number == number)
    booked = set(await connection.scalars(select(appointments.c.id).where(has_the_number)))
    is_noted = inbox.c.id.in_(await _ids_where(connection, is_from_them, *inbox.c["id", "text"]))
    # A call is also theirs if they gave this number in it, from another phone or a withheld one.
    rang = union(
        select(calls.c.id).where(calls.c.calling_number == number),
        select(_history.call_id).where(_history.appointment_id.in_(booked)),
        select(inbox.c.call_id).where(is_noted),
    )
    made = set(filter(None, await connection.scalars(rang)))
    linked = or_(is_noted, inbox.c.call_id.in_(made), inbox.c.appointment_id.in_(booked))
    return Subjects(made, booked, set(await connection.scalars(select(inbox.c.id).where(linked))))


def _however_written(number: str) -> re.Pattern[str]:
    """With or without its country's code, and with any spacing."""
    bare = phonenumbers.national_significant_number(phonenumbers.parse(number))
    forms = ("[ ().-]{0,2}".join(each) for each in (number.removeprefix("+"), national_digits(number), bare))
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)")


async def _ids_where(
    connection: AsyncConnection, test: Callable[[str], bool], key: Column[Any], *columns: Column[Any]
) -> list[int]:
    """Tests the words in those columns, a few rows at a time, so that calls are not kept waiting."""
    query, after = select(key, *columns).order_by(key).limit(ROWS_AT_ONCE), 0
    ids: list[int] = []
    while rows := (await connection.execute(query.where(key > after))).all():
        ids += [row[0] for row in rows if test("\n".join(map(_as_words, row[1:])))]
        after = rows[-1][0]
    return ids


def _as_words(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
