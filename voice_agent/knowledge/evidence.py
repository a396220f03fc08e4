"""Whether a passage answers a question, or is only about the same thing.

Nothing here depends on the size of the library, so one threshold serves a single answer or 500 pages.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_agent.knowledge.asking import Asking
from voice_agent.knowledge.cutting import Entry
from voice_agent.knowledge.sentences import sentences, thoughts
from voice_agent.knowledge.wants import AMOUNT
from voice_agent.knowledge.words import keys_of
from voice_agent.language.encoder import SentenceEncoder, Vectors

LIGHT_WORD_WEIGHT = 0.35
STORY_WORD_WEIGHT = 0.6


class Evidence(NamedTuple):
    # The cosine between the question and the nearest of the passage's sentences.
    likeness: float
    # How far it ranks behind the best passage.
    behind: float
    # The share of the question in words that the passage lacks, discounted where it comes close.
    missing: float
    # The caller named something, with a capital, that the passage does not.
    missing_name: float
    # The share of the question that only a heading or the file's name holds.
    only_in_heading: float
    # It lacks the price, the length of time or whatever else was asked for.
    wrong_kind: float
    # It lacks that in the sentence which matches best.
    wrong_kind_nearby: float
    # "How much?" was asked, and it has no figure, though it may say that something is free.
    no_figure: float
    # The share of its own question's words that the caller did not say.
    other_question: float
    # The caller said more than the question, so some words will be missing anyway.
    has_story: float
    constant: float = 1.0


# Both come from `python -m tools.fit_knowledge`.
WEIGHTS = Evidence(
    likeness=5.07,
    behind=-11.84,
    missing=-7.1,
    missing_name=-1.5,
    only_in_heading=-2.92,
    wrong_kind=-3.38,
    wrong_kind_nearby=-2.27,
    no_figure=-1.54,
    other_question=-2.31,
    has_story=1.66,
    constant=-0.27,
)
THRESHOLD = 0.85


def confidence(evidence: Evidence) -> float:
    return 1 / (1 + math.exp(-np.dot(WEIGHTS, evidence)))


class Question:
    """An asking, with how much each of its words matters."""

    def __init__(self, asking: Asking, encoder: SentenceEncoder) -> None:
        self.asking, words = asking, asking.words
        self.vector, parts = encoder.encode_parts(asking.text, [(word.start, word.end) for word in words])
        self._word_vectors = parts / np.linalg.norm(parts, axis=1, keepdims=True).clip(1e-6)
        weights = (parts @ self.vector).clip(0.01)
        weights *= [LIGHT_WORD_WEIGHT if word.is_light else 1 for word in words]
        weights *= [STORY_WORD_WEIGHT if word.start < asking.story_end else 1 for word in words]
        self._shares = weights / weights.sum()
        self._names = np.array([word.start > 0 and asking.text[word.start].isupper() for word in words])
        self._keys = set(keys_of(asking.text))

    def evidence(self, entry: Entry, vectors: Vectors, behind: float) -> Evidence:
        """The vectors are those of the entry's facets."""
        text, shares, likeness = entry.passage.text, self._shares, vectors @ self.vector
        its_question = Asking.of(entry.question)
        asked = {key for word in its_question.words for key in word.keys}
        held = {
            each: self._held(asked.union(keys_of(each))) for each in map(" ".join, thoughts(sentences(text)))
        }
        in_body = np.any(list(held.values()), axis=0)
        lacking = ~(in_body | self._held(keys_of(f"{entry.topic} {entry.place}")))
        closeness = (self._word_vectors @ vectors.T).max(axis=1)
        most_held = max(shares @ each for each in held.values())
        nearby = " ".join(thought for thought, each in held.items() if shares @ each >= most_held)
        wants = [want for want in self.asking.wants if want not in its_question.wants]
        unsaid = [not word.keys & self._keys for word in its_question.words if not word.is_light]
        by_its_question = bool(unsaid) and likeness.argmax() == 0
        return Evidence(
            likeness=float(likeness.max()),
            behind=behind,
            missing=float(shares @ (lacking * (1 - closeness))),
            missing_name=float((lacking & self._names).any()),
            only_in_heading=float(shares @ ~(lacking | in_body)),
            wrong_kind=not all(want.given.search(text) for want in wants),
            wrong_kind_nearby=not all(want.given.search(nearby) for want in wants),
            no_figure=bool(AMOUNT.asked.search(self.asking.text) and not AMOUNT.given.search(nearby)),
            other_question=sum(unsaid) / len(unsaid) if by_its_question else 0,
            has_story=self.asking.story_end > 0,
        )

    def _held(self, keys: Collection[str]) -> NDArray[np.bool_]:
        return np.array([not word.keys.isdisjoint(keys) for word in self.asking.words])
