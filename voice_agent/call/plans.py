"""What a planner may propose. The conversation decides what comes of it."""

from dataclasses import dataclass
from typing import Protocol

from voice_agent.business.wording import Line
from voice_agent.call.events import Ending, Reason
from voice_agent.call.state import Question
from voice_agent.language.meaning import Meaning


@dataclass(frozen=True)
class ProposeBooking:
    slot_id: str


@dataclass(frozen=True)
class AskAgain:
    pass


@dataclass(frozen=True)
class NotUnderstood:
    pass


@dataclass(frozen=True)
class HandToStaff:
    """The booking cannot be made now. Say why, and keep the wish for staff."""

    apology: Line


@dataclass(frozen=True)
class Finish:
    reason: Reason
    ending: Ending = Ending.GOODBYE


Step = Question | ProposeBooking | AskAgain | NotUnderstood | HandToStaff | Finish


@dataclass(frozen=True)
class Plan:
    then: Step
    say: tuple[str, ...] = ()

    def after(self, *statements: str) -> "Plan":
        return Plan(self.then, (*statements, *self.say))


class Planner(Protocol):
    async def plan(self, meaning: Meaning) -> Plan: ...

    async def carry_on(self) -> Plan:
        """The next step from the state alone, as after a commit."""
