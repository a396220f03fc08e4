"""What a tool declares about itself, and on whose behalf it runs."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from voice_agent.call.record import Record, ToolUsed
from voice_agent.call.state import CallState
from voice_agent.call.tooling import Outcome, ToolResult


class Role(StrEnum):
    CALLER = auto()
    STAFF = auto()
    KEY = auto()
    SYSTEM = auto()


class Effect(Enum):
    READ = auto()
    # Stores something for staff. Like any write, it is never cancelled.
    NOTE = auto()
    # Changes the diary, so a caller must have agreed to it.
    CHANGE = auto()


@dataclass
class Actor:
    role: Role
    audit: Callable[[ToolUsed], None]


@dataclass
class Caller(Actor):
    """Who a caller is comes from here, never from a tool's arguments."""

    call: CallState
    record: Record
    # How often each exact request has been made in each turn.
    requests: Counter[tuple[int, str]] = field(default_factory=Counter)

    @classmethod
    def on(cls, call: CallState, record: Record) -> "Caller":
        return cls(Role.CALLER, record.add, call, record)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


A = TypeVar("A", bound=Arguments)


class Tool(ABC, Generic[A]):
    name: ClassVar[str]
    arguments: type[A]
    roles: ClassVar[frozenset[Role]] = frozenset({Role.CALLER})
    effect: ClassVar[Effect] = Effect.READ
    timeout_s: float = 5

    def out_of_scope(self, arguments: A, caller: Caller) -> str | None:
        """Why this caller may not ask for that, if there is a reason."""
        return None

    def consent_needed(self, arguments: A) -> str | None:
        """For a change, the id of the proposal that the caller must have agreed to."""
        return None

    @abstractmethod
    async def run(self, arguments: A, actor: Actor) -> ToolResult:
        """May raise, and must be safe to run twice: the gate deals with both."""


def refused(why: str) -> ToolResult:
    return ToolResult(Outcome.REFUSED, why)
