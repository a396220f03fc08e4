"""Whisper, run on a window little longer than the speech."""

import asyncio
import math
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from voice_agent.speech.audio import RATE, Samples, resample
from voice_agent.speech.engines import Hint, Transcript

WHISPER_RATE = 16000
WORKERS = 2
# Whisper expects 30 s, and that padding is most of its cost. Below 10 s it starts to repeat itself.
SHORTEST_WINDOW_S = 10
LONGEST_WINDOW_S = 30
TRAILING_ROOM_S = 3
LEAD_IN_S = 0.1
MOST_HINT_TOKENS = 100
# Nobody speaks this fast, so the cap only stops a decoder that is going round in circles.
TOKENS_A_SECOND = 9

# A hint can turn a noise into "Yes". Such inventions score as likely not to be speech at all.
NOT_SPEECH_ABOVE = 0.5
SURE_NOT_SPEECH_BELOW = 0.25
SURE_SCORE_ABOVE = -0.9

_TASK = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"
_SOUND_DESCRIPTION = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|♪")


class Whisper:
    """One copy of the model, shared by all calls."""

    def __init__(self, folder: Path) -> None:
        threads = max(1, min(4, (os.cpu_count() or 1) // WORKERS))
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", inter_threads=WORKERS, intra_threads=threads
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor()
        self._task = self._tokens(_TASK)
        self._workers = ThreadPoolExecutor(WORKERS, "whisper")

    async def transcribe(self, samples: Samples, hint: Hint) -> Transcript:
        """Cancelling drops the job if it has not started."""
        return await asyncio.get_running_loop().run_in_executor(
            self._workers, self._transcribe, samples, hint.prompt
        )

    def _transcribe(self, samples: Samples, hint: str) -> Transcript:
        prompt = self._prompt(hint)
        most_tokens = 8 + math.ceil(len(samples) / RATE * TOKENS_A_SECOND)
        (result,) = self._model.generate(
            self._mel(samples),
            [prompt],
            beam_size=1,
            # CTranslate2 decodes at most half of this, and at most this less the prompt.
            max_length=min(448, max(2 * most_tokens, len(prompt) + most_tokens)),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = " ".join(_SOUND_DESCRIPTION.sub("", self._tokenizer.decode(tokens)).split())
        if result.no_speech_prob > NOT_SPEECH_ABOVE or not any(map(str.isalnum, text)):
            return Transcript()
        confident = result.no_speech_prob < SURE_NOT_SPEECH_BELOW and result.scores[0] > SURE_SCORE_ABOVE
        return Transcript(text, sure=confident and len(tokens) < most_tokens)

    def _prompt(self, hint: str) -> list[int]:
        if not hint:
            return self._task
        return [*self._tokens("<|startofprev|>"), *self._tokens(f" {hint}")[-MOST_HINT_TOKENS:], *self._task]

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _mel(self, samples: Samples) -> ctranslate2.StorageView:
        heard = resample(samples, RATE, WHISPER_RATE)
        needed_s = math.ceil(len(heard) / WHISPER_RATE) + TRAILING_ROOM_S
        window = np.zeros(min(max(needed_s, SHORTEST_WINDOW_S), LONGEST_WINDOW_S) * WHISPER_RATE, np.float32)
        lead_in = int(LEAD_IN_S * WHISPER_RATE)
        heard = heard[: len(window) - lead_in]
        window[lead_in : lead_in + len(heard)] = heard
        return ctranslate2.StorageView.from_array(
            np.ascontiguousarray(self._features(window, padding=0)[None])
        )
