"""A start for L-BFGS from linear discriminant analysis, which saves up to half of its steps.

If each class is normal, the discriminants are the logistic model's weights. They need only one gradient.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from esik.loss import Floats, Loss, helmert_contrasts, log_loss_of
from esik.model.newton import newton

Product = Callable[[Floats], Floats]


def discriminant_start(loss: Loss, part: Loss, times_inverse: Product) -> tuple[Floats, Product]:
    """A theta and a preconditioner, from the loss, a sample's part of it, and a rough inverse of X'X.

    Along the discriminants the sample gives the Hessian, and better weights if it finds theirs wrong by more
    than chance. In other directions the Hessian is about X'X times the rows' mean curvature.
    """
    directions, intercepts, theta = _discriminants(loss, times_inverse)
    count, width = directions.shape
    penalty = None if loss.penalty is None else directions * loss.penalty[:width] @ directions.T
    columns = directions.astype(part.X.dtype) @ part.X.T
    along = log_loss_of(columns.T, part.y, part.n_classes, part.weights, penalty)
    z, weights = along.scores(theta), along.weighted(np.ones(len(along.y)))
    by_chance = len(theta) * (weights @ weights) / along.total
    if is_plausible := np.abs(z).max() < 20:
        gradient, hessian = along.gradient(theta, z), along.hessian(z)
        within = np.linalg.inv(hessian)
        is_plausible = gradient @ within @ gradient < 3 * by_chance  # The score test.
    if not is_plausible:
        theta, _, _, hessian = newton(along, np.outer(intercepts, np.eye(1, count)).ravel(), 3, tolerance=0.5)
        within = np.linalg.inv(hessian)

    across = np.linalg.inv(hessian[::count, ::count])  # Of the rows' mean curvature, class by class.
    # Along the discriminants, `within` takes the place of what that gives.
    within.reshape(len(across), count, -1, count)[:, range(count), :, range(count)] -= across
    across *= loss.total

    def precondition(vector: Floats) -> Any:
        rows = vector.reshape(-1, width)
        mended = within.dot(rows.dot(directions.T).ravel()).reshape(-1, count).dot(directions)
        return (across.dot(times_inverse(rows)) + mended).ravel()

    return (theta.reshape(-1, count) @ directions).ravel(), precondition


def _discriminants(loss: Loss, times_inverse: Product) -> tuple[Floats, Floats, Floats]:
    """The directions, the intercepts of the model with no weights, and a theta along the directions.

    The first direction is the intercept's. The others are uncorrelated, and have a variance of 1.
    """
    shares = np.bincount(loss.y, loss.weights) / loss.total
    # The model with no weights gives all rows these shares, so its gradient holds each class's centred sums.
    p = shares.astype(loss.X.dtype)
    if loss.n_classes == 2:
        contrasts, errors = np.array([[-1.0], [1.0]]), p[1] - loss.y.astype(p.dtype)
    else:
        contrasts, errors = helmert_contrasts(loss.n_classes), p[:, None] - loss.targets
    gradient = loss.times_X(loss.weighted(errors))
    sums = -contrasts @ gradient.reshape(len(shares) - 1, -1) / np.sqrt(shares)[:, None]
    directions = times_inverse(sums)
    between, vectors = np.linalg.eigh(directions @ sums.T / loss.total)  # The variance between the classes.
    between, vectors = between[between > 1e-9], vectors[:, between > 1e-9]
    means = vectors * np.sqrt(between / shares[:, None])
    slopes = means / np.maximum(1 - between, 0.2)
    rows = np.column_stack([np.log(shares) - np.vecdot(means, slopes) / 2, slopes])
    directions = np.vstack([np.eye(1, loss.X.shape[1]), (vectors / np.sqrt(between)).T @ directions])
    return directions, np.log(shares) @ contrasts, (contrasts.T @ rows).ravel()
