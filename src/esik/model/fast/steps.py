"""Newton and quasi-Newton steps with no line search. Where they go astray, the fast path gives up."""

from typing import NamedTuple

import numpy as np

from esik.maths import Floats
from esik.model.fast.rows import Rows

MOST_NEWTON_STEPS = 20


class Point(NamedTuple):
    """Where a search stands, after how many steps, and the last Hessian that was worked out, inverted."""

    theta: Floats
    steps: int
    inverse: Floats
    hessian: Floats | None = None


def newton_steps(rows: Rows, start: Point, until: float) -> Point | None:
    """Step until a step moves every margin by less than `until`.

    Any limit below 1 proves that the classes overlap. A Newton step balances the rows' pulls, each scaled by
    1 - sigmoid(margin) * move. If all those are still above 0, no direction can raise some margins without
    lowering another. Rounding could spoil that proof only if the Hessian were close to singular.
    """
    theta = start.theta
    for steps in range(1, MOST_NEWTON_STEPS + 1):
        gradient, hessian = rows.derivatives_at(theta)
        try:
            inverse = np.asarray(np.linalg.inv(hessian), np.float64)
        except np.linalg.LinAlgError:
            return None
        if not np.abs(inverse).max() * hessian[0, 0] < rows.flattest:
            return None
        step = inverse @ gradient
        theta = theta - step
        is_short = step @ gradient < until**2 * hessian[0, 0]  # The mean move: a quick first test.
        if is_short and rows.moves_less_than(until, step):
            return Point(theta, start.steps + steps, inverse, hessian)
    return None


def quasi_newton_steps(
    rows: Rows, start: Point, tolerance: float, most: int, guess: Floats | None = None
) -> tuple[Point, bool]:
    """BFGS: each change in the gradient corrects the estimate of the inverse Hessian.

    That estimate starts from the Hessian `guess` if there is one, and else from the start's own.
    Return the end, and whether the typical margin is within `tolerance` of its optimum.
    That is judged by the inverse as given, since an outlier can mislead the corrected one.
    """
    theta, steps, inverse, _ = start
    corrected = inverse if guess is None else np.linalg.inv(guess)
    gradient = rows.gradient_at(theta)
    for _ in range(most):
        step = -(corrected @ gradient)
        theta, steps = theta + step, steps + 1
        if gradient @ inverse @ gradient * inverse[0, 0] < tolerance**2:
            return Point(theta, steps, inverse), True
        change = rows.gradient_at(theta) - gradient
        gradient = gradient + change
        bend, image = step @ change, corrected @ change
        if not bend > 0:
            break
        pair = np.array([step / bend, (1 + change @ image / bend) / 2 * step - image])
        corrected = corrected + pair.T @ pair[::-1]
    return Point(theta, steps, inverse), False
