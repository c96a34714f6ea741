"""What a sample of its rows tells about a large table: centres, correlations and redundant columns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from esik.loss import Floats, Loss, log_loss_of
from esik.model.fit import Problem, Scaling
from esik.model.newton import is_positive_definite

GOLDEN = (5**0.5 - 1) / 2
CURVATURE = 1 / 4  # Roughly a row's.


class Moments(NamedTuple):
    """A sample's means, spreads and correlations. The penalty over `CURVATURE` counts as spread.

    Attributes:
        total: The weight of the rows that it stands for.
        chance: The error that chance alone gives a correlation: about 1 / sqrt(rows).
    """

    mean: Floats
    spread: Floats
    correlation: Floats
    total: float
    chance: float

    def is_clear(self, least: float) -> bool:
        """Whether the columns are so far from redundant."""
        return is_positive_definite(self.correlation, least)

    def is_moderate(self) -> bool:
        """Whether float32 can hold the columns' squares."""
        return bool((self.spread + 1 / self.spread < 1e12).all())

    def is_uncorrelated(self) -> bool:
        """Whether chance explains all the correlations, and many small ones add up to no redundancy."""
        others = np.square(self.correlation)
        others.flat[:: len(others) + 1] = 0
        are_small = others.max() < 36 * self.chance**2 and others.mean() < 2 * self.chance**2
        return bool(are_small) and self.is_clear(0.04)


class Sample(NamedTuple):
    """A sample, and what it says about the column of ones and the `kept` columns less their centres.

    Attributes:
        rows: The sample.
        stands_for: How many rows of the table each of its rows stands for.
        centre: Roughly each column's mean.
        kept: The columns that are not redundant, or None for all.
        moments: Those of the kept columns, less their centres.
        squares: Roughly each column's weighted sum of squares, with the penalty.
        inverse: That of the sample's X'X. For uncorrelated columns it is None, as `squares` guide better.
        flattest: The least curvature, beside `squares`, that is safely more than rounding.
        is_well_conditioned: Whether the columns are far from redundant, and from extreme units.
    """

    rows: NDArray[np.intp]
    stands_for: Floats
    centre: Floats
    kept: NDArray[np.intp] | None
    moments: Moments
    squares: Floats
    inverse: Floats | None
    flattest: float
    is_well_conditioned: bool

    @property
    def basis(self) -> Floats | None:
        """The kept columns, as `Scaling` wants them."""
        return None if self.kept is None else np.eye(len(self.centre) + 1)[:, np.append(0, self.kept + 1)]

    def times_inverse(self, sums: Floats) -> Floats:
        """Each row of `sums` times a rough inverse of the table's X'X."""
        return sums / self.squares if self.inverse is None else sums.dot(self.inverse)

    def least_squares(self, sums: Floats) -> Floats:
        """The same with the sample's own X'X, exactly."""
        if self.inverse is not None:
            return sums @ self.inverse
        mean, spread, correlation, total, _ = self.moments
        slopes = np.linalg.solve(correlation.T, ((sums[:, 1:] - sums[:, :1] * mean) / spread).T).T / spread
        return np.column_stack([(sums[:, 0] - slopes @ mean) / total, slopes / total])

    def part_of(self, whole: Loss) -> Loss:
        """The unpenalised loss of these rows, weighted to stand for all."""
        weights = self.stands_for * (1 if whole.weights is None else whole.weights[self.rows])
        return log_loss_of(whole.X[self.rows], whole.y[self.rows], whole.n_classes, weights)


