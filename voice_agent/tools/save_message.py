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
        subject = message.subject = message.subject or f"message-{call.consequences}"
        item = LeftForStaff(_kind(message), notes.note(call, notes.message(message)), subject)
        call.consequences += 1
        if not await caller.record.save(item):
            return ToolResult(Outcome.FAILED, "The message could not be stored.")
        added = Line.NOTED if message.anonymous else Line.NAME_ADDED
        said = self._phrases.say(added if message.words_sent else TAKEN_LINES[item.kind])
        call.left_word, message.words_sent = True, len(message.words)
        if not arguments.more_to_come and call.dialogue.message is message:
            call.dialogue.message = None
        return ToolResult(Outcome.OK, said)


def _kind(message: Message) -> InboxKind:
    return InboxKind.URGENT if message.urgent else InboxKind.LATE if message.late else InboxKind.MESSAGE
