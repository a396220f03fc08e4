"""The reducer, which alone makes a new state. Each command has one handler, and they run in this order."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voice_agent.conversation import (
    agenda,
    asking,
    enquiring,
    escalation,
    ladder,
    replies,
    small_talk,
    triage,
)
from voice_agent.conversation import commands as caller
from voice_agent.conversation import updates as ours
from voice_agent.conversation.commands import Command
from voice_agent.conversation.details import (
    actions,
    address,
    afterthoughts,
    answers,
    appointments,
    complaint,
    memory,
    messages,
    people,
    phone,
    read_back,
    services,
    times,
)
from voice_agent.conversation.env import Env
from voice_agent.conversation.state import State

HANDLERS: dict[type[Command], Callable[[State, Any, Env], State]] = {
    caller.Recording: small_talk.recording,
    caller.WrongNumber: small_talk.wrong_number,
    caller.Restart: agenda.restart,
    caller.Abandon: agenda.abandon,
    caller.Undo: agenda.undo,
    caller.Refuse: replies.refuse,
    caller.Decline: replies.refuse,
    caller.Agree: replies.agree,
    caller.Start: agenda.start,
    caller.UseTool: actions.use_tool,
    caller.LeaveMessage: messages.leave_message,
    caller.Dictate: replies.dictate,
    caller.Correct: replies.correct,
    caller.SetParty: people.set_party,
    caller.SetName: people.set_name,
    caller.Identify: appointments.identify,
    caller.SetServices: services.set_services,
    caller.SuggestServices: complaint.suggest_services,
    caller.SetSubject: complaint.set_subject,
    caller.Complain: complaint.complain,
    caller.SetStaff: services.set_staff,
    caller.BackToBack: agenda.back_to_back,
    caller.Choose: replies.choose,
    caller.SetWhen: times.set_when,
    caller.SetAnswer: answers.set_answer,
    caller.SetAddress: address.set_address,
    caller.SetPhone: phone.set_phone,
    caller.Note: messages.note,
    caller.QueueMessage: messages.queue_message,
    caller.Condition: read_back.condition,
    caller.Queue: lambda state, queue, env: agenda.queue(state, queue, env, reduce_all),
    caller.Ask: enquiring.ask,
    caller.OtherLanguage: escalation.other_language,
    caller.GetPerson: escalation.get_person,
    caller.ReportDanger: triage.report_danger,
    caller.SuspectDanger: triage.suspect_danger,
    caller.Unclear: asking.unclear,
    caller.NextPage: asking.next_page,
    caller.Repeat: small_talk.repeat,
    caller.Thank: small_talk.thank,
    caller.Goodbye: small_talk.goodbye,
    **dict.fromkeys(
        (caller.Greet, caller.Hesitate, caller.Wait, caller.SetUrgency), lambda state, command, env: state
    ),
    ours.TurnBegan: asking.turn_began,
    ours.QuestionPut: asking.question_put,
    ours.ModelAsked: asking.model_asked,
    ours.Answered: enquiring.answered,
    ours.Infer: agenda.infer,
    ours.NextTask: agenda.next_task,
    ours.HandedOver: agenda.handed_over,
    ours.Searched: times.searched,
    ours.AlreadyBooked: times.already_booked,
    ours.IdentityResult: appointments.identity_result,
    ours.ListAppointments: appointments.list_appointments,
    ours.Recalled: memory.recalled,
    ours.AreaChecked: address.area_checked,
    ours.OutOfArea: address.out_of_area,
    ours.ProposalMade: read_back.proposal_made,
    ours.Held: read_back.held,
    ours.Released: lambda state, command, env: replace(state, holding=False),
    ours.Consented: read_back.consented,
    ours.WriteEnded: read_back.write_ended,
    ours.PassNotesOn: messages.pass_notes_on,
    ours.NoteAdded: afterthoughts.note_added,
    ours.MessageSaved: messages.message_saved,
    ours.ActionEnded: actions.action_ended,
    ours.Suffer: escalation.suffer,
    ours.Recover: lambda state, command, env: ladder.recovered(state, command.setback),
    ours.CanWait: triage.can_wait,
    ours.Escalate: escalation.escalate,
    ours.Transferred: escalation.transferred,
    ours.NobodyThere: escalation.nobody_there,
}
_ORDER = {kind: place for place, kind in enumerate(HANDLERS)}


def reduce(state: State, command: Command, env: Env) -> State:
    return HANDLERS[type(command)](state, command, env.speaking(state.language))


def reduce_all(state: State, commands: tuple[Command, ...], env: Env) -> State:
    for command in sorted(commands, key=lambda each: _ORDER[type(each)]):
        state = reduce(state, command, env)
    return state
