"""Intent by likeness to example sentences, for the wordings that no rule foresees."""

import tomllib
from importlib.resources import files

import numpy as np

from voice_agent.understanding.en.meaning import Intent
from voice_agent.understanding.encoder import SentenceEncoder, Vectors

EXAMPLES = files("voice_agent.understanding.en") / "intent_examples.toml"
OUT_OF_SCOPE = "none"
RIDGE = 0.5
MIN_SCORE = 0.38
MIN_LIKENESS = 0.48
# These end the call or take it away from us, so a loose likeness is not enough. An emergency needs
# the least, because missing one costs the most.
MIN_LIKENESS_FOR = {Intent.EMERGENCY: 0.5, Intent.NEVER_MIND: 0.62, Intent.GOODBYE: 0.55, Intent.HUMAN: 0.55}
MIN_LIKENESS_FOR |= dict.fromkeys((Intent.LATE, Intent.READY, Intent.RETURNING_CALL, Intent.SLOW_DOWN), 0.65)


class IntentClassifier:
    """Ridge regression on the examples' vectors. It has a closed form, so there are no weights to ship."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        examples = tomllib.loads(EXAMPLES.read_text("utf-8"))
        self._intents = [None if label == OUT_OF_SCOPE else Intent(label) for label in examples]
        self._labels = np.repeat(range(len(examples)), [len(sentences) for sentences in examples.values()])
        self._examples = encoder.encode_examples([each for group in examples.values() for each in group])
        likeness = self._examples @ self._examples.T
        targets = np.eye(len(examples))[self._labels]
        self._weights = np.linalg.solve(likeness + RIDGE * np.eye(len(likeness)), targets)

    def classify(self, sentence: Vectors) -> Intent | None:
        likeness = self._examples @ sentence
        scores = likeness @ self._weights
        best = int(scores.argmax())
        if (intent := self._intents[best]) is None or scores[best] < MIN_SCORE:
            return None
        nearest = likeness[self._labels == best].max()
        return intent if nearest >= MIN_LIKENESS_FOR.get(intent, MIN_LIKENESS) else None
