"""True labels beside what a model said about them, checked together."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import same_length
from esik.inputs.labels import as_labels, positive_rows
from esik.inputs.numbers import as_scores, as_weights

Weights = NDArray[np.float64] | None


def paired(
    y: ArrayLike,
    values: ArrayLike,
    sample_weight: ArrayLike | None,
    name: str,
    check: Callable[[ArrayLike, str], NDArray[Any]],
) -> tuple[NDArray[Any], NDArray[Any], Weights]:
    """Return labels, values and weights. Rows of weight 0 are dropped, so not even their class counts."""
    labels, checked = as_labels(y, "y"), check(values, name)
    same_length(y=labels, **{name: checked})
    weights = as_weights(sample_weight, len(labels))
    if weights is None or weights.all():
        return labels, checked, weights
    kept = weights > 0
    return labels[kept], checked[kept], weights[kept]


def scored(
    y: ArrayLike,
    s: ArrayLike,
    pos_label: object,
    sample_weight: ArrayLike | None = None,
    name: str = "s",
    check: Callable[[ArrayLike, str], NDArray[Any]] = as_scores,
) -> tuple[NDArray[np.bool_], NDArray[Any], Weights]:
    """Return which rows are positive, their scores and their weights."""
    labels, scores, weights = paired(y, s, sample_weight, name, check)
    return positive_rows(labels, pos_label, "y"), scores, weights


def require_classes(
    positive: NDArray[np.bool_], what: str, *, positives: int = 1, negatives: int = 1
) -> None:
    """Refuse data with too few rows of a class for `what` to be defined."""
    n_positive = int(np.count_nonzero(positive))
    n_negative = len(positive) - n_positive
    if n_positive < positives or n_negative < negatives:
        cause = "y has only one class" if 0 in (n_positive, n_negative) else "y has too few rows of one class"
        needed = f"{positives} positive" + (f" and {negatives} negative" if negatives else "")
        raise ValueError(
            f"{cause} ({n_positive} positive, {n_negative} negative), and {what} needs at least {needed}. "
            "Use more rows, or a stratified split."
        )
