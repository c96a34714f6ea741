"""Simulated samples and their intervals, for the widgets on the loss bowl and on coverage."""

from functools import cache
from typing import Any

import numpy as np

import esik
from esik import datasets
from esik.loss import Floats
from esik.metrics.intervals import share_interval

DRAWS = 5

CLASS_SIZES = (14, 28, 56, 112, 224, 448, 896)
TRUE_WEIGHT, TRUE_INTERCEPT = 1, -4

ILL = (10, 15, 20, 30, 50, 100, 200)
TEST_SETS = 40


@cache
def students(draw: int) -> tuple[Floats, Floats]:
    """The course's students, and then simulated ones."""
    hours, passed = datasets.students()
    rng = np.random.default_rng(draw)
    more = rng.uniform(0.5, 7.5, CLASS_SIZES[-1] - len(hours))
    results = rng.random(len(more)) < esik.sigmoid(TRUE_WEIGHT * more + TRUE_INTERCEPT)
    return np.append(hours, more), np.append(passed, results)


def _lowest_losses(hours: Floats, passed: Floats, weights: Floats) -> Floats:
    """The summed loss of each weight, with the intercept that Newton's method finds for it."""
    z = weights[:, None] * (hours - hours.mean())
    for _ in range(6):
        p = esik.sigmoid(z)
        z -= ((p - passed).sum(axis=1) / (p * (1 - p)).sum(axis=1))[:, None]
    losses: Floats = (np.logaddexp(0, z) - passed * z).sum(axis=1)
    return losses


@cache
def bowl(draw: int, size: int) -> dict[str, Any]:
    """The fit to so many students, its two intervals, and the rise of the loss across `span`."""
    hours, passed = (column[:size] for column in students(draw))
    model = esik.LogisticRegression().fit({"hours": hours}, passed)
    wald, profile = (model.summary(intervals=kind) for kind in ("wald", "profile"))
    wide = model.summary(level=0.997, intervals="profile")
    span = wide.low[1], wide.high[1]
    losses = _lowest_losses(hours, passed, np.append(wald.estimate[1], np.linspace(*span, 41)))
    found = {
        "w": wald.estimate[1],
        "se": wald.std_error[1],
        "wald": [wald.low[1], wald.high[1]],
        "profile": [profile.low[1], profile.high[1]],
        "span": span,
    }
    rises = (losses[1:] - losses[0]).round(2).tolist()
    return {name: np.round(value, 4).tolist() for name, value in found.items()} | {"rises": rises}


def recall_intervals(ill: int) -> list[list[float]]:
    """The default interval for each number caught, from none to all."""
    intervals = (share_interval(caught, ill - caught, 0.95) for caught in range(ill + 1))
    return [[round(one.low, 5), round(one.high, 5)] for one in intervals]


def luck() -> list[list[float]]:
    """For each draw, the quantile of each test set's count. A set keeps its luck as the sliders move.

    The first draw's are evenly spread, so that the picture which a reader meets first is a typical one.
    """
    rng = np.random.default_rng(0)
    quantiles = (rng.integers(1000, size=(DRAWS, TEST_SETS)) + 0.5) / 1000
    quantiles[0] = (rng.permutation(TEST_SETS) + 0.5) / TEST_SETS
    found: list[list[float]] = quantiles.tolist()
    return found
