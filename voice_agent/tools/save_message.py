from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import InboxKind, LeftForStaff
from voice_agent.call.tooling import Outcome, ToolResult
from voice_agent.tools.tool import Arguments, Caller, CallerTool, Effect


class SaveMessage(CallerTool[Arguments]):
    """Passes on the caller's own words. It takes no text, so nobody can put words in their mouth."""

    name = "save_message"
    arguments = Arguments
    effect = Effect.NOTE

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        call = caller.call
        # Taking the draft away first is what makes a second run harmless.
        message, call.dialogue.message = call.dialogue.message, None
        if message is None:
            return ToolResult(Outcome.REFUSED, "There is no message waiting to be passed on.")
        call.messages_taken += 1
        call.consequences += 1
        kind, taken = (
            (InboxKind.URGENT, Line.URGENT_TAKEN)
            if message.urgent
            else (InboxKind.MESSAGE, Line.MESSAGE_TAKEN)
        )
        if await caller.record.save(LeftForStaff(kind, notes.note(call, notes.quoted(message.words)))):
            return ToolResult(Outcome.OK, self._phrases.say(taken))
        return ToolResult(Outcome.FAILED, "The message could not be stored.")
