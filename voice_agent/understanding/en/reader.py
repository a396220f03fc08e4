"""One English turn in, its commands out. The classifier says what each clause does; grammars find values."""

import re
from dataclasses import replace

from voice_agent.conversation.commands import (
    BOOKING_DETAILS,
    Agree,
    Ask,
    Choose,
    Command,
    Decline,
    Dictate,
    Hesitate,
    Identify,
    LeaveMessage,
    OtherLanguage,
    Queue,
    Reading,
    Recording,
    ReportDanger,
    SetAddress,
    SetAnswer,
    SetName,
    SetParty,
    SetServices,
    SetSubject,
    SetWhen,
    Start,
    TaskKind,
    Unclear,
    UseTool,
)
from voice_agent.conversation.locale import UNDETERMINED
from voice_agent.core.events import DICTATED, Expects
from voice_agent.understanding.classifier import Classifier
from voice_agent.understanding.complaints import ComplaintMatch, Complaints, Trade
from voice_agent.understanding.context import Context
from voice_agent.understanding.en import signals, subject_choice
from voice_agent.understanding.en.answers import may_be_a_catch, read_answer
from voice_agent.understanding.en.details import Details, find_details
from voice_agent.understanding.en.intake import as_an_answer
from voice_agent.understanding.en.keeping import with_keeping_read
from voice_agent.understanding.en.learned import COMPLAINTS, URGENCY_WEIGHTS
from voice_agent.understanding.en.name_sense import NameDetector
from voice_agent.understanding.en.needs import may_tell_of_a_need, with_needs
from voice_agent.understanding.en.requests import read_request
from voice_agent.understanding.en.search.words import keys_of
from voice_agent.understanding.en.talk import read_questions, read_talk
from voice_agent.understanding.en.tool_requests import ToolMatcher, arguments_in
from voice_agent.understanding.en.triage import POSSIBLE, read_danger
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.unfinished import is_unfinished
from voice_agent.understanding.en.urgency_answer import read_urgency
from voice_agent.understanding.en.utterance import written_out
from voice_agent.understanding.encoder import SentenceEncoder
from voice_agent.understanding.es.wording import ASKS_TO_LEAVE_A_MESSAGE, NAMES_THE_LANGUAGE
from voice_agent.understanding.labels import OPEN, Act, Asked, Tag
from voice_agent.understanding.tuned_encoder import TunedEncoder
from voice_agent.understanding.urgency import UrgencyClassifier

# These take the call away from the script, so they need more than an even chance.
SURE = 0.8
REQUESTS = (Act.BOOK, Act.ANOTHER, Act.MOVE, Act.CANCEL, Act.LOOKUP)
# What does not answer "what shall I tell the team?".
NOT_A_MESSAGE = (
    *(Act.YES, Act.NO, Act.DECLINE, Act.NEVER_MIND, Act.START_AGAIN, Act.GOODBYE, Act.THANKS, Act.HELLO),
    *(Act.REPEAT, Act.SLOW_DOWN, Act.WAIT, Act.WHY_ASK, Act.BOT),
)
FOR_STAFF = (Act.MESSAGE, Act.NOTE, Act.REASON, Act.TROUBLE, Act.QUESTION, Act.READY, *REQUESTS)


