"""Other people's tools, as the business file declares them."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from voice_agent.business import fields
from voice_agent.business.typed_text import as_entries, as_list
from voice_agent.business.validation import Section


class Supplied(StrEnum):
    """What code fills in."""

    CALLING_NUMBER = auto()
    CALLER_NAME = auto()
    IDEMPOTENCY_KEY = auto()


class Asked(StrEnum):
    """What a caller can be asked for."""

    CODE = auto()
    TEXT = auto()
    YES_NO = auto()
    CHOICE = auto()


class ToolServer(Section):
    command: tuple[str, ...] = ()
    # The names of the only variables of ours that the command is given.
    env: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()
    url: str | None = None
    token_env: str | None = None


class ToolArgument(Section):
    """Exactly one of `ask`, `fill` and `value`."""

    main_key = "fill"

    ask: str | None = None
    type: Asked = Asked.TEXT
    one_of: fields.Phrases = ()
    fill: Supplied | None = None
    value: str | None = None


class OutsideTool(Section):
    name: str
    # One of these two: a key of `tool_servers`, or as in orders.py:order_status.
    server: str | None = None
    python: str | None = None
    # Its name on the server, where that differs.
    tool: str | None = None
    does: Literal["read", "write"]
    examples: fields.Phrases = ()
    arguments: Mapping[str, ToolArgument] = Field(default_factory=dict)
    # Its result is about one customer.
    private: fields.YesOrNo = False
    # It passes what it is given to someone outside the business, as an email or a web search does.
    sends: fields.YesOrNo = False
    approval: Literal["read_back", "staff"] = "read_back"
    # What a write would do, with its arguments in braces: "cancel order {order}".
    action: str | None = None
    # How to say its result, with the result's fields and the asked arguments in braces.
    say: str | None = None
    timeout_seconds: Annotated[float, Field(gt=0, le=10)] = 5


OutsideTools = Annotated[tuple[OutsideTool, ...], BeforeValidator(as_entries), Field(max_length=20)]
