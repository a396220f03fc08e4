"""Telephone audio: 8 kHz mono, as 16-bit samples."""

import math

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 8000
Samples = NDArray[np.float32]


def to_samples(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def resample(samples: Samples, from_rate: int, to_rate: int) -> Samples:
    resampled: Samples = soxr.resample(samples, from_rate, to_rate)
    return resampled


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def duration_s(pcm: bytes) -> float:
    return len(pcm) / 2 / RATE


def rms(window: Samples) -> float:
    return math.sqrt(window @ window / len(window))


def frame_levels(samples: Samples, frame_s: float) -> Samples:
    """The RMS of each whole frame. There is always at least one."""
    frame = round(frame_s * RATE)
    frames = np.pad(samples, (0, max(0, frame - len(samples))))
    levels: Samples = np.sqrt(np.mean(frames[: len(frames) // frame * frame].reshape(-1, frame) ** 2, axis=1))
    return levels
