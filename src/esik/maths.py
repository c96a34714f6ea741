"""The sigmoid, its inverse, softmax, the log loss and its gradient, accurate for all floats."""

from functools import partial
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from esik.inputs.arrays import Weights, as_floats, as_numbers, as_probabilities, as_weights, refuse_where
from esik.inputs.labels import as_binary
from esik.inputs.options import as_number, as_penalty, explain_keywords
from esik.inputs.rows import same_rows
from esik.inputs.scores import by_class, has_columns, scored
from esik.inputs.tables import as_table
from esik.loss import Floats, Loss, margin_losses, probabilities, probability


@overload
def sigmoid(z: float) -> float: ...
@overload
def sigmoid(z: ArrayLike) -> Floats: ...
def sigmoid(z: ArrayLike) -> Any:
    """Turn scores into probabilities, 1 / (1 + exp(-z)), without overflow.

    Args:
        z: A score (logit), or an array of them of any shape.

    Returns:
        A float for a single score, otherwise an array of the same shape.

    Examples:
        >>> sigmoid(0)
        0.5
        >>> sigmoid([-1000, -2, 2, 1000]).round(4).tolist()
        [0.0, 0.1192, 0.8808, 1.0]
    """
    p = probability(as_floats(z, "z"))
    return p if p.ndim else float(p)


@overload
def logit(p: float) -> float: ...
@overload
def logit(p: ArrayLike) -> Floats: ...
def logit(p: ArrayLike) -> Any:
    """Turn probabilities back into scores, ln(p / (1 - p)). This is the sigmoid's inverse.

    Args:
        p: A probability, or an array of them of any shape. 0 and 1 give -inf and inf.

    Returns:
        A float for a single probability, otherwise an array of the same shape.

    Examples:
        >>> round(logit(0.8), 3)
        1.386
    """
    p = as_floats(p, "p")
    refuse_where((p < 0) | (p > 1), "p", "a value outside [0, 1]", "Pass probabilities: 0.8 for 80%.")
    with np.errstate(divide="ignore"):
        # Near 0.5 the odds are close to 1. Passing odds - 1 to log1p keeps the digits that log would lose.
        z = np.where(p < 0.25, np.log(p / (1 - p)), np.log1p((2 * p - 1) / (1 - p)))
    return z if z.ndim else float(z)


def softmax(z: ArrayLike) -> Floats:
    """Turn one score a class into probabilities that add up to 1, exp(z) / sum(exp(z)), without overflow.

    Args:
        z: The scores of one row, shape (K,), or of many, shape (n, K). A score of -inf rules its class out.

    Examples:
        >>> softmax([2, 1, 0]).round(3).tolist()
        [0.665, 0.245, 0.09]
        >>> softmax([[1000, 1000], [0, 2]]).round(3).tolist()
        [[0.5, 0.5], [0.119, 0.881]]
    """
    z = as_floats(z, "z")
    if z.ndim == 0 or z.shape[-1] < 2:
        raise ValueError(f"z needs a score for each class, not shape {z.shape}. For one score, use sigmoid.")
    with np.errstate(over="ignore", invalid="ignore"):
        # NumPy is slow along short rows, so the classes go first.
        p = np.moveaxis(probabilities(np.ascontiguousarray(np.moveaxis(z, -1, 0)), 0), 0, -1)
    refuse_where(np.isnan(p[..., 0]), "z", "no finite top score", "Drop or correct those rows first.")
    return p


