"""How sure a fit is: standard errors, likelihood-ratio tests, and whether intervals would hold."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from esik.distributions import chi_square_tail, z_critical
from esik.loss import Floats, Loss, for_each_class, log_loss_of
from esik.model.firth import FirthLoss, first_order_bias
from esik.model.fit import Fit, against_first
from esik.model.newton import newton, solve_scaled
from esik.model.profile import Profile


class Test(NamedTuple):
    """A statistic that is chi-square with `df` degrees of freedom if the tested coefficients are 0."""

    statistic: float
    df: int
    p_value: float

    @classmethod
    def of(cls, statistic: float, df: int) -> "Test":
        return cls(statistic, df, chi_square_tail(statistic, df))


class Inference:
    """A fit's uncertainty, worked out on demand. Positions and contrasts follow its `estimate`."""

    def __init__(self, fit: Fit) -> None:
        self.estimate, self.redundant = fit.estimate, fit.redundant
        self.loss, self.scaling, self.theta, self.unit = fit.loss, fit.scaling, fit.theta, fit.unit

    @cached_property
    def deviance(self) -> float:
        """-2 times the log-likelihood."""
        return 2 * self.unit * float(self._plain.weighted(self._plain.row_losses(self._z)).sum())

    @cached_property
    def lowest_deviance(self) -> float:
        """The deviance that is left when Firth's penalty is lifted.

        Separated classes have no optimum, but their deviance has a limit. Each step closes most of the gap.
        """
        with np.errstate(all="ignore"):
            theta = newton(self._plain, self.theta, max_steps=30, solve=solve_scaled).theta
        return 2 * self.unit * float(self._plain.value(theta, self._plain.scores(theta)))

    @cached_property
    def covariance(self) -> Floats:
        """The inverse of the Hessian, with zeros for a redundant column."""
        contrasts, sizes = self._contrasts()
        covariance: Floats = contrasts @ self._inverse @ contrasts.T * np.outer(sizes, sizes) / self.unit
        return covariance

    @cached_property
    def std_error(self) -> Floats:
        """The standard errors. A redundant column was not estimated, and gets NaN."""
        contrasts, sizes = self._contrasts()
        errors = np.sqrt(np.vecdot(contrasts @ self._inverse, contrasts)) * sizes / self.unit**0.5
        return np.where(errors > 0, errors, np.nan)

    @cached_property
    def inflation(self) -> float:
        """The share by which maximum likelihood is expected to overshoot all the weights.

        It is the part of the first-order bias that lies along them, so one rare category adds little.
        """
        hessian, intercepts = self._hessian, slice(None, None, self.loss.X.shape[1])
        weights = self.theta.copy()  # Less what the intercepts could do in their place.
        weights[intercepts] -= solve_scaled(hessian[intercepts, intercepts], hessian[intercepts] @ weights)
        with np.errstate(all="ignore"):
            return float(np.nan_to_num(self._bias @ hessian @ weights / (weights @ hessian @ weights)))

    @property
    def overshoot(self) -> float:
        """That, in standard errors of the clearest weight. The limits below were set by simulation."""
        z = (self.estimate / self.std_error).reshape(self.loss.n_classes - 1, -1)[:, 1:]
        return self.inflation * float(np.nan_to_num(np.abs(z)).max())

    @property
    def is_thin(self) -> bool:
        """Whether there are too few rows a column for profile intervals to hold. Firth's are spared."""
        return not isinstance(self.loss, FirthLoss) and self.overshoot > 0.4 + 2 / self.loss.size

    @property
    def wald_holds(self) -> bool:
        """With few columns, a standard error grows with its estimate, which makes up for the overshoot.

        Firth's estimates lack that help. They need a loss that is nearly a parabola, as it is where one
        standard error of any weight hardly moves any score.
        """
        if isinstance(self.loss, FirthLoss):
            moves = self._theta_errors * np.abs(self.loss.X).max(axis=0)
            return bool(moves.max() < 0.5 and self.inflation < 0.15)
        return self.overshoot < 0.42 + 50 / self.loss.size**2

    @property
    def has_rare_cell(self) -> bool:
        """Whether the weight of a 0/1 column rests on one or two rows of a class, and so is lopsided.

        k such rows bias it by 0.5 / sqrt(k) standard errors. Under 30 rows, the other cells even that out.
        """
        errors, n_rows = self._theta_errors, self.unit * self._plain.total
        is_biased = (np.abs(self._bias).reshape(errors.shape) > 0.3 * errors).any(axis=0)
        return n_rows >= 30 and any(len(np.unique(column)) == 2 for column in self.loss.X.T[is_biased])

    @property
    def weights_can_be_counts(self) -> bool:
        """Many people with the same columns would seldom all share a class, as survey weights imply.

        So among counts, a row of many has a partner: a row with the same columns and another class.
        A table of counts seldom repeats a row's columns and class. If it often does, all need partners.
        """
        loss, scores = self._plain, np.atleast_2d(self._z)[-1].round(9)
        cells = np.unique(scores, return_inverse=True)[1] * loss.n_classes + loss.y
        is_unlikely = self.unit * loss.weighted(loss.row_losses(self._z)) > 7  # A chance under 1 in 1,000.
        size = (cells.max() // loss.n_classes + 1) * loss.n_classes
        rows, unlikely = (
            np.bincount(cells, of, size).reshape(-1, loss.n_classes) for of in (None, is_unlikely)
        )
        partners = np.sort(rows)[:, -2]
        alone = (unlikely.max(axis=1) - partners).clip(min=0)
        exceptions = 10 if (unlikely - 1).clip(min=0).sum() <= 20 else 0
        return bool(alone[partners > 0].sum() <= exceptions and alone.sum() <= max(10, len(scores) / 4))

    def profile(self, sides: Sequence[int], level: float = 0.95, contrasts: Floats | None = None) -> Floats:
        """Follow the likelihood along each coefficient, or each combination in `contrasts`.

        There is a row for each of `sides`: the intervals' low ends for -1, their high ends for 1, and the
        likelihood-ratio statistics for 0.
        """
        contrasts, sizes = self._contrasts(contrasts)
        known, found = contrasts.any(axis=1), np.full((len(sides), len(contrasts)), np.nan)
        found[:, known] = self._profile.search(
            contrasts[known], sides, z_critical(level) ** 2 / 2 / self.unit
        )
        pairs = zip(sides, found, strict=True)
        return np.array(
            [side * sizes * row if side else 2 * self.unit * row.clip(min=0) for side, row in pairs]
        )

    def lr_test(self, tested: Sequence[int] | Floats) -> Test:
        """The likelihood-ratio test that these positions of the estimate, or contrasts, are all 0."""
        given = np.asarray(tested)
        contrasts = self._contrasts(given if given.ndim == 2 else np.eye(len(self.estimate))[given])[0]
        contrasts = contrasts[contrasts.any(axis=1)]
        statistic = 2 * self.unit * max(self._profile.joint_rise(contrasts), 0.0) if len(contrasts) else 0.0
        return Test.of(statistic, len(contrasts))

    def _contrasts(self, given: Floats | None = None) -> tuple[Floats, Floats]:
        """Each combination of the estimate as a size times a row that multiplies theta."""
        centre, spread, basis = self.scaling
        rows = np.eye(len(self.estimate)) if given is None else np.array(given, dtype=np.float64, ndmin=2)
        rows = rows.reshape(len(rows), self.loss.n_classes - 1, -1)
        rows[..., 1:] = (rows[..., 1:] - rows[..., :1] * centre) / spread
        sizes = np.abs(rows).max(axis=(1, 2)).clip(min=5e-324)
        rows /= sizes[:, None, None]
        if self.loss.n_classes > 2:
            rows = against_first(self.loss.n_classes).T @ rows
        rows = rows.reshape(len(rows), -1)
        return rows if basis is None else rows @ for_each_class(basis, self.loss.n_classes), sizes

    @property
    def _plain(self) -> Loss:
        return self.loss.plain if isinstance(self.loss, FirthLoss) else self.loss

    @cached_property
    def _z(self) -> Floats:
        return self.loss.scores(self.theta).astype(np.float64, copy=False)

    @cached_property
    def _hessian(self) -> Floats:
        if isinstance(self.loss, FirthLoss):
            return self.loss.hessian(self._z)
        return self.loss.plus_penalty(self.loss.information_in_blocks(self._z))

    @cached_property
    def _inverse(self) -> Floats:
        return solve_scaled(self._hessian, np.eye(len(self.theta)))

    @property
    def _theta_errors(self) -> Floats:
        """The standard errors in the solver's units, with a row for each row of weights."""
        return np.sqrt(self._inverse.diagonal() / self.unit).reshape(self.loss.n_classes - 1, -1)

    @cached_property
    def _bias(self) -> Floats:
        with np.errstate(all="ignore"):
            return first_order_bias(self._plain, self._z, self._inverse) / self.unit

    @cached_property
    def _profile(self) -> Profile:
        loss = self.loss
        if loss.X.dtype != np.float64:
            loss = log_loss_of(loss.X.astype(np.float64), loss.y, loss.n_classes, loss.weights)
        return Profile(loss, self.theta, self._hessian, self.unit)
