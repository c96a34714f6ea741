"""From a checked table to the optimum: standardise, choose a basis, and run Newton's method."""

import numpy as np
from numpy.typing import NDArray

from esik.maths import Floats, signs_of
from esik.model.basis import penalised_basis, plain_basis, triangle_of
from esik.model.columns import Units, row_sizes, standardise
from esik.model.errors import separation_error
from esik.model.loss import EPS, Loss
from esik.model.newton import newton
from esik.model.problem import Curvature, Problem, Solution
from esik.model.separation import minimise_or_separate, separating_columns

FEW = 4  # Up to this many columns are tried on their own, to name fewer than all.


def solve(problem: Problem) -> Solution:
    """Return the optimum or raise, whatever the units, outliers and redundancy of the columns."""
    design, units = standardise(problem.X)
    triangle = triangle_of(design / row_sizes(design)[:, None])
    rows = np.multiply(design, signs_of(problem.positive)[:, None], out=design)
    weights = np.ones(len(rows)) if problem.weights is None else problem.weights
    solver = _with_penalty if problem.root_l2 > 0 else _without_penalty
    return solver(problem, rows, weights, triangle, units)


def _with_penalty(
    problem: Problem, rows: Floats, weights: Floats, triangle: Floats, units: Units
) -> Solution:
    with np.errstate(over="ignore"):
        ridge = np.append(0.0, (problem.root_l2 / units.spread).clip(1e-200, 1e200))
    vectors = penalised_basis(triangle, _rounding(units, EPS), ridge).vectors
    path = [theta for theta, _ in newton(Loss(rows @ vectors, weights, ridge[:, None] * vectors))]
    return Solution(vectors @ path[-1], units, len(path), [], None)


def _without_penalty(
    problem: Problem, rows: Floats, weights: Floats, triangle: Floats, units: Units
) -> Solution:
    names, rounding = np.array(problem.names, dtype=object), _rounding(units, problem.precision)
    varies = np.abs(rows).max(axis=0)[1:] > 2 * rounding[1:]
    alone = separating_columns(problem.X, problem.positive) & varies
    if alone.any():
        raise separation_error(names[alone].tolist(), each=True)

    vectors, kept = plain_basis(triangle, rounding)
    loss = Loss.unpenalised(rows @ vectors, weights)
    theta, steps, direction = minimise_or_separate(loss, _blur(rounding, vectors))
    if direction is not None:
        raise separation_error(names[_culprits(rows, triangle, rounding, vectors @ direction) - 1].tolist())
    curvature = Curvature(loss.hessian(loss.rows @ theta), theta, vectors)
    return Solution(vectors @ theta, units, steps, names[~kept[1:]].tolist(), curvature)


def _culprits(rows: Floats, triangle: Floats, rounding: Floats, direction: Floats) -> NDArray[np.intp]:
    """The columns of a separating direction, or just its strongest few if they separate without the rest."""
    shares = np.abs(direction[1:])
    strongest = 1 + np.argsort(-shares)[: np.count_nonzero(shares >= 1e-9 * shares.max())]
    for count in range(2, min(FEW + 1, len(strongest))):
        few = [0, *strongest[:count]]
        vectors = plain_basis(triangle[:, few], rounding[few]).vectors
        outcome = minimise_or_separate(
            Loss.unpenalised(rows[:, few] @ vectors), _blur(rounding[few], vectors)
        )
        if outcome.direction is not None:
            return np.sort(strongest[:count])
    return np.sort(strongest)


def _blur(rounding: Floats, vectors: Floats) -> Floats:
    """The error of the entries in a basis: the data's own, and a little for our arithmetic."""
    blur: Floats = (rounding + 32 * EPS) @ np.abs(vectors)
    return blur


def _rounding(units: Units, precision: Floats | float) -> Floats:
    """The error of each standard column's entries. It grows with the offset that was taken away."""
    return np.append(0.0, precision * (1 + np.abs(units.offset)))
