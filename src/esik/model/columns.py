"""Columns freed of their units and offsets, so that the fit cannot depend on either."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.maths import Floats


class Units(NamedTuple):
    """A standard column is (x - centre) / spread."""

    centre: Floats
    spread: Floats

    @property
    def offset(self) -> Floats:
        """How many spreads each column's centre lies from 0."""
        return self.centre / self.spread


def standardise(X: NDArray[np.floating[Any]]) -> tuple[Floats, Units]:
    """Return a column of ones followed by the standard columns, shape (n, d + 1), and their units.

    Centre and spread are medians. A mean would follow one far outlier, and subtracting it would round the
    differences between the other rows away.
    """
    n, d = X.shape
    design = np.ones((n, d + 1), order="F")
    centre, spread = np.empty(d), np.ones(d)
    for j, column in enumerate(design.T[1:]):
        column[:] = X[:, j]
        column /= 2  # Halves can be subtracted without overflow.
        ordered = np.sort(column)
        middle = ordered[n // 2]
        distances = np.abs(ordered[ordered != middle] - middle)
        if len(distances):
            typical = np.partition(distances, len(distances) // 2)[len(distances) // 2]
            spread[j] = max(typical, distances.max() * 1e-145)  # Their squares must not overflow.
        centre[j] = 2 * middle
        column -= middle
        column /= spread[j]
        column *= 2
    return design, Units(centre, spread)


def row_sizes(design: Floats) -> Floats:
    """Each row's largest entry. Dividing by it tames outliers, and alters neither rank nor separation."""
    sizes: Floats = np.abs(design).max(axis=1)
    return sizes
