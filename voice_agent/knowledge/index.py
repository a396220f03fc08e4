"""Finds the passages that are most like a question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice_agent.knowledge.cutting import Entry
from voice_agent.knowledge.keywords import Keywords, stems
from voice_agent.knowledge.passages import Match
from voice_agent.knowledge.sentences import sentences
from voice_agent.language.encoder import SentenceEncoder, Vectors


@dataclass(frozen=True)
class Models:
    encoder: SentenceEncoder


@dataclass(frozen=True)
class Shelf:
    """Some entries, ready to join an index. Each has a vector for its question and for every sentence."""

    entries: Sequence[Entry]
    stems: Sequence[Sequence[str]]
    vector_counts: Sequence[int]
    vectors: Vectors

    @classmethod
    def of(cls, entries: Sequence[Entry], encoder: SentenceEncoder) -> "Shelf":
        facets = [_facets(entry) for entry in entries]
        # Staff's questions began as callers' words, which must stay off the disk.
        encode = encoder.encode_all if any(each.by_staff for each in entries) else encoder.encode_examples
        return cls(
            entries,
            [stems(f"{each.topic} {each.question} {each.passage.text}") for each in entries],
            [len(each) for each in facets],
            encode([facet for each in facets for facet in each]),
        )


def _facets(entry: Entry) -> list[str]:
    said = [f"{entry.topic}: {each}" if entry.topic else each for each in sentences(entry.passage.text)]
    return [entry.question, *said] if entry.question else said


class Index:
    def __init__(self, shelves: Sequence[Shelf], models: Models) -> None:
        self._models = models
        self._entries = [entry for shelf in shelves for entry in shelf.entries]
        self._keywords = Keywords([each for shelf in shelves for each in shelf.stems])
        self._vectors = np.concatenate([shelf.vectors for shelf in shelves])
        self._starts = np.cumsum([0, *(count for shelf in shelves for count in shelf.vector_counts)])[:-1]

    def search(self, question: str) -> tuple[Match, ...]:
        likeness = np.maximum.reduceat(self._vectors @ self._models.encoder.encode(question), self._starts)
        scores = 0.7 * likeness + 0.3 * self._keywords.scores(stems(question))
        scores += [0.05 * each.by_staff for each in self._entries]
        best = np.argsort(-scores)[:3]
        return tuple(
            Match(self._entries[row].passage, min(1, float(scores[row]))) for row in best if scores[row] > 0.5
        )
