"""A spoken call on virtual time, with real sound and the real detector, down a bad line."""

import asyncio
import audioop

from tests.support.fake_line import FakeLine
from voice_agent.simulation.handset import FRAME_S
from voice_agent.simulation.impairments import Impairments
from voice_agent.simulation.scenario import LineQuality
from voice_agent.simulation.voices import CallerVoice
from voice_agent.speech.audio import RATE, duration_s
from voice_agent.speech.engines import Engines, Transcript


class SoundingLine(FakeLine):
    chunk_bytes = 1280

    def __init__(self, desk, sounds, seed=0, **quality):
        super().__init__(desk)
        self.engines = Engines(sounds.silero.detector, self, sounds.agent)
        self.voice, self.saying, self.said_until_s = CallerVoice("caller", sounds.caller), "", 0
        self.impair = Impairments(LineQuality(**quality), seed, sounds.programme)

    async def say(self, text, loudness=1):
        """Returns when they began, on the handset's clock."""
        pcm = await self.voice.speak(text, loudness=loudness)
        began_s = self.handset.now_s
        self.handset.say(pcm)
        self.saying, self.said_until_s = text, began_s + duration_s(pcm)
        while self.handset.is_speaking and not self.running.done():
            await asyncio.sleep(FRAME_S)
        return began_s

    async def transcribe(self, samples, hint):
        """The worst recogniser there could be: any sound but the caller's is a confident yes."""
        began_s = self.handset.now_s - len(samples) / RATE
        await asyncio.sleep(0.1)
        return Transcript(self.saying if began_s + 0.3 < self.said_until_s else "Yes.", sure=True)

    def deliver(self, captured):
        for pcm in self.impair(captured, self.handset):
            self.turns.on_audio(audioop.ulaw2lin(audioop.lin2ulaw(pcm, 2), 2))