@explain_keywords
def log_loss(
    y: ArrayLike,
    p: ArrayLike,
    eps: float = 1e-12,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: object = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean cross-entropy: -ln of the probability that each row's true class was given.

    Where you have the scores, `log_loss_from_logits` is exact and needs no clipping.

    Args:
        y: True labels, shape (n,).
        p: Probabilities of the positive class, shape (n,), or of each class, shape (n, K).
        eps: Probabilities are clipped to [eps, 1 - eps], so that a certain mistake costs -ln(eps).
        sample_weight: How many rows each row counts as, shape (n,).
        pos_label: The class of a single column, needed unless the labels are 0 and 1.
        labels: The class of each column, if those are not the sorted classes of y.

    Examples:
        >>> round(log_loss([1, 1, 0, 0], [0.9, 0.6, 0.2, 0.7]), 3)
        0.511
        >>> round(log_loss(["a", "c"], [[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]], labels=["a", "b", "c"]), 3)
        0.458
    """
    if not 0 <= as_number(eps, "eps") < 0.5:
        raise ValueError(f"eps must be at least 0 and below 0.5, such as 1e-12, not {eps}.")
    with np.errstate(divide="ignore"):
        if has_columns(p):
            _, codes, p, weights = by_class(y, p, labels, sample_weight, "p", pos_label)
            losses = -np.log(p[np.arange(len(p)), codes], dtype=np.float64)
        else:
            positive, p, weights = scored(y, p, pos_label, sample_weight, "p", as_probabilities, labels)
            losses = -np.where(positive, np.log(p), np.log1p(-p))
        # Clipping the loss equals clipping p, and also works where 1 - eps would round to 1.
        losses = losses.clip(-np.log1p(-float(eps)), -np.log(float(eps)))
    return _mean(losses, weights)


@explain_keywords
def log_loss_from_logits(
    y: ArrayLike, z: ArrayLike, *, sample_weight: ArrayLike | None = None, pos_label: object = None
) -> float:
    """The mean cross-entropy straight from the scores: exact, however large they are.

    Args:
        y: True labels, shape (n,).
        z: Scores (logits) of the positive class, shape (n,).
        sample_weight: How many rows each row counts as, shape (n,).
        pos_label: The positive class, needed unless the labels are 0 and 1.

    Examples:
        >>> log_loss_from_logits([0, 1], [100, 100])
        50.0
    """
    if has_columns(z):
        raise ValueError("z must be the positive class's scores. For one a class: log_loss(y, softmax(z)).")
    positive, z, weights = scored(y, z, pos_label, sample_weight, "z", partial(as_numbers, infinite=True))
    return _mean(margin_losses((2.0 * positive - 1) * z), weights)


def log_loss_gradient(
    X: Any,
    y: ArrayLike,
    w: ArrayLike,
    b: ArrayLike,
    *,
    l2: float = 0.0,
    sample_weight: ArrayLike | None = None,
    pos_label: object = None,
) -> tuple[Floats, float]:
    """The gradient of the mean loss, with respect to the weights and the intercept.

    The mean loss is the summed loss plus `l2 / 2` times the squared weights, all divided by the number of
    rows (or by the sum of `sample_weight`). So the gradient is 0 at the fit of `LogisticRegression(l2)`.

    Args:
        X: Features, shape (n, d).
        y: True labels, shape (n,).
        w: Weights, shape (d,), or a model's `coef_`.
        b: The intercept, or a model's `intercept_`.
        l2: The strength of the penalty.
        sample_weight: How many rows each row counts as, shape (n,).
        pos_label: The positive class, needed unless the labels are 0 and 1.

    Returns:
        `dw`, shape (d,), and the float `db`.

    Examples:
        >>> dw, db = log_loss_gradient([[1], [2], [3], [4]], [0, 0, 1, 1], [0.0], 0.0)
        >>> dw.tolist(), db
        ([-0.5], 0.0)
    """
    loss = summed_loss(X, y, l2, pos_label, sample_weight)
    w, b = as_line(w, b, loss.X.shape[1] - 1)
    theta, total = np.append(b, w), loss.weighted(np.ones(len(loss.y))).sum()
    with np.errstate(over="ignore"):
        gradient = loss.gradient(theta, loss.scores(theta)) / total
    return gradient[1:], float(gradient[0])


def summed_loss(X: Any, y: ArrayLike, l2: float, pos_label: object, sample_weight: Any = None) -> Loss:
    """Check the rows, and give their loss. Theta is the intercept, which is free, and then the weights."""
    table, positive, weights = as_table(X).values, as_binary(y, pos_label), as_weights(sample_weight)
    ones = np.ones(same_rows(X=X, y=y, sample_weight=sample_weight))
    penalty = np.append(0.0, np.full(table.shape[1], float(l2))) if as_penalty(l2) else None
    return Loss(np.column_stack([ones, table]), positive, weights, penalty)


def as_line(w: ArrayLike, b: ArrayLike, n_columns: int) -> tuple[Floats, float]:
    """Return finite weights of shape (d,) and an intercept. A model's `coef_` and `intercept_` will do."""
    weights, intercept = as_numbers(np.ravel(w), "w"), as_numbers(np.ravel(b), "b")
    if (len(weights), len(intercept)) != (n_columns, 1):
        raise ValueError(
            f"w needs a weight for each of the {n_columns} columns of X, and b one number; "
            f"got {len(weights)} and {len(intercept)}."
        )
    return weights, float(intercept[0])


def _mean(losses: Floats, weights: Weights) -> float:
    """Divide first and add after, since a sum of huge losses could overflow."""
    return float((losses / len(losses)).sum() if weights is None else (weights / weights.sum()) @ losses)
