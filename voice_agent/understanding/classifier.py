"""The intent classifier: one pass of MiniLM that cuts a turn into clauses and scores what each does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from voice_agent.understanding.adapter import open_adapted, read_adapter
from voice_agent.understanding.labels import Act, Asked, Tag

# About thirty seconds of speech, which is the longest turn that a call allows.
MAX_TOKENS = 128
REMEMBERED = 512
LIKELY = 0.5


@dataclass(frozen=True)
class Clause:
    """A span of a turn, with the probability of each act."""

    # Characters of the turn.
    start: int
    end: int
    scores: Mapping[Act, float]

    def does(self, *acts: Act, above: float = LIKELY) -> bool:
        return any(self.scores[act] > above for act in acts)

    @property
    def act(self) -> Act:
        return max(self.scores, key=self.scores.__getitem__)


@dataclass(frozen=True)
class Classified:
    """A turn's clauses, acts and tags, as classified. Each score is a calibrated probability."""

    clauses: tuple[Clause, ...]
    scores: Mapping[Act, float]
    tags: Mapping[Tag, float]
    # The vector from which the whole turn was scored. It is empty for a part of a turn, or one with no words.
    embedding: NDArray[np.float32] = field(default_factory=lambda: np.empty(0, np.float32), compare=False)


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS, strategy="only_second")
    return tokenizer


def encode(tokenizer: Tokenizer, prompt: str, text: str) -> tuple[Encoding, list[int]]:
    """The model's input, and the places in it of the turn's own tokens."""
    # A recogniser closes every turn with a stop, finished or not, so the last one tells us nothing.
    tokens = tokenizer.encode(prompt, text.rstrip(" .!,…-—"))
    return tokens, [place for place, sequence in enumerate(tokens.sequence_ids) if sequence == 1]


class Classifier:
    """Scores the acts and tags of a turn. It is deterministic, and safe across threads."""

    def __init__(self, base: Path, adapter: Path, prompts: Mapping[Asked, str]) -> None:
        weights = read_adapter(adapter)
        self._heads = {name: weights[name] for name in weights if name.startswith(("token.", "turn."))}
        self._session = open_adapted(base / "model_quantized.onnx", weights)
        self._tokenizer, self._prompts = load_tokenizer(base), prompts
        # A spoken turn is read at each pause and again at its end.
        self.classify = lru_cache(REMEMBERED)(self._classify)

    def _classify(self, text: str, asked: Asked) -> Classified:
        tokens, own = encode(self._tokenizer, self._prompts[asked], text)
        if not own:
            return Classified((), dict.fromkeys(Act, 0.0), dict.fromkeys(Tag, 0.0))
        states = self._states(tokens)[own]
        embedding = np.concatenate((states.mean(axis=0), states[-1]))
        by_token, whole = self._head("token", states), sigmoid(self._head("turn", embedding))

        starts = [tokens.offsets[place][0] for place in own]
        breaks = [n for n in range(1, len(own)) if by_token[n, -1] > _to_break_after(text[: starts[n]])]
        edges, starts = [0, *breaks, len(own)], [0, *starts[1:], len(text)]
        by_clause = [sigmoid(by_token[one:other, :-1].mean(axis=0)) for one, other in pairwise(edges)]
        clauses = (
            Clause(starts[one], starts[other], dict(zip(Act, scores.tolist(), strict=True)))
            for (one, other), scores in zip(pairwise(edges), by_clause, strict=True)
        )
        # The two heads err in different ways, so their mean is better than either.
        acts = (whole[: len(Act)] + np.max(by_clause, axis=0)) / 2
        return Classified(
            tuple(clauses),
            dict(zip(Act, acts.tolist(), strict=True)),
            dict(zip(Tag, whole[len(Act) :].tolist(), strict=True)),
            embedding,
        )

    def _states(self, tokens: Encoding) -> NDArray[np.float32]:
        ids, types = np.array([tokens.ids], np.int64), np.array([tokens.type_ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": types}
        states: NDArray[np.float32] = self._session.run(None, inputs)[0][0]
        return states

    def _head(self, name: str, states: NDArray[np.float32]) -> NDArray[np.float32]:
        return states @ self._heads[f"{name}.weight"].T + self._heads[f"{name}.bias"]


def _to_break_after(words: str) -> float:
    """The logit that a new clause needs. A break too many costs less than two acts run together."""
    if not words[-1:].isspace():
        return np.inf
    return -2.5 if words.rstrip().endswith(tuple(",.?!;")) else 0


def sigmoid(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    probabilities: NDArray[np.float32] = (1 + np.tanh(logits / 2)) / 2
    return probabilities
