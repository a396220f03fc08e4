"""Handles trouble that may be urgent, with advice, one question or a person. No call is ended on a guess."""

from dataclasses import replace

from voice_agent.business.wording import Line
from voice_agent.conversation.closing import DANGER
from voice_agent.conversation.commands import (
    BOOKING_DETAILS,
    Agree,
    Decline,
    Dictate,
    GetPerson,
    Goodbye,
    Hesitate,
    Reading,
    Refuse,
    Repeat,
    ReportDanger,
    SetName,
    SetUrgency,
    Start,
    SuspectDanger,
    TaskKind,
    Unclear,
    Wait,
)
from voice_agent.conversation.env import Env
from voice_agent.conversation.escalation import escalated
from voice_agent.conversation.questions import Question, Topic
from voice_agent.conversation.state import Finish, State
from voice_agent.conversation.tasks import Message
from voice_agent.conversation.updates import CanWait
from voice_agent.core.events import Reason
from voice_agent.core.record import InboxKind, LeftForStaff, NoLongerNeeded

# Anything else is taken for words that we did not hear.
AN_ANSWER = (Agree, Decline, Hesitate, Goodbye, GetPerson, ReportDanger)


def to_ask_about(state: State, reading: Reading) -> ReportDanger | SuspectDanger | None:
    """With one of these, the rest of the turn waits for the caller's answer."""
    danger = reading.get(ReportDanger)
    if danger and danger.to_life and not (state.language or state.has_been_advised):
        return danger
    return None if state.language or state.topic is Topic.URGENCY else reading.get(SuspectDanger)


def unless_settled(state: State, reading: Reading) -> Reading:
    """Someone who has said that it can wait is asked again only about something worse."""
    suspected = reading.get(SuspectDanger)
    if reading.text in state.can_wait:
        return reading.without(SuspectDanger, ReportDanger)
    is_settled = state.can_wait or state.topic is Topic.URGENCY
    return reading.without(SuspectDanger) if suspected and suspected.faint and is_settled else reading


def whether_it_can_wait(state: State, reading: Reading, env: Env) -> Reading:
    """Only a plain answer makes it ordinary. One that we did not hear is asked for once more."""
    if state.topic is not Topic.URGENCY:
        return reading
    told = state.question.waiting
    text = f"{told.text}{'.' * told.text[-1:].isalnum()} {reading.text}".strip()
    # A `Refuse` is the keypad's.
    answer = SetUrgency(can_wait=True, denies_danger=True) if reading.has(Refuse) else reading.get(SetUrgency)
    if answer and answer.can_wait and state.has_been_advised:
        # After our advice, "okay, no problem" and "there's no point" are no all-clear.
        answer = answer if answer.denies_danger or reading.has(Start, *BOOKING_DETAILS) else None
    if answer and answer.can_wait and not reading.has(ReportDanger):
        # "Next week would be fine" sounds like a move, but is about this trouble.
        is_about_this = told.has(Start) or not (reading.get(Start) or Start(TaskKind.BOOK)).named
        rest = reading.without(SetUrgency, Refuse, Agree, Goodbye, *[Start] * is_about_this)
        rest = (
            rest.plus(Start(TaskKind.BOOK))
            if reading.has(Start) and not (told.has(Start) or rest.has(Start))
            else rest
        )
        # To ask for an appointment is not to deny a gas leak, so its item stays with staff.
        denied = state.has_been_advised and answer.denies_danger
        told = told.without(ReportDanger, SuspectDanger, *map(type, rest.commands))
        return replace(told.plus(*rest.commands, CanWait(told.text, denied=denied)), text=text)
    if reading.has(Repeat, Wait) and not (answer or reading.has(ReportDanger)):
        return reading.only(Repeat, Wait)
    if not (state.attempts or answer or reading.has(*AN_ANSWER)):
        return reading.only(SetName).plus(Unclear())
    first = told.get(ReportDanger) or told.get(SuspectDanger) or SuspectDanger()
    danger = ReportDanger(to_life=False, hazard=first.hazard, grave=first.to_life)
    if state.has_been_advised:
        danger = replace(danger, to_life=reading.has(Agree, Goodbye, ReportDanger))
    return replace(told.only(SetName).plus(danger), text=text)


def report_danger(state: State, command: ReportDanger, env: Env) -> State:
    words, advice = state.latest.text, _advice(command, env)
    if command.to_life and state.has_been_advised:
        # They have said so twice, and may need their phone.
        ending = Finish(Reason.EMERGENCY, say=advice)
        return replace(escalated(state, Reason.EMERGENCY, words), escalation=None, remarks=(), finish=ending)
    if to_ask_about(state, state.latest):
        return _asking(replace(state, remarks=advice), Line.UNLESS_NO_EMERGENCY, env)
    if state.latest.has(Dictate):
        return state.with_message(urgent=True).saying(*advice)
    return escalated(state, Reason.URGENT, words).with_message(urgent=True).saying(*advice)


def suspect_danger(state: State, command: SuspectDanger, env: Env) -> State:
    return _asking(state, Line.ASK_URGENCY, env)


def can_wait(state: State, command: CanWait, env: Env) -> State:
    return replace(state, can_wait=(*state.can_wait, command.trouble))


def for_staff(before: State, after: State, env: Env) -> LeftForStaff | NoLongerNeeded | None:
    """Staff hear of a danger to life at once, since the caller may have put the phone down."""
    if (danger := to_ask_about(before, after.latest)) and isinstance(danger, ReportDanger):
        return LeftForStaff(
            InboxKind.EMERGENCY, env.note(after, env.notes.message(Message((after.latest.text,)))), DANGER
        )
    return NoLongerNeeded(DANGER) if (settled := after.latest.get(CanWait)) and settled.denied else None


def _asking(state: State, line: Line, env: Env) -> State:
    question = Question(Topic.URGENCY, env.say(line), waiting=state.latest)
    return replace(state, interjection=question, unresolved=(*state.unresolved, state.latest.text))


def _advice(danger: ReportDanger, env: Env) -> tuple[str, ...]:
    own = () if danger.hazard is None else (env.business.hazards[danger.hazard].say,)
    return own or (env.say(Line.EMERGENCY),) * (danger.to_life or danger.grave)
