"""One Whisper model, run on a window little longer than the speech."""

import asyncio
import math
import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voice_agent.speech.audio import RATE, Samples, resample
from voice_agent.speech.repeats import spoken_s, without_repeats

Device = Literal["cpu", "cuda"]
Result = TypeVar("Result")

WHISPER_RATE = 16000
FULL_WINDOW_S = 30
LEAD_IN_S = 0.1
MOST_THREADS = 4
MOST_PROMPT_TOKENS = 100
# Nobody speaks this fast, so the cap only stops a decoder that is going round in circles.
TOKENS_A_SECOND = 9
OPENINGS_KEPT = 40

_TASK = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"
_SOUND_DESCRIPTION = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|♪")
_SPELLING_TOKEN = re.compile(r" [A-Z]|[,.]")


@dataclass(frozen=True)
class Window:
    """Whisper expects 30 s, and that padding is most of its cost."""

    shortest_s: int
    room_after_s: float


@dataclass(frozen=True)
class Sound:
    """An utterance as one model has encoded it. It can be decoded any number of times."""

    encoded: ctranslate2.StorageView
    length_s: float
    spoken_s: float


@dataclass(frozen=True)
class Guess:
    text: str
    probability: float


@dataclass(frozen=True)
class Decoding(Guess):
    """The likeliest words, with the evidence for them."""

    score: float  # The mean log probability of a token.
    weakest_word: float  # The lowest probability of any token that is not punctuation.
    no_speech: float
    openings: dict[str, float]  # What the first word could be, in lower case, with its probability.
    tokens: int
    ran_on: bool  # Stopped by the cap, and not because the words were over.


class Whisper:
    """One copy of the weights, shared by all calls. Cancelling a method drops its job if not yet begun."""

    def __init__(self, folder: Path, device: Device, workers: int) -> None:
        threads = max(1, min(MOST_THREADS, (os.cpu_count() or 1) // workers))
        self._model = ctranslate2.models.Whisper(
            str(folder), device, compute_type="int8", inter_threads=workers, intra_threads=threads
        )
        self._padding_is_cheap = device == "cuda"
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._task = self._tokens(_TASK)
        self._end = self._tokenizer.token_to_id("<|endoftext|>")
        self._not_spelling = [
            token
            for token in range(self._tokenizer.get_vocab_size())
            if token != self._end and not _SPELLING_TOKEN.fullmatch(self._tokenizer.decode([token]))
        ]
        self._workers = ThreadPoolExecutor(workers, "whisper")

    def warm_up(self) -> None:
        """The first run is slow, and is when a GPU's libraries turn out to be missing."""
        self._decode(self._encode(np.zeros(RATE // 2, np.float32), Window(1, 0)), "", 1)

    async def listen(
        self, samples: Samples, window: Window, prompt: str, most_tokens: int | None = None
    ) -> tuple[Sound, Decoding]:
        def listen() -> tuple[Sound, Decoding]:
            sound = self._encode(samples, window)
            cap = most_tokens or 8 + math.ceil(sound.length_s * TOKENS_A_SECOND)
            return sound, self._decode(sound, prompt, cap)

        return await self._in_worker(listen)

    async def encode(self, samples: Samples, window: Window) -> Sound:
        return await self._in_worker(lambda: self._encode(samples, window))

    async def guesses(
        self, sound: Sound, prompt: str, count: int, most_tokens: int, *, only_letters: bool = False
    ) -> list[Guess]:
        """The several likeliest transcripts, by beam search."""

        def search() -> list[Guess]:
            result = self._generate(
                sound,
                prompt,
                most_tokens,
                beam_size=count,
                num_hypotheses=count,
                suppress_tokens=self._not_spelling if only_letters else [-1],
            )
            return [
                Guess(self._text(tokens, sound), math.exp(total))
                for tokens, total in zip(result.sequences_ids, result.scores, strict=True)
            ]

        return await self._in_worker(search)

    async def _in_worker(self, job: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._workers, job)

    def _encode(self, samples: Samples, window: Window) -> Sound:
        length_s = len(samples) / RATE
        needed_s = max(window.shortest_s, math.ceil(length_s + window.room_after_s))
        window_s = FULL_WINDOW_S if self._padding_is_cheap else min(needed_s, FULL_WINDOW_S)
        padded, lead_in = np.zeros(window_s * WHISPER_RATE, np.float32), int(LEAD_IN_S * WHISPER_RATE)
        heard = resample(samples, RATE, WHISPER_RATE)[: len(padded) - lead_in]
        padded[lead_in : lead_in + len(heard)] = heard
        mel = np.ascontiguousarray(self._features(padded, padding=0)[None])
        return Sound(self._model.encode(ctranslate2.StorageView.from_array(mel)), length_s, spoken_s(samples))

    def _decode(self, sound: Sound, prompt: str, most_tokens: int) -> Decoding:
        result = self._generate(
            sound, prompt, most_tokens, beam_size=1, return_no_speech_prob=True, return_logits_vocab=True
        )
        tokens, total = result.sequences_ids[0], result.scores[0]
        steps = [_probabilities(logits) for logits in result.logits[0]]
        in_words = [
            float(step[token])
            for step, token in zip(steps, tokens, strict=False)
            if any(map(str.isalnum, self._tokenizer.decode([token])))
        ]
        return Decoding(
            self._text(tokens, sound),
            math.exp(total),
            score=total / max(len(tokens), 1),
            weakest_word=min(in_words, default=0),
            no_speech=result.no_speech_prob,
            openings=self._openings(steps[0]) if steps else {},
            tokens=len(tokens),
            ran_on=len(tokens) >= most_tokens,
        )

    def _generate(self, sound: Sound, prompt: str, most_tokens: int, **options: object) -> Any:
        before = self._tokens(f" {prompt}")[-MOST_PROMPT_TOKENS:]
        start = [*self._tokens("<|startofprev|>"), *before, *self._task] if prompt else self._task
        (result,) = self._model.generate(
            sound.encoded,
            [start],
            # CTranslate2 decodes at most half of this, and at most this less the prompt.
            max_length=min(448, max(2 * most_tokens, len(start) + most_tokens)),
            length_penalty=0,
            return_scores=True,
            **options,
        )
        return result

    def _openings(self, first_step: NDArray[np.float32]) -> dict[str, float]:
        openings: dict[str, float] = {}
        for token in np.argpartition(-first_step, OPENINGS_KEPT)[:OPENINGS_KEPT]:
            word = self._tokenizer.decode([token]).strip().lower()
            openings[word] = openings.get(word, 0) + float(first_step[token])
        return openings

    def _text(self, tokens: list[int], sound: Sound) -> str:
        text = " ".join(_SOUND_DESCRIPTION.sub("", self._tokenizer.decode(tokens)).split())
        return without_repeats(text, sound.spoken_s) if any(map(str.isalnum, text)) else ""

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def _probabilities(logits: ctranslate2.StorageView) -> NDArray[np.float32]:
    values = np.array(logits.to_device(ctranslate2.Device.cpu), np.float32).ravel()
    odds: NDArray[np.float32] = np.exp(values - values.max())
    odds /= odds.sum()
    return odds
