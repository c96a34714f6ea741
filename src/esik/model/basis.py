"""Redundant and nearly redundant columns: a basis for the weights in which Newton's method is accurate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.maths import Floats

DEPENDENT = 1e-11  # A column that adds less than this share of itself is redundant, as in R's glm.
WEAK = 1e-2
BLOCK = 64


class Basis(NamedTuple):
    """The standard columns' weights are `vectors @ theta`. The columns not `kept` are redundant."""

    vectors: Floats
    kept: NDArray[np.bool_]


def triangle_of(matrix: Floats) -> Floats:
    """R of the QR factors: columns with the same lengths and angles, but far fewer rows."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def plain_basis(triangle: Floats, rounding: Floats) -> Basis:
    """With no penalty, a column that follows from earlier ones gets weight 0.

    Args:
        triangle: `triangle_of` the standard columns.
        rounding: The typical error of each standard column's entries.
    """
    kept = independent_columns(triangle, rounding)
    vectors = np.zeros((len(kept), kept.sum()))
    vectors[kept] = _strengthen(triangle[:, kept])
    return Basis(vectors, kept)


def penalised_basis(triangle: Floats, rounding: Floats, ridge: Floats) -> Basis:
    """Under a penalty the optimum is unique: columns that repeat each other share their weight.

    The penalty is the squared length of `ridge * weights`. Sharing is settled here, exactly, since a small
    penalty would be lost in the rounding of the loss.
    """
    order = np.argsort(ridge, kind="stable")  # Keep the columns whose weights cost least.
    kept = independent_columns(triangle[:, order], rounding[order])[np.argsort(order)]
    vectors = np.zeros((len(kept), kept.sum()))
    vectors[kept] = np.eye(kept.sum())
    if not kept.all():
        # The cheapest way to share: each column's weight falls with the square of its cost.
        bargains = np.minimum(ridge[kept], ridge[~kept, None]) / ridge[~kept, None]
        vectors[~kept] = _recipes(triangle, rounding, kept).T * bargains**2
    vectors /= np.maximum(np.abs(ridge[:, None] * vectors).max(axis=0), 1)
    return Basis(vectors @ _strengthen(np.vstack([triangle @ vectors, ridge[:, None] * vectors])), kept)


def independent_columns(triangle: Floats, rounding: Floats) -> NDArray[np.bool_]:
    """Gram-Schmidt, left to right: keep a column if what it adds is more than rounding could explain."""
    rows, columns = triangle.shape
    errors = rounding * np.linalg.norm(triangle[:, 0])
    least = DEPENDENT * np.linalg.norm(triangle, axis=0)
    kept = np.zeros(columns, dtype=bool)
    # Under each column ride the errors of the columns it is made of, so that they undergo the same steps.
    found = np.zeros((rows, rows + columns))
    rank = 0
    for start in range(0, columns, BLOCK):
        block = triangle[:, start : start + BLOCK].T
        block = np.hstack([block, np.eye(len(block), columns, start) * errors])
        before = rank
        for j, column in enumerate(_project_out(block, found[:before], rows), start):
            rest = _project_out(column, found[before:rank], rows)
            length = np.linalg.norm(rest[:rows])
            if rank < rows and length > least[j] + np.linalg.norm(rest[rows:]):
                found[rank], kept[j] = rest / length, True
                rank += 1
    return kept


def _project_out(vectors: Floats, found: Floats, rows: int) -> Floats:
    for _ in range(2):  # The second round removes what rounding left of the first.
        vectors = vectors - vectors[..., :rows] @ found[:, :rows].T @ found
    return vectors


def _recipes(triangle: Floats, rounding: Floats, kept: NDArray[np.bool_]) -> Floats:
    """How much of each kept column goes into each redundant one, shape (kept, redundant)."""
    q, r = np.linalg.qr(triangle[:, kept])
    inverse = np.linalg.inv(r)
    recipes: Floats = inverse @ (q.T @ triangle[:, ~kept])
    errors = np.linalg.norm(triangle[:, 0]) * (rounding[~kept] + rounding[kept] @ np.abs(recipes))
    errors += np.linalg.norm(triangle[:, ~kept] - triangle[:, kept] @ recipes, axis=0)
    # An ingredient that is only rounding would be a way round the penalty of a column in smaller units.
    recipes[np.abs(recipes) < 4 * np.outer(np.linalg.norm(inverse, axis=1), errors)] = 0
    return recipes


def _strengthen(columns: Floats) -> Floats:
    """A basis that replaces each nearly redundant column by what it adds, and leaves the others alone."""
    r = triangle_of(columns)
    weak = np.abs(r.diagonal()) < WEAK * np.linalg.norm(r, axis=0)
    vectors = np.eye(len(r))
    if weak.any():
        vectors[:, weak] = np.linalg.solve(r, vectors[:, weak]) * abs(r[0, 0])
    return vectors
