import numpy as np
import pytest

from tests.support.fake_line import tone
from voice_agent.simulation.handset import Handset
from voice_agent.simulation.impairments import SPEECH_RMS, Impairments
from voice_agent.simulation.scenario import LineQuality
from voice_agent.speech.audio import RATE, to_samples


def arriving(handset, **quality):
    impair = Impairments(LineQuality(**quality), seed=1)
    return [impair(handset.next_frame()[0], handset) for _ in range(500)]


def samples(frames):
    return to_samples(b"".join(frame for due in frames for frame in due))


def test_noise_is_at_the_stated_ratio_to_speech():
    assert 20 * np.log10(SPEECH_RMS / samples(arriving(Handset(), noise_db=15)).std()) == pytest.approx(
        15, abs=0.3
    )


def test_an_echo_is_our_own_voice_late_and_quieter():
    handset = Handset()
    handset.receive(tone(0.5, 1))
    echo = samples(arriving(handset, echo_db=20))
    assert np.flatnonzero(echo)[0] / RATE == pytest.approx(0.2, abs=0.03)
    assert echo.max() == pytest.approx(0.05, abs=0.001)


def test_lost_frames_never_arrive_and_late_ones_arrive_in_bursts():
    assert sum(map(len, arriving(Handset(), lost_percent=10))) == pytest.approx(450, abs=20)
    late = list(map(len, arriving(Handset(), jitter_ms=100)))
    assert (sum(late) > 494, max(late) > 3) == (True, True)
