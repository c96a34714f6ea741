"""Newton's method for the log loss: go to the bottom of the parabola that fits here, and repeat."""

from collections.abc import Iterator

import numpy as np

from esik.maths import Floats
from esik.model.loss import EPS, Loss
from esik.model.outliers import isolate_outliers, require_meaningful_margins

MAX_STEPS = 1000  # Ordinary data needs about 6. An outlier needs 2 or 3 more for each of its digits.
SETTLED = 1e-7  # A step that moves the margins this little leaves an error of about its square.


def newton(given: Loss) -> Iterator[tuple[Floats, bool]]:
    """Start from zero. After each step, yield theta and whether it is the optimum."""
    loss, basis = isolate_outliers(given)
    theta = np.zeros(len(basis))
    for steps in range(1, MAX_STEPS + 1):
        margins = loss.rows @ theta
        gradient, hessian = loss.gradient(theta, margins), loss.hessian(margins)
        step = -solve_hessian(hessian, gradient)
        moves = loss.rows @ step

        # The test is on the margins, since one far outlier can hold the loss still long before the optimum.
        if (np.abs(moves) <= SETTLED * (1 + np.abs(margins))).all():
            theta = theta + step
            break
        # Where the loss is flat to its last digit, rounding alone can keep the margins moving.
        gain = -gradient @ step
        if gain <= 64 * EPS * loss.value(theta, margins):
            is_singular = step @ hessian @ step < gain / 2
            if is_singular or loss.is_level(theta, gradient) or steps == MAX_STEPS:
                break

        theta = theta + _step_length(loss, theta, margins, step, moves) * step
        yield basis @ theta, False
    else:
        raise ValueError(
            f"The fit found no optimum in {MAX_STEPS} steps: X, sample_weight and l2 span more orders of "
            "magnitude than a float can hold at once. Scale the columns, or raise l2."
        )
    require_meaningful_margins(given.rows, basis @ theta, margins)
    yield basis @ theta, True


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
