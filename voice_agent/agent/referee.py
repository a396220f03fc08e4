"""Decides when a model may speak, and whether what it said or did has settled the turn."""

from voice_agent.agent.prompt import Prompt
from voice_agent.agent.provider import FromTool, ToolCall
from voice_agent.agent.routing import needs_a_tool
from voice_agent.agent.step import Output, Stop, Stopped
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn, NotUnderstood, Plan
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import CallState
from voice_agent.call.tooling import AlreadyTheirs, NameNeeded, Outcome, Retrieved, TimesFound, ToolResult
from voice_agent.knowledge.facts import Facts
from voice_agent.planners.script.planner import Script


class Referee:
    """One for each turn."""

    def __init__(self, state: CallState, script: Script, prompt: Prompt, phrases: Phrases) -> None:
        self._state, self._script, self._truth, self._phrases = state, script, prompt.truth, phrases
        self._must_cite = script.would_search(state.latest)

    @property
    def lets_it_speak(self) -> bool:
        """While anything is being arranged, code does the talking."""
        arranging = self._state.dialogue.has_task or self._state.agreed is not None
        return self._phrases.business.model.speaks != "never" and not (arranging or self._must_cite)

    def after_talk(self, output: Output) -> Plan | Stopped:
        if output.objections:
            return Stopped(Stop.WITHHELD)
        latest = self._state.latest
        owed = Facts(self._phrases).answer(latest, self._state.services_in_mind)
        answered = self._truth.conveys(" ".join(output.spoken), owed) if owed else not needs_a_tool(latest)
        if not (output.spoken and answered):
            return Stopped(Stop.NO_ANSWER)
        question = Question(Topic.MODELS_OWN, output.question) if output.question else None
        if latest.is_understood:
            return Plan(question or CarryOn())
        # Talk settles nothing, so words that no tool took up still count as not understood.
        return Plan(NotUnderstood(question)) if question else Stopped(Stop.NO_ANSWER)

    async def after_tools(self, results: list[ToolResult]) -> Plan | Stopped | None:
        """None if the model has more to do."""
        if any(result.data == Retrieved(()) for result in results):
            return await self._script.plan(self._state.latest)  # So that nothing can be made up instead.
        if not (plans := list(filter(None, map(self._plan_in, results)))):
            return None
        if self._must_cite and isinstance(plans[-1].then, NotUnderstood):
            return Stopped(Stop.NO_ANSWER)
        said = dict.fromkeys(statement for plan in plans for statement in plan.say)
        return Plan(plans[-1].then, tuple(said))

    def _plan_in(self, result: ToolResult) -> Plan | None:
        match result.data:
            case Plan() as plan:
                return plan
            case TimesFound(exact=False) | AlreadyTheirs() | NameNeeded():
                return self._script.after_search(result)
        # A broken tool is not the model's mistake, and the script knows what to do about it.
        return Plan(CarryOn()) if result.outcome is Outcome.FAILED else None


def observation(call: ToolCall, result: ToolResult) -> FromTool:
    if isinstance(result.data, TimesFound):
        return FromTool(call.id, f"That time is free. Its slot_id is: {result.data.slot_ids[0]}")
    return FromTool(call.id, result.say, result.is_error)
