"""Do the probabilities mean what they say?"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import Weights, as_probabilities
from esik.inputs.ids import Groups
from esik.inputs.options import as_count, check_choice, explain_keywords
from esik.inputs.scores import by_class, has_columns, scored
from esik.metrics.confusion import ratio
from esik.metrics.intervals import Interval, mean_interval


class CalibrationBins(NamedTuple):
    """Predicted probabilities beside what happened, bin by bin. An empty bin has count 0 and NaN means.

    Attributes:
        edges: Shape (n_bins + 1,). A bin holds its lower edge, and the last holds its upper edge too.
        counts: The rows in each bin, or their total weight. Shape (n_bins,).
        mean_probability: The mean predicted probability in each bin.
        positive_rate: The share of each bin's rows that are positive.
    """

    edges: NDArray[np.float64]
    counts: NDArray[Any]
    mean_probability: NDArray[np.float64]
    positive_rate: NDArray[np.float64]


@explain_keywords
def brier_score_loss(
    y: ArrayLike,
    p: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: object = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean squared difference between the probability and the outcome. Lower is better.

    With two classes it runs from 0 to 1. With more, the squares of all classes are added, so it runs to 2.

    Args:
        y: True labels, shape (n,).
        p: One column of probabilities a class, as `predict_proba` gives, or the positive class's alone.
        sample_weight: What each row counts for, shape (n,).
        pos_label: The class of a lone column. Needed unless the labels are 0 and 1, or booleans.
        labels: The class of each column. By default, the sorted classes of `y`.

    Examples:
        >>> brier_score_loss([0, 1], [0.5, 1.0])
        0.125
        >>> brier_score_loss(["a", "c"], [[0.5, 0.5, 0], [0, 0, 1]], labels=["a", "b", "c"])
        0.25
    """
    if has_columns(p) and pos_label is None:
        classes, codes, p, weights = by_class(y, p, labels, sample_weight)
        truth = codes[:, None] == np.arange(len(classes))
    else:
        truth, p, weights = scored(y, p, pos_label, sample_weight, "p", as_probabilities, labels)
    return float(np.average(squared_errors(truth, p), weights=weights))


def squared_errors(truth: NDArray[np.bool_], p: NDArray[Any]) -> NDArray[np.float64]:
    """Each row's Brier score, from arrays of shape (n,) or, with one column a class, (n, k)."""
    squares: NDArray[np.float64] = np.subtract(p, truth, dtype=np.float64) ** 2
    if squares.ndim == 2:  # Two columns say the same thing twice.
        squares = np.einsum("ij->i", squares) / (2 if p.shape[1] == 2 else 1)
    return squares


def brier_interval(truth: NDArray[np.bool_], p: NDArray[Any], level: float, groups: Groups) -> Interval:
    """The interval of the mean of `squared_errors`."""
    squares = squared_errors(truth, p)
    if p.ndim == 1:
        return mean_interval(squares, level, groups)
    halves = (squares / 2).clip(0, 1)  # With several classes, the squares run to 2.
    return Interval(*(2 * value for value in mean_interval(halves, level, groups)))


@explain_keywords
def calibration_bins(
    y: ArrayLike,
    p: ArrayLike,
    n_bins: int = 10,
    strategy: str = "uniform",
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> CalibrationBins:
    """Group rows by probability, and compare each group's mean probability with its share of positives.

    Args:
        y: True labels of two classes, shape (n,).
        p: Probabilities of the positive class, shape (n,), or both columns of `predict_proba`.
        n_bins: The number of bins. All of them come back, the empty ones too.
        strategy: "uniform" gives bins of equal width. "quantile" gives bins of equal count, as far as
            ties allow: equal probabilities always share a bin.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        sample_weight: What each row counts for, shape (n,).

    Examples:
        >>> bins = calibration_bins([0, 0, 1, 1], [0.1, 0.8, 0.9, 1.0], n_bins=3)
        >>> bins.counts.tolist(), bins.positive_rate.round(2).tolist()
        ([1, 0, 3], [0.0, nan, 0.67])
    """
    n_bins = as_count(n_bins, "n_bins")
    check_choice(strategy, "strategy", ("uniform", "quantile"))
    positive, given, weights = scored(y, p, pos_label, sample_weight, "p")
    p = as_probabilities(given, "p")
    edges = np.arange(n_bins + 1) / n_bins if strategy == "uniform" else _quantile_edges(p, weights, n_bins)
    # A float32's 0.7 is a hair below a float64's, so the edges are rounded as p was.
    cuts = edges.astype(given.dtype) if given.dtype.kind == "f" else edges
    bins = cuts[1:-1].searchsorted(p, side="right")
    counts = np.bincount(bins, weights, n_bins)
    sums = (np.bincount(bins, x if weights is None else x * weights, n_bins) for x in (p, positive))
    return CalibrationBins(edges, counts, *(ratio(total, counts, np.nan) for total in sums))


def _quantile_edges(p: NDArray[np.float64], weights: Weights, n_bins: int) -> Any:
    """Each bin starts at the first row that the bins before it have no room for."""
    rising = np.sort(p)
    seen = np.arange(1.0, len(p) + 1) if weights is None else np.cumsum(weights[np.argsort(p)])
    room = np.arange(n_bins + 1) * seen[-1] / n_bins
    if weights is not None:  # In floats 0.1 + 0.1 + 0.1 is a hair above 0.3, and must still fit in it.
        room *= 1 + len(p) * np.finfo(float).eps
    return rising.take(seen.searchsorted(room, side="right"), mode="clip")
