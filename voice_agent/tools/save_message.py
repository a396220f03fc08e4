from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import InboxKind, LeftForStaff
from voice_agent.call.tooling import Outcome, ToolResult
from voice_agent.call.wants import Message
from voice_agent.tools.tool import Arguments, Caller, CallerTool, Effect

TAKEN_LINES = {
    InboxKind.URGENT: Line.URGENT_TAKEN,
    InboxKind.LATE: Line.LATE_TAKEN,
    InboxKind.MESSAGE: Line.MESSAGE_TAKEN,
}


class Saving(Arguments):
    # True to pass it on at once, and add who it is from afterwards.
    more_to_come: bool = False


class SaveMessage(CallerTool[Saving]):
    """Passes on the caller's own words. It takes no text, so nobody can put words in their mouth."""

    name = "save_message"
    arguments = Saving
    effect = Effect.NOTE

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    async def run_for(self, arguments: Saving, caller: Caller) -> ToolResult:
        call = caller.call
        if (message := call.dialogue.message) is None:
            return ToolResult(Outcome.REFUSED, "There is no message waiting to be passed on.")
        # Its subject makes a second run replace the first.
        item = LeftForStaff(
            _kind(message), notes.note(call, notes.message(message)), f"message-{call.messages_taken}"
        )
        call.consequences += 1
        if not await caller.record.save(item):
            return ToolResult(Outcome.FAILED, "The message could not be stored.")
        said = self._phrases.say(Line.NAME_ADDED if message.sent else TAKEN_LINES[item.kind])
        message.sent = True
        if not arguments.more_to_come and call.dialogue.message is message:
            call.dialogue.message = None
            call.messages_taken += 1
        return ToolResult(Outcome.OK, said)


def _kind(message: Message) -> InboxKind:
    return InboxKind.URGENT if message.urgent else InboxKind.LATE if message.late else InboxKind.MESSAGE
