"""Stand-in speech engines that cost almost nothing: each line that a caller can say is a tone."""

from collections.abc import Sequence

import numpy as np

from voice_agent.speech.audio import RATE, Samples, to_pcm
from voice_agent.speech.engines import Engines, Hint, Transcript

LOWEST_HZ, STEP_HZ = 500, 100
LINE_S, CLAUSE_S = 0.4, 0.1


class ToneSpeech:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    def engines(self) -> Engines:
        return Engines(lambda: self, self, self)

    def probability(self, window: Samples) -> float:
        return float(np.abs(window).mean() > 0.05)

    async def transcribe(self, samples: Samples, hint: Hint) -> Transcript:
        pitch_hz = np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)
        place = round((pitch_hz - LOWEST_HZ) / STEP_HZ)
        return Transcript(self._lines[place], sure=True) if 0 <= place < len(self._lines) else Transcript()

    async def speak(self, clause: str, language: str | None = None) -> bytes:
        """Anything else is the agent's, and is a short hiss."""
        if clause not in self._lines:
            return to_pcm(
                np.random.default_rng().uniform(-0.3, 0.3, round(CLAUSE_S * RATE)).astype(np.float32)
            )
        pitch_hz = LOWEST_HZ + STEP_HZ * self._lines.index(clause)
        return to_pcm(
            (0.3 * np.sin(2 * np.pi * pitch_hz * np.arange(LINE_S * RATE) / RATE)).astype(np.float32)
        )
