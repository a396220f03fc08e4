"""Words cut to their stems, and BM25 over them."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from voice_agent.language.utterance import word_set

SATURATION = 1.2
LENGTH_WEIGHT = 0.6

_EMPTY = word_set(
    """a about actually after again all also am an and any anything are as at be because been before being but
    by can cant could did do does doesnt doing dont else ever for from get gets getting give go going got guys
    had has have having he hello her here hes hey hi him his how i id if ill im in into is isnt it its ive just
    kind know let like long many may me might mine much must my myself need no not of off oh ok okay on one or
    our out please possible really shall she should so some someone something sort still such tell than that
    thats the their them then there theres these they thing things this those to too uh um up us very want was
    we well were what whats when where wheres whether which while who whos why will with wondering would yeah
    yes you youll your youre yours"""
)
_ENDINGS = re.compile(r"(?<=\w{3})(?:ations?|ments?|ings?|ies|ied|ed|es|ly|(?<![su])s|e|y)$")


def content_words(text: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", text.casefold())
    words = re.findall(r"[^\W_]+", re.sub(r"['’\u0300-\u036f]|(?<=\d),(?=\d)", "", bare))
    return [word for word in words if word not in _EMPTY]


@lru_cache(50_000)
def stem(word: str) -> str:
    """Crude, but the same for both sides: "cancelled" and "cancellations" meet, as do "colour" and "color"."""
    word = _ENDINGS.sub("", re.sub(r"(?<=\w{3})our", "or", word))
    return re.sub(r"(?<=\w\w)([a-z])\1$", r"\1", word)


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


class Keywords:
    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        """Each text is given as its stems."""
        self._count = len(texts)
        usual_length = max(1.0, sum(map(len, texts)) / max(1, len(texts)))
        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for row, text in enumerate(texts):
            damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * len(text) / usual_length)
            for word, count in Counter(text).items():
                postings[word][row] = count * (SATURATION + 1) / (count + damping)
        self._postings = {
            word: (np.fromiter(rows, np.int32), np.fromiter(rows.values(), np.float32))
            for word, rows in postings.items()
        }

    def __contains__(self, word: str) -> bool:
        return word in self._postings

    def rarity(self, word: str) -> float:
        holding = len(self._postings[word][0]) if word in self._postings else 0
        return math.log(1 + (self._count - holding + 0.5) / (holding + 0.5))

    def scores(self, words: Sequence[str]) -> NDArray[np.float32]:
        """For each text, about one if it holds every word and zero if it holds none."""
        scores, asked = np.zeros(self._count, np.float32), sorted(set(words))
        total = sum(map(self.rarity, asked))
        for word in asked:
            if word in self._postings:
                rows, weights = self._postings[word]
                scores[rows] += weights * (self.rarity(word) / total)
        return scores
