from pydantic import Field

from voice_agent.business.wording import Line
from voice_agent.call.booking import Appointment, Status
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Plan
from voice_agent.call.state import CallState, Message, Topic
from voice_agent.call.tooling import Outcome, ToolResult
from voice_agent.diary.diary import Diary
from voice_agent.diary.people import name_key
from voice_agent.language.meaning import Intent
from voice_agent.tools.scope import objection_to_name, objection_unless
from voice_agent.tools.tool import Arguments, Caller, CallerTool, then

# Phones are shared, so whoever holds one may not go on guessing at the names behind it.
MOST_NAMES_TRIED = 3
MOST_READ_OUT = 3


class Whose(Arguments):
    name: str | None = Field(
        default=None, max_length=80, description="The caller's name, if the state lacks it."
    )


class LookUp(CallerTool[Whose]):
    name = "look_up_appointments"
    description = (
        "Tell the caller about the appointments that they already have. It asks for their name if need be."
    )
    arguments = Whose

    def __init__(self, diary: Diary, phrases: Phrases) -> None:
        self._diary, self._phrases = diary, phrases

    def out_of_scope(self, arguments: Whose, caller: Caller) -> str | None:
        call = caller.call
        asked = None if call.dialogue.looking_up else objection_unless(call, Intent.LOOKUP)
        return asked or objection_to_name(call, arguments.name)

    async def run_for(self, arguments: Whose, caller: Caller) -> ToolResult:
        call = caller.call
        name = call.dialogue.contact.name = call.dialogue.contact.name or arguments.name
        call.dialogue.looking_up = True
        if not name:
            return then(self._phrases.ask(Topic.NAME, Line.ASK_WHOSE))
        call.names_tried.add(name_key(name))
        may_look = call.calling_number and len(call.names_tried) <= MOST_NAMES_TRIED
        found = (
            await self._diary.belonging_to(call.calling_number, name)
            if call.calling_number and may_look
            else []
        )
        if not found:
            return ToolResult(Outcome.OK, data=pass_lookup_to_staff(call, self._phrases))
        call.dialogue.looking_up = False
        return then(
            CarryOn(), *(self._describe(each, first=each is found[0]) for each in found[:MOST_READ_OUT])
        )

    def _describe(self, appointment: Appointment, *, first: bool) -> str:
        said = self._phrases.about(Line.YOU_HAVE if first else Line.YOU_ALSO_HAVE, appointment)
        waiting = appointment.status is Status.REQUESTED
        return f"{said} {self._phrases.say(Line.AWAITS_APPROVAL)}" if waiting else said


def pass_lookup_to_staff(call: CallState, phrases: Phrases, why: Line = Line.NOT_FOUND) -> Plan:
    """We never say that there is no appointment: it may be on paper, or under another number."""
    recent = [text for from_caller, text in call.transcript if from_caller][-2:]
    call.dialogue.looking_up, call.dialogue.message = False, Message(recent, complete=True)
    return Plan(CarryOn(), (phrases.say(why),))
