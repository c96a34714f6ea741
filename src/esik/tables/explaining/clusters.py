"""Standard errors, intervals and tests for rows that come in groups, such as visits of the same patient.

The sandwich estimator measures how much the groups' summed gradients vary. From few groups, or when a few of
them carry a contrast, it comes out too small and too noisy. Both faults are worked out for each contrast as
if the model were right: the first is divided out, and the second sets the degrees of freedom of t or F (Bell
and McCaffrey, 2002; Young, 2016; for several contrasts, Tipton and Pustejovsky, 2015).

With a rare outcome and groups that differ a lot, that is still too hopeful, while the jackknife over groups
is too cautious nearly everywhere. Intervals and tests use the mean of the two variances. That mean is this
library's own choice, and `benchmarks/analysis.py` measures its coverage.
"""

import math

import numpy as np
from numpy.typing import NDArray

from esik.distributions import f_tail
from esik.loss import Floats
from esik.model.inference import Test

FEWEST_DF = 3.0
# The least share of a variance that the sandwich must see. It is blind to a level that one group holds alone.
LEAST_SEEN = 1 / 3
_LIGHT = 0.01
_MOST_CORRECTED = 300
_LARGEST_PRODUCT = 2000


class FTest(Test):
    """A test whose statistic is F, with `df` degrees of freedom above and `df2` below."""

    df2: float


class Clusters:
    """The groups of a fit.

    Args:
        columns: Shape (d, n): the design in a basis where the model's own covariance is the identity.
        variances: p (1 - p) of each row.
        residuals: y - p of each row.
        groups: The code of each row's group, counting from 0.
        has_floor: Whether no variance may fall below the model's own. A level that has only one outcome
            leaves almost no residuals, and so would seem to be measured exactly.
    """

    def __init__(
        self, columns: Floats, variances: Floats, residuals: Floats, groups: NDArray[np.intp], has_floor: bool
    ) -> None:
        order = np.argsort(groups, kind="stable")
        sizes = np.bincount(groups)
        self.starts, self.count, self.has_floor = np.cumsum(sizes) - sizes, len(sizes), has_floor
        self.gradients = np.add.reduceat((columns * residuals).take(order, axis=1), self.starts, axis=1)
        self.weighted = (columns * np.sqrt(variances)).take(order, axis=1)

        # A group's leverage is how much of the information it holds. Light groups need no correction.
        leverages = np.add.reduceat(np.einsum("in,in->n", self.weighted, self.weighted), self.starts)
        heavy = np.argsort(-leverages)[: np.count_nonzero(leverages > _LIGHT)]
        self.is_heaviest = np.zeros(self.count, dtype=bool)
        self.is_heaviest[heavy[:_MOST_CORRECTED]] = True
        self.heaviest = self.weighted[:, self.is_heaviest.repeat(sizes)]
        self.heaviest_starts = np.cumsum(sizes[self.is_heaviest]) - sizes[self.is_heaviest]

        # How far one Newton step moves the estimate when each group is left out: the jackknife.
        self.shifts, whole = self.gradients.copy(), np.eye(len(columns)) * (1 + 1e-6)
        for g in heavy:
            rows = self.weighted[:, self.starts[g] : self.starts[g] + sizes[g]]
            self.shifts[:, g] = np.linalg.solve(whole - rows @ rows.T, self.gradients[:, g])

    def errors(self, contrast: Floats) -> tuple[float, float, float]:
        """The clustered standard error; the same corrected for few groups; and its degrees of freedom."""
        size = float(np.linalg.norm(contrast))
        unit = contrast[None] / size
        plain = float(np.sum((unit @ self.gradients) ** 2)) * self.count / (self.count - 1)
        _, corrected, df = self._corrected(unit)
        plain = max(plain, self.has_floor)
        return size * math.sqrt(plain), size * math.sqrt(max(corrected.item(), plain)), df

    def test(self, contrasts: Floats, theta: Floats) -> Test:
        """Wald's test that all the contrasts of theta are 0. The statistic is Hotelling's F."""
        q = len(contrasts)
        if q >= self.count:
            return Test(math.nan, q, math.nan)
        units, covariance, df = self._corrected(np.linalg.qr(contrasts.T)[0].T)
        if not (df2 := df - q + 1) >= FEWEST_DF:
            return Test(math.nan, q, math.nan)
        f = float(units @ theta @ np.linalg.solve(covariance, units @ theta)) * df2 / (df * q)
        test = FTest(f, q, f_tail(f, q, df2))
        test.df2 = df2
        return test

    def _corrected(self, units: Floats) -> tuple[Floats, Floats, float]:
        """Orthonormal contrasts, their corrected covariance, and its degrees of freedom."""
        # shares[g, s] is the part of the information on contrast s that group g holds.
        (q, d), starts = units.shape, self.heaviest_starts
        shares = np.zeros((len(starts), q, d))
        for s, row in enumerate(units @ self.heaviest if len(starts) else []):
            shares[:, s] = np.add.reduceat(self.heaviest * row, starts, axis=1).T
        absorbed = shares @ shares.mT  # What the fit takes out of each group's residuals
        expected, axes = np.linalg.eigh(np.eye(q) - absorbed.sum(axis=0))
        if expected[0] < LEAST_SEEN:
            return units, np.eye(q), 0.0
        scale = (axes / np.sqrt(expected)).T

        # For a Wishart matrix, the variances of the q * q entries add up to q (q + 1) / df.
        lengths = np.add.reduceat(np.sum((scale @ units @ self.weighted) ** 2, axis=0), self.starts)
        total = _squares(scale @ (shares @ units.T - absorbed) @ scale.T)
        total += 2 * np.sum(lengths[~self.is_heaviest] ** 2)
        most = self.count - d
        if q * d <= _LARGEST_PRODUCT:  # Then it is cheap to count how the fit ties the groups together.
            flat = (scale @ shares).reshape(-1, q * d)
            across = (flat.T @ flat).reshape(q, d, q, d)
            total += np.sum(across**2) + np.sum(across * across.transpose(2, 1, 0, 3))
            total, most = total - _squares(scale @ absorbed @ scale.T), self.count - 1

        gradients, shifts = scale @ units @ self.gradients, axes.T @ units @ self.shifts
        covariance = (gradients @ gradients.T + shifts @ shifts.T * (self.count - 1) / self.count) / 2
        variances, directions = np.linalg.eigh(covariance)
        if self.has_floor:
            covariance = directions * np.maximum(variances, 1) @ directions.T
        elif variances[0] < 1e-10:  # Each group's residuals cancel, as for what pairs were matched on.
            return units, np.eye(q), 0.0
        return axes.T @ units, covariance, min(q * (q + 1) / float(total), most)


def _squares(matrices: Floats) -> float:
    """The sum over the groups of tr(M M) + tr(M) ** 2."""
    return float(np.sum(matrices**2) + np.sum(np.linalg.trace(matrices) ** 2))
