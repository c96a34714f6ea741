"""The rows as the fast path stores them: standardised, signed, and read in blocks that fit the cache."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from esik.maths import Floats, signs_of
from esik.model.columns import Units
from esik.model.problem import Problem

BLOCK = 2**16  # Entries, not rows.
GOLDEN = (5**0.5 - 1) / 2

Array = NDArray[np.floating[Any]]


class View(NamedTuple):
    """How a table is standardised. The standard columns' weights are `vectors @ theta`."""

    units: Units
    vectors: Floats
    is_mixed: bool
    """False if `vectors` is the identity, so that no rows need multiplying by it."""
    penalty: Floats


class Rows(NamedTuple):
    """The loss of `newton.Loss`, traded for speed. Each block is its rows, transposed, and their weights."""

    blocks: list[tuple[Array, Array | None]]
    penalty: Floats

    def gradient_at(self, theta: Floats) -> Floats:
        gradient = self.penalty @ theta
        for block, weights in self.blocks:
            wrong = _chance_wrong(block, theta)
            gradient -= block @ (wrong if weights is None else wrong * weights)
        return gradient

    def derivatives_at(self, theta: Floats) -> tuple[Floats, Floats]:
        gradient, hessian = self.penalty @ theta, self.penalty
        for block, weights in self.blocks:
            wrong = _chance_wrong(block, theta)
            pulls = wrong if weights is None else wrong * weights
            scaled = block * np.sqrt(pulls * (1 - wrong))
            gradient, hessian = gradient - block @ pulls, hessian + scaled @ scaled.T
        return gradient, hessian

    def hessian_at(self, theta: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return self.derivatives_at(theta)[1]

    def moves_less_than(self, limit: float, step: Floats) -> bool:
        """Whether the step moves every margin by less than the limit."""
        return all(np.abs(step.astype(block.dtype) @ block).max() < limit for block, _ in self.blocks)


def standard_rows(problem: Problem, view: View, dtype: DTypeLike) -> Rows:
    """Copy the table a block at a time, so that no float64 copy of all of it is ever held."""
    n, d = problem.X.shape
    length = max(BLOCK // (d + 1), 4 * d)
    store = np.empty(n * (d + 1), dtype)  # The system hands over one large piece faster than many small ones.
    centre, scale = view.units.centre[:, None], 1 / view.units.spread[:, None]
    scratch = np.empty((d + 1, min(length, n)))
    blocks = []
    for start in range(0, n, length):
        chosen = slice(start, start + length)
        signs = signs_of(problem.positive[chosen])
        standard = scratch[:, : len(signs)]
        standard[0], standard[1:] = 1, problem.X[chosen].T
        standard[1:] -= centre
        standard[1:] *= scale
        standard *= signs
        block = store[start * (d + 1) : (start + length) * (d + 1)].reshape(d + 1, -1)
        block[:] = view.vectors.T @ standard if view.is_mixed else standard
        blocks.append((block, None if problem.weights is None else problem.weights[chosen].astype(dtype)))
    return Rows(blocks, view.penalty)


def sample(problem: Problem, size: int) -> Problem:
    """Up to size / 2 rows of each class, weighted to stand for all of them.

    Steps of the golden ratio spread evenly over a table, and fall in with no pattern that repeats in it.
    """
    places = np.sort(np.arange(size // 2) * GOLDEN % 1)
    chosen, stands_for = [], []
    for members in np.flatnonzero(problem.positive), np.flatnonzero(~problem.positive):
        taken = members if len(members) <= len(places) else members[(places * len(members)).astype(np.intp)]
        chosen.append(taken)
        stands_for.append(np.full(len(taken), len(members) / len(taken)))
    rows, weights = np.concatenate(chosen), np.concatenate(stands_for)
    if problem.weights is not None:
        weights *= problem.weights[rows]
    return problem._replace(X=problem.X[rows], positive=problem.positive[rows], weights=weights)


def _chance_wrong(block: Array, theta: Floats) -> Array:
    """sigmoid(-margin) in its plain form: where exp overflows, 1 / inf is the right answer, 0."""
    wrong: Array = 1 / (1 + np.exp(theta.astype(block.dtype, copy=False) @ block))
    return wrong
