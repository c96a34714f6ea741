"""Newton's method: go to the bottom of the parabola that fits the loss here, and repeat."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from esik.loss import EPS, Floats, Loss


class Result(NamedTuple):
    """Where a search stopped, and the last Hessian on the way."""

    theta: Floats
    steps: int
    converged: bool
    hessian: Floats


def newton(
    loss: Loss,
    theta: Floats,
    max_steps: int,
    tolerance: float = 1e-5,
    solve: Callable[[Any, Any], Any] = np.linalg.solve,
) -> Result:
    """Step from `theta` until no score moves by `tolerance`. The error left is about its square."""
    z = loss.scores(theta)
    for steps in range(1, max_steps + 1):
        gradient, hessian = loss.gradient(theta, z), loss.hessian(z)
        step = -solve(hessian, gradient)

        moves = loss.scores(step)
        longest = np.abs(moves).max()
        if longest < tolerance:
            return Result(theta + step, steps, True, hessian)

        # A step that moves no score by 0.8 changes the curvature too little to raise the loss.
        # A longer one may overshoot, and is halved until it does not.
        if longest > 0.8:
            before = loss.value(theta, z)
            while 0.8 < longest < np.inf and not loss.value(theta + step, z + moves) <= before:
                step, moves, longest = step / 2, moves / 2, longest / 2
        theta, z = theta + step, z + moves
    return Result(theta, max_steps, False, hessian)


def chord_newton(loss: Loss, theta: Floats, max_steps: int) -> Result:
    """The chord method: once the steps are short the Hessian hardly changes, so the last one is kept."""
    # A first step falls short by about the share of the variance that it explains, so it is stretched.
    moved, _, _, hessian = newton(loss, theta, 1)
    step = moved - theta
    explained = min(float(step @ hessian @ step) / loss.total / (loss.n_classes - 1), 0.5)
    theta, steps, is_close, hessian = newton(loss, theta + step / (1 - explained), max_steps, tolerance=0.4)
    steps += 1
    if is_close:
        inverse = np.linalg.inv(hessian)
        for _ in range(15):
            gradient = loss.gradient(theta, loss.scores(theta))
            step = inverse @ gradient
            theta, steps = theta - step, steps + 1
            if step @ gradient < 1e-15 * hessian[0, 0]:
                return Result(theta, steps, True, hessian)
    rest = newton(loss, theta, max_steps)
    return rest._replace(steps=steps + rest.steps)


def solve_scaled(hessian: Floats, right: Floats) -> Floats:
    """`np.linalg.solve` for a Hessian in any units, even one that rounding has left singular."""
    size = hessian.shape[-1]
    scale = np.sqrt(np.maximum(hessian.diagonal(0, -2, -1), np.finfo(np.float64).tiny))[..., None]
    scaled = hessian / scale / scale.mT
    np.einsum("...ii->...i", scaled)[:] = 1 + (8 + size) * EPS
    solution: Floats = np.linalg.solve(scaled, (right[:, None] if right.ndim == 1 else right) / scale) / scale
    return solution[:, 0] if right.ndim == 1 else solution


def is_positive_definite(hessian: Floats, least: Floats | float) -> bool:
    """Whether the Hessian is so even after `least` is taken from its diagonal."""
    lowered = hessian.astype(np.float64)
    lowered.flat[:: len(hessian) + 1] -= least
    try:
        return bool(np.linalg.cholesky(lowered.T)[-1, -1] > 0)
    except np.linalg.LinAlgError:
        return False
