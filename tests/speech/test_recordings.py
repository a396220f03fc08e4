import numpy as np
import pytest
import soundfile

from voice_agent.errors import UserError
from voice_agent.speech.audio import RATE
from voice_agent.speech.recordings import read_recording


@pytest.mark.parametrize(
    ("encoding", "rate", "channels"),
    [("ULAW", 8000, 1), ("ALAW", 8000, 1), ("PCM_U8", 11025, 1), ("PCM_24", 44100, 2), ("FLOAT", 48000, 2)],
)
def test_any_wav_becomes_telephone_audio(tmp_path, encoding, rate, channels):
    def tone(rate):
        return 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)

    soundfile.write(tmp_path / "tone.wav", np.stack([tone(rate)] * channels, axis=1), rate, encoding)
    assert read_recording(tmp_path / "tone.wav")[100:-100] == pytest.approx(tone(RATE)[100:-100], abs=0.03)


def test_a_wav_with_no_sound_in_it_is_read(tmp_path):
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 16000)
    assert len(read_recording(tmp_path / "empty.wav")) == 0


@pytest.mark.parametrize("content", [b"", b"not a recording", b"RIFF\x24\x00\x00\x00WAVEfmt "])
def test_a_file_that_is_not_sound_is_named(tmp_path, content):
    (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(UserError, match=r"bad\.wav is not a WAV file"):
        read_recording(tmp_path / "bad.wav")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.wav: No such file"):
        read_recording(tmp_path / "gone.wav")
