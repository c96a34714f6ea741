"""The loss that the fit minimises, with its first and second derivatives.

Each row arrives multiplied by its label's sign, +1 or -1. So `rows @ theta` gives the margins, which are
above 0 for the rows on their right side, and the labels are not needed again.
"""

from typing import NamedTuple

import numpy as np

from esik.maths import Floats, probability, row_losses

EPS = 2.0**-52


class Loss(NamedTuple):
    """The sum of weights * ln(1 + exp(-rows @ theta)), plus half the squared length of ridge @ theta."""

    rows: Floats
    weights: Floats
    ridge: Floats

    @classmethod
    def unpenalised(cls, rows: Floats, weights: Floats | None = None) -> "Loss":
        return cls(rows, np.ones(len(rows)) if weights is None else weights, np.zeros((0, rows.shape[1])))

    def value(self, theta: Floats, margins: Floats) -> float:
        return float(self.weights @ row_losses(margins) + np.sum((self.ridge @ theta) ** 2) / 2)

    def pulls(self, margins: Floats) -> Floats:
        """How hard each row pulls its margin up: its weight times |p - y|."""
        return self.weights * probability(-margins)

    def gradient(self, theta: Floats, margins: Floats) -> Floats:
        gradient: Floats = self.ridge @ theta @ self.ridge - self.pulls(margins) @ self.rows
        return gradient

    def hessian(self, margins: Floats) -> Floats:
        curvatures = self.pulls(margins) * probability(margins)  # weight * p * (1 - p)
        scaled = np.sqrt(curvatures)[:, None] * self.rows
        hessian: Floats = scaled.T @ scaled + self.ridge.T @ self.ridge
        return hessian

    def is_level(self, theta: Floats, gradient: Floats) -> bool:
        """Whether each entry of the gradient is as close to 0 as rounding allows."""
        sizes, margins, ridge = np.abs(self.rows), self.rows @ theta, np.abs(self.ridge)
        pulls = self.pulls(margins) * (1 + probability(margins) * (sizes @ np.abs(theta)))
        rounding = EPS * (pulls @ sizes + ridge @ np.abs(theta) @ ridge)
        return bool((np.abs(gradient) <= 4 * rounding).all())
