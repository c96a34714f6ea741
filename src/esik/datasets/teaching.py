"""The course's two running examples. Both are made up, and small enough to check by hand."""

import numpy as np
from numpy.typing import NDArray


def students() -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Fourteen made-up students: how long each studied, and who passed.

    Returns:
        `hours` and `passed` (0 or 1), each of shape (14,). The seven who failed come first.

    Examples:
        >>> hours, passed = students()
        >>> hours[passed == 1].tolist()
        [2.8, 3.6, 4.3, 4.8, 5.6, 6.4, 7.3]
    """
    failed = [0.7, 1.4, 2.0, 2.5, 3.2, 3.9, 5.0]
    passed = [2.8, 3.6, 4.3, 4.8, 5.6, 6.4, 7.3]
    return np.array(failed + passed), np.array([0] * len(failed) + [1] * len(passed), dtype=np.int64)


def screening() -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Twenty made-up people at a health screening: who is ill, and the score a model gave each.

    Returns:
        `labels` (1 is ill) and `scores`, each of shape (20,). The seven who are ill come first.

    Examples:
        >>> labels, scores = screening()
        >>> scores[labels == 1].tolist()
        [0.93, 0.86, 0.78, 0.67, 0.49, 0.41, 0.31]
    """
    ill = [0.93, 0.86, 0.78, 0.67, 0.49, 0.41, 0.31]
    healthy = [0.72, 0.58, 0.46, 0.39, 0.36, 0.33, 0.27, 0.22, 0.17, 0.12, 0.09, 0.05, 0.02]
    return np.array([1] * len(ill) + [0] * len(healthy), dtype=np.int64), np.array(ill + healthy)
