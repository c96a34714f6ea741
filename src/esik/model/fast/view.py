"""Choosing, from a sample of the rows, how to standardise them all."""

import numpy as np
from numpy.typing import DTypeLike

from esik.maths import Floats
from esik.model.columns import Units
from esik.model.fast.rows import Rows, View, standard_rows
from esik.model.problem import Problem

MOST_BLUR = 1e-4
MOST_MIX = 3e3  # Past this, rounding outweighs a penalty in sharing weight between repeated columns.
FLOAT32_RANGE = 1e25


def view_of(part: Problem, whole: Problem, dtype: DTypeLike) -> tuple[View, Rows, Floats] | None:
    """Return the view, the part's rows in it, and the inverse of their Hessian at 0.

    Return None for extreme units, or if what sets a column apart from the others may be mere rounding.
    """
    units = _units(part, whole)
    blur = whole.precision * (1 + np.abs(units.offset))
    if not ((blur < MOST_BLUR) & (units.spread + 1 / units.spread < FLOAT32_RANGE)).all():
        return None
    ridge = np.concatenate([[0.0], whole.root_l2 / units.spread])
    view = View(units, None, np.diag(ridge**2))
    rows = standard_rows(part, view, dtype)
    hessian = _hessian_at_zero(rows)
    inverse = np.asarray(np.linalg.inv(hessian), np.float64)
    if np.abs(inverse).max() * hessian[0, 0] < rows.flattest / 100:
        return view, rows, inverse

    # The columns are too correlated for that precision, so they are mixed into uncorrelated ones.
    if dtype != np.float64:
        hessian = _hessian_at_zero(standard_rows(part, view, np.float64))
    mix = np.linalg.inv(np.linalg.cholesky(hessian / hessian[0, 0]).T)
    if not (blur @ np.abs(mix[1:])).max() < MOST_BLUR:
        return None
    if whole.root_l2 and np.abs(mix).max() > MOST_MIX:
        return None
    root = ridge[:, None] * mix
    view = View(units, mix, root.T @ root)
    return view, standard_rows(part, view, dtype), np.eye(len(mix)) / hessian[0, 0]


def _hessian_at_zero(rows: Rows) -> Floats:
    hessian = rows.penalty.copy()
    for block in rows.blocks:
        scaled = block.rows.T if block.weights is None else block.rows.T * np.sqrt(block.weights)
        hessian += scaled @ scaled.T / 4
    # A column that the sample missed must not make it singular.
    hessian.flat[:: len(hessian) + 1] += 1e-10 * hessian[0, 0]
    return hessian


def _units(part: Problem, whole: Problem) -> Units:
    """Rough means and standard deviations. A table that is nearly standard already is left as it is."""
    few = part.X[:: len(part.X) // 256 + 1].astype(np.float64, copy=False)
    shares = np.full(len(few), 1 / len(few))
    centre = few[0] + shares @ (few - few[0])  # Exact for a constant column.
    spread = np.sqrt(shares @ (few - centre) ** 2)
    for j in np.flatnonzero(spread == 0):  # It may still vary in other rows.
        spread[j] = _spread(part.X[:, j] - centre[j]) or _spread(whole.X[:, j] - centre[j]) or whole.root_l2
    if (np.abs(centre) < spread / 2).all():
        centre[:] = 0
    if (spread + 1 / spread < 2.5).all():
        spread[:] = 1
    return Units(centre, spread)


def _spread(distances: Floats) -> float:
    return float(np.sqrt(distances @ distances / len(distances)))