class EnglishReader:
    """The English `TextReader`. It keeps nothing between turns, so it is deterministic and thread-safe."""

    def __init__(self, classifier: Classifier, encoder: SentenceEncoder, tuned: TunedEncoder) -> None:
        self._complaints = Complaints(encoder, tuned, COMPLAINTS, keys_of)
        self._classifier, self._name_sense = classifier, NameDetector(encoder)
        self._encoder, self._tools = encoder, ToolMatcher(encoder)
        self._urgency = UrgencyClassifier(classifier, encoder, URGENCY_WEIGHTS)

    def prepare_for(self, trade: Trade) -> None:
        """Does now what would otherwise fall on the first caller with a complaint."""
        self._complaints.prepare_for(trade)

    def read(self, text: str, context: Context) -> Reading:
        turn = self._turn(written_out(text), context.asked)
        if not turn.clauses:
            return Reading(text, (Unclear(),), sure=False)
        if signals.is_hesitation(turn.utterance):
            return Reading(text, (Hesitate(),), unfinished=True, backchannel=True)
        reading = as_an_answer(self._one_request_or_two(turn, context), turn, context)
        if context.suggested:
            reading = self._about_the_subjects(turn.text, context, reading)
        if context.expects is Expects.URGENCY:
            reading = read_urgency(reading, turn, self._urgency.scores(turn.text), context.now.date())
        danger = read_danger(turn, context, self._place(turn, context))
        unfinished = is_unfinished(turn)
        # An announcement may speak of emergencies, and a caller in one may quote an announcement.
        only_announces = all(each.does(Act.RECORDING, above=0.2) for each in turn.clauses)
        quoted = danger and (turn.tags[Tag.DANGER] > POSSIBLE or not only_announces)
        if (turn.does(Act.RECORDING, above=SURE) or signals.is_music(turn.text)) and not quoted:
            reading = Reading(commands=(Recording(),))
        elif not (isinstance(danger, ReportDanger) and danger.to_life) and (
            foreign := _in_another_language(turn, context, reading)
        ):
            reading = foreign
        elif danger:
            reading = reading.without(*[Unclear] * isinstance(danger, ReportDanger)).plus(danger)
        if unfinished and context.expects is Expects.READ_BACK and reading.has(Agree):
            reading = reading.without(Agree).plus(Agree(clean=False))
        backchannel = signals.is_backchannel(turn.utterance)
        return replace(reading, text=text, unfinished=unfinished and not backchannel, backchannel=backchannel)

    def _turn(self, text: str, asked: Asked) -> Turn:
        return Turn(text, with_keeping_read(text, self._classifier.classify(text, asked), asked), asked)

    def _place(self, turn: Turn, context: Context) -> ComplaintMatch | None:
        return self._complaints.place(turn.text, context.trade) if may_tell_of_a_need(turn) else None

    def _about_the_subjects(self, text: str, context: Context, reading: Reading) -> Reading:
        """Naming one asks for nothing else, though "the cancellation policy" sounds as if it did."""
        subjects = context.suggested
        chosen = subject_choice.subject_named(text, subjects)
        if chosen is None and subject_choice.wants_neither(text):
            return reading.only(Ask).plus(Decline())
        if chosen is None and subjects[1:] and subject_choice.wants_both(text) and not reading.has(Ask):
            return Reading(commands=(Agree(),))
        if chosen is None and not reading.without(Unclear, Agree).commands:
            # We may have taken a request for a question, and they are making it again.
            afresh = replace(context, expects=Expects.REQUEST, after=Asked.REQUEST, suggested=())
            request = self._read(self._turn(text, afresh.asked), afresh)
            if request.sure and request.has(Start) and not request.has(Agree):
                return request
        if chosen is None and not reading.without(Unclear, *[Agree] * (len(subjects) - 1)).commands:
            chosen = subject_choice.subject_meant(text, subjects, self._encoder)
        return reading if chosen is None else Reading(commands=(Choose(chosen),))

    def _one_request_or_two(self, turn: Turn, context: Context) -> Reading:
        afresh = replace(context, expects=Expects.REQUEST, after=Asked.ANYTHING_ELSE, offered=())
        for first, second in turn.splits() if context.expects is not Expects.MESSAGE else ():
            begun = first.does(*REQUESTS, Act.YES, Act.CORRECT, Act.DETAIL)
            if not (begun and (second.opens_with(*REQUESTS) or (context.tools and not context.tool_in_hand))):
                continue
            later = self._read(second, afresh)
            if not _stands_alone(later, second):
                continue
            sooner = self._read(first, context)
            if _is_one_booking(sooner, later) or _is_said_twice(sooner, later):
                continue
            if context.expects is Expects.READ_BACK and sooner.has(Agree) and may_be_a_catch(second):
                sooner = sooner.without(Agree).plus(Agree(clean=False))
            is_under_way = context.asked not in (*OPEN, Asked.EITHER)
            if sooner.has(Start) or (is_under_way and sooner.has(Agree, SetName, *BOOKING_DETAILS)):
                return sooner.plus(Queue(second.text, later.without(Ask).commands), *later.only(Ask).commands)
        whole = self._read(turn, context)
        books = (start := whole.get(Start)) is None or start.kind is TaskKind.BOOK
        if books and whole.has(SetServices) and (at := turn.second_booking_at):
            sooner = self._read(self._turn(turn.text[:at].rstrip(), context.asked), context)
            later = self._read(self._turn(turn.text[at:], Asked.REQUEST), afresh).without(Start, Unclear)
            if all(each.has(SetServices) and each.has(SetWhen) for each in (sooner, later)):
                return sooner.plus(Queue(turn.text[at:], later.commands))
        return whole

    def _read(self, turn: Turn, context: Context) -> Reading:
        reading = self._as_said(turn, context)
        return (
            reading
            if reading.has(UseTool)
            else with_needs(reading, turn, context, self._place(turn, context))
        )

    def _as_said(self, turn: Turn, context: Context) -> Reading:
        details = find_details(turn, context, self._name_sense)
        request = read_request(turn, context, details)
        questions = read_questions(turn, context, details, request)
        if questions and not request.sure:
            request = Reading()
        values = details.commands(request, turn, context)
        last = turn.clauses[-1]
        if last.does(Act.NEVER_MIND, above=SURE) or (
            last.does(Act.GOODBYE) and turn.does(Act.DECLINE, Act.NEVER_MIND)
        ):
            # Giving up has the last word.
            values = [each for each in values if not isinstance(each, BOOKING_DETAILS)]
        reading = request.plus(*values, *questions, *read_talk(turn, context, details))
        reading = read_answer(turn, context, details, reading)
        reading = self._with_tools(turn, context, details, reading)
        if context.expects is Expects.MESSAGE and not all(each.does(*NOT_A_MESSAGE) for each in turn.clauses):
            return reading.without(Unclear).plus(Dictate(is_a_value=not turn.does(Act.TROUBLE)))
        if (
            context.expects is Expects.SERVICE
            and turn.does(Act.TROUBLE)
            and not reading.has(*BOOKING_DETAILS, Ask)
        ):
            return replace(reading.without(Start).plus(Unclear()), sure=False)
        # A name may come with a request that we have not understood, and that must not be lost.
        rest = [
            each for each in turn.clauses if not each.does(Act.DETAIL, Act.HELLO, Act.CHAT, Act.YES, Act.NO)
        ]
        says_more = context.asked in OPEN and any(
            each.does(*FOR_STAFF, above=0.2) or not each.does(*Act) for each in rest
        )
        is_only_a_complaint = turn.does(Act.TROUBLE) and context.asked not in OPEN
        if is_only_a_complaint or (
            reading.commands
            and not (says_more and not reading.without(*signals.INCIDENTAL, SetSubject).commands)
        ):
            return reading
        named = says_more and reading.has(SetName)
        worth_keeping = (named or turn.does(*FOR_STAFF, above=0.2)) and context.expects not in DICTATED
        return replace(
            reading.only(SetName, SetSubject).plus(Unclear(worth_keeping=worth_keeping)), sure=False
        )

    def _with_tools(self, turn: Turn, context: Context, details: Details, reading: Reading) -> Reading:
        """If the words ask for one of the business's tools, that is all they mean."""
        wants_us = turn.does(Act.HUMAN) or (context.expects is Expects.READ_BACK and reading.has(Agree))
        tool = None if wants_us else self._tools.match(turn, context, details, reading)
        if tool:
            reading = Reading(commands=(*reading.only(SetName).commands, UseTool(tool.name)))
        tool = tool or context.tool_in_hand
        if tool and (given := arguments_in(turn, tool, context, details)):
            kept: tuple[type[Command], ...] = (Ask,) if reading.has(UseTool) else ()
            return reading.without(
                SetAnswer, Unclear, *BOOKING_DETAILS, *signals.MISTAKEN_FOR_A_CODE, *kept
            ).plus(given)
        return reading


