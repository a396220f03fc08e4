"""Tools as their users see them: a name, arguments, and a result that is always a value."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from voice_agent.business.wording import Line
from voice_agent.call.booking import Visit
from voice_agent.call.plans import Plan
from voice_agent.call.state import Done, Quotation


class Outcome(StrEnum):
    OK = auto()
    # Not allowed, or not possible. Nothing is broken.
    REFUSED = auto()
    # Something is broken, and nothing was changed.
    FAILED = auto()
    # A write that may or may not have committed.
    UNKNOWN = auto()


@dataclass(frozen=True)
class TimesFound:
    # True when the one slot is exactly the time that was asked for.
    exact: bool
    slot_ids: tuple[str, ...]
    # True when nothing fitted, so that these are the nearest instead.
    nearest: bool = False
    # Whether more times fit than are listed.
    more: bool = False
    # True when only a calendar that cannot be read could say.
    unchecked: bool = False


@dataclass(frozen=True)
class AlreadyTheirs:
    visit: Visit


@dataclass(frozen=True)
class NameNeeded:
    """This number already holds that time, but we say so only to someone who passes the identity check."""


@dataclass(frozen=True)
class Committed:
    done: Done


@dataclass(frozen=True)
class SlotLost:
    pass


@dataclass(frozen=True)
class ForStaff:
    """Nothing was changed, and trying again would not help."""

    apology: Line


@dataclass(frozen=True)
class Recognised:
    visits: tuple[Visit, ...]


@dataclass(frozen=True)
class NotRecognised:
    """The same whether or not this number has any appointments, so that it gives nothing away."""


@dataclass(frozen=True)
class Retrieved:
    passages: tuple[Quotation, ...]


ToolData = (
    TimesFound
    | AlreadyTheirs
    | NameNeeded
    | Committed
    | SlotLost
    | ForStaff
    | Recognised
    | NotRecognised
    | Retrieved
    | Plan
    | None
)


@dataclass(frozen=True)
class ToolResult:
    outcome: Outcome
    # For the caller, or, when `is_error`, for whoever called the tool.
    say: str = ""
    data: ToolData = None
    # For a write that is still running: its result, once it has one.
    eventually: "asyncio.Future[ToolResult] | None" = None

    @property
    def is_error(self) -> bool:
        return self.outcome is not Outcome.OK


class Tools(Protocol):
    """The gate, on behalf of one actor."""

    async def call(self, tool: str, /, **arguments: object) -> ToolResult:
        """Never raises."""

    async def call_with_json(self, tool: str, arguments: str) -> ToolResult: ...
