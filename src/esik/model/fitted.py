"""A solution put back in the units of the caller's columns."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.inputs import refuse_where
from esik.maths import Floats
from esik.model.errors import name_columns, redundancy_message
from esik.model.problem import Solution

FAR = 1e5  # From this size on, a column's offset costs X @ w + b digits that matter.


class Fitted:
    """The weights `w` and the intercept `b`, with what is needed for scores and standard errors."""

    def __init__(self, solution: Solution, names: list[str], counts: Floats | None) -> None:
        self.solution, self.names = solution, names
        self.heaviest = None if counts is None else float(counts.max())
        self.is_counted = counts is None or bool((counts == np.rint(counts)).all())
        with np.errstate(over="ignore"):
            self.w = solution.standard[1:] / solution.units.spread + 0.0  # Adding 0 turns -0.0 into 0.0.
        if not np.isfinite(self.w).all():
            tiny = [name for name, weight in zip(names, self.w, strict=True) if np.isinf(weight)]
            raise ValueError(f"The weight of {name_columns(tiny)} overflows. Scale its values up.")
        shifts = solution.units.centre * self.w
        self.b = float(solution.standard[0] - shifts.sum())
        self.is_far = np.abs(shifts).max() > FAR

    def scores(self, X: NDArray[np.floating[Any]], w: Floats, b: float) -> Floats:
        """X @ w + b, for the fitted w and b or for any that the caller has put in their place."""
        z: Floats
        with np.errstate(over="ignore", invalid="ignore"):
            if self.is_far:
                centre, at_centre = self.solution.units.centre, self.solution.standard[0]
                z = (X - centre) @ w + (at_centre + centre @ (w - self.w) + (b - self.b))
            else:
                z = X @ w + b
        refuse_where(~np.isfinite(z), "X", "values so large that the score overflows", "Correct that row.")
        return np.asarray(z)

    def std_error(self) -> Floats:
        """The standard errors, the intercept's first. Those that would not hold are NaN."""
        curvature, units = self.solution.curvature, self.solution.units
        if curvature is None or not self.is_counted:
            return np.full(len(self.w) + 1, np.nan)
        covariance, origin = curvature.covariance(), np.append(1, -units.offset)
        errors: Floats = np.sqrt(np.append(origin @ covariance @ origin, covariance.diagonal()[1:]))
        errors[errors == 0] = np.nan  # A redundant column was not estimated.
        errors[1:] /= units.spread
        return errors / math.sqrt(self.heaviest or 1)

    def notes(self) -> list[str]:
        """What a reader of the summary must know."""
        notes = []
        if self.solution.curvature is None:
            notes.append("No standard errors: they do not hold under a penalty. Fit with l2=0.")
        elif not self.is_counted:
            notes.append("No standard errors: they hold only if sample_weight is whole counts of rows.")
        elif self.heaviest is not None:
            notes.append("sample_weight is read as counts: a weight of 3 is three independent rows.")
        if self.solution.redundant:
            notes.append(redundancy_message(self.solution.redundant))
        return notes
