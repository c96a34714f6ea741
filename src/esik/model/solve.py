"""From a checked table to the optimum: standardise the columns, and run Newton's method."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.loss import EPS, Floats
from esik.model.careful import solve_carefully
from esik.model.fit import Fit, Problem, Scaling
from esik.model.large import solve_large
from esik.model.newton import chord_newton, is_positive_definite, newton

CHORD_FROM = 2**12  # From so many rows times weights, a Hessian is the larger part of a step.


def solve(
    X: Any,
    y: NDArray[Any],
    weights: Floats | None = None,
    l2: float = 0.0,
    firth: bool = False,
    start: Floats | None = None,
    names: list[str] | None = None,
    precision: Floats | float = EPS,
) -> Fit:
    """Return the optimum or raise, whatever the units, outliers and redundancy of the columns.

    Args:
        X: Finite floats, shape (n, d), with no column of ones. Under a penalty it may be sparse.
        y: The class of each row, counting from 0. Every class occurs.
        weights: How many rows each row counts as, all above 0.
        l2: The strength of the penalty.
        firth: Whether to use Firth's penalty instead.
        start: The `estimate` of a similar fit, to save steps.
        names: The columns' names.
        precision: The relative rounding of each column as it was given.
    """
    unit = 1.0 if weights is None else float(weights.max())  # Dividing the loss by it prevents overflow.
    problem = Problem(
        X,
        y,
        2 if y.dtype == bool else int(y.max()) + 1,
        None if weights is None else weights / unit,
        unit,
        l2**0.5 / unit**0.5,
        firth,
        precision,
        names,
        start,
    )
    with np.errstate(all="ignore"):  # An overflow ends as NaN, which passes no test of convergence.
        try:
            fit = solve_large(problem) if _is_large(problem) else _solve_small(problem)
        except np.linalg.LinAlgError:
            fit = None
        return fit or solve_carefully(problem)


def _is_large(problem: Problem) -> bool:
    """Whether Hessians would cost more than the extra steps of L-BFGS."""
    n, size = problem.X.shape[0], (problem.X.shape[1] + 1) * (problem.n_classes - 1)
    is_sparse = not isinstance(problem.X, np.ndarray)
    return not problem.firth and (is_sparse or n * size > 2**16 or size > max(64, n / 6))


def _solve_small(problem: Problem) -> Fit | None:
    """The textbook fit. It gives None for data that may be separated, redundant or extreme."""
    design, scaling = _standardise(problem.X, problem.root_l2)
    loss = problem.loss(design, scaling)
    theta = problem.first_guess(scaling)
    if problem.firth:
        result = newton(loss, theta, max_steps=1000, tolerance=1e-8)
    elif len(design) * loss.size < CHORD_FROM:
        result = newton(loss, theta, max_steps=25)
    else:
        result = chord_newton(loss, theta, max_steps=25)

    # Where the loss is nearly flat in some direction, rounding could have stopped the steps.
    flattest = scaling.flattest(problem.precision) * result.hessian[0, 0]
    if result.converged and is_positive_definite(result.hessian, flattest):
        return Fit(problem, loss, scaling, result.theta, result.steps)
    return None


def _standardise(X: NDArray[Any], root_l2: float) -> tuple[Floats, Scaling]:
    """A column of ones, then each column less its mean and over its standard deviation."""
    n, d = X.shape
    design = np.ones((d + 1, n))
    columns = design[1:]
    np.subtract(X.T, X[:1].T, out=columns, dtype=np.float64)  # A constant column becomes exactly 0.
    mean = columns @ design[0] / n
    columns -= mean[:, None]
    spread = np.sqrt((np.vecdot(columns, columns) + np.square(root_l2)) / n)
    columns /= spread[:, None]
    return design.T, Scaling(X[0] + mean, spread)
