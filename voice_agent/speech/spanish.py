"""Spanish in an English voice. It garbles sounds that it never learned, so it is given the nearest ones."""

# ruff: noqa: RUF001

import re
from dataclasses import replace

from piper import PiperVoice, SynthesisConfig

# Slower and without random variation, which makes it much easier to understand.
STYLE = SynthesisConfig(length_scale=1.1, noise_scale=0, noise_w_scale=0)

# From espeak's Latin American phonemes to the British ones that the voice was trained on.
_NEAREST = {
    "β": "b", "ð": "d", "ɣ": "ɡ", "x": "h", "r": "ɹ", "ɾ": "ɹ", "ɲ": "nj", "ʎ": "j", "ʝ": "j", "sj": "si",
    "ˈaɾ": "ˈɑːɹ", "e": "ɛ", "ˈi": "ˈiː", "o": "əʊ", "on": "ɒn", "om": "ɒm", "u": "uː",
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_NEAREST, key=len, reverse=True)))
# No English word ends in a short E.
_LAST_E = re.compile(r"ɛ(?!\w)")


def pronounce(text: str, voice: PiperVoice) -> str:
    """As phonemes, in the double brackets that Piper takes them in."""
    # A copy, because other threads are speaking English with the original. Piper locks espeak itself.
    reader = replace(voice, config=replace(voice.config, espeak_voice="es-419"))
    phonemes = " ".join(map("".join, reader.phonemize(text)))
    return f"[[{_LAST_E.sub('eɪ', _SOUND.sub(lambda sound: _NEAREST[sound[0]], phonemes))}]]"
