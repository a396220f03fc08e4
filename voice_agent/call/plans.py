"""What a planner may propose. The conversation decides what comes of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from voice_agent.business.wording import Line
from voice_agent.call.events import Ending, Reason
from voice_agent.call.questions import Question
from voice_agent.call.state import Setback
from voice_agent.understanding.en.meaning import Meaning


@dataclass(frozen=True)
class Propose:
    """Have the present wish read back. A cancellation has no slot."""

    slot_id: str | None = None


@dataclass(frozen=True)
class ProposeAction:
    """Have the present action read back."""


@dataclass(frozen=True)
class AskAgain:
    pass


@dataclass(frozen=True)
class NotUnderstood:
    # A better way to ask again, if the planner has one.
    asking: Question | None = None


@dataclass(frozen=True)
class HandToStaff:
    """We cannot see to the wish ourselves. Keep it for staff, and say why if that has not been said."""

    apology: Line | None = None


@dataclass(frozen=True)
class CarryOn:
    """Whatever the state calls for next."""


@dataclass(frozen=True)
class GetPerson:
    reason: Reason


@dataclass(frozen=True)
class Finish:
    reason: Reason
    ending: Ending = Ending.GOODBYE


Step = (
    Question | Propose | ProposeAction | AskAgain | NotUnderstood | CarryOn | HandToStaff | GetPerson | Finish
)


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


class Menus(Planner, Protocol):
    def as_menu(self, question: Question) -> Question:
        """The same question, with a key for each answer."""


class Model(Protocol):
    def takes(self, meaning: Meaning) -> bool:
        """False for a turn that only answers something which code asked, and code will deal with."""

    async def plan(self, meaning: Meaning, speak: Callable[[str], None]) -> Plan | Setback:
        """May `speak` checked sentences on the way. Makes no change, so it is safe to cancel."""


@dataclass(frozen=True)
class Planners:
    model: Model | None
    script: Planner
    keypad: Menus
