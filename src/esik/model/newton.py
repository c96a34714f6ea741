"""Newton's method for the log loss.

Each row arrives multiplied by its label's sign, +1 or -1. So `rows @ theta` gives the margins, which are
above 0 for the rows on their right side, and the labels are not needed again.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from esik.maths import Floats, probability, row_losses

EPS = float(np.finfo(np.float64).eps)
MAX_STEPS = 1000
SETTLED = 1e-7  # A step that moves the margins this little leaves an error of about its square.


class Loss(NamedTuple):
    """The sum of weights * ln(1 + exp(-rows @ theta)), plus theta @ penalty @ theta / 2."""

    rows: Floats
    weights: Floats
    penalty: Floats

    def value(self, theta: Floats, margins: Floats) -> float:
        return float(self.weights @ row_losses(margins) + theta @ self.penalty @ theta / 2)

    def pulls(self, margins: Floats) -> Floats:
        """How hard each row pulls its margin up: its weight times |p - y|."""
        return self.weights * probability(-margins)

    def gradient(self, theta: Floats, margins: Floats) -> Floats:
        return self.penalty @ theta - self.pulls(margins) @ self.rows

    def hessian(self, margins: Floats) -> Floats:
        curvatures = self.pulls(margins) * probability(margins)  # weight * p * (1 - p)
        scaled = np.sqrt(curvatures)[:, None] * self.rows
        return scaled.T @ scaled + self.penalty


def newton(loss: Loss) -> Iterator[tuple[Floats, bool]]:
    """Start from zero. After each step, yield theta and whether it is the optimum."""
    theta = np.zeros(loss.rows.shape[1])
    for _ in range(MAX_STEPS):
        margins = loss.rows @ theta
        gradient = loss.gradient(theta, margins)
        step = -solve_hessian(loss.hessian(margins), gradient)
        moves = loss.rows @ step
        # The test is on the margins, since one far outlier can hold the loss still long before the optimum.
        if (np.abs(moves) <= SETTLED * (1 + np.abs(margins))).all():
            yield theta + step, True
            return
        is_flat = -gradient @ step <= SETTLED * loss.value(theta, margins)
        if is_flat and (np.abs(gradient) <= _gradient_rounding(loss, theta, margins)).all():
            yield theta, True
            return
        theta = theta + _step_length(loss, theta, margins, step, moves) * step
        yield theta, False
    raise ValueError(
        f"The fit found no optimum in {MAX_STEPS} steps: X or sample_weight spans more orders of magnitude "
        "than a float can hold at once. Look for placeholder values, such as 1e30 for a missing number."
    )


def solve_hessian(hessian: Floats, right: Floats) -> Floats:
    """Solve hessian @ x = right, at any scale, even if rounding has left the Hessian singular."""
    scale = np.sqrt(np.maximum(hessian.diagonal(), np.finfo(np.float64).tiny))
    unit = hessian / scale / scale[:, None]
    np.fill_diagonal(unit, 1 + (8 + len(unit)) * EPS)
    solution: Floats = (np.linalg.solve(unit, (right.T / scale).T).T / scale).T
    return solution


def _step_length(loss: Loss, theta: Floats, margins: Floats, step: Floats, moves: Floats) -> float:
    """Halve a step that raises the loss, and double one while that lowers the loss further."""

    def value(length: float) -> float:
        with np.errstate(over="ignore", invalid="ignore"):
            return loss.value(theta + length * step, margins + length * moves)

    if np.abs(moves).max() <= 0.5:  # Over so short a move, the loss is close to Newton's parabola.
        return 1.0
    start, length, best = value(0.0), 1.0, value(1.0)
    while length > 0 and not best <= start * (1 + 64 * EPS):
        length /= 2
        best = value(length)
    while length >= 1 and (further := value(2 * length)) < best * (1 - 64 * EPS):
        length, best = 2 * length, further
    return length


def _gradient_rounding(loss: Loss, theta: Floats, margins: Floats) -> Floats:
    """How far from 0 rounding alone can leave each entry of the gradient."""
    sizes = np.abs(loss.rows)
    pulls = loss.pulls(margins) * (1 + probability(margins) * (sizes @ np.abs(theta)))
    rounding: Floats = 4 * EPS * (pulls @ sizes + np.abs(loss.penalty) @ np.abs(theta))
    return rounding
