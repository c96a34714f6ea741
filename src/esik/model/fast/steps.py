"""Newton and quasi-Newton steps with no line search. Where they go astray, the fast path gives up."""

from typing import NamedTuple

import numpy as np

from esik.maths import Floats
from esik.model.fast.rows import Rows

MOST_NEWTON_STEPS = 20
FLATTEST = 1e4  # How much flatter the loss may be along a weight than along the intercept.


class Start(NamedTuple):
    theta: Floats
    steps: int
    inverse: Floats


def newton_steps(rows: Rows, theta: Floats, until: float) -> Start | None:
    """Step until a step moves every margin by less than `until`.

    Any limit below 1 proves that the classes overlap. A Newton step balances the rows' pulls, each scaled by
    1 - sigmoid(margin) * move. If all those are still above 0, no direction can raise some margins without
    lowering another. Rounding could spoil that proof only if the Hessian were close to singular.
    """
    for steps in range(1, MOST_NEWTON_STEPS + 1):
        gradient, hessian = rows.derivatives_at(theta)
        inverse = np.linalg.inv(hessian)
        if not np.abs(inverse).max() * hessian[0, 0] < FLATTEST:
            return None
        step = inverse @ gradient
        theta = theta - step
        is_short = step @ gradient < until**2 * hessian[0, 0]  # The mean move: a quick first test.
        if is_short and rows.moves_less_than(until, step):
            return Start(theta, steps, inverse)
    return None


def quasi_newton_steps(
    rows: Rows, theta: Floats, inverse: Floats, tolerance: float, most: int
) -> tuple[Floats, int, bool]:
    """BFGS: each change in the gradient corrects the estimate of the inverse Hessian.

    Return theta, the number of steps, and whether the typical margin is within `tolerance` of its optimum.
    That is judged by the inverse as given, since an outlier can mislead the corrected one.
    """
    corrected, gradient = inverse, rows.gradient_at(theta)
    for steps in range(1, most + 1):
        step = -corrected @ gradient
        theta = theta + step
        if gradient @ inverse @ gradient * inverse[0, 0] < tolerance**2:
            return theta, steps, True
        change = rows.gradient_at(theta) - gradient
        gradient = gradient + change
        bend, image = step @ change, corrected @ change
        if not bend > 0:
            break
        half = np.outer(step / bend, (1 + change @ image / bend) / 2 * step - image)
        corrected = corrected + half + half.T
    return theta, steps, False
