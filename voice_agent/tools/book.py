from voice_agent.business.wording import Line
from voice_agent.call.booking import Status
from voice_agent.call.phrases import Phrases
from voice_agent.call.tooling import AlreadyTheirs, Committed, Outcome, SlotLost, ToolResult
from voice_agent.diary.diary import Diary, Origin
from voice_agent.tools.find_times import ALREADY_LINES
from voice_agent.tools.tool import Arguments, Caller, CallerTool, Effect

OUTCOME_LINES = {Status.BOOKED: Line.BOOKED, Status.REQUESTED: Line.REQUESTED}


class AgreedProposal(Arguments):
    proposal_id: str


class Book(CallerTool[AgreedProposal]):
    """Books what was read back. It takes no details, so it cannot be made to book anything else."""

    name = "book"
    arguments = AgreedProposal
    effect = Effect.CHANGE

    def __init__(self, diary: Diary, phrases: Phrases) -> None:
        self._diary, self._phrases = diary, phrases

    def out_of_scope(self, arguments: AgreedProposal, caller: Caller) -> str | None:
        proposal = caller.call.agreed
        if proposal and proposal.slot not in caller.call.slots.values():
            return "That time was not found in this call. Use find_times first."
        return None

    def consent_needed(self, arguments: AgreedProposal) -> str:
        return arguments.proposal_id

    async def run_for(self, arguments: AgreedProposal, caller: Caller) -> ToolResult:
        proposal = caller.call.agreed
        assert proposal, "the gate checks consent"
        appointment = await self._diary.book(proposal, Origin(caller.call.id, caller.call.calling_number))
        if appointment is None or appointment.status is Status.CANCELLED:
            return ToolResult(Outcome.OK, self._phrases.say(Line.TAKEN), SlotLost())
        if appointment.key != proposal.id:
            said = self._phrases.about(ALREADY_LINES[appointment.status], appointment)
            return ToolResult(Outcome.OK, said, AlreadyTheirs(appointment))
        said = self._phrases.about(OUTCOME_LINES[appointment.status], appointment)
        return ToolResult(Outcome.OK, said, Committed(appointment))
