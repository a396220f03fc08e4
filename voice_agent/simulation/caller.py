"""A caller who answers each question from a list, in a voice that is not the agent's."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from piper import SynthesisConfig

from voice_agent.app.language import LOCALE
from voice_agent.core.events import Expects
from voice_agent.simulation.callers import FixedAnswers
from voice_agent.simulation.line import REACTION_S
from voice_agent.simulation.telephone import Telephone
from voice_agent.speech import model_files
from voice_agent.speech.engines import Voice
from voice_agent.speech.synthesis import Piper

MOST_TURNS = 14
CALLER_VOICE = model_files.piper_voice("en_US-john-medium")


@cache
def load_caller_voice(model: model_files.ModelSource = CALLER_VOICE) -> Piper:
    # With Piper's randomness off, the same words always make the same sound, so a failure repeats.
    steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.05)
    return Piper(model_files.fetch(model), LOCALE.speech, steady)


@dataclass(frozen=True)
class SpokenLine:
    """One of the caller's lines, with its times on the handset's clock."""

    text: str
    asked: Expects
    began_s: float
    ended_s: float


@dataclass(frozen=True)
class ScriptedCaller:
    # Each list is used in order, and its last entry repeats.
    answers: Mapping[Expects, Sequence[str]]

    async def render_lines(self, voice: Voice) -> None:
        """Renders every line now, so that the call's timing owes nothing to our own synthesis."""
        for lines in self.answers.values():
            for line in lines:
                await voice.speak(line)

    async def converse(self, telephone: Telephone, voice: Voice) -> list[SpokenLine]:
        """Talks until the agent closes the line, or asks something that we have no answer to."""
        spoken: list[SpokenLine] = []
        answers = FixedAnswers(self.answers)
        while (
            (asked := await telephone.next_question()) and asked in self.answers and len(spoken) < MOST_TURNS
        ):
            line = answers.take(asked)
            await asyncio.sleep(REACTION_S)
            pcm, began_s = await voice.speak(line), telephone.handset.now_s
            await telephone.say(pcm)
            spoken.append(SpokenLine(line, asked, began_s, telephone.handset.now_s))
        return spoken
