"""Wide tables under a penalty: search among one number a row, in place of one a column.

At the optimum the gradient, errors @ X + l2 w, is 0. So w = alpha @ X, where errors + l2 alpha is 0 in each
row. Long rows are nearly at right angles to each other, so each can mend its alpha as if it were alone. That
gives a direction, and Newton's method finds the best mix of all the directions so far.
"""

from typing import Any

import numpy as np

from esik.loss import Floats, Loss, SoftmaxLoss
from esik.model.lbfgs import is_negligible
from esik.model.newton import newton, solve_scaled
from esik.progress import Progress

MEMORY = 30
MAX_GRAM = 5000


class Mix(Loss):
    """The loss of a mix of directions. A row of `moves` holds the scores of one."""

    def __init__(self, loss: Loss, moves: Floats, penalty: Floats) -> None:
        self.loss, self.X, self.penalty, self.weights = loss, moves.T, penalty, None

    def scores(self, theta: Floats) -> Floats:
        return super().scores(theta).reshape(self.loss.targets.shape)

    def row_losses(self, z: Floats) -> Floats:
        return self.loss.weighted(self.loss.row_losses(z))

    def errors(self, z: Floats) -> Floats:
        return self.loss.weighted(self.loss.errors(z)).ravel()

    def information(self, z: Floats) -> Floats:
        return self.loss.curvature_along(self.X.T, z)


def dual_search(
    loss: Loss, intercepts: Floats, l2: float, X: Any, tolerance: float, progress: Progress
) -> tuple[Floats, int] | None:
    """Return the best theta and the number of steps, or give up.

    X is the loss's table, or the sparse one behind it. Where rows are far from right angles, progress is
    slow. Then the Gram matrix of their products takes over, once the steps have cost about as much as it.
    """
    is_dense = isinstance(X, np.ndarray)
    lengths = np.vecdot(X, X) if is_dense else X.power(2) @ np.ones(X.shape[1])
    mix, free, count, width = intercepts, len(intercepts), loss.targets.size, loss.X.shape[1]
    directions = np.zeros((free + MEMORY, 2 * count + loss.size))  # The first few move the intercepts.
    moves, alphas, thetas = np.split(directions, [count, 2 * count], axis=1)
    thetas[:free, ::width] = np.eye(free)
    moves[:free] = loss.contrasts.T.repeat(len(lengths), axis=1) if isinstance(loss, SoftmaxLoss) else 1
    penalty, gram, patience = np.zeros((len(moves), len(moves))), None, 10 + len(lengths) // 50

    for steps in range(3 * patience + 30):
        k = len(mix)
        mixed = mix @ directions[:k]
        z, alpha = mixed[: 2 * count].reshape(2, *loss.targets.shape)
        errors = loss.errors(z)
        residuals = loss.weighted(errors) + l2 * alpha
        sizes = loss.weighted(np.abs(errors))
        if gram is None:  # A row on its own does best with its mean curvature on the way to its goal.
            goals = l2 * np.abs(alpha)
            sizes = (sizes + 4 * np.sqrt(sizes * goals) + goals) / 6  # Simpson's rule
        curvatures = sizes * (1 - np.abs(errors)) + 1e-30 * sizes.max()
        stiffness = l2 + curvatures * lengths
        change = residuals / stiffness
        if gram is not None:
            _mend_together(gram, l2, *np.atleast_2d(curvatures, residuals, change))
        _balance(change, curvatures / stiffness)
        step = loss.times_X(change.astype(loss.X.dtype)).astype(np.float64, copy=False)
        step[::width] = 0

        # The gradient is rest @ X + l2 step. The rows' curvature bounds the gain from the first part, and the
        # penalty that from the second.
        rest = residuals - l2 * change
        bound = float(np.vdot(rest, rest / curvatures) + l2 * (step @ step)) / 2
        progress.show(f"Fitting: {steps + 1} steps done")
        theta, has_drifted = mixed[2 * count :], False
        if steps and is_negligible(bound, tolerance, loss, theta, z):
            drift = loss.scores(theta) - z  # Those scores were added up step by step, with their rounding.
            if is_negligible(5 * loss.curvature_along(drift[None], z).item(), tolerance, loss, theta, z):
                return theta, steps + 1
            has_drifted = True

        is_slow = steps > 3 * patience or (steps > patience and bound > mix @ penalty[:k, :k] @ mix / 100)
        if is_slow and gram is None and len(lengths) <= MAX_GRAM:
            gram = X @ X.T if is_dense else (X @ X.T).toarray()
            gram += lengths.mean()  # This stands in for a free intercept.
        if has_drifted or k == len(directions):  # Start afresh, from the best mix so far.
            directions[free] = mix[free:] @ directions[free:k]
            penalty[free, free] = mix @ penalty[:k, :k] @ mix
            moves[free] = loss.scores(thetas[free]).ravel()
            mix, k = np.append(mix[:free], 1), free + 1
        moves[k], alphas[k], thetas[k] = loss.scores(step).ravel(), change.ravel(), step
        penalty[k, : k + 1] = penalty[: k + 1, k] = l2 * (thetas[: k + 1] @ step)
        span = Mix(loss, moves[: k + 1], penalty[: k + 1, : k + 1])
        mix = newton(span, np.append(mix, 0), 1 if steps and gram is None else 3, 0.5, solve_scaled).theta
    return None


def _mend_together(gram: Floats, l2: float, curvatures: Floats, residuals: Floats, changes: Floats) -> None:
    """Put Newton's step for each class's alphas in `changes`. Rows of little curvature keep their own."""
    for curvature, residual, change in zip(curvatures, residuals, changes, strict=True):
        rows = np.flatnonzero(curvature * gram.diagonal() > l2 / 10)
        products, change[rows] = gram[rows], 0
        matrix = products.take(rows, axis=1) + np.diag(l2 / curvature[rows])
        change[rows] = np.linalg.solve(matrix, residual[rows] / curvature[rows] - products @ change)


def _balance(change: Floats, shares: Floats) -> None:
    """Make the alphas of each class add up to 0, as the best errors do, and those of each row too."""
    if change.ndim == 1:
        change -= shares * (change.sum() / shares.sum())
        return
    in_row = shares / shares.sum(axis=0)
    change -= in_row * change.sum(axis=0)
    shift = np.linalg.lstsq(np.diag(shares.sum(axis=1)) - shares @ in_row.T, change.sum(axis=1), 1e-12)[0]
    change -= shares * (shift[:, None] - shift @ in_row)
