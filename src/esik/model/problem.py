"""What goes into a solver, and what comes out."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from esik.maths import Floats
from esik.model.columns import Units
from esik.model.newton import solve_hessian


class Problem(NamedTuple):
    """Checked input, with both classes and no weight of 0. `root_l2` is the square root of the penalty."""

    X: NDArray[np.floating[Any]]
    positive: NDArray[np.bool_]
    weights: Floats | None
    root_l2: float
    precision: Floats | float
    names: list[str]

    def rescaled(self) -> "Problem":
        """The same optimum, with the loss divided by the largest weight so that no sum can overflow."""
        if self.weights is None:
            return self
        largest = float(self.weights.max())
        return self._replace(weights=self.weights / largest, root_l2=self.root_l2 / largest**0.5)


class HasHessian(Protocol):
    def hessian_at(self, theta: Floats) -> Floats: ...


class Curvature:
    """The Hessian at the optimum, from which the standard errors come.

    On a large table it costs as much as the fit, so it is worked out when first asked for. Until then this
    holds the solver's own copy of the rows. Pickling asks for it, so a saved model never contains the data.
    """

    def __init__(self, source: HasHessian | Floats, theta: Floats, vectors: Floats) -> None:
        self._source, self._theta, self._vectors = source, theta, vectors

    def covariance(self) -> Floats:
        """The covariance of the standard columns' weights: the inverse of the Hessian."""
        covariance: Floats = self._vectors @ solve_hessian(self._hessian(), self._vectors.T)
        return covariance

    def __reduce__(self) -> tuple[Any, ...]:
        return Curvature, (self._hessian(), self._theta, self._vectors)

    def _hessian(self) -> Floats:
        if not isinstance(self._source, np.ndarray):
            self._source = self._source.hessian_at(self._theta)
        return self._source


class Solution(NamedTuple):
    """The optimum, as weights of the standard columns with the intercept first."""

    standard: Floats
    units: Units
    steps: int
    redundant: list[str]
    curvature: Curvature | None
