"""Logistic regression on polynomial features of simulated data, by degree and number of training rows."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import esik

SIZES = (20, 40, 80, 160, 320, 640)
HIGHEST_DEGREE = 9
DRAWS = 5
LIMIT = 1.5
# A flexible boundary separates a small sample, and then only a penalised fit exists.
L2 = 0.01


def sample(n_rows: int, seed: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Points in a square, likelier to be positive the further they lie above an S-shaped curve."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-0.96 * LIMIT, 0.96 * LIMIT, (n_rows, 2)).round(2)
    x1, x2 = X.T
    height = x2 - (1.1 * x1**3 + 0.35 * x1**2 - 1.6 * x1 - 0.25)
    return X, (rng.random(n_rows) < esik.sigmoid(5 * height)).astype(np.int64)


def powers(degree: int) -> list[tuple[int, int]]:
    """The exponents of x₁ and x₂ in each term, starting with the constant."""
    return [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]


def features(X: NDArray[np.float64], degree: int) -> NDArray[np.float64]:
    """Every term but the constant, which the model's intercept supplies."""
    i, j = np.transpose(powers(degree)[1:])
    x1, x2 = (np.vander(column, degree + 1, increasing=True) for column in X.T)
    terms: NDArray[np.float64] = x1[:, i] * x2[:, j]
    return terms


@cache
def fits(degree: int) -> dict[str, Any]:
    """At each size: the first sample's weights, intercept first, and the mean accuracies of all samples."""
    held_out, truth = sample(2000, seed=DRAWS)
    held_out = features(held_out, degree)
    weights, scores = [], np.zeros((DRAWS, len(SIZES), 2))
    for draw in range(DRAWS):
        X, y = sample(SIZES[-1], seed=draw)
        X = features(X, degree)
        for stop, size in enumerate(SIZES):
            model = esik.LogisticRegression(l2=L2).fit(X[:size], y[:size])
            scores[draw, stop] = model.score(X[:size], y[:size]), model.score(held_out, truth)
            if draw == 0:
                weights.append(np.append(model.intercept_, model.coef_).round(3).tolist())
    train, validation = scores.mean(axis=0).T.round(4).tolist()
    return {"powers": powers(degree), "weights": weights, "train": train, "validation": validation}


def results() -> dict[str, Any]:
    X, y = sample(SIZES[-1], seed=0)
    degrees = [fits(degree) for degree in range(1, HIGHEST_DEGREE + 1)]
    return {"points": X.tolist(), "labels": y.tolist(), "sizes": SIZES, "limit": LIMIT, "degrees": degrees}
