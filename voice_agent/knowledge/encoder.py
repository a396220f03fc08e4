"""MiniLM as tuned for the search, so that a caller's question lies close to an owner's answer."""

import math
from pathlib import Path

from voice_agent.understanding.adapter import read_adapter
from voice_agent.understanding.encoder import SentenceEncoder


class SearchEncoder(SentenceEncoder):
    def __init__(self, folder: Path, adapter: Path) -> None:
        super().__init__(folder, adapter)
        weights = read_adapter(adapter)
        self._weight, self._bias = weights["question.weight"], weights["question.bias"].item()

    def chance_of_a_question(self, said: str) -> float:
        """As against a request, a complaint or an answer to us."""
        return 1 / (1 + math.exp(-float(self.encode(said) @ self._weight) - self._bias))
