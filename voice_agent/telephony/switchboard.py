"""What the Twilio routes need from the rest of the program."""

from typing import Protocol

from voice_agent.speech.playback import Wire
from voice_agent.speech.turn_taking import TurnTaker
from voice_agent.telephony.account import Ticket


class SpokenCall(Protocol):
    @property
    def turns(self) -> TurnTaker: ...

    async def run(self) -> None:
        """Returns when the call is over and its record is saved."""


class Switchboard(Protocol):
    async def ring(self, call: str, caller_id: str | None) -> Ticket | str:
        """A ticket for the call's stream, or what to say instead of taking the call."""

    async def admit(self, ticket: Ticket) -> bool:
        """True once for each ticket."""

    def connect(self, ticket: Ticket, wire: Wire) -> SpokenCall: ...

    async def stream_ended(self, call: str) -> str | None:
        """What is left to say, if the stream closed without a proper ending."""
