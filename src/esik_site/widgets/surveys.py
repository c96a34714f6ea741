"""Models fitted to the health surveys, one for each setting of the widgets on terms and on noise."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import esik
from esik import datasets
from esik.loss import Floats
from esik.tables.explaining.terms import Spline

SHAPES = ("line", "bands", "spline")
ROLES = ("shift", "interaction", "absent")
LEVELS = ("never", "current", "former")
CUTS = (25, 30, 35)
LOWEST_BMI, HIGHEST_BMI = 18, 48
AGE = 60

EVERY = 5
MOST_NOISE = 30
SEEDS = (0, 1, 2, 6, 3, 4)
"""One for each draw of noise. The fourth is there because it fools AIC."""


@cache
def adults() -> dict[str, NDArray[Any]]:
    """The rows of the diabetes table that have a body mass index."""
    table = datasets.diabetes()
    known = ~np.isnan(table["bmi"])
    return {name: column[known] for name, column in table.items()}


def _columns(age: Floats, bmi: Floats, smoking: NDArray[Any], shape: str, role: str) -> Floats:
    if shape == "spline":
        own = list(Spline("bmi", adults()["bmi"], 4).basis(bmi))
    else:
        own = [bmi] if shape == "line" else [bmi >= cut for cut in CUTS]
    dummies = [smoking == level for level in LEVELS[1:] if role != "absent"]
    products = [dummy * column for dummy in dummies for column in own if role == "interaction"]
    return np.column_stack([age, *own, *dummies, *products])


@cache
def curves(shape: str, role: str) -> dict[str, Any]:
    """For each smoking level, the log-odds at each whole index; and the model's size and held-out loss."""
    table = adults()
    X, y = _columns(table["age"], table["bmi"], table["smoking"], shape, role), table["diabetes"]
    model = esik.LogisticRegression().fit(X, y)
    bmi = np.arange(LOWEST_BMI, HIGHEST_BMI + 1.0)
    grids = (_columns(np.full_like(bmi, AGE), bmi, np.full(len(bmi), level), shape, role) for level in LEVELS)
    held_out = esik.cross_val_predict(esik.LogisticRegression(), X, y, method="predict_proba")
    return {
        "logits": [model.decision_function(grid).round(3).tolist() for grid in grids],
        "weights": X.shape[1],
        "loss": round(esik.log_loss(y, held_out), 6),
    }


def noisy_smokers(seed: int) -> tuple[Floats, NDArray[np.int64], NDArray[np.bool_]]:
    """Age and then the columns of noise; who died; and which rows are for training."""
    table = datasets.smokers()
    y = table["died"]
    noise = np.random.default_rng(seed).normal(size=(len(y), MOST_NOISE))
    return np.column_stack([table["age"], noise]), y, np.arange(len(y)) % EVERY == 0


@cache
def noise_path(seed: int) -> dict[str, list[float]]:
    """With 0, 1, 2... noise columns: the measures of fit, and the deviance of as many new rows."""
    X, y, train = noisy_smokers(seed)
    n = train.sum()
    losses = []
    for width in range(1, X.shape[1] + 1):
        z = esik.LogisticRegression().fit(X[train, :width], y[train]).decision_function(X[:, :width])
        losses.append([esik.log_loss_from_logits(y[rows], z[rows]) for rows in (train, ~train)])
    deviance, fresh = 2 * n * np.transpose(losses)
    null = 2 * n * esik.log_loss(y[train], np.full(n, y[train].mean()))
    path = {
        "deviance": deviance,
        "aic": deviance + 2 * np.arange(2, X.shape[1] + 2),
        "fresh": fresh,
        "r2": np.expm1((deviance - null) / n) / np.expm1(-null / n),
    }
    return {name: values.round(3).tolist() for name, values in path.items()}
