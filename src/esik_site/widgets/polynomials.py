"""Logistic regression on polynomial features of simulated data, by degree and number of training rows."""

from functools import cache
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from numpy.typing import NDArray

import esik

SIZES = (20, 40, 80, 160, 320, 640)
HIGHEST_DEGREE = 9
DRAWS = 10
HELD_OUT = 1000
# A flexible boundary separates a small sample, and then only a penalised fit exists.
L2 = 0.02


def sample(seed: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Points in a square, likelier to be positive the further they lie above a parabola.

    The first rows are for training and the last `HELD_OUT` for validation.
    """
    n_rows = SIZES[-1] + HELD_OUT
    rng = np.random.default_rng(seed)
    X = rng.uniform(-0.96, 0.96, (n_rows, 2)).round(2)
    x1, x2 = X.T
    height = x2 - (1.8 * x1**2 + 0.25 * x1 - 0.5)
    return X, (rng.random(n_rows) < esik.sigmoid(7 * height)).astype(np.int64)


def powers(degree: int) -> list[tuple[int, int]]:
    """The degrees in x₁ and x₂ in each term, starting with the constant."""
    return [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]


def features(X: NDArray[np.float64], degree: int) -> NDArray[np.float64]:
    """Every term but the constant, which the model's intercept supplies.

    Chebyshev polynomials span the same curves as plain powers. They all have one size on the square,
    so the penalty does not switch off the high degrees, as it would the tiny values of x⁹.
    """
    i, j = np.transpose(powers(degree)[1:])
    x1, x2 = (chebvander(column, degree) for column in X.T)
    terms: NDArray[np.float64] = x1[:, i] * x2[:, j]
    return terms


@cache
def fits(degree: int) -> dict[str, Any]:
    """At each size: the first sample's weights, intercept first, and the mean accuracies of all samples."""
    weights, scores = [], np.zeros((DRAWS, len(SIZES), 2))
    for draw in range(DRAWS):
        X, y = sample(seed=draw)
        X = features(X, degree)
        for stop, size in enumerate(SIZES):
            model = esik.LogisticRegression(l2=L2).fit(X[:size], y[:size])
            scores[draw, stop] = model.score(X[:size], y[:size]), model.score(X[-HELD_OUT:], y[-HELD_OUT:])
            if draw == 0:
                weights.append(np.append(model.intercept_, model.coef_).round(3).tolist())
    train, validation = scores.mean(axis=0).T.round(4).tolist()
    return {"powers": powers(degree), "weights": weights, "train": train, "validation": validation}


def results() -> dict[str, Any]:
    X, y = (rows[: SIZES[-1]] for rows in sample(seed=0))
    degrees = [fits(degree) for degree in range(1, HIGHEST_DEGREE + 1)]
    return {"points": X.tolist(), "labels": y.tolist(), "sizes": SIZES, "degrees": degrees}
