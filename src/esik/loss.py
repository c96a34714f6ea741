"""The log loss with its gradient and Hessian, for two classes or more. Every way of fitting calls these.

`X` starts with a column of ones, so `theta` holds the intercept and then the weights. Each method also takes
a stack of thetas, one a row. Far from the boundary exp overflows, and 1 / inf is then the right answer, 0:
callers silence NumPy's warning of that.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

EPS = 2.0**-52
BLOCK = 2**18  # So many numbers stay in the processor's cache.


def probability(z: Floats) -> Floats:
    """The sigmoid, 1 / (1 + exp(-z)), worked out in one array. Where that overflows, it equals exp(z)."""
    p = np.negative(z, out=np.empty_like(z))
    with np.errstate(over="ignore"):
        np.exp(p, out=p)
    p += 1
    np.divide(1, p, out=p)
    return p if p.min(initial=1) > 0 else np.exp(z, out=p, where=p == 0)


def margin_losses(margins: Floats) -> Floats:
    """ln(1 + exp(-margin)). A margin is the score, with its sign turned for a negative row."""
    losses: Floats = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
    return losses


def probabilities(z: Floats, axis: int) -> Floats:
    """The softmax, exp(z) / sum(exp(z)). Taking the top score from all changes nothing but the overflow."""
    powers: Floats = np.exp(z - z.max(axis, keepdims=True))
    powers /= powers.sum(axis, keepdims=True)
    return powers


class Loss:
    """The summed log loss of two classes, plus theta @ penalty @ theta / 2.

    Args:
        X: Shape (n, d + 1), dense or sparse.
        y: The class of each row, counting from 0.
        weights: How many rows each row counts as, or None for one each.
        penalty: A matrix, or just its diagonal, or None.
    """

    n_classes = 2

    def __init__(
        self, X: Any, y: NDArray[Any], weights: Floats | None = None, penalty: Floats | None = None
    ) -> None:
        self.X, self.y, self.penalty = X, y, penalty
        self.weights = None if weights is None else weights.astype(X.dtype, copy=False)
        self.targets: Any = self._targets()

    def scores(self, theta: Floats) -> Floats:
        z: Floats = theta.astype(self.X.dtype, copy=False) @ self.X.T
        return z

    def value(self, theta: Floats, z: Floats) -> Any:
        total = self.weighted(self.row_losses(z)).sum(axis=-1, dtype=np.float64)
        return total if self.penalty is None else total + np.vecdot(theta, self.penalty_gradient(theta)) / 2

    def gradient(self, theta: Floats, z: Floats) -> Floats:
        """The sum of (p - y) x."""
        total = self.times_X(self.weighted(self.errors(z)))
        return total if self.penalty is None else total + self.penalty_gradient(theta)

    def hessian(self, z: Floats) -> Floats:
        return self.plus_penalty(self.information(z))

    def information(self, z: Floats) -> Floats:
        """The Hessian without the penalty: the sum of p (1 - p) x x'."""
        return self.curvature_along(self.X.T, z)

    def curvature_along(self, moves: Floats, z: Floats) -> Floats:
        """The information among a few directions. A row of `moves` holds the scores of one."""
        scaled = moves * np.sqrt(self.weighted(self.curvatures(z)))[..., None, :]
        information: Floats = scaled @ scaled.mT
        return information

    def row_losses(self, z: Floats) -> Floats:
        return margin_losses(self.margins(z))

    def errors(self, z: Floats) -> Floats:
        """p - y, in a form that keeps its digits when p is close to 1."""
        errors: Floats = self.targets / (-1 - np.exp(self.targets * z))
        return errors

    def curvatures(self, z: Floats) -> Floats:
        """p (1 - p), likewise."""
        odds = np.exp(-np.abs(z))
        curvatures: Floats = odds / (1 + odds) ** 2
        return curvatures

    def margins(self, z: Floats) -> Floats:
        """How far each row is on its right side."""
        margins: Floats = self.targets * z
        return margins

    def times_X(self, values: Floats) -> Floats:
        total: Floats = values @ self.X
        return total

    def weighted(self, values: Floats) -> Floats:
        return values if self.weights is None else values * self.weights

    def penalty_gradient(self, theta: Floats) -> Floats:
        if self.penalty is None:
            return np.zeros_like(theta)
        return theta * self.penalty if self.penalty.ndim == 1 else theta @ self.penalty

    def plus_penalty(self, information: Floats) -> Floats:
        if self.penalty is None:
            return information
        return information + (np.diag(self.penalty) if self.penalty.ndim == 1 else self.penalty)

    def blocks(self, least: int = 1000) -> Iterator[tuple[slice, "Loss"]]:
        """The unpenalised losses of a few rows at a time, with the place of each."""
        n, width = self.X.shape
        length = max(BLOCK // width, least)
        for rows in (slice(start, start + length) for start in range(0, n, length)):
            weights = None if self.weights is None else self.weights[rows]
            yield rows, log_loss_of(self.X[rows], self.y[rows], self.n_classes, weights)

    def information_in_blocks(self, z: Floats) -> Floats:
        """The information in float64, with no second copy of X."""
        parts = (block.information(z[..., rows]) for rows, block in self.blocks())
        return sum(parts, np.zeros((1, 1)))

    @cached_property
    def total(self) -> float:
        """How many rows there are, each counted by its weight."""
        return float(len(self.y) if self.weights is None else self.weights.sum())

    @property
    def size(self) -> int:
        """The length of theta."""
        return int(self.X.shape[1]) * (self.n_classes - 1)

    def _targets(self) -> Floats:
        """+1 for a positive row, and -1 for a negative one."""
        signs: Floats = 2 * self.y.astype(self.X.dtype) - 1
        return signs


class SoftmaxLoss(Loss):
    """The same for K classes, whose scores have shape (K, n).

    Adding one number to all of a row's scores changes nothing, so the classes' weights are made to add up
    to 0. Then K - 1 rows of weights are enough, and `theta` holds those, end to end.
    """

    def __init__(
        self, X: Any, y: NDArray[Any], n_classes: int, weights: Floats | None, penalty: Floats | None
    ) -> None:
        self.n_classes, self.contrasts = n_classes, helmert_contrasts(n_classes)
        # Where each row's own class is, among the flattened scores.
        self.own = y.astype(np.intp) * len(y) + np.arange(len(y))
        super().__init__(X, y, weights, None if penalty is None else for_each_class(penalty, n_classes))

    def scores(self, theta: Floats) -> Floats:
        z = super().scores(theta.reshape(*theta.shape[:-1], self.n_classes - 1, -1))
        return self.contrasts.astype(z.dtype) @ z

    def information(self, z: Floats) -> Floats:
        """Each pair of classes adds the sum of p_k p_l x x', along the difference of their weights."""
        count, (n, width), stack = self.n_classes, self.X.shape, z.shape[:-2]
        p = probabilities(z, -2) if self.weights is None else probabilities(z, -2) * np.sqrt(self.weights)
        scaled = np.multiply(p[..., None, :], self.X.T, order="C").reshape(-1, count * width, n)
        sums = (scaled @ scaled.mT).reshape(-1, count, width, count, width).swapaxes(2, 3)
        later, earlier, directions = _pairs(count)
        blocks = directions @ sums[:, later, earlier].reshape(len(sums), -1, width**2)
        blocks = blocks.reshape(-1, count - 1, count - 1, width, width).swapaxes(2, 3)
        return np.asarray(blocks.reshape(*stack, self.size, self.size))

    def curvature_along(self, moves: Floats, z: Floats) -> Floats:
        """The covariance of the moves over the classes, summed over the rows."""
        p, moves = probabilities(z, -2), moves.reshape(-1, *z.shape)
        scaled = moves - np.einsum("akn,kn->an", moves, p)[:, None]
        scaled *= np.sqrt(self.weighted(p))
        rows: Floats = scaled.reshape(len(moves), -1)
        return rows @ rows.T

    def row_losses(self, z: Floats) -> Floats:
        below = z - z.max(axis=-2, keepdims=True)
        losses: Floats = np.log(np.exp(below).sum(axis=-2)) - self._own_scores(below)
        return losses

    def errors(self, z: Floats) -> Floats:
        """A row's own class gets minus the sum of the others, which keeps the digits that p - 1 loses."""
        errors = probabilities(z, -2)
        flat = errors.reshape(*z.shape[:-2], -1).T
        flat[self.own] = 0
        flat[self.own] = -errors.sum(axis=-2).T
        return errors

    def curvatures(self, z: Floats) -> Floats:
        """p, for each class: a row's Hessian is diag(p) - p p'."""
        return probabilities(z, -2)

    def margins(self, z: Floats) -> Floats:
        """How far each row's own class is ahead of each class."""
        margins: Floats = self._own_scores(z)[..., None, :] - z
        return margins

    def times_X(self, values: Floats) -> Floats:
        return super().times_X(self.contrasts.T.astype(values.dtype) @ values).reshape(*values.shape[:-2], -1)

    def _own_scores(self, z: Floats) -> Floats:
        return z.reshape(*z.shape[:-2], -1).take(self.own, axis=-1)

    def _targets(self) -> Any:
        """True for each row's own class."""
        return self.y == np.arange(self.n_classes)[:, None]


def log_loss_of(
    X: Any, y: NDArray[Any], n_classes: int, weights: Floats | None = None, penalty: Floats | None = None
) -> Loss:
    """The loss for that many classes. The penalty is on the weights of one."""
    return Loss(X, y, weights, penalty) if n_classes == 2 else SoftmaxLoss(X, y, n_classes, weights, penalty)


def for_each_class(matrix: Floats, n_classes: int) -> Floats:
    """Widen a matrix, or its diagonal, from one row of weights to all of theta."""
    if n_classes == 2:
        return matrix
    if matrix.ndim == 1:
        return np.tile(matrix, n_classes - 1)
    blocks: Floats = np.eye(n_classes - 1)[:, None, :, None] * matrix[:, None]  # np.kron takes longer.
    return blocks.reshape((n_classes - 1) * len(matrix), -1)


@cache
def helmert_contrasts(n_classes: int) -> Floats:
    """Shape (K, K - 1): each class against those before it. The columns are orthonormal, and sum to 0."""
    earlier = np.arange(1, n_classes)
    contrasts: Floats = np.eye(n_classes, n_classes - 1, -1) * earlier - np.tri(n_classes - 1, n_classes).T
    contrasts /= np.sqrt(earlier * (earlier + 1))
    return contrasts


@cache
def _pairs(n_classes: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """The pairs of classes, and for each a column: the outer square of the difference of their contrasts."""
    later, earlier = np.tril_indices(n_classes, -1)
    differences = (helmert_contrasts(n_classes)[later] - helmert_contrasts(n_classes)[earlier]).T
    return later, earlier, (differences[:, None] * differences).reshape(-1, len(later))
