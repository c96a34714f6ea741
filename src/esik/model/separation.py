"""Separation: a direction for the weights that raises some rows' margins and lowers none.

Along it the loss falls for ever. Separation is complete if every margin rises, and quasi-complete if some
rows lie on the boundary itself. Large weights prove nothing, since nearly separable data has them too, so
separation is reported only when such a direction has been found.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.maths import Floats
from esik.model.basis import triangle_of
from esik.model.columns import row_sizes
from esik.model.loss import Loss
from esik.model.newton import newton

FAINT = 1e-7
STEPS_BETWEEN_CHECKS = 12


class Outcome(NamedTuple):
    """Where Newton's method stopped. `direction` separates the rows, if any does."""

    theta: Floats
    steps: int
    direction: Floats | None


def separating_columns(X: NDArray[np.floating[Any]], positive: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark the columns in which one class ends where the other begins, or before."""
    ones, zeros = X[positive], X[~positive]
    apart: NDArray[np.bool_] = zeros.max(axis=0) <= ones.min(axis=0)
    apart |= ones.max(axis=0) <= zeros.min(axis=0)
    return apart


def minimise_or_separate(loss: Loss, blur: Floats) -> Outcome:
    """Run Newton's method without a penalty, until it finds the optimum or a separating direction.

    `blur` is how far rounding may have moved each column's entries, in a row of size 1.
    """
    rows = loss.rows
    for steps, (theta, is_optimum) in enumerate(newton(loss), 1):
        margins = rows @ theta
        if margins.min() > 0:
            return Outcome(theta, steps, theta)
        if is_optimum or steps % STEPS_BETWEEN_CHECKS == 0:
            sizes = row_sizes(rows)
            pulls = loss.pulls(margins) * sizes
            direction = _separate_faint_rows(rows / sizes[:, None] / blur, pulls < FAINT * pulls.max())
            if direction is not None:
                return Outcome(theta, steps, direction / blur)
    return Outcome(theta, steps, None)


def _separate_faint_rows(blurred: Floats, faint: NDArray[np.bool_]) -> Floats | None:
    """Look for separation among the rows that have almost stopped pulling.

    The other rows pull against each other, so a separating direction must leave their margins as they are.
    If such directions exist, the same question is asked of the faint rows alone, in fewer dimensions.
    The rows come in units of their blur, so an entry below 1 cannot be told from 0.
    """
    if not faint.any():
        return None
    _, strengths, directions = np.linalg.svd(triangle_of(blurred[~faint]))
    blur = np.sqrt(np.count_nonzero(~faint))
    rank = np.count_nonzero(strengths > blur)
    if rank == len(directions):
        return None
    # The free directions are themselves blurred, and a row feels that by as much as it leans on the others.
    leans = np.linalg.norm(blurred[faint] @ directions[:rank].T / strengths[:rank], axis=1)
    free = blurred[faint] @ directions[rank:].T / (1 + blur * leans)[:, None]
    moved = row_sizes(free) > 1
    if not moved.any():
        return None
    free = free[moved]
    scale = np.abs(free).max(axis=0).clip(min=1)
    inner = minimise_or_separate(Loss.unpenalised(free / scale), 1 / scale).direction
    return None if inner is None else inner / scale @ directions[rank:]
