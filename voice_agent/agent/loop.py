"""The model's turn: it proposes, the gate executes, it observes, until code has something to say."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from voice_agent.agent.prompt import Prompt
from voice_agent.agent.provider import FromAgent, ToolCall
from voice_agent.agent.referee import Referee, observation
from voice_agent.agent.routing import is_for_the_model
from voice_agent.agent.step import Stepper, Stop, Stopped
from voice_agent.call.clock import Clock
from voice_agent.call.limits import Limits
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, Plan
from voice_agent.call.record import ModelStopped, Record
from voice_agent.call.state import CallState, Setback
from voice_agent.call.tooling import ToolResult, Tools
from voice_agent.planners.script.planner import Script
from voice_agent.understanding.en.meaning import Meaning

MOST_REFUSALS = 2


@dataclass
class ModelPlanner:
    state: CallState
    _: KW_ONLY
    stepper: Stepper
    prompt: Prompt
    tools: Tools
    script: Script
    phrases: Phrases
    record: Record
    clock: Clock
    limits: Limits

    def takes(self, meaning: Meaning) -> bool:
        return is_for_the_model(meaning, self.state)

    async def plan(self, meaning: Meaning, speak: Callable[[str], None]) -> Plan | Setback:
        self.script.absorb(meaning)
        try:
            async with self.clock.timeout(self.limits.model_turn_s):
                result = await self._loop(Referee(self.state, self.script, self.prompt, self.phrases), speak)
        except TimeoutError:
            result = Stopped(Stop.TURN_DEADLINE)
        if isinstance(result, Plan):
            return result
        self.record.add(ModelStopped(result.why, result.detail))
        return result.setback

    async def _loop(self, referee: Referee, speak: Callable[[str], None]) -> Plan | Stopped:
        now = self.clock.now().astimezone(self.phrases.business.timezone)
        messages, refusals = self.prompt.messages(self.state, now, may_speak=referee.lets_it_speak), 0
        for _ in range(self.limits.max_model_steps):
            output = await self.stepper.step(messages, speak if referee.lets_it_speak else None)
            if isinstance(output, Stopped):
                return output
            if not output.calls:
                return referee.after_talk(output)
            results = await self._execute(output.calls)
            if settled := await referee.after_tools(results):
                return settled
            refusals += sum(result.is_error for result in results)
            if refusals > MOST_REFUSALS:
                return Stopped(Stop.REFUSED, results[-1].say)
            messages.append(FromAgent(" ".join(output.spoken), output.calls))
            messages += map(observation, output.calls, results)
        return Stopped(Stop.STEP_LIMIT)

    async def _execute(self, calls: tuple[ToolCall, ...]) -> list[ToolResult]:
        """In order, until one of them asks the caller something."""
        results: list[ToolResult] = []
        for call in calls:
            results.append(result := await self.tools.call_with_json(call.name, call.arguments))
            if isinstance(result.data, Plan) and result.data.then != CarryOn():
                break
        return results
