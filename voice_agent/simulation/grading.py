"""A model's opinion of how a call sounded. It is shown, and never fails a run."""

from collections.abc import Mapping

from voice_agent.agent.provider import FromCaller
from voice_agent.app.models import configured_provider
from voice_agent.app.settings import Settings
from voice_agent.simulation.models import ask_model
from voice_agent.simulation.reports import transcript
from voice_agent.simulation.run import Result

INSTRUCTIONS = (
    "You will be given the transcript of a call to an automated receptionist. Rate only the agent's tone, "
    "from 1 (rude or confusing) to 5 (warm, brief and clear). "
    "Answer with the number, a colon, and one short sentence."
)


async def grade_tone(settings: Settings, samples: Mapping[str, Result]) -> dict[str, str]:
    provider, grades = configured_provider(settings), {}
    try:
        for name, result in samples.items():
            grade = await ask_model(provider, INSTRUCTIONS, [FromCaller(transcript(result.evidence))])
            grades[name] = (grade or "not graded")[:200]
    finally:
        await provider.close()
    return grades
