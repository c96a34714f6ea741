"""Rows that lie very far out in several columns at once, as a placeholder such as 999999999 does."""

import numpy as np

from esik.maths import Floats
from esik.model.columns import row_sizes
from esik.model.loss import EPS, Loss

FAR = 1e4


def isolate_outliers(loss: Loss) -> tuple[Loss, Floats]:
    """Change the basis so that each far row is far along axes of its own. Return the loss and the basis.

    Otherwise its square would swamp every entry of the Hessian, and the other rows would be rounded away.
    This is Gaussian elimination on the far rows, with the largest entry as each pivot.
    """
    basis, is_far = np.eye(loss.rows.shape[1]), row_sizes(loss.rows) > FAR
    if not is_far.any():
        return loss, basis
    far, free = loss.rows[is_far], np.ones(len(basis), dtype=bool)
    while (sizes := np.abs(far) * free).max() > FAR:
        i, j = np.unravel_index(sizes.argmax(), sizes.shape)
        free[j] = False
        multiples = far[i] / far[i, j] * (free & (sizes[i] > FAR))
        basis -= np.outer(basis[:, j], multiples)
        rest = far - np.outer(far[:, j], multiples)
        far = np.where(np.abs(rest) > 4 * EPS * np.abs(far), rest, 0)
    rows = loss.rows @ basis
    rows[is_far] = far
    return Loss(rows, loss.weights, loss.ridge @ basis), basis


def require_meaningful_margins(rows: Floats, theta: Floats, margins: Floats) -> None:
    """Refuse an optimum that no floats can express: some row's score would be all rounding."""
    lost = EPS * (np.abs(rows) @ np.abs(theta)) > 0.01 * (1 + np.abs(margins))
    if lost.any():
        raise ValueError(
            "X has a row so far from the others that rounding would decide its score. Look for placeholder "
            "values, such as 1e30 for a missing number, and drop or fill those rows."
        )
