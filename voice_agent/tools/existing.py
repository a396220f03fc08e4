"""The tools with which a model turns a call to an appointment that the caller already has."""

from typing import ClassVar

from pydantic import Field

from voice_agent.call.plans import CarryOn
from voice_agent.call.tooling import ToolResult
from voice_agent.call.wants import Errand, Message, Wish
from voice_agent.tools.scope import objection_to_name, objection_unless
from voice_agent.tools.tool import Arguments, Caller, CallerTool, then
from voice_agent.understanding.en.meaning import Intent


class Whose(Arguments):
    name: str | None = Field(
        default=None, max_length=80, description="The name it is under, if the state lacks it."
    )


class _AboutAnAppointment(CallerTool[Whose]):
    """Only opens the errand. The identity check, and all that follows it, are the script's own."""

    errand: ClassVar[Errand]
    intent: ClassVar[Intent]
    arguments = Whose

    def out_of_scope(self, arguments: Whose, caller: Caller) -> str | None:
        call = caller.call
        if call.dialogue.wish and call.dialogue.wish.errand is not self.errand:
            return "Another request is still open."
        return objection_unless(call, self.intent) or objection_to_name(call, arguments.name)

    async def run_for(self, arguments: Whose, caller: Caller) -> ToolResult:
        call = caller.call
        call.take_up(call.dialogue.wish or Wish(errand=self.errand, words=(call.latest.text,)))
        call.dialogue.name_in_hand = call.dialogue.name_in_hand or arguments.name
        return then(CarryOn())


class LookUp(_AboutAnAppointment):
    name = "look_up_appointments"
    description = "Tell the caller about the appointments that they already have, after an identity check."
    errand, intent = Errand.LOOK_UP, Intent.LOOKUP


class BeginMove(_AboutAnAppointment):
    name = "move_appointment"
    description = (
        "Begin moving an appointment that the caller has. Code checks who they are, and reads it back."
    )
    errand, intent = Errand.MOVE, Intent.RESCHEDULE


class BeginCancel(_AboutAnAppointment):
    name = "cancel_appointment"
    description = (
        "Begin cancelling an appointment that the caller has. Code checks who they are, and reads it back."
    )
    errand, intent = Errand.CANCEL, Intent.CANCEL


class RunningLate(CallerTool[Arguments]):
    name = "running_late"
    description = "Tell staff, in the caller's own words, that the caller will be late. Nothing is moved."
    arguments = Arguments

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        return objection_unless(caller.call, Intent.LATE)

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        caller.call.dialogue.message = Message([caller.call.latest.text], complete=True, late=True)
        return then(CarryOn())
