"""What the widgets and their static stand-ins show, computed with `esik` once a build."""

from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

import esik
from esik import datasets

HIGHEST_COST = 20
TAIL_STEP = 0.05
CUSTOMERS = range(100, 201, 10)
SHARES = (0.05, 0.95)


@cache
def simulated_students() -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Hours and mock exams of 30 students, spread out so that no marker hides another, and who passed."""
    rng = np.random.default_rng(6)
    exams, column = np.divmod(np.arange(30), 6)
    hours = (0.75 + 1.3 * column + rng.uniform(-0.35, 0.35, 30)).round(1)
    passed = rng.random(30) < esik.sigmoid(1.1 * hours + 1.3 * exams - 7)
    return np.column_stack([hours, exams]), passed.astype(np.int64)


@cache
def loss_surface() -> dict[str, Any]:
    """The 14 students' best (w, b), its loss, and contours of the loss, outermost first.

    The loss is convex, so a ray from the optimum meets each contour once. The rays are spread evenly
    over the valley's own shape, which keeps its narrow ends smooth.
    """
    hours, passed = datasets.students()
    model = esik.LogisticRegression().fit(hours.reshape(-1, 1), passed)
    best = np.array([model.coef_[0, 0], model.intercept_[0]])
    design = np.column_stack([hours, np.ones_like(hours)])
    p = esik.sigmoid(design @ best)
    valley = np.linalg.cholesky(np.linalg.inv(design.T * p * (1 - p) @ design))
    angles = np.linspace(0, 2 * np.pi, 61)
    rays = np.column_stack([np.cos(angles), np.sin(angles)]) @ valley.T
    lengths = np.geomspace(0.2, 40, 40)
    levels = [3.5, 2.4, 1.6, 1.1, 0.8, 0.64, 0.55, 0.49, 0.46]

    def loss(point: NDArray[np.float64]) -> float:
        return esik.log_loss_from_logits(passed, design @ point)

    reaches = np.array([np.interp(levels, [loss(best + k * ray) for k in lengths], lengths) for ray in rays])
    contours = best + reaches.T[:, :, None] * rays
    return {"best": best.tolist(), "lowest": loss(best), "contours": contours.round(2).tolist()}


@cache
def screening() -> dict[str, Any]:
    """The 20 people, and their confusion counts at each score, lowest first. At 1 nobody is flagged."""
    labels, scores = datasets.screening()
    steps = [
        {"threshold": threshold, **esik.confusion_counts(labels, scores >= threshold)._asdict()}
        for threshold in [*np.unique(scores).tolist(), 1]
    ]
    return {"labels": labels.tolist(), "scores": scores.tolist(), "steps": steps}


@cache
def cheapest_thresholds() -> list[list[float]]:
    """The 20 people's best threshold, by the cost of a false alarm and then of a miss, each from 1."""
    labels, scores = datasets.screening()
    costs = range(1, HIGHEST_COST + 1)
    return [[esik.best_threshold(labels, scores, cost_fp=fp, cost_fn=fn) for fn in costs] for fp in costs]


@cache
def normal_tail() -> dict[str, Any]:
    """The share of a bell curve above z, from -8 to 8: JavaScript has no error function."""
    reach = round(8 / TAIL_STEP)
    tail = [NormalDist().cdf(-i * TAIL_STEP) for i in range(-reach, reach + 1)]
    return {"step": TAIL_STEP, "tail": [float(f"{share:.6g}") for share in tail]}


@cache
def reshuffles() -> list[list[int]]:
    """For each number of customers, the test percentage from which a shuffled split tests each of them."""
    low, high = (round(100 * share) for share in SHARES)
    rounds = []
    for count in CUSTOMERS:
        joins = np.full(count, 100)
        for percent in range(high, low - 1, -1):
            _, tested = esik.train_test_split(np.arange(count), test_size=percent / 100)
            joins[tested] = percent
        rounds.append(joins.tolist())
    return rounds
