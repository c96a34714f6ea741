"""Wide and sparse tables, on which a Hessian of the weights would be too large to make."""

from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from esik.loss import Floats
from esik.model.careful import refuse_separation
from esik.model.dual import dual_search
from esik.model.fit import Fit, Problem, Scaling
from esik.model.lbfgs import is_negligible, is_safe, lbfgs
from esik.model.tall import FLOAT32_FROM, centred
from esik.progress import Progress

ROUGH_FROM = 2**19  # From so much work, the search stops with the mean loss 1e-8 from the optimum.


def solve_wide(problem: Problem, max_steps: int, progress: Progress) -> Fit | None:
    """Return the optimum, or None. With no penalty, this only looks for separation, which is likely."""
    columns = _centre(problem, np.ones(len(problem.y)) if problem.weights is None else problem.weights)
    first = columns.variance
    for _ in range(10):
        fit = _search(problem, columns, max_steps, progress)
        is_huge = len(problem.y) * columns.variance > 1e8 * problem.root_l2**2
        if fit is None or not is_huge.any():
            return fit
        # A far outlier makes its column look huge. Once it is well fitted it has no say, so the rows are
        # counted by their errors, and the search goes on if that shrinks the column.
        errors = np.abs(np.atleast_2d(fit.loss.errors(fit.loss.scores(fit.theta)))).max(axis=0)
        before, columns = columns, _centre(problem, fit.loss.weighted(errors).astype(float) + 1e-300)
        if (columns.variance > before.variance / 4)[is_huge].all():
            # If an outlier's error has become all rounding and still swamps the rest, there is no telling.
            return None if (columns.variance < 1e-11 * first)[is_huge].any() else fit
        problem = problem._replace(start=fit.estimate)
    return None


class Columns(NamedTuple):
    """A column of ones beside X less its means, and those means and variances."""

    design: Any
    mean: Floats
    variance: Floats


def _centre(problem: Problem, weights: Floats) -> Columns:
    """Each row counts by its weight. For a dense X, the variances are those of a sample."""
    X, (n, d), shares = problem.X, problem.X.shape, weights / weights.sum(dtype=float)
    mean = X.T @ shares.astype(X.dtype) + np.zeros(d)
    if not isinstance(X, np.ndarray):
        return Columns(CentredSparse(X, mean), mean, (X.power(2).T @ shares - mean**2).clip(min=0))
    is_large = problem.work >= (FLOAT32_FROM if n > d else ROUGH_FROM)  # The dual search needs more digits.
    is_float32 = is_large and np.abs(X[:: n // 20 + 1] - mean).max() < 1e10
    design = centred(X, mean, np.float32 if is_float32 else float)
    count = min(n, 300)
    sample = design[shares.cumsum().searchsorted((np.arange(count) + 0.5) / count), 1:]
    return Columns(design, mean, np.einsum("ij,ij->j", sample, sample).astype(float) / count)


def _search(problem: Problem, columns: Columns, max_steps: int, progress: Progress) -> Fit | None:
    """The dual search where it suits, and else L-BFGS."""
    X, (n, d), l2, (design, mean, variance) = problem.X, problem.X.shape, problem.root_l2**2, columns
    is_dense, scaling = isinstance(X, np.ndarray), Scaling(mean, np.ones(d))
    is_rough = design.dtype == np.float32 if is_dense else problem.work >= ROUGH_FROM // 8
    loss, tolerance = problem.loss(design, scaling), 1e-16
    if is_rough:  # Steps are cheaper on a table of middling size, which goes closer.
        tolerance = 1e-8 * min(problem.work / ROUGH_FROM, 1) ** 4 if is_dense else 1e-8
    theta = problem.first_guess(scaling)

    if l2 and d > n and _suits_dual(variance, n):
        with suppress(np.linalg.LinAlgError):  # Whatever stops this search, L-BFGS takes over.
            if found := dual_search(
                loss, theta[:: d + 1], l2, design if is_dense else X, tolerance, progress
            ):
                return Fit(problem, loss, scaling, *found)

    # Most rows end up well fitted, with little curvature. A short first step avoids overshooting.
    squares = np.tile(loss.total * np.append(1, variance), loss.n_classes - 1)
    curvatures = squares / 30 + loss.penalty_gradient(np.ones(loss.size))
    inverse = np.divide(0.01, curvatures, where=curvatures > 0, out=curvatures)
    # The penalty alone curves the loss by l2 along each weight, which bounds what is left to gain. A column
    # in huge units is allowed the rounding of its gradient.
    least = l2 + 1e-10 * squares
    lowest, deadline = np.inf, None
    points = islice(lbfgs(loss, theta, inverse.__mul__), max_steps)
    for steps, point in enumerate(points, 1):
        here, z, gradient, step, gain = point
        progress.show(f"Fitting: {steps} steps done")
        if not l2:
            refuse_separation(problem, loss, here, z, scaling, squares[: d + 1])
            continue
        bound = float(gradient @ (gradient / least)) / 2
        if steps > 1 and is_negligible(max(gain, bound), tolerance, loss, here, z) and is_safe(loss, point):
            return Fit(problem, loss, scaling, here + step, steps)
        # Rounding may put the tolerance out of reach. Once the bound stops falling, a looser one will do.
        if bound < lowest and is_negligible(bound / 10, 1e-8, loss, here, z):
            lowest, theta, deadline = bound, here, steps + 200
        if steps == deadline:
            break
    return Fit(problem, loss, scaling, theta, steps) if deadline and steps < max_steps else None


def _suits_dual(variance: Floats, n: int) -> bool:
    """Whether no column outweighs the rest, or else so many do that scaling them would not help L-BFGS."""
    if max(n, 100) * variance.max() < 20 * variance.sum():
        return True
    first, many, last = -np.sort(-variance)[[0, n // 4, n]]
    return bool(many > 8 * last and first < 1e7 * last)


class CentredSparse:
    """Multiplies like a column of ones beside X less its means, a table that would be too large to make."""

    __array_ufunc__ = None  # This has NumPy hand `array @ self` over to `__rmatmul__`.
    dtype = np.float64

    def __init__(self, X: Any, mean: Floats, is_transposed: bool = False) -> None:
        self.shape, self.mean, self.is_transposed = (X.shape[0], X.shape[1] + 1), mean, is_transposed
        self.factor = X if is_transposed else X.T
        self.T = None if is_transposed else CentredSparse(X, mean, True)

    def __rmatmul__(self, left: Floats) -> Any:
        if self.is_transposed:
            w = left[..., 1:]
            return np.ascontiguousarray((self.factor @ w.T).T) + (left[..., 0] - w @ self.mean)[..., None]
        sums = left.sum(axis=-1, keepdims=True)
        return np.concatenate([sums, (self.factor @ left.T).T - sums * self.mean], axis=-1)
