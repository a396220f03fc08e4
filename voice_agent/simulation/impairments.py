"""What a bad line does to the caller's sound."""

import numpy as np
from numpy.typing import NDArray

from voice_agent.simulation.handset import FRAME_S, Handset
from voice_agent.simulation.scenario import LineQuality
from voice_agent.speech.audio import RATE, Samples, silence, to_pcm, to_samples

# Simulated callers speak at this level, so that a ratio to it means the same for every voice.
SPEECH_RMS = 0.08
NOISE_LOOP_S = 20
LOWEST_HZ, HIGHEST_HZ = 300, 3400


class Impairments:
    def __init__(self, quality: LineQuality, seed: int, programme: Samples | None = None) -> None:
        """`programme` is what the television plays, if the line has one."""
        self._quality, self._chance = quality, np.random.default_rng(abs(seed))
        level = 0 if quality.noise_db is None else SPEECH_RMS * 10 ** (-quality.noise_db / 20)
        self._noise = (pink_noise(self._chance) * level).astype(np.float32)
        self._television = np.zeros(1, np.float32)
        if quality.television_db is not None and programme is not None:
            tuned_in = np.roll(programme, self._chance.integers(len(programme)))
            self._television = tuned_in * np.float32(10 ** (-quality.television_db / 20))
        self._held: list[bytes] = []
        self._hold_frames = 0

    def __call__(self, captured: bytes, handset: Handset) -> list[bytes]:
        """What reaches the server now: nothing if this frame is lost or late, more if others catch up."""
        quality, samples = self._quality, to_samples(captured)
        position = (len(handset.said) // 2) % (len(self._noise) - len(samples))
        samples = samples + self._noise[position : position + len(samples)]
        samples += self._television[
            (len(handset.said) // 2 + np.arange(len(samples))) % len(self._television)
        ]
        echoed_until = len(handset.said) - len(silence(quality.echo_ms / 1000))
        if quality.echo_db is not None and echoed_until >= len(captured):
            echo = to_samples(bytes(handset.played[echoed_until - len(captured) : echoed_until]))
            samples += echo * np.float32(10 ** (-quality.echo_db / 20))
        if self._chance.random() * 100 >= quality.lost_percent:
            self._held.append(to_pcm(samples))
        self._hold_frames -= 1
        if self._hold_frames >= 0:
            return []
        self._hold_frames = int(self._chance.uniform(0, quality.jitter_ms / 1000) / FRAME_S)
        due, self._held = self._held, []
        return due


def in_the_telephone_band(samples: Samples) -> Samples:
    """A line drops the lowest sounds, which hold most of some voices' power and none of their words."""
    length = len(samples) + RATE // 10
    gains = np.interp(np.fft.rfftfreq(length, 1 / RATE), (LOWEST_HZ / 2, LOWEST_HZ), (0, 1))
    return np.fft.irfft(np.fft.rfft(samples, length) * gains, length)[: len(samples)].astype(np.float32)


def pink_noise(chance: np.random.Generator) -> NDArray[np.float64]:
    """Limited to the telephone's band, where all of it competes with the voice. Its RMS is 1."""
    count = NOISE_LOOP_S * RATE
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    shape = np.where((hertz >= LOWEST_HZ) & (hertz <= HIGHEST_HZ), np.maximum(hertz, 1) ** -0.5, 0)
    noise: NDArray[np.float64] = np.fft.irfft(np.fft.rfft(chance.normal(size=count)) * shape)
    return noise / float(noise.std())
