"""The four counts, and the formulas made of them.

Each formula works on single counts and on arrays of them: one per class, threshold or resample.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Counts(NamedTuple):
    """The four outcomes of a yes-or-no decision. With weights, each is a sum of weights.

    Attributes:
        tp: True positives: positive, and flagged.
        fp: False positives: negative, but flagged.
        fn: False negatives: positive, but missed.
        tn: True negatives: negative, and not flagged.
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any


def accuracy(c: Counts, zero_division: float = 0.0) -> NDArray[np.float64]:
    return ratio(c.tp + c.tn, c.tp + c.fp + c.fn + c.tn, zero_division)


def precision(c: Counts, zero_division: float = 0.0) -> NDArray[np.float64]:
    return ratio(c.tp, c.tp + c.fp, zero_division)


def recall(c: Counts, zero_division: float = 0.0) -> NDArray[np.float64]:
    return ratio(c.tp, c.tp + c.fn, zero_division)


def specificity(c: Counts, zero_division: float = 0.0) -> NDArray[np.float64]:
    return ratio(c.tn, c.tn + c.fp, zero_division)


def f1(c: Counts, zero_division: float = 0.0) -> NDArray[np.float64]:
    return ratio(2 * c.tp, 2 * c.tp + c.fp + c.fn, zero_division)


def youden(c: Counts) -> NDArray[np.float64]:
    return recall(c) + specificity(c) - 1


def mcc(c: Counts, zero_division: float = 0.0) -> NDArray[np.float64]:
    return correlation(*covariances(c), zero_division)


def covariances(c: Counts) -> tuple[Any, Any, Any]:
    """The covariance of truth and prediction, then the variance of each."""
    total = c.tp + c.fp + c.fn + c.tn
    # Products of shares cannot overflow. Those of counts can.
    tp, fp, fn, tn = (count / total for count in c)
    return tp * tn - fp * fn, (tp + fn) * (tn + fp), (tp + fp) * (tn + fn)


def correlation(
    covariance: Any, variance_y: Any, variance_pred: Any, zero_division: float
) -> NDArray[np.float64]:
    return ratio(covariance, np.sqrt(variance_y * variance_pred), zero_division).clip(-1, 1)


def ratio(top: Any, bottom: Any, zero_division: float) -> NDArray[np.float64]:
    """Return top / bottom, and `zero_division` where bottom is 0."""
    result = np.full(np.shape(bottom), zero_division, dtype=np.float64)
    np.divide(top, bottom, out=result, where=bottom != 0)
    return result
