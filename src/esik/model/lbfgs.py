"""L-BFGS: Newton's method without the Hessian, for tables on which that costs too much.

It needs only products with X. How the gradient changed over the last few steps stands in for the curvature.
"""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np

from esik.loss import BLOCK, Floats, Loss

MEMORY = 5


class Point(NamedTuple):
    """A theta with its scores and gradient, the step from there, and what that should take off the loss."""

    theta: Floats
    z: Floats
    gradient: Floats
    step: Floats
    gain: float


def lbfgs(loss: Loss, theta: Floats, precondition: Callable[[Floats], Floats]) -> Iterator[Point]:
    """Yield ever better points. `precondition` multiplies by a rough inverse of the Hessian.

    This is the compact form of Byrd, Nocedal and Schnabel. It keeps the last steps, the changes of gradient
    that they made, and the inverse of the triangle that holds each step times its own and all later changes.
    """
    evaluate = _evaluator(loss)
    steps, changes, preconditioned_changes = np.zeros((3, MEMORY, len(theta)))
    curvatures, inverse = np.zeros(MEMORY), np.zeros((MEMORY, MEMORY))
    z, gradient = evaluate(theta)
    preconditioned, scale = precondition(gradient), 1.0
    for slot in cycle(range(MEMORY)):
        amounts = inverse.dot(steps.dot(gradient))
        step = scale * (amounts.dot(preconditioned_changes) - preconditioned)
        step -= (curvatures * amounts + changes.dot(step)).dot(inverse).dot(steps)
        slope = float(gradient.dot(step))
        yield Point(theta, z, gradient, step, -slope / 2)
        if not slope < -1e-300:
            return

        new_z, new_gradient = evaluate(theta + step)
        if not abs(new_slope := float(new_gradient.dot(step))) < -0.7 * slope:
            step = step * _line_search(loss, z, step, new_z - z, slope, new_slope)
            new_z, new_gradient = evaluate(theta + step)
        change = np.subtract(new_gradient, gradient, out=changes[slot])
        if not (curvature := float(step.dot(change))) > 0:
            return  # Only rounding is left.
        inverse[slot] = 0  # The oldest step is forgotten, and this one takes its place.
        inverse[:, slot] = inverse.dot(steps.dot(change)) / -curvature
        inverse[slot, slot], steps[slot], curvatures[slot] = 1 / curvature, step, curvature
        theta, z, gradient, before = theta + step, new_z, new_gradient, preconditioned
        preconditioned = precondition(gradient)
        scale = curvature / change.dot(np.subtract(preconditioned, before, out=preconditioned_changes[slot]))


def is_negligible(gain: float, tolerance: float, loss: Loss, theta: Floats, z: Floats) -> bool:
    """Whether a gain is small for each row, and beside a loss that a weak penalty has left tiny."""
    if not gain <= tolerance * loss.total:
        return False
    if loss.penalty is None or gain <= 500 * tolerance * theta.dot(loss.penalty_gradient(theta)):
        return True  # The penalty is a part of the loss, and quicker to work out.
    return bool(gain <= 1000 * tolerance * loss.value(theta, z))


def is_safe(loss: Loss, point: Point) -> bool:
    """Whether a last step can go untried. A far row has no curvature to keep it on its right side."""
    if np.abs(point.z).max() < 15:
        return True
    return bool((loss.margins(loss.scores(point.step)) > -0.4 - np.abs(loss.margins(point.z)) / 4).all())


def _line_search(loss: Loss, z: Floats, step: Floats, moves: Floats, first: float, slope: float) -> float:
    """The length of step at which the loss has nearly stopped falling. This needs no product with X.

    The slope is `first` at length 0, and `slope` at 1. Other slopes come from the change in the errors, in
    which their rounding cancels.
    """
    errors, penalty = loss.errors(z), step @ loss.penalty_gradient(step)
    short, long, length = (0.0, first), None, 1.0
    for _ in range(20):
        if slope < 0:
            short = length, slope
        else:
            long = length, slope if np.isfinite(slope) else -first
        # Guess where the slope is 0 from a straight line through two that are known.
        (a, slope_a), (b, slope_b) = (short, long) if long else ((0.0, first), short)
        share = slope_a / min(slope_a - slope_b, slope_a / 10)
        length = a + (b - a) * (min(max(share, 0.1), 0.9) if long else max(share, 1.3))
        changes = loss.weighted(loss.errors(z + length * moves) - errors)
        slope = first + float(np.vdot(changes, moves) + length * penalty)
        if abs(slope) < -first / 10:
            break
    return length


def _evaluator(loss: Loss) -> Callable[[Floats], tuple[Floats, Floats]]:
    """Scores and gradient. A table of long rows goes a block at a time, so that memory is read once."""
    is_long = isinstance(loss.X, np.ndarray) and loss.X.flags.c_contiguous and loss.X.size > 4 * BLOCK
    blocks = [block for _, block in loss.blocks(16)] if is_long else []

    def evaluate(theta: Floats) -> tuple[Floats, Floats]:
        if not blocks:
            z = loss.scores(theta)
            return z, loss.gradient(theta, z).astype(np.float64, copy=False)
        scores, gradient = [], loss.penalty_gradient(theta)
        for block in blocks:
            scores.append(block.scores(theta))
            gradient += block.gradient(theta, scores[-1])
        return np.concatenate(scores, axis=-1), gradient

    return evaluate