def _stands_alone(later: Reading, turn: Turn) -> bool:
    """A second request has its own subject. Without one, "cancel it and book Friday" is a move."""
    start = later.get(Start)
    if not start or (re.search(r"\binstead\b", turn.text, re.IGNORECASE) and not later.has(SetServices)):
        return later.has(UseTool)
    if start.kind is TaskKind.BOOK:
        # "Yes, for my son" and "yes, but another one" are about the booking in hand.
        amends = turn.utterance.plain.startswith(("for ", "but ")) and not turn.says_too
        return not amends and (start.further or later.has(SetServices, SetParty))
    names_someone = (party := later.get(SetParty)) and any(
        each.relation or each.name for each in party.guests
    )
    return bool(names_someone or later.has(SetServices, Identify)) and (
        start.named or turn.says_too or later.has(SetServices)
    )


def _is_one_booking(sooner: Reading, later: Reading) -> bool:
    """ "A trim, and then a colour, on Thursday" has one time for both."""
    one, other = sooner.get(Start), later.get(Start)
    if not (one and other and one.kind is other.kind is TaskKind.BOOK):
        return False
    # In "two check-ups, one for me and one for my son", the party is that of the whole.
    if (party := later.get(SetParty)) and party.guests[1:] and not later.has(SetWhen):
        return bool((sooner.get(SetParty) or party).guests[1:])
    is_further = other.further or later.has(SetParty)
    return not (
        sooner.has(SetWhen)
        and (is_further or all(each.has(SetWhen) and each.has(SetServices) for each in (sooner, later)))
    )


def _is_said_twice(sooner: Reading, later: Reading) -> bool:
    """Two cancellations are one, unless the first says which it is."""
    one, other = sooner.get(Start), later.get(Start)
    same = one and other and one.kind is other.kind is not TaskKind.BOOK
    return bool(same) and not (sooner.has(SetServices, Identify, SetParty) or (one and one.named))


def _in_another_language(turn: Turn, context: Context, reading: Reading) -> Reading | None:
    spanish, other = turn.scores[Act.SPANISH], turn.scores[Act.OTHER_LANGUAGE]
    # A name or a spelling is in no language.
    is_an_answer = context.expects in (Expects.NAME, *DICTATED) and reading.has(SetName, SetAnswer)
    is_an_answer |= reading.has(SetAddress) or context.expects is Expects.EMAIL
    named = NAMES_THE_LANGUAGE.search(turn.text)
    spanish = 1 if named and (named["verb"] or not is_an_answer) else spanish
    if spanish + other < (0.99 if is_an_answer else SURE):
        return None
    commands: list[Command] = [OtherLanguage("es" if spanish >= other else UNDETERMINED)]
    commands += [LeaveMessage()] * bool(ASKS_TO_LEAVE_A_MESSAGE.search(turn.text))
    return Reading(commands=tuple(commands))
