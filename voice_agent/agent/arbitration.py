"""Decides which turns go to the model, and whose reading stands when it and the local reader differ."""

from dataclasses import replace

from voice_agent.conversation import commands as said
from voice_agent.conversation.commands import (
    Agree,
    Ask,
    Command,
    LeaveMessage,
    Reading,
    SetName,
    SetWhen,
    Start,
    Subject,
    TaskKind,
    Unclear,
    UseTool,
)
from voice_agent.conversation.questions import OFFERING, OPEN_TOPICS, Topic
from voice_agent.conversation.state import State
from voice_agent.conversation.updates import Answered

# The answers to any other question are taken exactly as they come.
MODELS_TOPICS = (
    *(*OPEN_TOPICS, *OFFERING, Topic.SERVICE, Topic.STAFF, Topic.WHEN, Topic.DAY, Topic.TIME, Topic.NAME),
    *(Topic.READ_BACK, Topic.WHAT_TO_CHANGE, Topic.EITHER),
)
# Danger and a request for a person are never the model's to overrule. Nor is consent, which it never sees.
ALWAYS_CODES = (
    said.ReportDanger,
    said.SuspectDanger,
    said.SetUrgency,
    said.GetPerson,
    said.OtherLanguage,
    said.Recording,
    said.SetPhone,
)
# When the local reader is sure of a turn, a model has nothing to add unless it is made only of these.
WORTH_A_MODEL = (
    *(Start, LeaveMessage, Ask, said.SetServices, said.SetStaff, SetWhen, SetName, said.Choose, said.Correct),
    *(said.Greet, said.Thank, said.Note, said.Complain, said.Identify, Agree, said.Refuse),
)
FACTS = (Subject.HOURS, Subject.LOCATION, Subject.PRICE, Subject.SERVICES, Subject.OTHER)
REQUESTS = (Start, LeaveMessage, UseTool)


def is_for_the_model(reading: Reading, state: State) -> bool:
    task = state.task
    if not reading.text or state.topic not in MODELS_TOPICS or reading.has(*ALWAYS_CODES):
        return False
    # It has no part in a message, an outside tool's arguments or the identity check.
    if (
        state.message
        or state.action
        or state.language
        or (task and task.kind is not TaskKind.BOOK and not task.visit)
    ):
        return False
    if not reading.sure:
        return True
    if reading.without(*WORTH_A_MODEL).commands or (task and task.kind is not TaskKind.BOOK):
        return False
    if state.topic is Topic.EITHER or (state.topic is Topic.READ_BACK and reading.has(Agree)):
        return False
    return all(map(_is_plain, reading.commands)) and not _only_refuses(reading)


def _is_plain(command: Command) -> bool:
    match command:
        case Start(further=further):
            return not further
        case Ask(subject):
            return subject in FACTS
    return command != LeaveMessage(late=True)


def _only_refuses(reading: Reading) -> bool:
    return reading.has(said.Refuse, said.Correct) and not reading.has(*said.DETAILS, *REQUESTS, Ask)


def is_open(state: State) -> bool:
    """Whether the local reader has left room for any request at all."""
    latest = state.latest
    # A bare yes to a question of the model's own, such as "would you like to book?".
    agrees = (
        state.topic is Topic.MODELS_OWN
        and latest.has(Agree)
        and not latest.without(Agree, said.Thank).commands
    )
    unplaced = all(isinstance(each, Ask) and not each.is_placed for each in latest.commands)
    return not latest.sure or agrees or unplaced


def needs_a_tool(reading: Reading) -> bool:
    return reading.has(*REQUESTS) or bool((unclear := reading.get(Unclear)) and unclear.between)


def merged(state: State, models: Reading) -> Reading:
    local = state.latest
    if not models.commands:
        return local
    theirs, ours = _request_in(models), _request_in(local)
    if theirs and ours and local.sure and _kind(theirs) != _kind(ours):
        return local.plus(Unclear((ours, theirs)))
    if is_open(state):
        # Dates, digits and names are code's wherever code has read one.
        models = models.without(*map(type, local.only(SetWhen, SetName).commands))
        replaced = (*REQUESTS, Ask, Agree) if theirs or not models.has(*said.DETAILS) else ()
        local = local.without(Unclear, *replaced, *map(type, models.commands))
        return replace(local.plus(*models.commands), sure=True)
    local = local.without(Ask) if models.has(Answered) else local
    return local.plus(*models.without(*REQUESTS, *map(type, local.commands)).commands)


def _request_in(reading: Reading) -> Command | None:
    return reading.get(Start) or reading.get(LeaveMessage) or reading.get(UseTool)


def _kind(request: Command) -> object:
    return request.kind if isinstance(request, Start) else type(request)
