"""A chat model, as the loop sees it, whoever serves it."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: Mapping[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # As the model wrote them, which may not be JSON. No arguments at all is "{}".
    arguments: str


@dataclass(frozen=True)
class FromCaller:
    text: str


@dataclass(frozen=True)
class FromAgent:
    text: str
    calls: tuple[ToolCall, ...] = ()


@dataclass(frozen=True)
class FromTool:
    call_id: str
    text: str
    is_error: bool = False


Message = FromCaller | FromAgent | FromTool


@dataclass(frozen=True)
class Request:
    # These two are the same, byte for byte, in every request for one business, so that they can be cached.
    instructions: str
    tools: Sequence[ToolSpec]
    # It may begin with the agent, and either side may speak twice in a row.
    messages: Sequence[Message]
    most_tokens: int


@dataclass(frozen=True)
class Usage:
    input_tokens: int  # Cached ones included.
    output_tokens: int


@dataclass(frozen=True)
class Words:
    """More text. Empty when the model is working on something else, such as a tool call."""

    text: str


@dataclass(frozen=True)
class Done:
    """The last item of every stream that does not raise."""

    calls: tuple[ToolCall, ...] = ()
    usage: Usage | None = None
    # Stopped by the token limit or a filter, so its last sentence and its calls cannot be trusted.
    cut_short: bool = False


class ProviderError(Exception):
    """The request failed or the stream broke. The message holds no key and none of the conversation."""


class Provider(Protocol):
    def stream(self, request: Request) -> AsyncGenerator[Words | Done, None]:
        """Raises only ProviderError. It has no deadline, and resends only on a stale connection."""

    async def close(self) -> None: ...
