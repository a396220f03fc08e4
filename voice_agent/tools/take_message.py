from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.phrases import Phrases
from voice_agent.call.record import InboxKind, LeftForStaff
from voice_agent.call.tooling import Outcome, ToolResult
from voice_agent.tools.tool import Actor, Arguments, Caller, Effect, Tool


class TakeMessage(Tool[Arguments]):
    """Passes on the caller's own words. It takes no text, so nobody can put words in their mouth."""

    name = "take_message"
    arguments = Arguments
    effect = Effect.NOTE

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    async def run(self, arguments: Arguments, actor: Actor) -> ToolResult:
        assert isinstance(actor, Caller), "the gate checks this"
        call = actor.call
        # Taking the draft away first is what makes a second run harmless.
        message, call.dialogue.message = call.dialogue.message, None
        if message is None:
            return ToolResult(Outcome.REFUSED, "There is no message waiting to be passed on.")
        call.messages_taken += 1
        call.consequences += 1
        if await actor.record.save(
            LeftForStaff(InboxKind.MESSAGE, notes.note(call, notes.quoted(message.words)))
        ):
            return ToolResult(Outcome.OK, self._phrases.say(Line.MESSAGE_TAKEN))
        return ToolResult(Outcome.FAILED, "The message could not be stored.")
