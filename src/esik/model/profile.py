"""The profile likelihood: how far the loss rises when a coefficient is moved and the others are refitted.

A 95% interval ends where that rise is 1.92, and twice the rise at 0 is the likelihood-ratio statistic.
Each coefficient is given as a contrast: a row c, for c @ theta.
"""

from collections.abc import Sequence

import numpy as np

from esik.loss import BLOCK, Floats, Loss
from esik.model.firth import FirthLoss, Surrogate
from esik.model.newton import newton, solve_scaled
from esik.progress import Progress

COSTLY = 30_000  # From so many rows times weights squared, it pays to do with fewer Hessians.
LONG = 1000  # With so many rows a weight, the leverages in Firth's penalty hardly change.


class Profile:
    """The loss around its optimum `theta`. `unit` times the loss is minus the log-likelihood."""

    def __init__(self, loss: Loss, theta: Floats, hessian: Floats, unit: float) -> None:
        self.loss, self.theta, self.unit, self.surrogate = loss, theta, unit, None
        self.is_costly = len(loss.X) * loss.size**2 > COSTLY
        self.is_long = len(loss.X) >= LONG * loss.size
        if isinstance(loss, FirthLoss) and self.is_costly:  # Each value of that loss needs a Hessian.
            surrogate = Surrogate(loss, theta)
            hessian = surrogate.hessian(loss.scores(theta))
            self.surrogate = Profile(surrogate, theta, hessian, unit)
        self.hessian, self.inverse = hessian, solve_scaled(hessian, np.eye(len(theta)))
        self.best = self._value(theta)

    def search(self, contrasts: Floats, sides: Sequence[int], rise: float) -> Floats:
        """For a side of 1 or -1, the largest value of side times each contrast within `rise` of the optimum.

        For a side of 0, the question is turned round: how far does the loss rise with the contrast at 0?
        """
        count, size = len(contrasts), max(BLOCK // self.loss.X.shape[0] // self.loss.size, 1)
        contrasts = np.concatenate([contrasts * (side or 1) for side in sides])
        rises = np.repeat([rise if side else np.nan for side in sides], count)
        found, thetas = np.empty(len(contrasts)), np.empty_like(contrasts)
        with np.errstate(all="ignore"), Progress() as progress:
            for start in range(0, len(contrasts), size):
                progress.show(f"Profile likelihood: {start} of {len(contrasts)} searches done")
                some, starts = slice(start, start + size), None
                if self.surrogate:
                    found[some], starts = self.surrogate._walk(contrasts[some], rises[some], None, 1e-4)
                    thetas[some] = starts
                    if self.is_long and np.abs(self.loss.scores(starts - self.theta)).max() < 0.1:
                        continue  # The surrogate's answers stand.
                found[some], thetas[some] = self._walk(contrasts[some], rises[some], starts, 2e-6)
            for j in np.flatnonzero(np.isnan(found)):
                if np.isnan(rises[j]):
                    thetas[j] = self._at_zero(contrasts[[j]])
                    found[j] = self._value(thetas[j]) - self.best
                else:
                    found[j] = self._bisect(contrasts[j], rise, self.theta)
            if 0 in sides:  # Firth's loss can have a second minimum. If the test found one, go on from there.
                tests = np.arange(len(found)) % count + count * sides.index(0)
                for j in np.flatnonzero((found < 0) & (found[tests] <= rises)):
                    found[j] = self._bisect(contrasts[j], rise, thetas[tests[j]])
        return found.reshape(len(sides), count)

    def joint_rise(self, contrasts: Floats) -> float:
        """The rise for holding all the contrasts at 0 together."""
        return self._value(self._at_zero(contrasts)) - self.best

    def _at_zero(self, contrasts: Floats) -> Floats:
        paths = contrasts @ self.inverse
        near = self.theta - solve_scaled(paths @ contrasts.T, contrasts @ self.theta) @ paths
        searched = self.surrogate if self.surrogate and self.is_long else self
        return searched._refit(contrasts, min(near, np.zeros_like(near), key=searched._value))

    def _walk(
        self, contrasts: Floats, rises: Floats, starts: Floats | None, tolerance: float
    ) -> tuple[Floats, Floats]:
        """Go to the answer for the parabola that fits the loss here, and repeat. Return it and its theta.

        From the optimum, the first step gives Wald's answer (Venzon and Moolgavkar, 1988). This is the fast
        path, for many contrasts at once, and leaves NaN where it does not settle.
        """
        found, left = np.full(len(contrasts), np.nan), np.arange(len(contrasts))
        ends = np.tile(self.theta, (len(left), 1))
        theta, last = (ends, np.zeros(len(left))) if starts is None else (starts, np.ones(len(left)))
        gradient, risen, is_steady = np.zeros_like(theta), np.zeros(len(left)), True
        for _ in range(30):
            if theta is not ends:
                z = self.loss.scores(theta)
                risen, gradient = self.loss.value(theta, z) - self.best, self.loss.gradient(theta, z)
            if is_steady:  # While the steps shrink fast, the optimum's Hessian is good enough.
                down, along = gradient @ self.inverse, contrasts @ self.inverse
            else:
                both = solve_scaled(self.loss.hessian(z), np.stack([gradient, contrasts], axis=-1))
                down, along = both[..., 0], both[..., 1]

            variance, bottom = np.vecdot(contrasts, along), risen - np.vecdot(gradient, down) / 2
            to_end = np.sqrt(2 * np.maximum(rises - bottom, 0) / variance)
            is_test = np.isnan(rises)
            length = np.where(is_test, np.vecdot(contrasts, down - theta) / variance, to_end)
            step = length[:, None] * along - down
            theta = theta + (step if theta is ends else self._cautious(step, theta - self.theta))
            answers = np.where(is_test, bottom + length**2 * variance / 2, np.vecdot(contrasts, theta))

            # The answer's error is about the step's square, in standard errors, times its rate of shrinking.
            distance = np.sqrt(self.unit * np.abs(np.vecdot(step, length[:, None] * contrasts - gradient)))
            is_settled = (distance**3 <= tolerance * np.minimum(last, 1)) & (to_end != 0)
            found[left[is_settled]], ends[left[is_settled]] = answers[is_settled], theta[is_settled]
            going = ~is_settled & np.isfinite(distance)
            if not going.any():
                break
            is_steady = is_steady and self.is_costly and not ((distance > last / 3) & (last > 0))[going].any()
            left, contrasts, rises, theta, last = (
                a[going] for a in (left, contrasts, rises, theta, distance)
            )
        return found, ends

    def _cautious(self, steps: Floats, so_far: Floats) -> Floats:
        """No longer than the way so far, or two standard errors. Far out, rounding flattens Firth's loss."""
        squared, limit = (self.unit * np.vecdot(way @ self.hessian, way) for way in (steps, so_far))
        shortened: Floats = steps / np.sqrt(np.maximum(squared / np.maximum(limit, 4), 1))[:, None]
        return shortened

    def _bisect(self, contrast: Floats, rise: float, inside: Floats) -> float:
        """The sure path to one end of an interval: walk out until the rise is passed, then close in."""
        path = self.inverse @ contrast
        path, error = path / (contrast @ path), np.sqrt(contrast @ path / self.unit)
        stride, is_passed = error / 2, False
        while stride > 1e-7 * error:
            if stride > 1e9 * error:
                return np.inf
            trial = self._refit(contrast[None], inside + stride * path)
            if self._value(trial) - self.best <= rise:
                inside, path = trial, (trial - inside) / stride
            else:
                is_passed = True
            stride *= 0.5 if is_passed else 1.5
        return float(contrast @ inside) if is_passed else np.nan

    def _refit(self, contrasts: Floats, start: Floats) -> Floats:
        """The optimum among the thetas whose contrasts are those of `start`."""
        free = np.linalg.svd(contrasts)[2][len(contrasts) :]

        def solve(hessian: Floats, gradient: Floats) -> Floats:
            step: Floats = solve_scaled(free @ hessian @ free.T, free @ gradient) @ free
            return step

        tolerance = 1e-4 if isinstance(self.loss, FirthLoss) else 5e-3  # Firth's steps fall a little short.
        with np.errstate(all="ignore"):
            return newton(self.loss, start, 200, tolerance, solve).theta

    def _value(self, theta: Floats) -> float:
        with np.errstate(all="ignore"):
            return float(self.loss.value(theta, self.loss.scores(theta)))
