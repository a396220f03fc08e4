"""Cuts the caller's audio into utterances."""

import math
from collections import deque

import numpy as np

from voice_agent.call.clock import Clock
from voice_agent.speech.audio import Samples, to_samples
from voice_agent.speech.engines import Detector
from voice_agent.speech.voice_detection import WINDOW, WINDOW_S

VOICED_AT = 0.3
WINDOWS_TO_BEGIN = 2
# A sound stands out when it is this many times the level of the quietest moment in the last second.
STANDS_OUT = 6
FAINTEST_SOUND = 0.001
# The detector is late on soft first sounds, so an utterance includes what came just before.
LEAD_IN_WINDOWS = 10
# Audio this late is taken to have stopped, and the wait counts as quiet.
STALLED_AFTER_S = 0.5


class Utterance:
    def __init__(self, windows: list[Samples], clock: Clock) -> None:
        self._windows, self._clock = windows, clock
        self._quiet_windows = 0
        self._last_audio_at = self.last_voice_at = clock.monotonic()
        self.began_at = self.last_voice_at - (WINDOWS_TO_BEGIN + 1) * WINDOW_S
        self.voiced_windows = WINDOWS_TO_BEGIN

    def add(self, window: Samples, *, voiced: bool) -> None:
        self._windows.append(window)
        self._last_audio_at = self._clock.monotonic()
        self._quiet_windows = 0 if voiced else self._quiet_windows + 1
        if voiced:
            self.voiced_windows += 1
            self.last_voice_at = self._last_audio_at

    @property
    def quiet_s(self) -> float:
        """Counted in audio, so that frames held up by the network are not mistaken for a pause."""
        stalled_s = self._clock.monotonic() - self._last_audio_at
        return self._quiet_windows * WINDOW_S + (stalled_s if stalled_s > STALLED_AFTER_S else 0)

    @property
    def ends_in_mid_sound(self) -> bool:
        return self._quiet_windows == 0

    @property
    def length_s(self) -> float:
        return len(self._windows) * WINDOW_S

    def samples(self) -> Samples:
        return np.concatenate(self._windows)


class Ear:
    def __init__(self, detector: Detector, clock: Clock, longest_s: float) -> None:
        self._detector, self._clock, self._longest_s = detector, clock, longest_s
        self._left_over = b""
        self._lead_in: deque[Samples] = deque(maxlen=LEAD_IN_WINDOWS)
        self._levels: deque[float] = deque(maxlen=round(1 / WINDOW_S))
        self._voiced_in_a_row = self._loud_in_a_row = 0
        self.utterance: Utterance | None = None
        # When a sound last stood out from the line without being taken for a voice.
        self.last_noise_at = -math.inf

    @property
    def is_full(self) -> bool:
        return self.utterance is not None and self.utterance.length_s >= self._longest_s

    def feed(self, pcm: bytes) -> None:
        pcm = self._left_over + pcm
        whole = len(pcm) - len(pcm) % (2 * WINDOW)
        self._left_over = pcm[whole:]
        for window in to_samples(pcm[:whole]).reshape(-1, WINDOW):
            self._listen_to(window)

    def end_utterance(self) -> None:
        self.utterance, self._voiced_in_a_row, self._loud_in_a_row = None, 0, 0

    def _listen_to(self, window: Samples) -> None:
        voiced = self._detector.probability(window) >= VOICED_AT
        self._lead_in.append(window)
        self._levels.append(float(np.sqrt(np.mean(window**2))))
        if self.utterance is None:
            self._watch_for_a_beginning(voiced=voiced)
        elif not self.is_full:
            self.utterance.add(window, voiced=voiced)

    def _watch_for_a_beginning(self, *, voiced: bool) -> None:
        loud = self._levels[-1] > max(FAINTEST_SOUND, STANDS_OUT * min(self._levels))
        self._voiced_in_a_row = self._voiced_in_a_row + 1 if voiced else 0
        self._loud_in_a_row = self._loud_in_a_row + 1 if loud else 0
        if self._voiced_in_a_row >= WINDOWS_TO_BEGIN:
            self.utterance, self.last_noise_at = Utterance(list(self._lead_in), self._clock), -math.inf
        elif self._loud_in_a_row > WINDOWS_TO_BEGIN:
            self.last_noise_at = self._clock.monotonic()
