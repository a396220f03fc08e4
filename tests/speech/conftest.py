import asyncio
from types import SimpleNamespace

import pytest

from voice_agent.simulation.caller import load_caller_voice
from voice_agent.simulation.television import programme
from voice_agent.speech import model_files
from voice_agent.speech.voice_detection import Silero


class ShelvedVoice:
    """Steady, so that every run hears the same sounds, and kept on disk for the next run."""

    def __init__(self, model):
        self.piper = load_caller_voice(model)

    async def speak(self, clause):
        self.piper.prepare([clause])
        return await self.piper.speak(clause)


@pytest.fixture(scope="session")
def sounds():
    caller = ShelvedVoice(model_files.CALLER_VOICE)
    return SimpleNamespace(
        silero=Silero(),
        agent=ShelvedVoice(model_files.AGENT_VOICE),
        caller=caller,
        programme=asyncio.run(programme(caller)),
    )
