"""Whisper as CTranslate2 runs it. On a GPU the whole window is cheap."""

from pathlib import Path

import ctranslate2
import numpy as np
from onnxruntime import RunOptions

from voice_agent.speech.audio import Samples
from voice_agent.speech.network import (
    COLUMNS_A_SECOND,
    WINDOW_S,
    Found,
    Search,
    Wording,
    probabilities,
    spectrogram,
)

_MOST_TOKENS = 448


class WholeWindowNetwork:
    def __init__(self, folder: Path, device: str, workers: int) -> None:
        self._model = ctranslate2.models.Whisper(
            str(folder), device, compute_type="int8", inter_threads=workers
        )

    def encode(self, samples: Samples, run: RunOptions) -> ctranslate2.StorageView:
        mel = spectrogram(samples, self._model.n_mels, WINDOW_S * COLUMNS_A_SECOND)
        return self._model.encode(ctranslate2.StorageView.from_array(mel))

    def search(self, encoded: ctranslate2.StorageView, search: Search, run: RunOptions) -> Found:
        alone = search.wordings == 1
        (result,) = self._model.generate(
            encoded,
            [list(search.start)],
            beam_size=search.wordings,
            num_hypotheses=search.wordings,
            # CTranslate2 decodes at most half of this, and at most this less the prompt.
            max_length=min(_MOST_TOKENS, search.most_tokens + max(search.most_tokens, len(search.start))),
            length_penalty=0,
            suppress_tokens=[-1] if search.allowed is None else np.flatnonzero(~search.allowed).tolist(),
            return_scores=True,
            return_no_speech_prob=True,
            return_logits_vocab=alone,
        )
        steps = [
            probabilities(np.array(logits.to_device(ctranslate2.Device.cpu), np.float32).ravel())
            for logits in (result.logits[0] if alone else ())
        ]
        wordings = [
            Wording(tuple(tokens), tuple(float(s[t]) for s, t in zip(steps, tokens, strict=False)), total)
            for tokens, total in zip(result.sequences_ids, result.scores, strict=True)
        ]
        return Found(wordings, steps[0] if steps else np.zeros(0, np.float32), result.no_speech_prob)
