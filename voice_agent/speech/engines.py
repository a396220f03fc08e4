"""The speech models, as the rest of the program sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from voice_agent.call.events import Expects
from voice_agent.speech.audio import Samples


@dataclass(frozen=True)
class Hint:
    """What is known of an utterance before it is heard."""

    # Text that might have come just before it, ending in the question asked.
    prompt: str = ""
    expects: Expects = Expects.REQUEST
    # The business's own words: its staff and services.
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Transcript:
    text: str = ""  # Empty when the sound was not speech.
    sure: bool = False


class Detector(Protocol):
    def probability(self, window: Samples) -> float: ...


class Recogniser(Protocol):
    async def transcribe(self, samples: Samples, hint: Hint) -> Transcript: ...


class Voice(Protocol):
    async def speak(self, clause: str, language: str | None = None) -> bytes: ...


@dataclass(frozen=True)
class Engines:
    """Loaded once, and shared by all calls."""

    new_detector: Callable[[], Detector]
    recogniser: Recogniser
    voice: Voice