def draw_sample(problem: Problem) -> Sample | None:
    """Return None if only the careful fit can tell which columns are redundant."""
    if sample := _small_sample(problem):
        return sample
    n, d = problem.X.shape
    rows, stands_for = _spaced_rows(n, min(max(500, 5 * d, n // 40), n))
    for dtype in np.float32, float, float, float:  # float32 is enough if the columns are far from redundant.
        moments = _moments(problem, rows, stands_for, dtype)
        is_uncorrelated = moments.is_uncorrelated()
        is_clear = is_uncorrelated or moments.is_clear(1e-4 if dtype is float else 1e-3)
        if dtype is not float and not (is_clear and moments.is_moderate()):
            continue
        if is_clear or problem.root_l2:
            return _describe(problem, rows, stands_for, moments, is_clear, is_uncorrelated)
        is_kept, exceptions = _find_redundant(problem, moments)
        if not len(exceptions):
            return _without_redundant(problem, rows, stands_for, moments, is_kept)
        # The sample missed what sets some column apart. The rows that show it join, to stand for themselves.
        if not len(exceptions := np.setdiff1d(exceptions, rows)):
            break
        rows, stands_for = np.append(rows, exceptions), np.append(stands_for, np.ones(len(exceptions)))
    return None


def _small_sample(problem: Problem) -> Sample | None:
    """It takes five rows a column to measure correlations, and only two to see that there are none."""
    n, d = problem.X.shape
    if not (d > 60 and 3 * d < n < 140 * d):
        return None
    rows, stands_for = _spaced_rows(n, max(2 * d + 50, n // 40))
    if np.bincount(problem.y[rows], minlength=problem.n_classes).min() < 10:
        return None
    moments = _moments(problem, rows, stands_for, np.float32)
    all_vary = moments.total * moments.spread.min() ** 2 > 2 * problem.root_l2**2 / CURVATURE
    if all_vary and moments.is_moderate() and moments.is_uncorrelated():
        return _describe(problem, rows, stands_for, moments, is_clear=True, is_uncorrelated=True)
    return None


def _without_redundant(
    problem: Problem, rows: NDArray[np.intp], stands_for: Floats, moments: Moments, is_kept: NDArray[np.bool_]
) -> Sample | None:
    if not len(kept := np.flatnonzero(is_kept)):
        return None
    mean, spread, correlation, *rest = moments
    part = Moments(mean[kept], spread[kept], correlation[np.ix_(kept, kept)], *rest)
    narrow = problem._replace(precision=np.broadcast_to(problem.precision, len(mean))[kept])
    if not (sample := _describe(narrow, rows, stands_for, part, part.is_clear(1e-4), part.is_uncorrelated())):
        return None
    centre = mean.copy()
    centre[kept] = sample.centre
    return sample._replace(centre=centre, kept=None if is_kept.all() else kept)


def _describe(
    problem: Problem,
    rows: NDArray[np.intp],
    stands_for: Floats,
    moments: Moments,
    is_clear: bool,
    is_uncorrelated: bool,
) -> Sample | None:
    """Chance puts a sample's means and spreads off too. Where it explains them, a plain guess is better."""
    mean, spread, correlation, total, chance = moments
    centre, squares, inverse = mean, total * np.append(1, spread**2), None
    if not np.isfinite(squares).all():
        return None
    if is_uncorrelated:
        if (np.abs(mean) < 5 * chance * spread).all():
            centre = 0 * mean
        if np.ptp(spread) < 8 * chance * spread.min():
            squares[1:] = squares[1:].mean()
    else:
        inverse = np.diag(1 / squares)
        inverse[1:, 1:] = np.linalg.inv(correlation) / (total * spread) / spread[:, None]
    flattest = Scaling(mean, spread).flattest(problem.precision)
    is_well_conditioned = is_clear and flattest < 1e-5 and moments.is_moderate()
    moments = moments._replace(mean=mean - centre)
    return Sample(rows, stands_for, centre, None, moments, squares, inverse, flattest, is_well_conditioned)


def _moments(problem: Problem, rows: NDArray[np.intp], stands_for: Floats, dtype: DTypeLike) -> Moments:
    X, weights = problem.X[rows], stands_for * (1 if problem.weights is None else problem.weights[rows])
    total, shifted = float(weights.sum()), np.empty(X.shape, dtype)
    np.subtract(X, X[0].astype(float), out=shifted)  # A constant column becomes exactly 0.
    shares = weights / total
    mean = shares.astype(dtype) @ shifted
    shifted -= mean
    shifted *= np.sqrt(shares).astype(dtype)[:, None]
    covariance = (shifted.T @ shifted).astype(float, copy=False)
    covariance.flat[:: len(mean) + 1] += problem.root_l2**2 / CURVATURE / total
    spread = np.sqrt(covariance.diagonal())
    spread[spread == 0] = 1
    covariance /= np.outer(spread, spread)
    return Moments(X[0].astype(float) + mean, spread, covariance, total, float(shares @ shares) ** 0.5)


def _spaced_rows(n: int, count: int) -> tuple[NDArray[np.intp], Floats]:
    """A row from each of `count` stretches, and their lengths. The golden ratio avoids any pattern."""
    stretches = np.arange(count)
    return ((stretches + stretches * GOLDEN % 1) * (n / count)).astype(np.intp), np.full(count, n / count)


def _find_redundant(problem: Problem, moments: Moments) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """Mark the columns that add to earlier ones in the sample, and list the rows in which others do too."""
    scaling, correlation, d = Scaling(moments.mean, moments.spread), moments.correlation, len(moments.mean)
    is_kept = np.linalg.cholesky(correlation + 1e-12 * np.eye(d)).diagonal() ** 2 > 1e-7
    null = -np.eye(d)[:, ~is_kept]
    null[is_kept] = np.linalg.solve(correlation[np.ix_(is_kept, is_kept)], correlation[is_kept][:, ~is_kept])
    allowed = (1e-11 + 8 * scaling.rounding(problem.precision)) @ np.abs(null)
    null /= scaling.spread[:, None]
    residuals = problem.X @ null - scaling.centre @ null
    return is_kept, np.flatnonzero(~(np.abs(residuals) <= allowed).all(axis=1))
