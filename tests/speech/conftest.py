import asyncio
from types import SimpleNamespace

import pytest

from tests.support.fake_line import FakeLine
from tests.support.shelved_voice import ShelvedVoice
from voice_agent.app.language import AGENT_VOICE
from voice_agent.simulation.television import programme
from voice_agent.speech.voice_detection import Silero


@pytest.fixture(scope="session")
def sounds():
    caller = ShelvedVoice()
    return SimpleNamespace(
        silero=Silero(),
        agent=ShelvedVoice(AGENT_VOICE),
        caller=caller,
        programme=asyncio.run(programme(caller)),
    )


@pytest.fixture
async def line(desk):
    yield (line := await FakeLine(desk).dial())
    await line.hang_up()
