"""Choosing, from a few rows, how to standardise them all."""

import numpy as np

from esik.maths import Floats
from esik.model.columns import Units
from esik.model.fast.rows import Rows, View, standard_rows
from esik.model.problem import Problem

CORRELATED = 100  # The variance inflation from which columns are made uncorrelated first.
MOST_BLUR = 1e-4


def view_of(pilot: Problem, problem: Problem) -> tuple[View, Rows, Floats] | None:
    """Return the view, the pilot's rows in it, and the inverse of their Hessian at 0.

    Return None if what sets some column apart from the others may be no more than rounding.
    """
    units = _units(pilot, problem)
    ridge = np.zeros(len(units.spread) + 1)
    ridge[1:] = problem.root_l2 / units.spread
    identity = np.eye(len(ridge))
    blur = problem.precision * (1 + np.abs(units.offset))
    if not blur.max() < MOST_BLUR:
        return None
    view = View(units, identity, False, identity * ridge**2)
    rows = standard_rows(pilot, view, np.float64)
    hessian = rows.derivatives_at(np.zeros(len(ridge)))[1]
    hessian += 1e-10 * hessian[0, 0] * identity  # A column that the pilot missed must not make it singular.
    inverse: Floats = np.linalg.inv(hessian)
    if inverse.diagonal().max() * hessian[0, 0] < CORRELATED:
        return view, rows, inverse

    vectors = np.triu(np.linalg.inv(np.linalg.cholesky(hessian / hessian[0, 0]).T))
    if not (blur @ np.abs(vectors[1:])).max() < MOST_BLUR:
        return None
    root = ridge[:, None] * vectors
    view = View(units, vectors, True, root.T @ root)
    return view, standard_rows(pilot, view, np.float64), identity / hessian[0, 0]


def _units(pilot: Problem, problem: Problem) -> Units:
    shares = np.full(len(pilot.X), 1 / len(pilot.X))
    centre = pilot.X[0] + shares @ (pilot.X - pilot.X[0])  # Exact for a constant column.
    spread = np.sqrt(shares @ (pilot.X - centre) ** 2)
    if not spread.all():
        for j in np.flatnonzero(spread == 0):  # It may still vary in the other rows.
            spread[j] = np.sqrt(np.mean((problem.X[:, j] - centre[j]) ** 2))
        if problem.root_l2:
            spread[spread == 0] = problem.root_l2
    return Units(centre, spread)
