"""A better guess at all the rows' Hessian than a sample's own, when the columns are nearly uncorrelated."""

import numpy as np

from esik.maths import Floats


def denoised(hessian: Floats, theta: Floats, n_rows: int) -> Floats | None:
    """The Hessian without the correlations that chance gave a sample, or None if they look real.

    With many columns, those small errors add up and cost several passes over the table. What is kept is the
    diagonal, and all that concerns the intercept and the direction of theta.
    """
    kept = np.column_stack([np.eye(len(theta), 1), theta])

    def along_kept(matrix: Floats) -> Floats:
        image = matrix @ kept
        part: Floats = image @ np.linalg.pinv(kept.T @ image) @ image.T
        return part

    diagonal = hessian.diagonal()
    plain = np.diag(diagonal)
    guess = plain - along_kept(plain) + along_kept(hessian)
    mean_square = (1 / diagonal) @ (hessian - guess) ** 2 @ (1 / diagonal) / hessian.size
    return guess if mean_square < 2.5 / n_rows else None  # Chance alone gives a little over 1 / n_rows.
