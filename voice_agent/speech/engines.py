"""The speech models, as the rest of the program sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from voice_agent.speech.audio import Samples


@dataclass(frozen=True)
class Transcript:
    text: str = ""  # Empty when the sound was not speech.
    sure: bool = False


class Detector(Protocol):
    def probability(self, window: Samples) -> float: ...


class Recogniser(Protocol):
    async def transcribe(self, samples: Samples, hint: str) -> Transcript: ...


class Voice(Protocol):
    async def speak(self, clause: str) -> bytes: ...


@dataclass(frozen=True)
class Engines:
    """Loaded once, and shared by all calls."""

    new_detector: Callable[[], Detector]
    recogniser: Recogniser
    voice: Voice
