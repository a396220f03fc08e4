"""The exact values in a turn. Grammars find them, but only in the clauses that state what the caller wants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from voice_agent.call.events import Expects
from voice_agent.conversation.commands import (
    BackToBack,
    Choose,
    Command,
    Correct,
    Detail,
    Identify,
    Reading,
    SetAnswer,
    SetName,
    SetParty,
    SetPhone,
    SetServices,
    SetStaff,
    Start,
    TaskKind,
    Unclear,
)
from voice_agent.understanding.classifier import Clause
from voice_agent.understanding.context import Context
from voice_agent.understanding.en import catalogue, extent, signals
from voice_agent.understanding.en.addressee import find_addressees
from voice_agent.understanding.en.birth_dates import read_birth_date
from voice_agent.understanding.en.catalogue import Candidates
from voice_agent.understanding.en.codes import read_code
from voice_agent.understanding.en.digits import read_digits
from voice_agent.understanding.en.existing import split_off_existing
from voice_agent.understanding.en.idioms import set_idioms_aside
from voice_agent.understanding.en.name_hints import hinted, read_hint
from voice_agent.understanding.en.name_runs import name_was_asked
from voice_agent.understanding.en.name_sense import NameSense
from voice_agent.understanding.en.names import read_bare_name, read_introduced_name
from voice_agent.understanding.en.party import find_guest_names, read_party
from voice_agent.understanding.en.rejection import is_rejected
from voice_agent.understanding.en.respelling import respelled
from voice_agent.understanding.en.spelling import read_spelling
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.utterance import Mark, Mention
from voice_agent.understanding.en.when import WhenSaid, find_when, wanted_when
from voice_agent.understanding.en.zones import find_zone
from voice_agent.understanding.labels import Act

M = TypeVar("M", bound=Mention[Any])

WISHES = (
    *(Act.BOOK, Act.ANOTHER, Act.MOVE, Act.CANCEL, Act.CANT_COME, Act.UNDO, Act.LOOKUP, Act.START_AGAIN),
    *(Act.YES, Act.NO, Act.CONDITION, Act.CORRECT, Act.DETAIL, Act.UNAVAILABLE, Act.DECLINE),
)
# Even in answer to "when?", a day in one of these is not the answer.
PLAINLY_NO_WISH = (Act.HOURS, Act.STAFF_DAYS, Act.REASON, Act.TROUBLE, Act.NEVER_MIND, Act.GOODBYE, Act.HELLO)
A_WISH = 0.2


@dataclass(frozen=True)
class Details:
    """Every mention, whichever clause it is in."""

    # Those that need no more weighing: names, numbers and codes.
    settled: Reading
    guests: list[Mention[str]]
    services: list[Candidates]
    staff: list[Candidates]
    any_staff: bool
    when: WhenSaid
    # The part of `when` that is asked for.
    wished: WhenSaid

    @property
    def when_said(self) -> bool:
        return bool(self.wished.days or self.wished.times)

    def commands(self, request: Reading, turn: Turn, context: Context) -> list[Command]:
        doubt = request.get(Unclear)
        starts = [each for each in (doubt.between if doubt else request.commands) if isinstance(each, Start)]
        kinds = {each.kind for each in starts}
        found = [*self.settled.commands, *self._what(turn, context, kinds), *self._who(turn)]
        held, wished = Identify(), self.wished
        if kinds and TaskKind.BOOK not in kinds:
            held, wished = split_off_existing(turn, context, wished, moving=TaskKind.MOVE in kinds)
        held = replace(held, other=extent.says_other(turn.utterance), every=extent.says_every(turn.utterance))
        if (
            held != Identify()
            and _wishes(turn)
            and not any(isinstance(each, SetParty) and held.every for each in found)
        ):
            found.append(held)
        when, choice, refused = wanted_when(turn.utterance, context, wished, declines=turn.does(Act.DECLINE))
        found += [Choose(choice)] if choice is not None else []
        found += [when] if when else []
        corrects = turn.does(Act.CORRECT)
        objects = turn.does(Act.CORRECT, Act.NO, Act.DECLINE, Act.DETAIL, Act.UNAVAILABLE, above=A_WISH)
        detail = (
            (signals.disputed_detail(turn.utterance) if objects else None) or refused or self._rejected(turn)
        )
        # In a move, "another day" is the request itself, and no objection.
        detail = None if kinds - {TaskKind.BOOK} and detail in (Detail.DAY, Detail.TIME) else detail
        about = next((name for name in context.intake if objects and name.lower() in turn.text.lower()), None)
        if detail or corrects or (about and context.expects is Expects.READ_BACK):
            found.append(Correct(None if about else detail, about))
        return found

    def _what(self, turn: Turn, context: Context, kinds: set[TaskKind]) -> Iterator[Command]:
        utterance = turn.utterance
        # "My filling has come out, can I come in?" names its service only in the reason.
        wants_one = context.expects is Expects.SERVICE or (kinds and context.expects is Expects.REQUEST)
        mentions = wished_for(turn, self.services) or (self.services if wants_one else [])
        services = catalogue.choose(utterance, mentions)
        if services.names:
            together = services.together or extent.says_both_services(utterance, context, services.names)
            adds = extent.adds(utterance) and not (turn.does(Act.ANOTHER) and extent.says_another(utterance))
            yield SetServices(services.names, len(services.names) > 1 and not together, adds)
        party = read_party(utterance, self.guests, mentions)
        if party and (kinds or _wishes(turn)):
            yield SetParty(party)
        if extent.says_back_to_back(utterance) and _wishes(turn):
            yield BackToBack()

    def _who(self, turn: Turn) -> Iterator[Command]:
        mentions = wished_for(turn, self.staff)
        wanted = catalogue.choose(turn.utterance, mentions).names
        unwanted = tuple(
            name for each in mentions if is_rejected(turn.utterance, each) for name in each.value
        )
        if len(wanted) == 1 or unwanted or (self.any_staff and _wishes(turn)):
            yield SetStaff(wanted[0] if len(wanted) == 1 else None, unwanted)

    def _rejected(self, turn: Turn) -> Detail | None:
        rejected = any(is_rejected(turn.utterance, each) for each in wished_for(turn, self.services))
        return Detail.SERVICE if rejected else None


def _wishes(turn: Turn) -> bool:
    return any(map(is_a_wish, turn.clauses))


def is_a_wish(clause: Clause) -> bool:
    return clause.does(*WISHES, above=A_WISH) or not clause.does(*Act)


def wished_for(turn: Turn, mentions: Sequence[M]) -> list[M]:
    return [each for each in mentions if is_a_wish(turn.clause_of(each))]


def find_details(turn: Turn, context: Context, sense: NameSense) -> Details:
    # Each grammar claims its words, so the order settles who gets an ambiguous one: a phone number is not
    # a time, April May is not a date, and "the second one" is neither.
    utterance = turn.utterance
    for clause in turn.clauses:
        if clause.does(Act.WHO_IS_THIS, Act.WRONG_NUMBER, above=0.8):
            utterance.claim(*turn.span_of(clause), Mark.WHO)
        elif clause.does(Act.UNAVAILABLE, Act.CANT_COME):
            utterance.unavailable.append(turn.span_of(clause))
    set_idioms_aside(utterance, context)
    zone = find_zone(utterance)
    answer = SetAnswer(read_birth_date(utterance, context), read_code(utterance, context))
    digits = read_digits(utterance, context)
    hint = read_hint(utterance)
    spelled = read_spelling(utterance, context)
    asked_for = find_addressees(utterance, context, sense)
    guests = find_guest_names(utterance, context, sense)
    name = read_introduced_name(utterance, context, sense)
    heard = name or (guests[0].value if guests else None) or context.name or ""
    if len(guests) == 1 and not name and (spelled or name_was_asked(context)):
        guest = respelled(guests[0].value, spelled, None)
        guests = [replace(guests[0], value=guest or guests[0].value)]
        name = guest if name_was_asked(context) else None
    else:
        name = respelled(name, spelled, context.name)
    services = catalogue.find_services(utterance, context)
    when = replace(find_when(utterance, context), zone=zone)
    name = name or read_bare_name(utterance, context, sense)
    name = hinted(name, hint, context.name) if hint else name
    staff = sorted(asked_for + catalogue.find_staff(utterance, context), key=lambda mention: mention.start)

    settled: list[Command] = [answer] * (answer != SetAnswer())
    settled += [SetPhone(digits)] if digits else []
    settled += [SetName(name, heard if spelled or hint else None)] if name or (spelled and guests) else []
    any_staff = catalogue.wants_any_staff(utterance)
    return Details(
        Reading("", tuple(settled)), guests, services, staff, any_staff, when, _wished(turn, context, when)
    )


def _wished(turn: Turn, context: Context, when: WhenSaid) -> WhenSaid:
    wished = when.keeping(lambda mention: is_a_wish(turn.clause_of(mention)))
    if wished.days or wished.times:
        return wished
    if context.expects in (Expects.WHEN, Expects.CHOICE):
        return when.keeping(lambda mention: not turn.clause_of(mention).does(*PLAINLY_NO_WISH, above=0.8))
    return wished if _wishes(turn) else WhenSaid()
