"""Metrics that compare predicted labels with true ones."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs import as_labels
from esik.inputs.classes import encode
from esik.inputs.pairs import paired
from esik.metrics import formulas
from esik.metrics.averaging import averaged, check_zero_division
from esik.metrics.confusion import one_against_rest, tabulate
from esik.metrics.formulas import Counts


def accuracy_score(
    y: ArrayLike, pred: ArrayLike, *, normalize: bool = True, sample_weight: ArrayLike | None = None
) -> float:
    """The share of rows whose predicted label is right.

    Args:
        y: True labels, shape (n,).
        pred: Predicted labels, shape (n,).
        normalize: If false, give the number of such rows.
        sample_weight: What each row counts for, shape (n,).

    Examples:
        >>> accuracy_score([0, 0, 1, 1, 1], [0, 1, 0, 1, 1])
        0.6
    """
    true, predicted, weights = paired(y, pred, sample_weight, "pred", as_labels)
    _, (true, predicted) = encode(y=true, pred=predicted)
    is_right = true == predicted
    if weights is None:
        right, total = float(np.count_nonzero(is_right)), float(len(is_right))
    else:
        right, total = float((weights * is_right).sum()), float(weights.sum())
    return right / total if normalize else right


def precision_score(
    y: ArrayLike,
    pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: object = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float = 0.0,
) -> Any:
    """Of the rows flagged as positive, the share that really are: TP / (TP + FP).

    Args:
        y: True labels, shape (n,).
        pred: Predicted labels, shape (n,).
        labels: The classes to score, in order, when `average` is not "binary". By default, all that occur.
        pos_label: The positive class, for "binary". Needed unless the labels are 0 and 1, or booleans.
        average: "binary" scores the positive one of two classes. The others take each class against the
            rest, then give the plain mean ("macro"), the mean weighted by class size ("weighted"), the
            score of the summed counts ("micro") or every class's own score (None).
        sample_weight: What each row counts for, shape (n,).
        zero_division: The score where the denominator is 0. It is 0, 1 or NaN, which means leave out.

    Returns:
        A float, or an array of shape (k,) when `average` is None.

    Examples:
        >>> precision_score([0, 0, 1, 1, 1], [0, 1, 0, 0, 1])
        0.5
        >>> precision_score(["cat", "fly", "cat"], ["cat", "fly", "fly"], average=None).tolist()
        [1.0, 0.5]
    """
    tally = tabulate(y, pred, sample_weight, labels)
    return averaged(formulas.precision, tally, pos_label, average, zero_division)


def recall_score(
    y: ArrayLike,
    pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: object = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float = 0.0,
) -> Any:
    """Of the positive rows, the share that were flagged: TP / (TP + FN). Also called sensitivity.

    The arguments and the result are those of [`precision_score`][esik.precision_score].

    Examples:
        >>> recall_score(["ill", "ill", "well"], ["ill", "well", "well"], pos_label="ill")
        0.5
    """
    tally = tabulate(y, pred, sample_weight, labels)
    return averaged(formulas.recall, tally, pos_label, average, zero_division)


def specificity_score(
    y: ArrayLike,
    pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: object = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float = 0.0,
) -> Any:
    """Of the negative rows, the share that were not flagged: TN / (TN + FP).

    The arguments and the result are those of [`precision_score`][esik.precision_score].

    Examples:
        >>> specificity_score([0, 0, 0, 0, 1], [0, 0, 0, 1, 1])
        0.75
    """
    tally = tabulate(y, pred, sample_weight, labels)
    return averaged(formulas.specificity, tally, pos_label, average, zero_division)


def f1_score(
    y: ArrayLike,
    pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: object = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float = 0.0,
) -> Any:
    """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN).

    The arguments and the result are those of [`precision_score`][esik.precision_score].

    Examples:
        >>> f1_score([0, 0, 1, 1, 1], [0, 1, 0, 0, 1])
        0.4
    """
    tally = tabulate(y, pred, sample_weight, labels)
    return averaged(formulas.f1, tally, pos_label, average, zero_division)


def matthews_corrcoef(
    y: ArrayLike, pred: ArrayLike, *, sample_weight: ArrayLike | None = None, zero_division: float = 0.0
) -> float:
    """The correlation between true and predicted labels (MCC): 1 is perfect, and 0 is no better than chance.

    It treats all classes alike, so it needs no positive class, and it takes any number of them.

    Args:
        y: True labels, shape (n,).
        pred: Predicted labels, shape (n,).
        sample_weight: What each row counts for, shape (n,).
        zero_division: The result when `y` or `pred` has only one class: 0, 1 or NaN.

    Examples:
        >>> round(matthews_corrcoef([0, 0, 1, 1, 1], [0, 1, 0, 1, 1]), 3)
        0.167
    """
    check_zero_division(zero_division)
    by_class = formulas.covariances(one_against_rest(tabulate(y, pred, sample_weight).matrix))
    covariance, variance_y, variance_pred = (part.sum() for part in by_class)
    return float(formulas.correlation(covariance, variance_y, variance_pred, zero_division))


def formula_of(metric: object) -> Callable[[Counts], NDArray[np.float64]] | None:
    """The formula behind one of these metrics, for callers that already have the four counts."""
    known = (
        (accuracy_score, formulas.accuracy),
        (precision_score, formulas.precision),
        (recall_score, formulas.recall),
        (specificity_score, formulas.specificity),
        (f1_score, formulas.f1),
        (matthews_corrcoef, formulas.mcc),
    )
    return next((formula for function, formula in known if function is metric), None)
