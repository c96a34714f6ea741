"""The rows as the fast path stores them: standardised, in blocks that fit the processor's cache."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from esik.maths import Floats, signs_of
from esik.model.columns import Units
from esik.model.problem import Problem

BLOCK = 2**18  # Entries, not rows.
GOLDEN = (5**0.5 - 1) / 2

Array = NDArray[np.floating[Any]]


class View(NamedTuple):
    """How a table is standardised. If `mix` is not None, the standard columns' weights are `mix @ theta`."""

    units: Units
    mix: Floats | None
    penalty: Floats


class Block(NamedTuple):
    rows: Array
    signs: Array
    weights: Array | None

    def misses(self, theta: Array) -> Array:
        """|p - y| in its plain form: where exp overflows, 1 / inf is the right answer, 0."""
        misses: Array = 1 / (1 + np.exp(self.signs * (self.rows @ theta)))
        return misses

    def weighted(self, values: Array) -> Array:
        return values if self.weights is None else values * self.weights


class Rows(NamedTuple):
    """The derivatives of `Loss`, with some of its digits traded for speed. Blocks are summed in float64."""

    blocks: list[Block]
    penalty: Floats

    @property
    def flattest(self) -> float:
        """How much flatter the loss may be along a weight than along the intercept, at this precision."""
        return 1e4 if self.blocks[0].rows.dtype == np.float32 else 1e6

    def gradient_at(self, theta: Floats) -> Floats:
        gradient, stored = self.penalty @ theta, self._as_stored(theta)
        for block in self.blocks:
            gradient -= (block.signs * block.weighted(block.misses(stored))) @ block.rows
        return np.asarray(gradient)

    def derivatives_at(self, theta: Floats) -> tuple[Floats, Floats]:
        gradient, hessian, stored = self.penalty @ theta, self.penalty, self._as_stored(theta)
        for block in self.blocks:
            misses = block.misses(stored)
            pulls = block.weighted(misses)
            scaled = block.rows.T * np.sqrt(pulls * (1 - misses))
            gradient, hessian = gradient - (block.signs * pulls) @ block.rows, hessian + scaled @ scaled.T
        return gradient, hessian

    def hessian_at(self, theta: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return self.derivatives_at(theta)[1]

    def moves_less_than(self, limit: float, step: Floats) -> bool:
        """Whether the step moves every margin by less than the limit."""
        return all(np.abs(block.rows @ self._as_stored(step)).max() < limit for block in self.blocks)

    def _as_stored(self, theta: Floats) -> Array:
        return theta.astype(self.blocks[0].rows.dtype, copy=False)


def standard_rows(problem: Problem, view: View, dtype: DTypeLike) -> Rows:
    """Copy the table a block at a time, so that no float64 copy of all of it is ever held."""
    (n, d), (centre, spread) = problem.X.shape, view.units
    length = max(BLOCK // (d + 1), 4 * d)
    store = np.empty(n * (d + 1), dtype)  # The system hands over one large piece faster than many small ones.
    by_row = problem.X.flags.c_contiguous and d > 10  # Short rows are quicker to read by column.
    scale = np.concatenate([[1], 1 / spread], dtype=dtype)
    mix = None if view.mix is None else view.mix / np.append(1, spread)[:, None]
    is_shifted, is_scaled = centre.any(), mix is None and (spread != 1).any()
    blocks = []
    for start in range(0, n, length):
        chosen = slice(start, start + length)
        raw = problem.X[chosen]
        rows = store[start * (d + 1) :][: len(raw) * (d + 1)].reshape(-1, d + 1, order="C" if by_row else "F")
        rows[:, 0] = 1
        if mix is not None:
            np.add((raw - centre) @ mix[1:], mix[0], out=rows)
        elif is_shifted:
            np.subtract(raw, centre, out=rows[:, 1:])
        else:
            rows[:, 1:] = raw
        if is_scaled:
            rows *= scale
        weights = None if problem.weights is None else problem.weights[chosen].astype(dtype)
        blocks.append(Block(rows, signs_of(problem.positive[chosen]).astype(dtype, copy=False), weights))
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
