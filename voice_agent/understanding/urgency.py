"""Scores an answer to "Is this an emergency, or can it wait for an appointment?"."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice_agent.understanding.adapter import read_adapter
from voice_agent.understanding.classifier import Classifier, sigmoid
from voice_agent.understanding.encoder import SentenceEncoder, Vectors
from voice_agent.understanding.labels import Asked


@dataclass(frozen=True)
class UrgencyScores:
    """The chance that the words mean each. Both are low if they are no answer."""

    can_wait: float
    cannot_wait: float


def features(text: str, classifier: Classifier, encoder: SentenceEncoder) -> Vectors:
    """The classifier knows a yes from a no, and the encoder what the words are about."""
    embedding = classifier.classify(text, Asked.URGENCY).embedding
    return np.concatenate((embedding, encoder.encode(text), [np.float32(1)]))


class UrgencyClassifier:
    """Two logistic regressions, fitted to answers alone, since most answers hold no yes or no."""

    def __init__(self, classifier: Classifier, encoder: SentenceEncoder, weights: Path) -> None:
        self._classifier, self._encoder, self._weights = classifier, encoder, read_adapter(weights)

    def scores(self, text: str) -> UrgencyScores:
        row = features(text, self._classifier, self._encoder)
        return UrgencyScores(**{name: float(sigmoid(row @ each)) for name, each in self._weights.items()})
