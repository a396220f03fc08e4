"""The model's turn: it proposes, the gate executes, it observes, until code has something to say."""

from collections.abc import Callable

from voice_agent.call.clock import Clock
from voice_agent.call.limits import Limits
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, NotUnderstood, Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.record import ModelStopped, Record
from voice_agent.call.state import CallState, Setback
from voice_agent.call.tooling import (
    AlreadyTheirs,
    NameNeeded,
    Outcome,
    Retrieved,
    TimesFound,
    ToolResult,
    Tools,
)
from voice_agent.knowledge.facts import Facts
from voice_agent.language.meaning import Meaning
from voice_agent.planners.model.prompt import Prompt
from voice_agent.planners.model.provider import FromAgent, FromTool, ToolCall
from voice_agent.planners.model.routing import is_for_the_model, needs_a_tool
from voice_agent.planners.model.step import Output, Stepper, Stop, Stopped
from voice_agent.planners.script.planner import Script

MOST_REFUSALS = 2
# After these, asking the model again in this call would only keep the caller waiting.
FINAL = {
    Stop.KNOWN_DOWN,
    Stop.PROVIDER_ERROR,
    Stop.STALLED,
    Stop.TURN_DEADLINE,
    Stop.TOKEN_LIMIT,
    Stop.SPEND_LIMIT,
}


class ModelPlanner:
    def __init__(
        self,
        state: CallState,
        *,
        stepper: Stepper,
        prompt: Prompt,
        tools: Tools,
        script: Script,
        phrases: Phrases,
        record: Record,
        clock: Clock,
        limits: Limits,
    ) -> None:
        self._state, self._stepper, self._prompt, self._tools, self._script = (
            state,
            stepper,
            prompt,
            tools,
            script,
        )
        self._business, self._facts = phrases.business, Facts(phrases)
        self._record, self._clock, self._limits = record, clock, limits

    def takes(self, meaning: Meaning) -> bool:
        return is_for_the_model(meaning, self._state)

    async def plan(self, meaning: Meaning, speak: Callable[[str], None]) -> Plan | Setback:
        self._script.absorb(meaning)
        try:
            async with self._clock.timeout(self._limits.model_turn_s):
                result = await self._loop(speak)
        except TimeoutError:
            result = Stopped(Stop.TURN_DEADLINE)
        if isinstance(result, Plan):
            return result
        self._record.add(ModelStopped(result.why, result.detail))
        return Setback.MODEL_UNUSABLE if result.why in FINAL else Setback.MODEL_ERRED

    async def _loop(self, speak: Callable[[str], None]) -> Plan | Stopped:
        now = self._clock.now().astimezone(self._business.timezone)
        messages = self._prompt.messages(self._state, now, may_speak=self._may_speak())
        refusals = 0
        for _ in range(self._limits.max_model_steps):
            output = await self._stepper.step(messages, speak if self._may_speak() else None)
            if isinstance(output, Stopped):
                return output
            if not output.calls:
                return self._after_talk(output)
            results = await self._execute(output.calls)
            if Retrieved(()) in (result.data for result in results):
                return await self._script.plan(self._state.latest)  # So nothing can be made up instead.
            if plan := self._settled_by(results):
                return self._unless_it_gives_up(plan)
            refusals += sum(result.is_error for result in results)
            if refusals > MOST_REFUSALS:
                return Stopped(Stop.REFUSED, results[-1].say)
            messages.append(FromAgent(" ".join(output.spoken), output.calls))
            messages += map(_observation, output.calls, results)
        return Stopped(Stop.STEP_LIMIT)

    def _unless_it_gives_up(self, plan: Plan) -> Plan | Stopped:
        unread = isinstance(plan.then, NotUnderstood) and self._script.would_search(self._state.latest)
        return Stopped(Stop.NO_ANSWER) if unread else plan

    def _may_speak(self) -> bool:
        """While anything is being arranged, code does the talking."""
        state = self._state
        arranging = state.dialogue.has_task or state.agreed is not None
        must_cite = self._script.would_search(state.latest)
        return self._business.model.speaks != "never" and not (arranging or must_cite)

    async def _execute(self, calls: tuple[ToolCall, ...]) -> list[ToolResult]:
        """In order, until one of them asks the caller something."""
        results: list[ToolResult] = []
        for call in calls:
            results.append(result := await self._tools.call_with_json(call.name, call.arguments))
            if isinstance(result.data, Plan) and result.data.then != CarryOn():
                break
        return results

    def _settled_by(self, results: list[ToolResult]) -> Plan | None:
        plans = [plan for result in results if (plan := self._plan_in(result))]
        said = dict.fromkeys(statement for plan in plans for statement in plan.say)
        return Plan(plans[-1].then, tuple(said)) if plans else None

    def _plan_in(self, result: ToolResult) -> Plan | None:
        match result.data:
            case Plan() as plan:
                return plan
            case TimesFound(exact=False) | AlreadyTheirs() | NameNeeded():
                return self._script.after_search(result)
        # A broken tool is not the model's mistake, and the script knows what to do about it.
        return Plan(CarryOn()) if result.outcome is Outcome.FAILED else None

    def _after_talk(self, output: Output) -> Plan | Stopped:
        if output.objections:
            return Stopped(Stop.WITHHELD)
        latest = self._state.latest
        owed = self._facts.answer(latest, self._state.services_in_mind)
        answered = (
            self._prompt.truth.conveys(" ".join(output.spoken), owed) if owed else not needs_a_tool(latest)
        )
        if not (output.spoken and answered):
            return Stopped(Stop.NO_ANSWER)
        question = Question(Topic.MODELS_OWN, output.question) if output.question else None
        if latest.is_understood:
            return Plan(question or CarryOn())
        # Talk settles nothing, so words that no tool took up still count as not understood.
        return Plan(NotUnderstood(question)) if question else Stopped(Stop.NO_ANSWER)


def _observation(call: ToolCall, result: ToolResult) -> FromTool:
    if isinstance(result.data, TimesFound):
        return FromTool(call.id, f"That time is free. Its slot_id is: {result.data.slot_ids[0]}")
    return FromTool(call.id, result.say, result.is_error)
