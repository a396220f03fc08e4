import numpy as np
import pytest

from voice_agent.speech.audio import RATE
from voice_agent.speech.repeats import spoken_s, without_repeats


@pytest.mark.parametrize(
    ("text", "seconds", "kept"),
    [
        ("Four. Four.", 0.4, "Four."),
        ("No, no, no, no,", 0.4, "No"),
        ("4 4 4 4 4 4", 0.7, "4 4"),
        ("K E N K E N K E N K", 0.9, "K E N"),
        ("Lee, L E E. Lee, L E E. Lee, L L E E. Lee", 1.6, "Lee, L E E."),
        ("Stay there. Stay there. Sta", 0.7, "Stay there."),
    ],
)
def test_words_are_kept_only_as_often_as_there_was_time_to_say_them(text, seconds, kept):
    assert without_repeats(text, seconds) == kept


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("Four. Four.", 1.2),
        ("ten ten", 0.5),
        ("J I N G J I N G", 2.6),
        ("B A R B A R A", 1.2),
        ("Yes, yes, but later", 0.8),
        ("Yes.", 0.1),
        ("", 0),
    ],
)
def test_what_could_have_been_said_is_left_alone(text, seconds):
    assert without_repeats(text, seconds) == text


@pytest.mark.parametrize("hiss", [0, 0.015])
def test_the_length_of_speech_leaves_out_the_line_around_it(hiss):
    samples = np.random.default_rng(0).normal(0, hiss, 2 * RATE).astype(np.float32)
    samples[RATE // 2 : RATE] += 0.2 * np.sin(np.arange(RATE // 2))
    assert spoken_s(samples) == pytest.approx(0.5, abs=0.05)
