"""What a caller wants of one of the business's outside tools."""

from dataclasses import dataclass, field

from voice_agent.business.outside_tools import Asked, OutsideTool
from voice_agent.call.booking import Change
from voice_agent.call.wants import Dictated
from voice_agent.understanding.en.spoken import say_code

_CHANGE_BY_VERB = {"cancel": Change.CANCEL, "move": Change.MOVE, "change": Change.MOVE}


@dataclass(frozen=True)
class ActionProposal:
    """The exact write that is read back. Its id is the idempotency key."""

    id: str
    tool: str
    # Each argument that the caller was asked for, with their answer.
    given: dict[str, str]
    # As in "cancel order 4471".
    text: str

    @property
    def change(self) -> Change:
        """So that "yes, cancel it" can agree to cancelling an order."""
        return _CHANGE_BY_VERB.get(self.text.lower().partition(" ")[0], Change.BOOK)


@dataclass
class Action:
    tool: str
    # What the caller has said of it, for staff if it comes to that.
    words: list[str]
    answers: dict[str, Dictated] = field(default_factory=dict)
    proposal: ActionProposal | None = None

    @property
    def given(self) -> dict[str, str]:
        return {name: each.value for name, each in self.answers.items() if each.value is not None}


def as_spoken(tool: OutsideTool, given: dict[str, str]) -> dict[str, str]:
    return {
        name: say_code(value) if tool.arguments[name].type is Asked.CODE else value.rstrip(".?!")
        for name, value in given.items()
    }


def describe(tool: OutsideTool, given: dict[str, str]) -> str:
    return (tool.action or "").format_map(given)
