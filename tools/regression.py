"""Logistic regression, for the few weights that the search learns."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEWTON_STEPS = 25


def fit(rows: Floats, right: Floats, shrinkage: float) -> Floats:
    """Each weight is shrunk in proportion to its column's spread, so a constant's is not shrunk at all."""
    penalty, weights = np.diag(shrinkage * rows.var(axis=0) + 1e-6), np.zeros(rows.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + penalty
        weights -= np.linalg.solve(curvature, rows.T @ (chance - right) + penalty @ weights)
    return weights
