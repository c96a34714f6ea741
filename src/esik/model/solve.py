"""From a checked table to the optimum: standardise, choose a basis, run Newton's method, convert back."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.maths import Floats, signs_of
from esik.model.basis import penalised_basis, plain_basis
from esik.model.columns import Units, row_sizes, standardise
from esik.model.errors import separation_error
from esik.model.newton import EPS, Loss, newton, solve_hessian
from esik.model.separation import minimise_or_separate, separating_columns


class Problem(NamedTuple):
    """Checked input. Both classes occur, and the weights are above 0 and at most 1."""

    X: NDArray[np.floating[Any]]
    positive: NDArray[np.bool_]
    weights: Floats | None
    root_l2: float
    precision: Floats | float
    names: list[str]


class Solution(NamedTuple):
    """The optimum, as weights of the standard columns with the intercept first."""

    standard: Floats
    units: Units
    steps: int
    redundant: list[str]
    covariance: Callable[[], Floats] | None


def solve(problem: Problem) -> Solution:
    """Return the optimum or raise, whatever the units, outliers and redundancy of the columns."""
    design, units = standardise(problem.X)
    triangle = np.linalg.qr(design / row_sizes(design)[:, None], mode="r")
    rows = np.multiply(design, signs_of(problem.positive)[:, None], out=design)
    weights = np.ones(len(rows)) if problem.weights is None else problem.weights
    if problem.root_l2 > 0:
        return _solve_with_penalty(rows, weights, triangle, units, problem.root_l2)

    rounding = _rounding(units, problem.precision)
    vectors, kept = plain_basis(triangle, rounding)
    names = np.array(problem.names, dtype=object)
    varies = np.abs(rows).max(axis=0)[1:] > 2 * rounding[1:]
    alone = separating_columns(problem.X, problem.positive) & varies
    if alone.any():
        raise separation_error(names[alone].tolist(), each=True)
    rows = rows @ vectors
    theta, steps, direction = minimise_or_separate(rows, weights, (rounding + 32 * EPS) @ np.abs(vectors))
    if direction is not None:
        shares = np.abs(vectors @ direction)[1:]
        raise separation_error(names[shares > 1e-6 * shares.max()].tolist())
    hessian = Loss(rows, weights, np.zeros((len(theta),) * 2)).hessian(rows @ theta)
    covariance = partial(_covariance, hessian, vectors)
    return Solution(vectors @ theta, units, steps, names[~kept[1:]].tolist(), covariance)


def _solve_with_penalty(
    rows: Floats, weights: Floats, triangle: Floats, units: Units, root_l2: float
) -> Solution:
    with np.errstate(over="ignore"):
        ridge = np.append(0.0, (root_l2 / units.spread).clip(1e-200, 1e200))
    vectors = penalised_basis(triangle, _rounding(units, EPS), ridge).vectors
    root = ridge[:, None] * vectors
    path = list(newton(Loss(rows @ vectors, weights, root.T @ root)))
    return Solution(vectors @ path[-1][0], units, len(path), [], None)


def _rounding(units: Units, precision: Floats | float) -> Floats:
    """The error of each standard column's entries. It grows with the offset that was taken away."""
    return np.append(0.0, precision * (1 + np.abs(units.offset)))


def _covariance(hessian: Floats, vectors: Floats) -> Floats:
    return vectors @ solve_hessian(hessian, vectors.T)
