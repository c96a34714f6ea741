"""The ROC curve, the precision-recall curve, and the number that sums up each."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.pairs import require_classes, scored
from esik.metrics.sweep import sweep, thresholds_of

Curve = tuple[NDArray[np.float64], NDArray[np.float64], NDArray[Any]]


def roc_curve(
    y: ArrayLike,
    s: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> Curve:
    """The false positive rate and the true positive rate (recall) as the threshold falls.

    Args:
        y: True labels, shape (n,). Both classes must occur.
        s: Scores, shape (n,): probabilities, logits or any numbers that are higher for the positive class.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        sample_weight: What each row counts for, shape (n,).
        drop_intermediate: Leave out each point that lies midway between its neighbours, as scikit-learn
            does. The curve looks the same. If false, every distinct score gets a point.

    Returns:
        `fpr`, `tpr` and `thresholds`, each of shape (m,). The first point is (0, 0), where nobody is flagged.

    Examples:
        >>> fpr, tpr, thresholds = roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
        >>> fpr.tolist(), tpr.tolist(), thresholds.tolist()
        ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.4, 0.1])
    """
    positive, scores, weights = scored(y, s, pos_label, sample_weight)
    require_classes(positive, "a ROC curve")
    scores, tp, fp = sweep(positive, scores, weights)
    if drop_intermediate:
        kept = _corners(tp, fp)
        scores, tp, fp = scores[kept[1:] - 1], tp[kept], fp[kept]
    return fp / fp[-1], tp / tp[-1], thresholds_of(scores)


def roc_auc_score(
    y: ArrayLike, s: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> float:
    """The area under the ROC curve: the chance that a positive row outscores a negative one.

    A tie counts as half. Prefer logits to probabilities, which round to exactly 1 when a model is very sure.

    Args:
        y: True labels, shape (n,). Both classes must occur.
        s: Scores, shape (n,): probabilities, logits or any numbers that are higher for the positive class.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        sample_weight: What each row counts for, shape (n,).

    Examples:
        >>> roc_auc_score([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
        0.875
    """
    positive, scores, weights = scored(y, s, pos_label, sample_weight)
    require_classes(positive, "AUC")
    if weights is None:
        return _share_of_ordered_pairs(positive, scores)
    _, tp, fp = sweep(positive, scores, weights)
    return area_under_roc(tp, fp)


def pr_curve(
    y: ArrayLike, s: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> Curve:
    """Precision and recall as the threshold falls.

    Args:
        y: True labels, shape (n,). The positive class must occur.
        s: Scores, shape (n,): probabilities, logits or any numbers that are higher for the positive class.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        sample_weight: What each row counts for, shape (n,).

    Returns:
        `precision`, `recall` and `thresholds`, each of shape (m,): one point for each distinct score, from
        the highest down. Flagging nobody has no precision, so it has no point.

    Examples:
        >>> precision, recall, thresholds = pr_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
        >>> precision.round(2).tolist(), recall.tolist(), thresholds.tolist()
        ([1.0, 0.67, 0.5], [0.5, 1.0, 1.0], [0.8, 0.4, 0.1])
    """
    positive, scores, weights = scored(y, s, pos_label, sample_weight)
    require_classes(positive, "a precision-recall curve", negatives=0)
    scores, tp, fp = sweep(positive, scores, weights)
    tp, fp = tp[1:], fp[1:]
    return tp / (tp + fp), tp / tp[-1], thresholds_of(scores)[1:]


def average_precision_score(
    y: ArrayLike, s: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> float:
    """The mean precision over the positive rows, each with its own score as the threshold.

    This is the area under the steps of the precision-recall curve. Joining its points with straight lines
    would flatter the model. Scores that say nothing get the share of positive rows.

    Args:
        y: True labels, shape (n,). The positive class must occur.
        s: Scores, shape (n,): probabilities, logits or any numbers that are higher for the positive class.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        sample_weight: What each row counts for, shape (n,).

    Examples:
        >>> round(average_precision_score([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8]), 3)
        0.833
    """
    positive, scores, weights = scored(y, s, pos_label, sample_weight)
    require_classes(positive, "average precision", negatives=0)
    _, tp, fp = sweep(positive, scores, weights)
    return area_under_pr(tp, fp)


def area_under_roc(tp: NDArray[Any], fp: NDArray[Any]) -> float:
    """Add up the trapezoids under running counts that start from 0."""
    widths, heights = fp[1:] - fp[:-1], (tp[1:] + tp[:-1]) / (2 * tp[-1])
    return float((widths * heights).sum() / widths.sum())


def area_under_pr(tp: NDArray[Any], fp: NDArray[Any]) -> float:
    """Weigh the precision at each threshold by the positive rows that it adds."""
    steps = np.flatnonzero(tp[1:] != tp[:-1])
    found = tp[1:][steps]
    gained = found - tp[steps]
    return float((gained * (found / (found + fp[1:][steps]))).sum() / gained.sum())


def _share_of_ordered_pairs(positive: NDArray[np.bool_], scores: NDArray[Any]) -> float:
    """AUC needs no curve: look up each positive score among the sorted negative ones."""
    positives, negatives = np.sort(scores.compress(positive)), np.sort(scores.compress(~positive))
    below = negatives.searchsorted(positives)
    is_tied = negatives.take(below, mode="clip") == positives
    ties = negatives.searchsorted(positives.compress(is_tied), side="right") - below.compress(is_tied)
    doubled = 2 * int(below.sum(dtype=np.int64)) + int(ties.sum(dtype=np.int64))
    return doubled / (2 * len(positives) * len(negatives))


def _corners(tp: NDArray[Any], fp: NDArray[Any]) -> NDArray[np.intp]:
    """The first two points, the last, and those where the next step differs from the one before."""
    up, across = tp[2:] - tp[1:-1], fp[2:] - fp[1:-1]
    kept = np.ones(len(tp), dtype=bool)
    kept[2:-1] = (up[1:] != up[:-1]) | (across[1:] != across[:-1])
    return np.flatnonzero(kept)
