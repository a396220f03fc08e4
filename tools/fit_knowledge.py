"""Prints the weights and threshold for voice_agent/knowledge/evidence.py, from the tuning questions alone.

The threshold is set on predictions for each business by weights that were fitted without it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tools.knowledge_questions import MOST_WRONGLY_ANSWERED, TUNING, question_sets
from voice_agent.knowledge.evidence import Evidence

SHRINKAGE = 2.0
NEWTON_STEPS = 25


@dataclass(frozen=True)
class Asked:
    business: str
    answerable: bool
    evidence: list[Evidence]
    right: list[bool]


def fit(asked: Sequence[Asked]) -> NDArray[np.float64]:
    """Logistic regression, with each weight shrunk in proportion to its feature's spread."""
    rows = np.array([row for each in asked for row in each.evidence], float)
    right = np.array([row for each in asked for row in each.right], float)
    penalty, weights = np.diag(SHRINKAGE * rows.var(axis=0)), np.zeros(rows.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + penalty
        weights -= np.linalg.solve(curvature, rows.T @ (chance - right) + penalty @ weights)
    return weights


def threshold(asked: Sequence[Asked]) -> float:
    businesses = {each.business for each in asked}
    without = {name: fit([each for each in asked if each.business != name]) for name in businesses}
    scores = sorted(
        max((row @ without[each.business] for row in each.evidence), default=-math.inf)
        for each in asked
        if not each.answerable
    )
    highest_to_refuse = scores[-1 - int(len(scores) * MOST_WRONGLY_ANSWERED)]
    return math.ceil(100 / (1 + math.exp(-highest_to_refuse))) / 100


def main() -> None:
    asked = []
    for group in question_sets(TUNING):
        library = group.library()
        for each in group.questions:
            found = library.candidates(each.question)
            right = [each.is_answered_by(candidate.entry.passage.text) for candidate in found]
            evidence = [candidate.evidence for candidate in found]
            asked.append(Asked(group.business, each.snippet is not None, evidence, right))
    print(f"WEIGHTS = {Evidence(*fit(asked).round(2).tolist())}")
    print(f"THRESHOLD = {threshold(asked)}")


if __name__ == "__main__":
    main()
