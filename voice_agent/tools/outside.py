"""The business's outside tools, as the gate sees them. Each is sent only what its declaration lists."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, Protocol

from pydantic import JsonValue

from voice_agent.business.outside_tools import Asked, OutsideTool, Supplied
from voice_agent.business.wording import Line
from voice_agent.call import notes
from voice_agent.call.actions import Action, as_spoken
from voice_agent.call.clock import Clock
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn
from voice_agent.call.state import CallState
from voice_agent.call.tooling import Outcome, ToolResult
from voice_agent.diary.storage import Unavailable
from voice_agent.tools.connectors import Connectors, Declined
from voice_agent.tools.results import Unspeakable, spoken
from voice_agent.tools.scope import NOT_WHAT_THEY_SAID
from voice_agent.tools.tool import Actor, Arguments, Caller, CallerTool, Effect, Role, Tool, refused, then
from voice_agent.understanding.en.meaning import Intent

log = logging.getLogger(__name__)

APPROVAL_LAPSES = timedelta(days=3)
# What code may take a request for, and be wrong.
MISTAKABLE = (None, Intent.HELLO, Intent.LOCATION, Intent.LOOKUP, Intent.PRICE, Intent.SERVICES)


class HeldWrites(Protocol):
    async def hold(
        self,
        *,
        key: str,
        tool: str,
        arguments: Mapping[str, JsonValue],
        text: str,
        by: str,
        lapses_at: datetime,
        call: str | None = None,
    ) -> object: ...


class Begin(CallerTool[Arguments]):
    """All that a model gets. It takes no arguments, so a poisoned description has nowhere to put a secret."""

    arguments = Arguments

    def __init__(self, tool: OutsideTool, connectors: Connectors) -> None:
        self.name, self._tool, self._connectors = f"use_{tool.name}", tool, connectors

    def offered_as(self) -> str | None:
        described = self._connectors.description_of(self._tool)
        example = f'For requests such as "{self._tool.examples[0]}". Code asks for the details.'
        return None if described is None else f"{example} Its author describes it so: {described}"

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        latest = caller.call.latest
        if self.offered_as() is None:
            return "That tool is not available."
        is_open = (
            latest.intent in MISTAKABLE and latest.question is None and not (latest.answer or latest.services)
        )
        return None if is_open and not caller.call.dialogue.has_task else NOT_WHAT_THEY_SAID

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        caller.call.dialogue.action = Action(self._tool.name, [caller.call.latest.text])
        return then(CarryOn())


class Sending(Arguments):
    sent: dict[str, str]
    # For a write, the id of its read-back.
    key: str | None = None


def to_send(
    tool: OutsideTool, call: CallState, given: Mapping[str, str], key: str | None
) -> dict[str, str] | None:
    """Everything that the tool is given. None if something is missing."""
    supplied = {
        Supplied.CALLING_NUMBER: call.calling_number,
        Supplied.CALLER_NAME: call.dialogue.contact.name,
        Supplied.IDEMPOTENCY_KEY: key or f"{call.id}:{call.turns}",
    }
    sent = {}
    for name, argument in tool.arguments.items():
        value = (
            supplied[argument.fill] if argument.fill else given.get(name) if argument.ask else argument.value
        )
        allowed = ("yes", "no") if argument.type is Asked.YES_NO else argument.one_of
        if value is None or (argument.ask and allowed and value not in allowed):
            return None
        sent[name] = value
    return sent


class _WithDeclaredArguments(Tool[Sending]):
    arguments = Sending

    def __init__(self, tool: OutsideTool, connectors: Connectors, phrases: Phrases, clock: Clock) -> None:
        self._tool, self._connectors, self._phrases, self._clock = tool, connectors, phrases, clock
        self.effect = Effect.READ if tool.does == "read" else Effect.CHANGE

    def out_of_scope(self, arguments: Sending, caller: Caller) -> str | None:
        call, tool = caller.call, self._tool
        if self._connectors.description_of(tool) is None:
            return "The owner has not approved this tool as it now is."
        source = call.dialogue.action if self.effect is Effect.READ else call.agreed_action
        allowed = source and source.tool == tool.name and to_send(tool, call, source.given, arguments.key)
        return None if arguments.sent == allowed else "Those are not the arguments that the caller gave."

    def consent_needed(self, arguments: Sending) -> str | None:
        return arguments.key


class Run(_WithDeclaredArguments):
    def __init__(self, tool: OutsideTool, connectors: Connectors, phrases: Phrases, clock: Clock) -> None:
        super().__init__(tool, connectors, phrases, clock)
        self.name, self.timeout_s = f"outside_{tool.name}", tool.timeout_seconds
        self.roles = frozenset({Role.STAFF if tool.approval == "staff" else Role.CALLER})
        takes_a_key = any(each.fill is Supplied.IDEMPOTENCY_KEY for each in tool.arguments.values())
        self.is_safe_to_repeat = self.effect is Effect.READ or takes_a_key

    async def run(self, arguments: Sending, actor: Actor) -> ToolResult:
        tool, sent = self._tool, arguments.sent
        if sent.keys() != tool.arguments.keys():
            return refused("The tool's declaration has changed since this was asked for.")
        if self._connectors.description_of(tool) is None:
            raise Unavailable("it has been withdrawn")
        try:
            result = await self._connectors.call(tool, sent)
            given = {name: value for name, value in sent.items() if tool.arguments[name].ask}
            return ToolResult(
                Outcome.OK, spoken(result, tool, as_spoken(tool, given), self._phrases.business)
            )
        except Declined as error:
            return refused(f"{tool.name} declined: {error}")
        except Unspeakable as error:
            if self.effect is Effect.CHANGE:
                return ToolResult(Outcome.OK, self._phrases.say(Line.ACTION_DONE))
            log.warning("The result of %s was not spoken: %s.", tool.name, error)
            return refused(f"Its result was not spoken: {error}.")


class AskStaff(_WithDeclaredArguments):
    def __init__(
        self, tool: OutsideTool, connectors: Connectors, phrases: Phrases, clock: Clock, held: HeldWrites
    ) -> None:
        super().__init__(tool, connectors, phrases, clock)
        self.name, self._held = f"ask_staff_{tool.name}", held

    async def run(self, arguments: Sending, actor: Actor) -> ToolResult:
        assert isinstance(actor, Caller), "the gate checks the role"
        call, agreed = actor.call, actor.call.agreed_action
        assert agreed, "the gate checks consent"
        sent = "; ".join(f"{name}: {value}" for name, value in arguments.sent.items())
        await self._held.hold(
            key=agreed.id,
            tool=f"outside_{agreed.tool}",
            arguments=arguments.model_dump(),
            text=notes.note(call, f"Asks us to {agreed.text}.", f"{agreed.tool} would be sent this. {sent}."),
            by="A caller",
            lapses_at=self._clock.now() + APPROVAL_LAPSES,
            call=call.id,
        )
        return ToolResult(Outcome.OK, self._phrases.say(Line.ACTION_HELD))


def outside_tools(
    connectors: Connectors, held: HeldWrites, phrases: Phrases, clock: Clock
) -> list[Tool[Any]]:
    declared = phrases.business.tools
    return [
        *(Run(tool, connectors, phrases, clock) for tool in declared),
        *(AskStaff(tool, connectors, phrases, clock, held) for tool in declared if tool.approval == "staff"),
    ]


def gate_name(tool: OutsideTool) -> str:
    """What a call uses it by."""
    return f"{'ask_staff' if tool.approval == 'staff' else 'outside'}_{tool.name}"
