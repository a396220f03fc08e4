"""The caller's end of a line, one 20 ms frame at a time: what goes in, what plays, and which marks return."""

import wave
from collections import deque
from pathlib import Path

from voice_agent.speech.audio import RATE, silence, to_pcm, to_samples

FRAME_S = 0.02
FRAME_BYTES = len(silence(FRAME_S))


class Handset:
    def __init__(self) -> None:
        self._to_say = bytearray()
        self._to_play: deque[bytearray | str] = deque()
        self.clears = 0
        self.said = bytearray()
        # A frame is sent once it has been captured, so what plays at that moment is one frame later.
        self.played = bytearray(FRAME_BYTES)

    @property
    def now_s(self) -> float:
        return len(self.said) / 2 / RATE

    @property
    def is_speaking(self) -> bool:
        return bool(self._to_say)

    @property
    def is_playing(self) -> bool:
        return bool(self._to_play)

    def say(self, pcm: bytes) -> None:
        self._to_say += pcm

    def receive(self, audio_or_mark: bytes | str) -> None:
        self._to_play.append(audio_or_mark if isinstance(audio_or_mark, str) else bytearray(audio_or_mark))

    def clear(self) -> list[str]:
        """Drops the unplayed audio. Like Twilio, it returns the pending marks as though they had played."""
        marks = [item for item in self._to_play if isinstance(item, str)]
        self._to_play.clear()
        self.clears += 1
        return marks

    def next_frame(self) -> tuple[bytes, list[str]]:
        """The frame that the microphone captured, and the marks that playback has reached."""
        captured = bytes(self._to_say[:FRAME_BYTES]).ljust(FRAME_BYTES, b"\0")
        del self._to_say[:FRAME_BYTES]
        self.said += captured
        playing, marks = bytearray(), []
        while self._to_play and len(playing) < FRAME_BYTES:
            item = self._to_play.popleft()
            if isinstance(item, str):
                marks.append(item)
                continue
            room = FRAME_BYTES - len(playing)
            playing += item[:room]
            if len(item) > room:
                del item[:room]
                self._to_play.appendleft(item)
        self.played += playing.ljust(FRAME_BYTES, b"\0")
        return captured, marks

    def save_wav(self, path: Path) -> None:
        """Both voices, as the caller would have heard the call."""
        both = to_samples(bytes(self.said)) + to_samples(bytes(self.played[: len(self.said)]))
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(to_pcm(both))
